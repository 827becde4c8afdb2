// The link between the extension and the Mod, which can only be Roll20's chat.
//
// The extension types `!vb-link FRAME`, and the Mod whispers frames to the GM in a hidden element.
// Every player's browser is sent both, and can send the like. So each frame is signed with a secret
// that the GM carries over in the Mod's text, and that never crosses the chat.

import { hmac } from "./hmac.ts";

export const COMMAND = "!vb-link";
export const MORE = "!vb-more";
/** The self-test's buttons have a command of their own, so that none acts on the campaign. */
export const TEST_PRESS = "!vb-scratch-press";
/** Only the Mod's amending makes this a command for the dice roller, and a silent one. */
export const TRIAL_ROLL = "!vb-scratch-roll";
export const FRAME_MARK = "VTTBRIDGE";
/** The tag of the Mod's call for a hello. Its value is the time. */
export const BEACON = "beacon";
/** The tag of the Mod's answer to a frame that is signed with another secret. */
export const STRANGER = "stranger";
/** What the Mod's text has where the popup puts the secret. It is no valid secret itself. */
export const SECRET_PLACE = "The extension's popup fills in the secret.";
export const SECRET_PATTERN = "[a-z0-9]{16,64}";

/** Roll20 states no limit on a message, so none is made long. */
const FRAME_LENGTH = 6000;
const MOST_UNFINISHED = 20;
const FRAME = /^((\w+):(\d+):(\d+):(\d+):(\w*)):(\w+)/;

/** Letters, digits and underscores: nothing that Roll20 or another Mod would evaluate. */
export function encode(value: unknown): string {
  const hex = (char: string) => `%${char.charCodeAt(0).toString(16)}`;
  return encodeURIComponent(JSON.stringify(value)).replace(/[^A-Za-z\d%]/g, hex).replace(/%/g, "_");
}

export function decode(text: string): unknown {
  return JSON.parse(decodeURIComponent(text.replace(/_/g, "%")));
}

export function tagOf(frame: string): string {
  return frame.slice(0, frame.indexOf(":"));
}

export class LinkEnd {
  private readonly unfinished = new Map<string, Map<number, string>>();

  constructor(readonly secret: string, private readonly side: "mod" | "extension") {}

  frames(tag: string, serial: number, value: unknown): string[] {
    const text = encode(value);
    const count = Math.ceil(text.length / FRAME_LENGTH);
    return Array.from({ length: count }, (_, index) => {
      const part = text.slice(index * FRAME_LENGTH, (index + 1) * FRAME_LENGTH);
      const body = [tag, serial, index, count, part].join(":");
      return `${body}:${hmac(this.secret, `${this.side}:${body}`)}`;
    });
  }

  isFromOtherEnd(frame: string): boolean {
    const found = FRAME.exec(frame);
    const sender = this.side === "mod" ? "extension" : "mod";
    return found !== null && new RegExp(`^${SECRET_PATTERN}$`).test(this.secret) &&
      found[7] === hmac(this.secret, `${sender}:${found[1]}`);
  }

  /** The value, once its last frame has come. They may come in any order. */
  assemble(frame: string): unknown {
    const [, , tag, serial, index, count, part = ""] = FRAME.exec(frame) ?? [];
    const key = `${tag}:${serial}`;
    const parts = (this.unfinished.get(key) ?? new Map<number, string>()).set(Number(index), part);
    this.unfinished.set(key, parts);
    for (const old of [...this.unfinished.keys()].slice(0, -MOST_UNFINISHED)) {
      this.unfinished.delete(old);
    }
    if (parts.size < Number(count)) return undefined;
    this.unfinished.delete(key);
    return decode([...parts].sort(([a], [b]) => a - b).map(([, each]) => each).join(""));
  }
}

/** By name: the current value and the maximum. */
export type Attributes = Record<string, [string, string]>;

export interface Piece {
  /** Changes whenever it or its sheet does. */
  version: string;
  /** The id of its character, whose sheet is sent once for all its copies. */
  character: string;
  /** It is the self-test's. */
  scratch: boolean;
  name: string;
  graphics: { id: string; bars: { value: string }[]; statusmarkers: string }[];
}

export interface Author {
  id: string;
  gm: boolean;
  /** Those that they control. */
  pieces: string[];
}

export interface Happening {
  id: string;
  /** Rises within one run of the sandbox. */
  number: number;
  /** Only a command has an author, who is owed an answer. */
  event: { type: string; author?: Author; said?: { content: string }; scratch?: true };
}

/** What has changed. A piece, a sheet or an attribute that is null has gone. */
export interface News {
  serial: number;
  pieces: Record<string, Piece | null>;
  sheets: Record<string, Record<string, Attributes[string] | null> | null>;
  happenings: Happening[];
  /** The Mod has not heard from an extension for a while, and will stop talking unless it does. */
  wantsAnswer: boolean;
}

export interface Bookmark {
  run: string;
  number: number;
}

export interface PieceWrite {
  id: string;
  version: string;
  attributes: Record<string, string | null>;
  graphics: Record<string, { set: Record<string, string | boolean>; memory: Memory }>;
  amendments: Amendments | null;
  stamp: { digest: string };
}

/** What a piece changes of the `!eed` commands that fit each `pattern`. */
export interface Amendments {
  checks: {
    pattern: string;
    /** The first that fits is added. */
    dice: { pattern: string; terms: string; note: string }[];
    /** Stands in for the size of a minion group. */
    members: number | null;
  };
  /** `held` is how many a copy has. It is null where the sheet's own list is the right one. */
  criticals: { pattern: string; kind: string; held: number | null };
}

/** Which marks on a token are ours. The bridge keeps more in it. */
export interface Memory {
  markers: string[];
  tooltip: string;
  switches: Record<string, boolean>;
}

export interface Button {
  label: string;
  call: unknown;
  /** The keys that Roll20 asks for when it is pressed. `targets` is whom the call is on. */
  asks: string[];
  /** It asks for any keys, and suggests these. */
  example?: string;
  opensMenu?: true;
}

export interface Block {
  kind: string;
  text: string;
  buttons: Button[];
}

export interface Message {
  to: "all" | "gm" | { piece: string } | { player: string };
  title: string;
  blocks: Block[];
  /** It is left out of the chat's archive. */
  isPassing?: true;
}

export interface TokenAction {
  name: string;
  action: string;
  forPlayers: boolean;
}

export type Request =
  | { type: "hello"; since: Bookmark | null }
  | { type: "ping" }
  | { type: "show"; writes: PieceWrite[]; messages: Message[]; scratch: boolean }
  | { type: "actions"; actions: TokenAction[] }
  | { type: "self-test"; step: TestStep };

export type TestStep =
  | { type: "place"; characters: ScratchCharacter[] }
  | { type: "turn"; piece: string }
  | { type: "inspect" }
  | { type: "clear" };

export interface ScratchCharacter {
  name: string;
  attributes: Attributes;
  /** By a bar's number, the attribute to link it to. */
  links: Record<number, string>;
}

/** What the self-test cannot learn from the news. */
export interface TestFindings {
  /** Why the step was not taken. */
  obstacle?: string;
  /** The trial roll, as the Mods after ours heard it. */
  trialRoll?: string;
  /** The dice roller has obeyed it, by emptying a scratch sheet's pool. */
  isReset?: boolean;
  tokenActions?: number;
}

export interface Health {
  versions: Record<string, string>;
  /** By each feature that is off, what it needs. */
  lacking: Record<string, string>;
}

export interface Reply {
  version: string;
  /** Names this run of the sandbox, and is the tag of its news. */
  run: string;
  isTalking: boolean;
  /** Of the latest news. */
  serial: number;
  /** For a hello: everything, and what happened since the bookmark. */
  news?: News;
  health: Health;
  findings?: TestFindings;
  error?: string;
}
