// Following whichever initiative extensions the room uses.

import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { type Features, Missing } from "vttbridge/client/features.ts";
import { ifSceneIsOpen } from "../tokens.ts";
import { Following, type Forward } from "./following.ts";
import { EXTENSIONS, hasUnknownInitiative, type Sight } from "./lineups.ts";

const FEATURE = "Following the turn";
const KNOWN = "a list in Initiative Tracker, Pretty Sordid, Clash or Battle Board";

export class Trackers {
  /** Null until all of an open scene has been read. */
  #sight: Sight | null = null;
  #items: Item[] = [];
  #opening = 0;
  readonly #followed;

  constructor(forward: Forward, private readonly features: Features) {
    this.#followed = EXTENSIONS.map((extension) => ({ extension, turns: new Following(forward) }));
    OBR.scene.onMetadataChange((scene) => this.#see({ scene }));
    OBR.room.onMetadataChange((room) => this.#see({ room }));
  }

  async seeScene(isOpen: boolean): Promise<void> {
    const opening = ++this.#opening;
    this.#sight = null;
    for (const { turns } of this.#followed) turns.forget();
    if (!isOpen) return;
    const both = Promise.all([ifSceneIsOpen(OBR.scene.getMetadata(), {}), OBR.room.getMetadata()]);
    const [scene, room] = await both.catch(() => [undefined, undefined]);
    if (opening !== this.#opening) return;
    this.features.needs(`${FEATURE} in Pretty Sordid, Clash and Battle Board`, "metadata", !!scene);
    this.#sight = { items: this.#items, scene: scene ?? {}, room: room ?? {} };
    this.#see({});
  }

  seeItems(items: Item[]): void {
    this.#items = items;
    this.#see({ items });
  }

  #see(change: Partial<Sight>): void {
    const sight = this.#sight &&= { ...this.#sight, ...change };
    // A scene that is closing may be seen with no items at all.
    if (!sight?.items.length) return;
    let missing = sight.items.some(hasUnknownInitiative) ? KNOWN : "";
    let unreadable = "";
    for (const { extension, turns } of this.#followed) {
      try {
        const lineup = extension.read(sight);
        turns.look(lineup);
        if (lineup) missing = "";
      } catch (error) {
        if (!(error instanceof Missing)) throw error;
        unreadable = error.what;
      }
    }
    this.features.needs(FEATURE, unreadable || missing, !(unreadable || missing));
  }
}
