// The self-test's steps in Owlbear. An extension cannot make a scene, so its tokens are hidden ones.

import OBR, { buildImage, type Image, isImage, type Item } from "@owlbear-rodeo/sdk";
import type { AddonClient } from "vttbridge/client/addon.ts";
import { Missing } from "vttbridge/client/features.ts";
import type { Tabletop } from "vttbridge/client/reporter.ts";
import {
  awaited,
  type Joining,
  type Placed,
  type Script,
  type Shown,
  type Stage,
} from "vttbridge/client/self-test/stage.ts";
import { newId } from "vttbridge/client/wire.ts";
import { labelOf, marksAmong } from "../marks.ts";
import type { Menu } from "../menus.ts";
import { removeItems, writeInSteps } from "../pacing.ts";
import { failureOf } from "../retrying.ts";
import { Scene, type SceneParts } from "../scene.ts";
import { isScratchToken, lackingIn, sceneItems } from "../tokens.ts";
import { Following } from "../trackers/following.ts";
import { likeOfficialTracker } from "../trackers/lineups.ts";

/** Under the tracker's own key, the tokens would join a real fight. */
const TRACKER = likeOfficialTracker("vttbridge/self-test/");
const CHANNEL = "vttbridge/self-test";
const GM = { role: "GM", name: "GM" };
const FAR_AWAY = { x: -20_000, y: -20_000 };
const ITEM_EVENTS = "Owlbear's event for a changed item";

export class OwlbearStage implements Stage {
  readonly hasSheets = false;
  #client: AddonClient | null = null;
  #placed: Placed = { attacker: "", target: "" };
  /** The scratch tokens, as Owlbear's latest event had them. */
  #heardOf: Item[] = [];
  readonly #turns = new Following((id, event) => void this.#client?.event(id, event));

  constructor(private readonly parts: SceneParts, private readonly menu: Menu) {}

  /** Owlbear does not tell its version. */
  versions(): Record<string, string> {
    return {};
  }

  /** From the page's one listener, so that the test hears what real play would. */
  seeItems(items: Item[]): void {
    this.#heardOf = items.filter(isScratchToken);
    this.#client?.changed(...Object.values(this.#placed));
    this.#turns.look(TRACKER.read({ items: this.#heardOf, scene: {}, room: {} }));
  }

  async place({ names }: Script): Promise<Placed> {
    if (!await OBR.scene.isReady()) throw new Error("No scene is open. Open one, and try again.");
    const picture = pictureAmong(await sceneItems());
    const [attacker, target] = [names.attacker, names.target].map((name) =>
      buildImage(picture.image, picture.grid).name(name).layer("CHARACTER")
        .position(FAR_AWAY).visible(false).locked(true).build()
    ) as [Image, Image];
    this.#placed = { attacker: attacker.id, target: target.id };
    await call(
      "add items",
      writeInSteps<Item>(({ id }) => id, () => ({
        due: [attacker, target],
        send: (some) => OBR.scene.items.addItems(some),
      })),
    );
    const token = (await sceneItems()).find(({ id }) => id === target.id);
    if (token && lackingIn(token)) throw new Missing(`a token's field "${lackingIn(token)}"`);
    await awaited(ITEM_EVENTS, () => this.#heardOf.some(({ id }) => id === target.id));
    return this.#placed;
  }

  join(connect: (joining: Joining) => AddonClient): void {
    const scene = new Scene({ ...this.parts, show() {} }, true);
    const tabletop: Tabletop = {
      ids: () => call("list items", scene.ids()),
      read: (ids) => call("list items", scene.read(ids)),
      write: (writes) => call("take our marks", scene.write(writes)),
      showCards: (cards) => scene.showCards(cards),
    };
    this.#client = connect({ tabletop });
  }

  /** It comes by broadcast, as a player's does, but stays in this tab. */
  async attack(script: Script): Promise<void> {
    const { attacker, target } = this.#placed;
    const values = { by: attacker, ...script.hit };
    const dice = { faces: [5, 5], bonus: script.hit.damage - 10 };
    const event = script.game === "d6"
      ? { kind: "hit", sender: GM, roller: GM, roll: dice, selected: [target] }
      : { kind: "request", sender: GM, command: { verb: "attack", targets: [target], values } };
    let hasCome = false;
    const stop = OBR.broadcast.onMessage(CHANNEL, () => hasCome = true);
    try {
      await call("broadcast", OBR.broadcast.sendMessage(CHANNEL, event, { destination: "LOCAL" }));
      await awaited("Owlbear's event for a broadcast", () => hasCome);
    } finally {
      stop();
    }
    await this.#client?.event(newId(), event);
  }

  /** A foe wears no number, and its criticals are not named. */
  async shown(id: string): Promise<Shown> {
    const marks = marksAmong(await sceneItems()).get(id) ?? [];
    const parts = marks.map((mark) => labelOf(mark)?.part.split("/") ?? []);
    return {
      statuses: parts.flatMap(([kind, status = "", side]) =>
        kind === "status" && side === "face" ? [status] : []
      ),
    };
  }

  async checkControls(): Promise<void> {
    const title = await call("read the extension's button", OBR.action.getTitle());
    if (!title) throw new Missing("the extension's button");
    await this.menu.check();
  }

  async startTurn(id: string): Promise<void> {
    const key = `${TRACKER.prefix}metadata`, order = Object.values(this.#placed);
    const send = (ids: string[]) =>
      OBR.scene.items.updateItems(ids, (tokens) => {
        for (const token of tokens) {
          token.metadata[key] = {
            count: String(-order.indexOf(token.id)),
            active: token.id === id,
          };
        }
      });
    await call("change items", writeInSteps<string>(String, () => ({ due: order, send })));
    await awaited(
      `an item's metadata in ${ITEM_EVENTS}`,
      () => this.#heardOf.some((token) => token.id === id && Object(token.metadata[key]).active),
    );
  }

  clear(): Promise<void> {
    this.#client = null;
    return call("delete items", removeItems((items) => items.filter(isScratchToken)));
  }

  /** A reload, or a change of scene, may have left some here. Another GM's may be in use. */
  clearOwn(): Promise<void> {
    const isOwn = (item: Item) => isScratchToken(item) && item.createdUserId === OBR.player.id;
    return removeItems((items) => items.filter(isOwn));
  }

  secrets(): string[] {
    return this.parts.people.names;
  }
}

/** One that every browser in the room has loaded, since the bridge's address may be localhost. */
function pictureAmong(items: Item[]): Pick<Image, "image" | "grid"> {
  const own = { url: new URL("icon.svg", location.href).href, mime: "image/svg+xml" };
  const shown = items.filter(isImage).find((item) => item.visible && item.image);
  const image = shown?.image ?? { ...own, width: 150, height: 150 };
  return { image, grid: { dpi: image.width, offset: { x: 0, y: 0 } } };
}

async function call<T>(doing: string, answer: Promise<T>): Promise<T> {
  try {
    return await answer;
  } catch (error) {
    throw new Error(`Owlbear would not ${doing}: ${failureOf(error).message}`);
  }
}
