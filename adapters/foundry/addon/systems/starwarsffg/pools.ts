// The system's dice pool, and putting in it what the bridge has answered or left on an actor.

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

/** The counts to set, and the upgrades that follow. */
export interface NewDice extends Pick<PoolChange, "upgrades" | "ability-upgrades"> {
  dice: Record<string, number>;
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

export function setDice(pool: DicePool, given: NewDice): void {
  for (const key of [...Object.keys(given.dice), "upgrade", "upgradeDifficulty"]) {
    required(get(pool, key), `the field ${key} of the system's dice pool`);
  }
  Object.assign(pool, given.dice);
  pool.upgrade(given["ability-upgrades"]);
  pool.upgradeDifficulty(given.upgrades);
}

/** For a roll that does not wait for the bridge, and so is right while that is off. */
export function addStored(pool: DicePool, change: PoolChange): void {
  const sum = (die: "difficulty" | "setback" | "boost") =>
    Math.max(0, Number(pool[die]) + change[die]);
  const boost = change["no-boost"] ? 0 : sum("boost");
  const dice = { difficulty: sum("difficulty"), setback: sum("setback"), boost };
  setDice(pool, { ...change, dice });
}
