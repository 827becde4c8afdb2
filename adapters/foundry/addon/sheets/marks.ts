// The marks that the module leaves on an actor: its effects, and a record of the last write.

import { iconPath, text } from "../dom.ts";
import {
  type ActiveEffect,
  type Actor,
  type Data,
  flag,
  get,
  jsonFlag,
  MODULE,
  ours,
  set,
  vtt,
} from "../foundry.ts";
import type { CriticalsWrite } from "./criticals.ts";

export interface Stamp {
  digest: string;
  values: { criticals: string[] };
}

export interface PoolChange {
  "difficulty": number;
  "upgrades": number;
  "setback": number;
  "boost": number;
  "ability-upgrades": number;
  "no-boost": boolean;
  "text": string;
}

interface Dice {
  pools: Record<string, PoolChange>;
  /** By the system's own status, the setback in `pools` that it adds too. */
  shared: Record<string, number>;
}

interface StatusWrite {
  status: string;
  name: string;
  icon: string;
  description: string;
  overlay: boolean;
  /** The system's own status that says the same. */
  unless: string | null;
}

/** What Python's `write_token` makes. */
export interface ActorWrite {
  stamp: Stamp;
  onlyIfEdited: boolean;
  effects: StatusWrite[];
  losses: Record<string, number>;
  defeated: boolean;
  tracks?: Record<string, number>;
  criticals?: CriticalsWrite | null;
  dice?: Dice;
  wounds?: Record<string, number[]>;
  damage?: string[];
  stuns?: number;
}

/** Kept in a flag, in the same update as the tracks. */
export interface Written {
  actor: string;
  campaign: string;
  stamp: Stamp;
  effects: Pick<StatusWrite, "status" | "unless">[];
  hasLosses: boolean;
  defeated: boolean;
  dice?: Dice;
  stuns?: number;
}

export const WRITTEN = `flags.${MODULE}.written`;
const LOSSES = "lowered-statistics";
const V13_MODES = { add: 2, override: 5 };
const V14_ICON = { never: 0, always: 2 };

/** A copy of a token or an actor carries its original's flags, which say nothing of the copy. */
export function writtenOn(actor: Actor): Written | null {
  const written = jsonFlag<Written>(actor, "written");
  return written?.actor === actor.uuid ? written : null;
}

export function recordOf(actor: Actor, campaign: string, write: ActorWrite): Written {
  const { stamp, defeated, dice, stuns } = write;
  const effects = write.effects.map(({ status, unless }) => ({ status, unless }));
  const hasLosses = Object.keys(write.losses).length > 0;
  return { actor: actor.uuid, campaign, stamp, effects, hasLosses, defeated, dice, stuns };
}

const markOf = (effect: ActiveEffect) => flag<string>(effect, "mark");

/** The bridge's id for the status that one of our effects shows. */
export function statusOf(effect: ActiveEffect): string | undefined {
  return markOf(effect) === LOSSES ? undefined : markOf(effect);
}

export const ownEffects = (actor: Actor) => actor.effects.filter(markOf);
export const systemEffects = (actor: Actor) => actor.effects.filter((effect) => !markOf(effect));

export function systemStatuses(actor: Actor): Set<string> {
  const active = systemEffects(actor).filter((effect) => effect.active);
  return new Set(active.flatMap((effect) => [...effect.statuses]));
}

function notShownBySystem<T extends { unless: string | null }>(actor: Actor, statuses: T[]): T[] {
  const present = systemStatuses(actor);
  return statuses.filter(({ unless }) => unless === null || !present.has(unless));
}

export function effectsMatch(actor: Actor, written: Written | null): boolean {
  const wanted = notShownBySystem(actor, written?.effects ?? []).map(({ status }) => status);
  if (written?.hasLosses) wanted.push(LOSSES);
  return ownEffects(actor).map(markOf).sort().join() === wanted.sort().join();
}

/** How much our effects add to each statistic now, for the bridge to leave out. */
export function ownChanges(actor: Actor): { key: string; add: number }[] {
  const active = ownEffects(actor).filter((effect) => effect.active);
  return active.flatMap((effect) => {
    const losses = jsonFlag<Record<string, number>>(effect, "losses") ?? {};
    return Object.entries(losses).map(([key, add]) => ({
      key,
      add: isStoredAsText(actor, key)
        ? Number(get(actor, key)) - Number(get(actor._source, key))
        : add,
    }));
  });
}

/**
 * Runs in every user's browser. A sheet shows a statistic as we have lowered it, and may submit
 * that figure along with any other edit, which would store the loss and then take it off again.
 */
export function keepLossesFromBeingStored(): void {
  vtt.Hooks.on("preUpdateActor", (actor: Actor, changes: Data) => {
    for (const { key } of ownChanges(actor)) {
      const isAsShown = String(get(changes, key)) === String(get(actor, key));
      if (isAsShown) set(changes, key, get(actor._source, key));
    }
  });
}

const isStoredAsText = (actor: Actor, key: string) => typeof get(actor._source, key) === "string";

/** Foundry would join "3" and -1 into "3-1", so a number that is stored as text is overridden. */
function change(actor: Actor, key: string, amount: number) {
  return isStoredAsText(actor, key)
    ? { key, type: "override" as const, value: String(Number(get(actor._source, key)) + amount) }
    : { key, type: "add" as const, value: String(amount) };
}

function inThisVersion(changes: ReturnType<typeof change>[], hasIcon: boolean): Data {
  if (vtt.game.release.generation >= 14) {
    return { system: { changes }, showIcon: hasIcon ? V14_ICON.always : V14_ICON.never };
  }
  return {
    changes: changes.map(({ key, type, value }) => ({ key, mode: V13_MODES[type], value })),
  };
}

/** They are made whole rather than toggled, so a system that replaces the status list is no matter. */
function wantedEffects(actor: Actor, write: ActorWrite): Map<string, Data> {
  const wanted = new Map<string, Data>();
  for (
    const { status, name, icon, description, overlay } of notShownBySystem(actor, write.effects)
  ) {
    wanted.set(status, {
      name,
      description,
      img: iconPath(icon),
      statuses: [`${MODULE}-${status}`],
      flags: { core: { overlay }, [MODULE]: { mark: status } },
      ...inThisVersion([], true),
    });
  }
  const changes = Object.entries(write.losses).map(([key, amount]) => change(actor, key, amount));
  if (changes.length > 0) {
    wanted.set(LOSSES, {
      name: text("Losses.Name"),
      description: text("Losses.Description"),
      img: iconPath("broken-bone"),
      flags: { [MODULE]: { mark: LOSSES, losses: JSON.stringify(write.losses) } },
      ...inThisVersion(changes, false),
    });
  }
  return wanted;
}

export async function writeEffects(actor: Actor, write: ActorWrite): Promise<void> {
  const missing = wantedEffects(actor, write);
  const kept: Data[] = [];
  const surplus: string[] = [];
  for (const effect of ownEffects(actor)) {
    const data = missing.get(markOf(effect)!);
    missing.delete(markOf(effect)!);
    if (data) kept.push({ ...data, _id: effect.id });
    else surplus.push(effect.id);
  }
  // Each is a trip to Foundry's server, and a new icon should wait for no other.
  if (missing.size > 0) {
    await actor.createEmbeddedDocuments("ActiveEffect", [...missing.values()], ours());
  }
  if (surplus.length > 0) await actor.deleteEmbeddedDocuments("ActiveEffect", surplus, ours());
  if (kept.length > 0) await actor.updateEmbeddedDocuments("ActiveEffect", kept, ours());
}

/** For play without the bridge. With its digest blank, the bridge writes them again on its return. */
export async function clearEffects(actor: Actor): Promise<void> {
  const ids = ownEffects(actor).map((effect) => effect.id);
  if (ids.length > 0) await actor.deleteEmbeddedDocuments("ActiveEffect", ids, ours());
  const written = writtenOn(actor);
  if (written === null) return;
  const cleared = { ...written, stamp: { ...written.stamp, digest: "" }, dice: undefined };
  await actor.update({ [WRITTEN]: JSON.stringify(cleared) }, ours());
}
