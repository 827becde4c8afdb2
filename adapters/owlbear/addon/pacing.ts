// Every write to the scene's items goes through here, a few items at a time.

import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { Queue } from "vttbridge/client/storage.ts";
import { pause, retrying } from "./retrying.ts";
import { sceneItems } from "./tokens.ts";

/** Owlbear publishes no limits. These are what other extensions have settled on. */
const ITEMS_A_CALL = 8;
const ITEMS_A_SECOND = 32;
const CALLS_A_SECOND = 8;

export interface Write<T> {
  /** All that is still to be written in this way. */
  due: T[];
  send(some: T[]): Promise<unknown>;
}

const calls = new Queue();
let recent: { at: number; items: number }[] = [];

/**
 * Writes until nothing is due. `plan` is asked anew after every wait, with the items as they then
 * are, so nothing lands in another scene or on a token that has been hidden meanwhile.
 * What has been sent once is not sent again, even if it did not last: `idOf` tells which that is.
 */
export async function writeInSteps<T>(
  idOf: (each: T) => string,
  plan: (items: Item[]) => Write<T> | Promise<Write<T>>,
): Promise<void> {
  const sent = new Set<string>();
  let isDone = false;
  const step = async () => {
    const items = await sceneItems();
    const { due, send } = await plan(items);
    const unsent = due.filter((each) => !sent.has(idOf(each)));
    const some = unsent.slice(0, ITEMS_A_CALL);
    isDone = some.length === 0;
    if (isDone) return;
    const wait = msUntilRoomFor(some.length);
    if (wait > 0) return pause(wait);
    try {
      await send(some);
    } finally {
      recent.push({ at: performance.now(), items: some.length });
    }
    for (const each of some) sent.add(idOf(each));
    isDone = some.length === unsent.length;
  };
  while (!isDone) await retrying(() => calls.add(step));
}

function msUntilRoomFor(items: number): number {
  const now = performance.now();
  recent = recent.filter(({ at }) => now - at < 1000);
  const isFull = recent.length >= CALLS_A_SECOND ||
    recent.reduce((sum, call) => sum + call.items, items) > ITEMS_A_SECOND;
  return isFull ? recent[0]!.at + 1000 - now : 0;
}

export function removeItems(pick: (items: Item[]) => Item[]): Promise<void> {
  return writeInSteps<Item>((item) => item.id, (items) => ({
    due: pick(items),
    send: (some) => OBR.scene.items.deleteItems(some.map((item) => item.id)),
  }));
}
