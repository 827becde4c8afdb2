// What a platform's add-on implements for the self-test: its own steps, on scratch tokens.

import type { AddonClient, AddonOptions } from "../addon.ts";
import { Missing } from "../features.ts";
import type { PoolView } from "../protocol.ts";

/** As adapters/core/scratch.py has them. */
export const SCRATCH_NAME = "vttbridge self-test";
export const SCRATCH_CAMPAIGN = "self-test";
const NAMES = { attacker: `${SCRATCH_NAME} attacker`, target: `${SCRATCH_NAME} target` };

/** No campaign takes such a token, and tidying up may delete it, so a like name is not enough. */
export function isScratch(name: string): boolean {
  return name === NAMES.attacker || name === NAMES.target;
}

export type Role = "attacker" | "target";
/** The tabletop's id of each scratch token, as its `Tabletop` lists them. */
export type Placed = Record<Role, string>;

const NEMESIS = { kind: "nemesis", wt: 14, st: 12, soak: 3 };
const CHARACTER = { kind: "character", strength: "2D+2" };

/** `statistics` has the keys of `add`, and is the same for both. `hit` has those of `attack`. */
export const SCRIPTS = {
  ffg: {
    game: "ffg",
    names: NAMES,
    statistics: NEMESIS,
    hit: { damage: 7, crit: 3, successes: 2, advantage: 3 },
  },
  d6: { game: "d6", names: NAMES, statistics: CHARACTER, hit: { damage: 15 } },
} as const;

export type Script = typeof SCRIPTS[keyof typeof SCRIPTS];

/** A token as the tabletop itself holds it. Leave out what it has no place for. */
export interface Shown {
  /** FFG wounds, or the D6 level's id. */
  damage?: number | string;
  /** Their names. */
  criticals?: string[];
  /** The ids of the statuses whose icon is on it. */
  statuses: string[];
}

export type Joining = Pick<AddonOptions, "tabletop" | "onChange" | "onMessage">;

/**
 * A step fails by throwing, best with `Missing`, and is left out by throwing `Skipped`.
 * None may show players anything, or change what is not its own.
 */
export interface Stage {
  /** Of the platform and its game system, by name, as far as it tells. */
  versions(): Record<string, string>;
  /** Whether `place` gives the tokens their statistics. If not, the story sets them. */
  readonly hasSheets: boolean;
  /** Puts down the two tokens, under the script's names. */
  place(script: Script): Promise<Placed>;
  /**
   * Calls `connect` for a client of the scratch table, and feeds it as the real one is fed.
   * It asks the `tabletop` about the placed tokens alone. Their events must not reach the real one.
   */
  join(connect: (joining: Joining) => AddonClient): void;
  /** Rolls the script's `hit` at the target, as a person's roll would come. */
  attack(script: Script): Promise<void>;
  shown(id: string): Shown | Promise<Shown>;
  /** Opens the target's next roll, and throws unless it has the change that `pool` says. */
  checkDialog?(pool: PoolView, skill: string): Promise<void>;
  /** Throws unless our controls are where a GM can see them. The hit's card is still there. */
  checkControls(): Promise<void>;
  /** Undoes the hit by the tabletop's own button. Without it, the story sends `undo`. */
  undo?(): Promise<void>;
  /** In a scratch tracker: first the attacker's turn, then the target's, both in round 1. */
  startTurn(id: string): Promise<void>;
  /** Removes all that any run has left. It needs no memory of that run, as after a reload. */
  clear(): Promise<void>;
  /** Texts to keep out of the report, besides the pairing and the names that the bridge knows. */
  secrets?(): string[];
}

/** This step cannot be tried here, which is no fault. The message says why. */
export class Skipped extends Error {}

export const PATIENCE_MS = 10_000;
const LOOK_AGAIN_MS = 50;

type Found<T> = T | null | undefined | false;

/** What `look` finds, once it does. Undefined if it has not within the test's patience. */
export async function soon<T>(look: () => Found<T> | Promise<Found<T>>): Promise<T | undefined> {
  const deadline = performance.now() + PATIENCE_MS;
  while (true) {
    const found = await look();
    if (found || performance.now() > deadline) return found || undefined;
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  }
}

/** As `soon`, but throws that `what` is missing. */
export async function awaited<T>(what: string, look: () => Found<T> | Promise<Found<T>>) {
  const found = await soon(look);
  if (found === undefined) throw new Missing(what);
  return found;
}
