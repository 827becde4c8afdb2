// What the module needs to know of a game system. It holds no rule of the game, only shapes.

import type { Call } from "vttbridge/client/protocol.ts";
import type { Answer } from "../commands.ts";
import { type Actor, type ChatMessage, type Combat, type Data, vtt } from "../foundry.ts";
import type { ActorWrite, Written } from "../sheets/marks.ts";

/** Asks the bridge, as this browser's user, what to put in an actor's roll dialog. */
export type Ask = (actor: Actor, call: Call, dialog: Data) => Promise<Answer>;

export interface GameSystem {
  /** The bridge's id for the game. */
  game: "ffg" | "d6";
  /** The system's versions that the module was made for, where "2.0" stands for 2.0.3 too. */
  knownVersions: string[];
  /** The nameplate modes by which a GM keeps a token's name from the players. */
  secretNameplates: number[];
  /** Actor types that are not for fighting. Any other that the bridge lacks is reported. */
  ignoredTypes: string[];
  /** The paths of what both people and the bridge change. */
  tracks: string[];
  /** Those that are no counts, so two changes do not add up and the later one stands. */
  levels: string[];

  /** Runs in every user's browser. `isWriter` is true in the one that writes for the bridge. */
  start(isWriter: () => boolean, ask: Ask): void;
  /** Loads what `read` looks things up in. Runs in a GM's browser. */
  prepare?(): Promise<void>;
  beforeRead?(actor: Actor): void;
  /** What the GM should know of how this sheet is read just now. */
  caveat?(actor: Actor): string | false;
  /** What `read_token` needs besides what all systems share. */
  read(actor: Actor, campaign: string): Data;
  crew(actor: Actor): Actor[];
  /** Resolves once the system has finished reacting to the actor's last change. */
  idle?(actor: Actor): Promise<void> | undefined;
  /** The changes that go into one update with the stamp. */
  changes(actor: Actor, write: ActorWrite): Data;
  /** Puts right what the system did, or left undone, when it saw those changes. */
  afterWrite?(actor: Actor, write: ActorWrite, before: Before): Promise<void>;
  /** Whether the system has since undone part of what was written. */
  hasDrifted?(actor: Actor, written: Written): boolean;
  /** What `read_event` needs of a roll, or null if the message is none, or is not settled yet. */
  readRoll(message: ChatMessage, lastHitOn: (token: string) => number | null): RollReading | null;
  /** Whether its roller means the players not to know what comes of a roll. */
  isSecret(message: ChatMessage): boolean;
  /** Whether an update of a message may have settled its roll, or changed the total. */
  changesRoll?(changes: Data): boolean;
  /** How often people have changed the dice of a roll that is in the chat. */
  rewrites?(message: ChatMessage): number;
  /** Who acts now. */
  acting(combat: Combat): Actor | null;
}

/** The nameplate modes that show a name to the token's owner alone. */
export const NAMEPLATE = { control: 10, ownerHover: 20, owner: 40 };

export interface Before {
  written: Written | null;
  tracks: Data;
}

export interface RollReading extends Data {
  /** The scene that it was made on. */
  scene: string | null;
  roller: string | null;
  total?: number;
  targets?: { id: string; name: string }[];
}

/** The token's own actor where the message names a token, as an unlinked one has its own sheet. */
export function speakerOf(message: ChatMessage, sceneId = message.speaker.scene): Actor | null {
  const { token, actor } = message.speaker;
  return vtt.game.scenes.get(sceneId ?? "")?.tokens.get(token ?? "")?.actor ??
    vtt.game.actors.get(actor ?? "") ?? null;
}

export const isPrivate = (message: ChatMessage) => message.blind || message.whisper.length > 0;
