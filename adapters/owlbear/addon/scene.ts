// The open scene as the bridge's tabletop.

import OBR, { type Image, type Item } from "@owlbear-rodeo/sdk";
import type { CheckedWrite, Tabletop } from "vttbridge/client/reporter.ts";
import type { Icons } from "./icons.ts";
import { buildMark, type Drawn, labelOf, marksAmong } from "./marks.ts";
import { pause, retrying } from "./retrying.ts";
import type { People } from "./people.ts";
import { Repeats, TugOfWar } from "./repeats.ts";
import {
  captionOf,
  isToken,
  nameOf,
  removeItems,
  sceneItems,
  sceneWithFog,
  type Tag,
  tagOf,
  writeTags,
} from "./tokens.ts";

const TOKENS_A_BATCH = 4;
const BETWEEN_BATCHES_MS = 250;

interface Wanted {
  tag: Tag | null;
  marks: Drawn[];
}

export interface Toast {
  gm: string;
  players: string;
}

export class Scene implements Tabletop {
  readonly #repeats = new Repeats();

  constructor(
    private readonly icons: Icons,
    private readonly people: People,
    private readonly show: (toast: Toast) => void,
  ) {}

  async ids(): Promise<string[]> {
    return (await sceneItems()).filter(isToken).map((token) => token.id);
  }

  async read(ids: string[]): Promise<Record<string, unknown>> {
    const { items, fog } = await sceneWithFog();
    const marks = marksAmong(items);
    const tokens = items.filter(isToken).filter((token) => ids.includes(token.id));
    return Object.fromEntries(tokens.map((token) => [token.id, {
      name: nameOf(token),
      labelled: captionOf(token) !== "",
      visible: token.visible,
      fog,
      players: this.people.playersOf(token),
      tag: tagOf(token),
      marks: (marks.get(token.id) ?? []).map((mark) => labelOf(mark)?.digest).sort(),
    }]));
  }

  async write(writes: CheckedWrite[]): Promise<void> {
    const worthwhile = writes.filter(({ id, payload }) => !this.#repeats.isFutile(id, payload));
    for (let start = 0; start < worthwhile.length; start += TOKENS_A_BATCH) {
      if (start > 0) await pause(BETWEEN_BATCHES_MS);
      const batch = worthwhile.slice(start, start + TOKENS_A_BATCH);
      await retrying(() => this.#writeBatch(batch));
      for (const { id, payload } of batch) this.#repeats.note(id, payload);
    }
    if (worthwhile.length < writes.length) throw new TugOfWar();
  }

  showCards(cards: unknown[]): Promise<void> {
    for (const card of cards) this.show(card as Toast);
    return Promise.resolve();
  }

  /** Writes only what differs, so a second try carries on where the first was stopped. */
  async #writeBatch(writes: CheckedWrite[]): Promise<void> {
    const items = await sceneItems();
    const due = items.filter(isToken).flatMap((token) => {
      const write = writes.find(({ id }) => id === token.id);
      return write && stillFits(write, token) ? [{ token, ...write.payload as Wanted }] : [];
    });
    if (due.length === 0) return;

    const dpi = await OBR.scene.grid.getDpi();
    const held = marksAmong(items);
    const added: Item[] = [], removed: string[] = [], changed = new Map<Item, Item>();
    for (const { token, marks } of due) {
      const spare = new Set(held.get(token.id));
      for (const drawn of marks) {
        const old = [...spare].find((mark) => labelOf(mark)?.part === drawn.part);
        if (old) spare.delete(old);
        if (old && labelOf(old)?.digest === drawn.digest) continue;
        const mark = buildMark(drawn, token, dpi, this.icons);
        if (old) changed.set(old, mark);
        else added.push(mark);
      }
      removed.push(...[...spare].map((mark) => mark.id));
    }

    await removeItems(removed);
    await redraw(changed);
    if (added.length > 0) await OBR.scene.items.addItems(added);
    const retagged = due.filter(({ token, tag }) => !sameTag(tagOf(token), tag));
    if (retagged.length === 0) return;
    await writeTags(retagged.map(({ token }) => token.id), (fresh) => {
      const wanted = retagged.find(({ token }) => token.id === fresh.id);
      return wanted && sameTag(tagOf(fresh), tagOf(wanted.token)) ? wanted.tag : undefined;
    });
  }
}

/** Our own marks may have changed since the reading, in an earlier try. Nothing else may. */
function stillFits(write: CheckedWrite, token: Image): boolean {
  const { visible, tag } = JSON.parse(write.reading);
  return visible === token.visible && sameTag(tag, tagOf(token));
}

function sameTag(a: Tag | null, b: Tag | null): boolean {
  return a?.item === b?.item && a?.token === b?.token && a?.chosen === b?.chosen;
}

function redraw(changed: Map<Item, Item>): Promise<void> {
  const fresh = [...changed.values()];
  return OBR.scene.items.updateItems([...changed.keys()], (marks) => {
    marks.forEach((mark, index) => {
      const { id, lastModified, lastModifiedUserId, createdUserId } = mark;
      Object.assign(mark, fresh[index], { id, lastModified, lastModifiedUserId, createdUserId });
    });
  });
}
