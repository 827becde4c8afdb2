// The rolls on which something may still be spent.

import type { RollView, TokenView } from "vttbridge/client/protocol.ts";
import type { Known } from "./controls.ts";

export interface HeldRoll {
  roller: Known;
  roll: RollView;
}

/** The newest first. */
export function rollsOf(tokens: TokenView[]): HeldRoll[] {
  return tokens
    .flatMap(({ id, name, with_party, rolls }) =>
      rolls.map((roll) => ({ roller: { id, name, with_party }, roll }))
    )
    .sort((a, b) => b.roll.entry - a.roll.entry);
}
