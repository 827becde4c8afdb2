// What the buttons of a round need of their page. A tabletop's player has no table to read.

import type { ComponentChildren } from "preact";
import type { Action, Call, TokenView } from "vttbridge/client/protocol.ts";

export type Known = Pick<TokenView, "id" | "name" | "with_party"> & { craft?: boolean };

export interface Controls {
  /** Those that a button may name. */
  tokens: Known[];
  /** What to say where a button has no token to name. */
  ifNobody: string;
  play(call: Call): unknown;
  /** Asks for a button's keys, and plays it. */
  form(action: Action, onClose: () => void): ComponentChildren;
}
