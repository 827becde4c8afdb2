// Each player's FFG sheet shows a copy of the Destiny pool. The dice roller updates only those that
// have asked it to since the sandbox started, and only when it changes the pool itself.

import { roll20 } from "./roll20.ts";
import { readSheet, writeSheet } from "./sheets.ts";
import { DESTINY_SHEET, playersOf } from "./survey.ts";

const SIDES = ["lightSidePoints", "darkSidePoints"];

export function shareDestiny(): void {
  const characters = roll20.findObjs({ _type: "character" });
  const gms = characters.find((each) => each.get("name") === DESTINY_SHEET);
  const pool = gms ? readSheet(gms.id) : {};
  if (!SIDES.some((side) => side in pool)) return;
  // The GM's own is among them, as the dice roller flips nothing while it lacks either side.
  const sheets = characters.filter((each) => each === gms || playersOf(each).length > 0);
  const outdated = sheets.map(({ id }) => {
    const copy = readSheet(id);
    const sides = SIDES.map((side) => [side, pool[side]?.[0] ?? "0"] as const);
    return [id, sides.filter(([side, points]) => copy[side]?.[0] !== points)] as const;
  });
  for (const [id, sides] of outdated) writeSheet(id, Object.fromEntries(sides));
}
