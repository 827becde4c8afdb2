// The open scene as the bridge's tabletop.

import OBR, { type Image, type Item } from "@owlbear-rodeo/sdk";
import type { Features } from "vttbridge/client/features.ts";
import type { CheckedWrite, Tabletop } from "vttbridge/client/reporter.ts";
import { labelOf, marksAmong } from "./marks.ts";
import type { Painter, Wanted } from "./painter.ts";
import type { People } from "./people.ts";
import { Repeats, TugOfWar } from "./repeats.ts";
import {
  captionOf,
  ifSceneIsOpen,
  isScratchToken,
  isToken,
  nameOf,
  sameTag,
  sceneItems,
  tagOf,
} from "./tokens.ts";

/** So many are finished before the next are begun. */
const TOKENS_A_BATCH = 4;

export interface Toast {
  gm: string;
  players: string;
}

export interface SceneParts {
  painter: Painter;
  people: People;
  features: Features;
  show(toast: Toast): void;
}

export class Scene implements Tabletop {
  readonly #repeats = new Repeats();

  /** With `isScratch` it has the self-test's tokens, and otherwise all but those. */
  constructor(private readonly parts: SceneParts, private readonly isScratch = false) {}

  async ids(): Promise<string[]> {
    return this.#tokensAmong(await sceneItems()).map((token) => token.id);
  }

  async read(ids: string[]): Promise<Record<string, unknown>> {
    const { items, fog } = await this.#sceneWithFog();
    const marks = marksAmong(items);
    const tokens = this.#tokensAmong(items).filter((token) => ids.includes(token.id));
    return Object.fromEntries(tokens.map((token) => [token.id, {
      name: nameOf(token),
      labelled: captionOf(token) !== "",
      visible: this.#isShown(token),
      fog: fog && !this.isScratch,
      players: this.parts.people.playersOf(token),
      tag: tagOf(token),
      marks: (marks.get(token.id) ?? []).map((mark) => labelOf(mark)?.digest).sort(),
    }]));
  }

  async write(writes: CheckedWrite[]): Promise<void> {
    const { features, painter } = this.parts;
    const worthwhile = writes.filter(({ id, payload }) => !this.#repeats.isFutile(id, payload));
    for (let start = 0; start < worthwhile.length; start += TOKENS_A_BATCH) {
      const batch = worthwhile.slice(start, start + TOKENS_A_BATCH);
      await features.attempt("Drawing bars and icons", async () => {
        await painter.paint(batch.map((write) => this.#wanted(write)));
        for (const { id, payload } of batch) this.#repeats.note(id, payload);
      });
    }
    if (worthwhile.length < writes.length) throw new TugOfWar();
  }

  showCards(cards: unknown[]): Promise<void> {
    for (const card of cards) this.parts.show(card as Toast);
    return Promise.resolve();
  }

  #tokensAmong(items: Item[]): Image[] {
    return items.filter(isToken).filter((token) => isScratchToken(token) === this.isScratch);
  }

  /** A scratch token is hidden from the players, and is drawn on all the same. So are its marks. */
  #isShown(token: Image): boolean {
    return token.visible || this.isScratch;
  }

  /** Our own marks may have changed since the reading, in an earlier try. Nothing else may. */
  #wanted({ id, payload, reading }: CheckedWrite): Wanted {
    const { visible, tag } = JSON.parse(reading);
    const fits = (token: Image) => visible === this.#isShown(token) && sameTag(tag, tagOf(token));
    return { ...payload as Pick<Wanted, "tag" | "marks">, id, fits };
  }

  /** Both are asked at once, so that they are of one scene. Dynamic fog fills the scene too. */
  async #sceneWithFog(): Promise<{ items: Item[]; fog: boolean }> {
    const filled = ifSceneIsOpen(OBR.scene.fog.getFilled(), true).catch(() => undefined);
    const [items, isFilled] = await Promise.all([sceneItems(), filled]);
    const feature = "Showing players a foe that has not yet acted";
    this.parts.features.needs(feature, "Owlbear's answer about fog", isFilled !== undefined);
    return { items, fog: isFilled !== false || items.some((item) => item.layer === "FOG") };
  }
}
