// The table's macro buttons, as Roll20 token actions.

import type { Macro } from "vttbridge/client/protocol.ts";
import type { TokenAction } from "../link.ts";

const OF_BOTH = { "Actions": "actions @selected" };
const OF_FFG = {
  "Aim": "maneuver @selected what=aim",
  "Cover": "maneuver @selected what=cover",
  // Its turn order has a slot for each side, and names no token.
  "Take-turn": "turn @selected",
};

/** Roll20 evaluates a macro's text, and its name may have no spaces. */
function words(text: string, between: string): string {
  return text.match(/[\p{L}\p{N}]+/gu)?.join(between) ?? "";
}

export function tokenActions(macros: Macro[], system: string): TokenAction[] {
  const actions = macros.map(({ id, label, asks, stock, lines }) => {
    const isTaken = macros.some((other) => other.id < id && other.label === label);
    return {
      name: `vb-${(!isTaken && words(label, "-")) || id}`,
      action: `!vb macro ${id}${asks ? ` n=?{${words(asks, " ") || "Number"}}` : ""}`,
      forPlayers: Boolean(stock) && lines.every((line) => line.includes("@selected")),
    };
  });
  const own = Object.entries(system === "ffg" ? { ...OF_FFG, ...OF_BOTH } : OF_BOTH)
    .map(([name, line]) => ({ name: `vb-${name}`, action: `!vb ${line}`, forPlayers: true }));
  return [...actions, ...own.filter(({ name }) => !actions.some((each) => each.name === name))];
}
