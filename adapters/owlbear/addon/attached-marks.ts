// What is done for the marks with no word from the bridge.

import OBR, { type Image, type Item } from "@owlbear-rodeo/sdk";
import { isAt, labelOf, marksAmong, placeOf } from "./marks.ts";
import { removeItems, writeInSteps } from "./pacing.ts";
import { Repeats, TugOfWar } from "./repeats.ts";
import { isToken } from "./tokens.ts";

const repeats = new Repeats();

interface Stray {
  mark: Item;
  token: Image;
  /** All that its place follows from. */
  cause: unknown;
}

/** Fits the marks to their tokens, and removes those that have none. */
export async function followTokens(): Promise<void> {
  await removeItems(orphansAmong);
  const moved = new Map<string, unknown>();
  let isFought = false;
  await writeInSteps<Stray>(
    ({ mark, cause }) => JSON.stringify([mark.id, cause]),
    async (items) => {
      const held = marksAmong(items);
      const dpi = held.size > 0 ? await OBR.scene.grid.getDpi() : 0;
      const strays = items.filter(isToken).flatMap((token) => {
        const cause = [token.position, token.scale, token.rotation, token.visible, dpi];
        return (held.get(token.id) ?? []).filter((mark) => !isAt(mark, placeOf(mark, token, dpi)))
          .map((mark) => ({ mark, token, cause }));
      });
      const due = strays.filter(({ token, cause }) => !repeats.isFutile(token.id, cause));
      isFought = due.length < strays.length;
      const send = async (some: Stray[]) => {
        await OBR.scene.items.updateItems<Item>(some.map(({ mark }) => mark), (marks) => {
          marks.forEach((mark, at) => Object.assign(mark, placeOf(mark, some[at]!.token, dpi)));
        });
        for (const { token, cause } of some) moved.set(token.id, cause);
      };
      return { due, send };
    },
  );
  for (const [id, cause] of moved) repeats.note(id, cause);
  if (isFought) throw new TugOfWar();
}

function orphansAmong(items: Item[]): Item[] {
  const tokens = new Set(items.filter(isToken).map((token) => token.id));
  return [...marksAmong(items)].flatMap(([id = "", marks]) => tokens.has(id) ? [] : marks);
}

export function clearMarks(): Promise<void> {
  return removeItems((items) => items.filter(labelOf));
}
