// What everyone in the room shares: its scenes, its people and its broadcasts.

import type { AttachmentBehavior, Item, Metadata, Player } from "@owlbear-rodeo/sdk";
import { checkItem, Refused } from "./checks.ts";

export type Update = Partial<Item> & { id: string };

/** Owlbear's own thresholds are not published. Other extensions have met them with big calls. */
const WRITES_A_SECOND = 12;
const ITEMS_A_SECOND = 40;
const ITEMS_A_WRITE = 10;

export class Room extends EventTarget {
  readonly id = "room1";
  readonly people: Player[] = [];
  readonly scenes = new Map<string, Item[]>([["first", []]]);
  scene: string | null = "first";
  dpi = 150;
  fog = { filled: false };
  /** Extensions' writes to refuse as too fast, whatever their pace. */
  writesToRefuse = 0;
  /** Runs once, when an extension's next write has been sent and has yet to arrive. */
  beforeNextWrite?: () => void;
  /** Requests that are refused, and events that are never sent, by their id. */
  broken: string[] = [];
  refusal?: string;
  /** Fields that are left out of the items that extensions add. */
  droppedFields: string[] = [];
  metadata: Metadata = {};
  readonly #sceneMetadata = new Map<string | null, Metadata>();
  #writes: { at: number; items: number }[] = [];
  #clock = Date.now();

  get items(): Item[] {
    const items = this.scenes.get(this.scene ?? "");
    if (!items) throw new Refused("MissingDataError", "No scene found");
    return items;
  }

  get sceneMetadata(): Metadata {
    return this.items && (this.#sceneMetadata.get(this.scene) ?? {});
  }

  setSceneMetadata(update: Metadata): void {
    this.#sceneMetadata.set(this.scene, { ...this.sceneMetadata, ...update });
    this.tell("scene-metadata");
  }

  setMetadata(update: Metadata): void {
    Object.assign(this.metadata, update);
    this.tell("room-metadata");
  }

  tell(topic: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(topic, { detail }));
  }

  open(scene: string | null): void {
    this.scene = null;
    for (const person of this.people) this.changePerson(person, { selection: undefined });
    this.tell("ready");
    if (scene === null) return;
    this.scenes.set(scene, this.scenes.get(scene) ?? []);
    this.scene = scene;
    // The order of these two is not documented, and this is the harder one.
    this.tell("items");
    this.tell("ready");
  }

  changePerson(person: Player, change: Partial<Player>): void {
    Object.assign(person, change);
    this.tell("person", person);
  }

  countWrite(items: number): void {
    const first = this.beforeNextWrite;
    this.beforeNextWrite = undefined;
    first?.();
    const at = performance.now();
    this.#writes = this.#writes.filter((write) => at - write.at < 1000);
    const isRefused = this.writesToRefuse > 0 || this.#writes.length >= WRITES_A_SECOND ||
      items > ITEMS_A_WRITE ||
      this.#writes.reduce((sum, write) => sum + write.items, items) > ITEMS_A_SECOND;
    this.writesToRefuse = Math.max(0, this.writesToRefuse - 1);
    if (isRefused) throw new Refused("RateLimitHit");
    this.#writes.push({ at, items });
  }

  add(items: Item[]): void {
    items.forEach(checkItem);
    if (items.some((item) => this.items.some(({ id }) => id === item.id))) {
      throw new Refused("ValidationError", "An item with that id exists");
    }
    for (const item of items) {
      for (const field of this.droppedFields) {
        Object.assign(item, { [field]: field === "metadata" ? {} : undefined });
      }
    }
    this.items.push(...items);
    this.tell("items");
  }

  /** Each key replaces the item's, `metadata` included. */
  update(updates: Update[], userId: string): void {
    const changes = updates.flatMap((update) => {
      const item = this.items.find(({ id }) => id === update.id);
      if (item) checkItem({ ...item, ...update });
      return item ? [{ item, update }] : [];
    });
    for (const { item, update } of changes) {
      this.#carryAttachments(item, { ...item, ...update });
      const lastModified = new Date(this.#clock = Math.max(Date.now(), this.#clock + 1));
      Object.assign(item, update, {
        lastModified: lastModified.toJSON(),
        lastModifiedUserId: userId,
      });
    }
    this.tell("items");
  }

  delete(ids: string[]): void {
    const all = [...ids, ...ids.flatMap((id) => this.attached(id, "DELETE").map((it) => it.id))];
    this.scenes.set(String(this.scene), this.items.filter(({ id }) => !all.includes(id)));
    this.tell("items");
  }

  attached(id: string, behaviour: AttachmentBehavior): Item[] {
    return this.items.filter((item) =>
      item.attachedTo === id && !item.disableAttachmentBehavior?.includes(behaviour)
    );
  }

  #carryAttachments(was: Item, now: Item): void {
    for (const { position } of this.attached(was.id, "POSITION")) {
      position.x += now.position.x - was.position.x;
      position.y += now.position.y - was.position.y;
    }
    for (const { scale } of this.attached(was.id, "SCALE")) {
      scale.x *= now.scale.x / was.scale.x;
      scale.y *= now.scale.y / was.scale.y;
    }
    for (const item of this.attached(was.id, "ROTATION")) {
      item.rotation += now.rotation - was.rotation;
    }
    if (now.visible === was.visible) return;
    for (const item of this.attached(was.id, "VISIBLE")) item.visible = now.visible;
  }
}
