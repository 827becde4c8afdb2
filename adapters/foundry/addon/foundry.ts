// The part of Foundry's API that the module uses, which is the same in versions 13 and 14.

export const MODULE = "vttbridge";

/** Stored or live data, whose shape is the game system's. */
export type Data = Record<string, unknown>;

/** Marks a change as the module's own. Foundry hands a change's options to every browser. */
export const ours = (): Data => ({ [MODULE]: true });
export const isOurs = (options: Data) => options[MODULE] === true;

export interface Collection<T> extends Iterable<T> {
  contents: T[];
  get(id: string): T | undefined;
  find(test: (each: T) => unknown): T | undefined;
  filter(test: (each: T) => unknown): T[];
  some(test: (each: T) => unknown): boolean;
}

export interface Document {
  id: string;
  uuid: string;
  documentName: string;
  name: string;
  flags: Data;
  parent: Document | null;
  _source: Data;
  toObject(): Data;
  update(changes: Data, options?: Data): Promise<unknown>;
  updateSource(changes: Data): void;
  delete(): Promise<unknown>;
  /** Works its live data out again. */
  reset(): void;
  createEmbeddedDocuments(type: string, data: Data[], options?: Data): Promise<Document[]>;
  deleteEmbeddedDocuments(type: string, ids: string[], options?: Data): Promise<unknown>;
}

export interface Actor extends Document {
  type: string;
  system: Data;
  isToken: boolean;
  hasPlayerOwner: boolean;
  items: Collection<Item>;
  effects: Collection<ActiveEffect>;
  /** Those whose icons its token shows. */
  temporaryEffects: ActiveEffect[];
  sheet: { getData(): unknown };
  testUserPermission(user: User, level: "OWNER"): boolean;
  updateEmbeddedDocuments(type: string, changes: Data[], options?: Data): Promise<unknown>;
}

export interface Item extends Document {
  type: string;
  actor: Actor | null;
  effects: Collection<ActiveEffect>;
}

export interface ActiveEffect extends Document {
  img: string | null;
  disabled: boolean;
  description: string;
  active: boolean;
  statuses: Set<string>;
}

export interface TokenDocument extends Document {
  parent: Scene;
  /** Null unless its scene is in view. */
  object: Token | null;
  actorId: string | null;
  actorLink: boolean;
  actor: Actor | null;
  hidden: boolean;
  displayName: number;
  disposition: number;
}

/** A token on the canvas. */
export interface Token {
  document: TokenDocument;
  actor: Actor | null;
  control(options?: { releaseOthers: boolean }): void;
  setTarget(isTargeted: boolean, options: { releaseOthers: boolean }): void;
}

export interface Scene extends Document {
  active: boolean;
  tokenVision: boolean;
  tokens: Collection<TokenDocument>;
  view(): Promise<unknown>;
}

export interface Combatant extends Document {
  sceneId: string | null;
  tokenId: string | null;
  actorId: string | null;
  actor: Actor | null;
  defeated: boolean;
}

export interface Combat extends Document {
  active: boolean;
  started: boolean;
  round: number;
  turn: number | null;
  combatant: Combatant | null | undefined;
  combatants: Collection<Combatant>;
  turns: Combatant[];
}

export interface ChatMessage extends Document {
  author: User | null;
  timestamp: number;
  _stats: { createdTime?: number | null; modifiedTime?: number | null };
  flavor: string;
  blind: boolean;
  whisper: string[];
  rolls: Data[];
  speaker: { actor?: string | null; token?: string | null; scene?: string | null };
}

export interface User extends Document {
  active: boolean;
  isGM: boolean;
  viewedScene: string | null;
  targets: Set<Token>;
  hotbar: Record<string, string>;
  assignHotbarMacro(macro: Document): Promise<unknown>;
}

interface DialogButton {
  action: string;
  label: string;
  default?: boolean;
  callback?(event: Event, button: HTMLButtonElement): unknown;
}

interface Compendium {
  documentName: string;
  index: Collection<Data>;
  /** Adds those fields to each entry of `index`. */
  getIndex(options: { fields: string[] }): Promise<unknown>;
}

type Listen = <Args extends unknown[]>(hook: string, listener: (...args: Args) => unknown) => void;

interface Globals {
  game: {
    user: User;
    users: Collection<User>;
    actors: Collection<Actor>;
    items: Collection<Item>;
    packs: Collection<Compendium>;
    scenes: Collection<Scene>;
    combats: Collection<Combat>;
    /** The one in this user's tracker. */
    combat: Combat | null | undefined;
    messages: Collection<ChatMessage>;
    macros: Collection<Document>;
    modules: Collection<{ api?: unknown }>;
    world: { id: string; title: string };
    system: { id: string; version: string };
    version: string;
    clipboard: { copyPlainText(text: string): Promise<void> };
    release: { generation: number };
    time: { advance(seconds: number): Promise<unknown>; sync(): Promise<unknown> };
    i18n: {
      localize(key: string): string;
      format(key: string, data: Data): string;
      has(key: string): boolean;
    };
    settings: {
      settings: Map<string, unknown>;
      register(scope: string, name: string, config: Data): void;
      registerMenu(scope: string, name: string, config: Data): void;
      get(scope: string, name: string): unknown;
      set(scope: string, name: string, value: unknown): Promise<unknown>;
    };
    socket: {
      on<T>(channel: string, listener: (data: T, senderId: string) => void): void;
      emit(channel: string, data: unknown, options: { recipients: string[] }): void;
    };
  };
  canvas: {
    scene: Scene | null;
    tokens?: { controlled: Token[]; hud: { bind(token: Token): unknown; close(): unknown } };
  };
  ui: {
    notifications: Record<"info" | "warn" | "error", (html: string) => void>;
    chat: { activate(): void };
    combat: { render(): unknown };
  };
  Hooks: Record<"on" | "once" | "off", Listen>;
  Roll: new (formula: string) => { evaluate(): Promise<unknown> };
  CONFIG: Record<"Actor" | "ChatMessage" | "Combat" | "Macro" | "Scene", {
    documentClass: {
      new (data: Data): Document;
      /** Undefined if a hook has forbidden it. */
      create(data: Data): Promise<Document | undefined>;
    };
  }>;
  foundry: {
    utils: {
      getProperty(object: unknown, path: string): unknown;
      setProperty(object: Data, path: string, value: unknown): void;
      randomID(): string;
      fromUuidSync(uuid: string): Document | null;
    };
    applications: {
      api: {
        ApplicationV2: new () => object;
        DialogV2: {
          wait(config: {
            window: { title: string };
            classes: string[];
            content: HTMLDivElement;
            buttons: DialogButton[];
          }): Promise<unknown>;
        };
      };
    };
  };
}

/** Foundry replaces some of its globals while it starts, so each is looked up when it is used. */
export const vtt = globalThis as unknown as Globals;

/** Listeners of Foundry's hooks that can be taken off together. */
export class Listeners {
  readonly #removals: (() => void)[] = [];

  readonly on: Listen = (hook, listener) => {
    vtt.Hooks.on(hook, listener);
    this.#removals.push(() => vtt.Hooks.off(hook, listener));
  };

  stop(): void {
    for (const remove of this.#removals.splice(0)) remove();
  }
}

export function get<T = unknown>(object: unknown, path: string): T | undefined {
  return vtt.foundry.utils.getProperty(object ?? {}, path) as T | undefined;
}

export function set(object: Data, path: string, value: unknown): void {
  vtt.foundry.utils.setProperty(object, path, value);
}

/** The entries of a list, which old data may hold as a keyed object, with nulls, or not at all. */
export function each<T = Data>(object: unknown, path: string): T[] {
  return Object.values(get<T[]>(object, path) ?? []).filter(Boolean);
}

/** Plain nested JSON of just these paths. Live data holds documents, and cannot be sent whole. */
export function pick(object: unknown, paths: string[], into: Data = {}): Data {
  for (const path of paths) {
    const value = get(object, path);
    if (value !== undefined) set(into, path, value);
  }
  return into;
}

export function flag<T>(document: Document, key: string): T | undefined {
  return get<T>(document.flags, `${MODULE}.${key}`);
}

export const selfTestFlags = (): Data => ({ [MODULE]: { selfTest: true } });
export const isForSelfTest = (document: Document) => flag(document, "selfTest") === true;

/** Foundry merges an object into the flag that it replaces, so ours are stored as JSON text. */
export function jsonFlag<T>(document: Document, key: string): T | null {
  return JSON.parse(flag<string>(document, key) ?? "null");
}

/** A document of this world. Null for any other id, such as that of a token made in the console. */
export function fromUuid<T extends Document>(uuid: unknown): T | null {
  const isInWorld = typeof uuid === "string" && /^(Actor|Scene)(\.\w+)+$/.test(uuid);
  return isInWorld ? vtt.foundry.utils.fromUuidSync(uuid) as T | null : null;
}

/** A setting of the game system's, or undefined in a version that lacks it. */
export function systemSetting<T>(name: string): T | undefined {
  const { settings, system } = vtt.game;
  if (settings.settings.has(`${system.id}.${name}`)) return settings.get(system.id, name) as T;
}
