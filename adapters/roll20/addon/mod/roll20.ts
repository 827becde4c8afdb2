// The part of Roll20's Mod API that we use. The sandbox has nothing else: no DOM, network or base64.

import type { Amendments, Memory } from "../link.ts";

export interface Obj {
  id: string;
  get(property: string): unknown;
  set(properties: Record<string, unknown>): void;
  remove(): void;
}

export interface ChatMessage {
  type: string;
  who: string;
  playerid: string;
  content: string;
  target?: string;
  rolltemplate?: string;
  rolledByCharacterId?: string;
  inlinerolls?: { results: { total: number } }[];
  selected?: { _id: string }[];
}

export interface Lap {
  /** The turn order's entries that have had their turn this round, in order. */
  acted: string[];
  /** How many steps the GM has gone back. */
  behind: number;
  /** The top entry's turn has not been announced, as the order was just sorted or filled. */
  unannounced: boolean;
}

interface Kept {
  stamps: Record<string, { digest: string }>;
  memories: Record<string, Memory>;
  /** The ids of the macros that we made, by name. */
  macros: Record<string, string>;
  lap: Lap;
  amendments: Record<string, Amendments | null>;
}

declare const state: { vttbridge?: Partial<Kept> };
declare function on<Args extends unknown[]>(event: string, listener: (...args: Args) => void): void;
declare function findObjs(properties: Record<string, unknown>): Obj[];
declare function getObj(type: string, id: string): Obj | undefined;
declare function createObj(type: string, properties: Record<string, unknown>): Obj | undefined;
declare function Campaign(): Obj & { sandboxVersion?: string };
declare function playerIsGM(id: string): boolean;
declare function sendChat(who: string, text: string, then: null, options: object): void;
declare function log(text: string): void;

export const roll20 = { findObjs, getObj, createObj, Campaign, playerIsGM, sendChat };

export function newLap(): Lap {
  return { acted: [], behind: 0, unannounced: true };
}

export function kept(): Kept {
  if (state.vttbridge?.amendments === undefined) {
    // An older Mod's writes lacked them, and a blank digest has the bridge write again.
    for (const stamp of Object.values(state.vttbridge?.stamps ?? {})) stamp.digest = "";
    const empty = { stamps: {}, memories: {}, macros: {}, lap: newLap(), amendments: {} };
    state.vttbridge = { ...empty, ...state.vttbridge };
  }
  return state.vttbridge as Kept;
}

/** An uncaught error would stop every Mod of the game. */
export function guarded<Args extends unknown[]>(task: (...args: Args) => void) {
  return (...args: Args): void => {
    try {
      task(...args);
    } catch (error) {
      log(`vttbridge: ${(error as Error).stack ?? error}`);
    }
  };
}

export function listen<Args extends unknown[]>(event: string, listener: (...args: Args) => void) {
  on(event, guarded(listener));
}

export function text(object: Obj | undefined, property: string): string {
  return String(object?.get(property) ?? "");
}
