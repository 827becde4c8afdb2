// The host's end of the SDK's protocol, for one frame of an extension.

import type { ContextMenuItem, Item, Player, Popover } from "@owlbear-rodeo/sdk";
import { checkBroadcast, Refused } from "./checks.ts";
import type { Room, Update } from "./room.ts";

export interface Message {
  id: string;
  data: unknown;
  ref?: string;
  nonce?: string;
}

/** One person's window onto the room. */
export interface Screen {
  person: Player;
  menus: Map<string, { menu: ContextMenuItem; port: Port }>;
  notifications: string[];
  badge?: string;
  title?: string;
  openPopover(popover: Popover): void;
}

interface Broadcast {
  channel: string;
  data: unknown;
  options?: { destination: "REMOTE" | "LOCAL" | "ALL" };
}

const WRITES = /SCENE_ITEMS_(ADD|UPDATE|DELETE)_ITEMS/;
const SUBSCRIPTIONS = [
  "SCENE_ITEMS",
  "SCENE_READY",
  "SCENE_GRID",
  "SCENE_FOG",
  "SCENE_METADATA",
  "ROOM_METADATA",
  "PLAYER",
  "PARTY",
  "BROADCAST",
];

export class Port {
  readonly #subscribed = new Set<string>();
  readonly #closed = new AbortController();
  /** For a test to read: each request's id and data, and the error that it met. */
  static readonly traffic: { by: string; id: string; data: unknown; error?: string }[] = [];

  constructor(
    private readonly room: Room,
    private readonly screen: Screen,
    private readonly ref: string,
    private readonly post: (message: Message) => void,
  ) {
    const { person } = screen;
    this.#on("items", () => this.#event("SCENE_ITEMS", "EVENT_CHANGE", { items: room.items }));
    this.#on("grid", () => this.#event("SCENE_GRID", "EVENT_CHANGE", { grid: { dpi: room.dpi } }));
    this.#on("fog", () => this.#event("SCENE_FOG", "EVENT_CHANGE", { fog: room.fog }));
    this.#on("scene-metadata", () => {
      this.#event("SCENE_METADATA", "EVENT_CHANGE", { metadata: room.sceneMetadata });
    });
    this.#on("room-metadata", () => {
      this.#event("ROOM_METADATA", "EVENT_CHANGE", { metadata: room.metadata });
    });
    this.#on("ready", () => {
      if (this.#subscribed.has("SCENE_READY")) {
        this.send("SCENE_EVENT_READY_CHANGE", { ready: room.scene !== null });
      }
    });
    this.#on("person", (changed) => {
      if (changed === person) this.#event("PLAYER", "EVENT_CHANGE", { player: person });
      else this.#event("PARTY", "EVENT_CHANGE", { players: this.#party });
    });
    this.#on("broadcast", (detail) => {
      const { channel, data, options, from } = detail as Broadcast & { from: Player };
      const destination = options?.destination ?? "REMOTE";
      if (destination === (from === person ? "REMOTE" : "LOCAL")) return;
      if (!this.#subscribed.has(`BROADCAST${channel}`)) return;
      this.send(`BROADCAST_MESSAGE_${channel}`, { data, connectionId: from.connectionId });
    });
    this.send("READY", { userId: person.id, ref });
  }

  get #party(): Player[] {
    return this.room.people.filter((person) => person !== this.screen.person);
  }

  close(): void {
    this.#closed.abort();
    for (const [id, { port }] of this.screen.menus) if (port === this) this.screen.menus.delete(id);
  }

  send(id: string, data: unknown): void {
    if (this.room.broken.some((name) => /EVENT|MESSAGE_v/.test(id) && id.startsWith(name))) return;
    this.post({ id: `OBR_${id}`, data: structuredClone(data) });
  }

  receive({ id, data, ref, nonce }: Message): void {
    if (ref !== this.ref) throw new Error(`${id} came with the ref ${ref}`);
    const name = id.replace(/^OBR_/, "");
    if (nonce === undefined) return this.#subscribe(name, Object(data).channel);
    const handler = this.#requests[name];
    if (!handler) throw new Error(`The stand-in does not know ${id}`);
    const record: typeof Port.traffic[number] = { by: this.screen.person.name, id: name, data };
    Port.traffic.push(record);
    try {
      if (this.room.broken.includes(name)) {
        throw new Refused("UnknownMessage", this.room.refusal ?? `No ${name} here`);
      }
      const { items, updates, ids } = Object(data);
      if (WRITES.test(name)) this.room.countWrite((items ?? updates ?? ids).length);
      this.send(`${name}_RESPONSE${nonce}`, handler(structuredClone(data) as never) ?? {});
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      record.error = `${error.name} ${error.message}`.trim();
      const detail = error.message ? { message: error.message } : {};
      this.send(`${name}_ERROR${nonce}`, { error: { name: error.name, ...detail } });
    }
  }

  #subscribe(name: string, channel = ""): void {
    const [, topic = "", undo] = /^(.*)_(UN)?SUBSCRIBE$/.exec(name) ?? [];
    if (!SUBSCRIPTIONS.includes(topic)) throw new Error(`The stand-in does not know ${name}`);
    this.#subscribed[undo ? "delete" : "add"](topic + channel);
  }

  #on(topic: string, listener: (detail: unknown) => void): void {
    const { signal } = this.#closed;
    this.room.addEventListener(topic, (event) => listener((event as CustomEvent).detail), {
      signal,
    });
  }

  #event(topic: string, suffix: string, data: unknown): void {
    if (this.#subscribed.has(topic)) this.send(`${topic}_${suffix}`, data);
  }

  readonly #requests: Record<string, (data: never) => unknown> = {
    PLAYER_GET_ROLE: () => ({ role: this.screen.person.role }),
    PLAYER_GET_NAME: () => ({ name: this.screen.person.name }),
    PLAYER_GET_SELECTION: () => ({ selection: this.screen.person.selection }),
    PLAYER_GET_METADATA: () => ({ metadata: this.screen.person.metadata }),
    PLAYER_GET_CONNECTION_ID: () => ({ connectionId: this.screen.person.connectionId }),
    PLAYER_SELECT: ({ items }: { items: string[] }) =>
      this.room.changePerson(this.screen.person, { selection: items }),
    PLAYER_DESELECT: () => this.room.changePerson(this.screen.person, { selection: undefined }),
    PARTY_GET_PLAYERS: () => ({ players: this.#party }),
    SCENE_IS_READY: () => ({ ready: this.room.scene !== null }),
    SCENE_GET_METADATA: () => ({ metadata: this.room.sceneMetadata }),
    ROOM_GET_METADATA: () => ({ metadata: this.room.metadata }),
    ACTION_GET_TITLE: () => ({ title: this.screen.title }),
    SCENE_GRID_GET_DPI: () => this.room.items && { dpi: this.room.dpi },
    SCENE_FOG_GET_FILLED: () => this.room.items && this.room.fog,
    SCENE_ITEMS_GET_ALL_ITEMS: () => ({ items: this.room.items }),
    SCENE_ITEMS_GET_ITEMS: ({ ids }: { ids: string[] }) => ({
      items: this.room.items.filter(({ id }) => ids.includes(id)),
    }),
    SCENE_ITEMS_ADD_ITEMS: ({ items }: { items: Item[] }) => this.room.add(items),
    SCENE_ITEMS_UPDATE_ITEMS: ({ updates }: { updates: Update[] }) =>
      this.room.update(updates, this.screen.person.id),
    SCENE_ITEMS_DELETE_ITEMS: ({ ids }: { ids: string[] }) => this.room.delete(ids),
    BROADCAST_SEND_MESSAGE: (broadcast: Broadcast) => {
      checkBroadcast(broadcast.data);
      const data = JSON.parse(JSON.stringify(broadcast.data));
      this.room.tell("broadcast", { ...broadcast, data, from: this.screen.person });
    },
    CONTEXT_MENU_CREATE: (menu: ContextMenuItem) =>
      void this.screen.menus.set(menu.id, { menu, port: this }),
    CONTEXT_MENU_REMOVE: ({ id }: { id: string }) => void this.screen.menus.delete(id),
    NOTIFICATION_SHOW: ({ message }: { message: string }) => ({
      id: String(this.screen.notifications.push(message)),
    }),
    ACTION_SET_BADGE_TEXT: ({ badgeText }: { badgeText?: string }) =>
      void (this.screen.badge = badgeText),
    POPOVER_OPEN: (popover: Popover) => this.screen.openPopover(popover),
  };
}
