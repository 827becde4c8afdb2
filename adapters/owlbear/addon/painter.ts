// Bringing tokens' marks and tags to what the bridge wants. Only what differs is written.

import OBR, { type Image, type Item } from "@owlbear-rodeo/sdk";
import { Missing } from "vttbridge/client/features.ts";
import type { Icons } from "./icons.ts";
import { buildMark, type Drawn, labelOf, marksAmong } from "./marks.ts";
import { removeItems, writeInSteps } from "./pacing.ts";
import { isToken, sameTag, sceneItems, type Tag, tagOf, writeTags } from "./tokens.ts";

export interface Wanted {
  id: string;
  tag: Tag | null;
  marks: Drawn[];
  /** Whether the token is still as the bridge saw it. */
  fits(token: Image): boolean;
}

interface Stroke {
  token: Image;
  drawn: Drawn;
  /** The mark that it replaces. */
  old?: Item;
}

const UNREADABLE = "the metadata of a mark that was just added";

export class Painter {
  /** A mark that cannot be known again could never be removed, so no more are made. */
  #unreadable: string[] = [];

  constructor(private readonly icons: Icons) {}

  async paint(wanted: Wanted[]): Promise<void> {
    if (this.#unreadable.length > 0) throw new Missing(UNREADABLE);
    await removeItems((items) => differences(wanted, items).spare);
    await this.#draw(wanted, true, redraw);
    await this.#draw(wanted, false, (_, marks) => this.#add(marks)).finally(() => this.#withdraw());
    await writeInSteps<Wanted>(({ id }) => id, (items) => ({
      due: fitting(wanted, items).filter(({ token, tag }) => !sameTag(tagOf(token), tag)),
      send: (some) =>
        writeTags(some.map(({ id }) => id), (fresh) => {
          const own = some.find(({ id }) => id === fresh.id);
          return own?.fits(fresh as Image) ? own.tag : undefined;
        }),
    }));
  }

  #draw(wanted: Wanted[], overOld: boolean, send: (old: Item[], marks: Item[]) => Promise<void>) {
    return writeInSteps<Stroke>(
      ({ token, drawn }) => `${token.id}/${drawn.part}`,
      async (items) => {
        const due = differences(wanted, items).strokes.filter(({ old }) =>
          Boolean(old) === overOld
        );
        const dpi = due.length > 0 ? await OBR.scene.grid.getDpi() : 0;
        const built = ({ drawn, token }: Stroke) => buildMark(drawn, token, dpi, this.icons);
        return { due, send: (some) => send(some.flatMap(({ old }) => old ?? []), some.map(built)) };
      },
    );
  }

  async #add(marks: Item[]): Promise<void> {
    await OBR.scene.items.addItems(marks);
    const added = (await sceneItems()).filter(({ id }) => marks.some((mark) => mark.id === id));
    this.#unreadable = added.filter((mark) => !labelOf(mark)).map(({ id }) => id);
    if (this.#unreadable.length > 0) throw new Missing(UNREADABLE);
  }

  async #withdraw(): Promise<void> {
    if (this.#unreadable.length === 0) return;
    await removeItems((items) => items.filter(({ id }) => this.#unreadable.includes(id)));
  }
}

function fitting(wanted: Wanted[], items: Item[]) {
  return items.filter(isToken).flatMap((token) => {
    const own = wanted.find(({ id }) => id === token.id);
    return own?.fits(token) ? [{ ...own, token }] : [];
  });
}

function differences(wanted: Wanted[], items: Item[]): { strokes: Stroke[]; spare: Item[] } {
  const held = marksAmong(items), strokes: Stroke[] = [], spare: Item[] = [];
  for (const { token, marks } of fitting(wanted, items)) {
    const unused = new Set(held.get(token.id));
    for (const drawn of marks) {
      const old = [...unused].find((mark) => labelOf(mark)?.part === drawn.part);
      if (old) unused.delete(old);
      if (!old || labelOf(old)?.digest !== drawn.digest) strokes.push({ token, drawn, old });
    }
    spare.push(...unused);
  }
  return { strokes, spare };
}

function redraw(old: Item[], fresh: Item[]): Promise<void> {
  return OBR.scene.items.updateItems(old, (marks) => {
    marks.forEach((mark, index) => {
      const { id, lastModified, lastModifiedUserId, createdUserId } = mark;
      Object.assign(mark, fresh[index], { id, lastModified, lastModifiedUserId, createdUserId });
    });
  });
}
