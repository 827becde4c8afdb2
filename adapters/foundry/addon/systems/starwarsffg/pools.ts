// The system's dice pool, and the changes to it that the bridge has left on an actor.

import { required } from "vttbridge/client/features.ts";
import { type Actor, type Data, get, vtt } from "../../foundry.ts";
import { type PoolChange, systemStatuses, writtenOn } from "../../sheets/marks.ts";

export interface DicePool {
  difficulty: number;
  setback: number;
  boost: number;
  upgrade(times: number): void;
  upgradeDifficulty(times: number): void;
}

export const skillsOf = (actor: Actor | null) =>
  Object.entries(get<Record<string, Data>>(actor, "system.skills") ?? {});

/** The system names a skill by its key, its label or its label's key, depending on the button. */
export function skillWithLabel(actor: Actor | null, label: string): string | null {
  const { i18n } = vtt.game;
  const isNamed = ([key, skill]: [string, Data]) =>
    [key, i18n.localize(String(skill.label))].includes(i18n.localize(label));
  return skillsOf(actor).find(isNamed)?.[0] ?? null;
}

export function skillId(key: string): string {
  return (key.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").replace(/^knowledge-/, "");
}

export function changeFor(roller: Actor, skill: string): PoolChange | undefined {
  return writtenOn(roller)?.dice?.pools[skillId(skill)];
}

/** What the system's own markers add to a dialog, where the bridge has the same status. */
export function sharedSetback(actor: Actor): number {
  const present = systemStatuses(actor);
  const shared = Object.entries(writtenOn(actor)?.dice?.shared ?? {});
  return shared.reduce((sum, [status, count]) => sum + (present.has(status) ? count : 0), 0);
}

export function apply(pool: DicePool, change: PoolChange): void {
  for (const key of ["difficulty", "setback", "boost", "upgrade", "upgradeDifficulty"] as const) {
    required(pool[key], `the field ${key} of the system's dice pool`);
  }
  pool.difficulty = Math.max(0, Number(pool.difficulty) + change.difficulty);
  pool.setback = Math.max(0, Number(pool.setback) + change.setback);
  pool.boost = change["no-boost"] ? 0 : Math.max(0, Number(pool.boost) + change.boost);
  pool.upgrade(change["ability-upgrades"]);
  pool.upgradeDifficulty(change.upgrades);
}
