// What is done for the marks with no word from the bridge.

import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { isAt, labelOf, marksAmong, placeOf } from "./marks.ts";
import { retrying } from "./retrying.ts";
import { Repeats, TugOfWar } from "./repeats.ts";
import { isToken, removeItems, sceneItems } from "./tokens.ts";

const repeats = new Repeats();

/** Fits the marks to their tokens, and removes those that have none. */
export function followTokens(): Promise<void> {
  return retrying(async () => {
    const items = await sceneItems();
    const held = marksAmong(items);
    if (held.size === 0) return;
    const dpi = await OBR.scene.grid.getDpi();
    const tokens = new Map(items.filter(isToken).map((token) => [token.id, token]));
    const orphans = [...held].flatMap(([id = "", marks]) => tokens.has(id) ? [] : marks);
    await removeItems(orphans.map((mark) => mark.id));

    const moves = [...tokens.values()].flatMap((token) => {
      const astray = held.get(token.id)?.filter((it) => !isAt(it, placeOf(it, token, dpi))) ?? [];
      const cause = [token.position, token.scale, token.rotation, token.visible, dpi];
      return astray.length > 0 ? [{ token, astray, cause }] : [];
    });
    const worthwhile = moves.filter(({ token, cause }) => !repeats.isFutile(token.id, cause));
    await OBR.scene.items.updateItems<Item>(worthwhile.flatMap(({ astray }) => astray), (marks) => {
      for (const mark of marks) {
        const token = tokens.get(mark.attachedTo ?? "");
        if (token) Object.assign(mark, placeOf(mark, token, dpi));
      }
    });
    for (const { token, cause } of worthwhile) repeats.note(token.id, cause);
    if (worthwhile.length < moves.length) throw new TugOfWar();
  });
}

export function clearMarks(): Promise<void> {
  return retrying(async () =>
    removeItems((await sceneItems()).filter(labelOf).map((mark) => mark.id))
  );
}
