// The self-test's script in the terms of the two sheets.

import { SCRATCH_NAME, type Script } from "vttbridge/client/self-test/stage.ts";
import type { Attributes, ScratchCharacter } from "../link.ts";

/** A linked bar makes it one character, whose criticals and penalty go on its sheet. */
export function scratchSheet(statistics: Script["statistics"]): Omit<ScratchCharacter, "name"> {
  if ("strength" in statistics) {
    const [dice = "", pips = ""] = statistics.strength.split("D+");
    const attributes: Attributes = {
      sheettype: ["1", ""],
      strength: [dice, ""],
      strengthpip: [pips, ""],
      WoundLevel: ["0", ""],
    };
    return { attributes, links: { 3: "WoundLevel" } };
  }
  const attributes: Attributes = {
    "npc-type": [statistics.kind, ""],
    "npc-wounds": ["0", String(statistics.wt)],
    "npc-strain": ["0", String(statistics.st)],
    "npc-soak": [String(statistics.soak), ""],
  };
  return { attributes, links: { 1: "npc-wounds" } };
}

export function scratchRoll({ game, hit }: Script): string {
  if (game === "d6") {
    return `&{template:swd6} {{name=Damage: ${SCRATCH_NAME}}} {{Roll=[[${hit.damage}]]}}`;
  }
  const weapon = `{{title=${SCRATCH_NAME}}} {{Damage=${hit.damage}}} {{Critical=${hit.crit}}}`;
  const symbols = "&lt;Success&gt;".repeat(hit.successes) +
    "&lt;Advantage&gt;".repeat(hit.advantage);
  return `&{template:base} ${weapon} {{results=${symbols}}}`;
}
