// The macros that the system makes of a weapon or a skill name the world's actor. This has them
// roll for the unlinked token that is meant, which has its own injuries and its own minions left.

import { notify, text } from "../../dom.ts";
import { wrap } from "../../features.ts";
import { type Actor, type Data, get, vtt } from "../../foundry.ts";
import { skillsOf } from "./pools.ts";

type RollItem = (this: unknown, item: string, actor: string, ...rest: unknown[]) => unknown;
type RollSkill = (
  this: unknown,
  skill: Data,
  characteristic: unknown,
  difficulty: number,
  sheet: unknown,
  ...rest: unknown[]
) => unknown;

/** The actor's one selected token, or else its only one on the scene, if that is unlinked. */
function copyMeant(actorId: string): Actor | null {
  const { scene, tokens } = vtt.canvas;
  const all = scene?.tokens.filter((token) => token.actorId === actorId) ?? [];
  const selected = all.filter(({ id }) => tokens?.controlled.some((t) => t.document.id === id));
  const meant = selected.length > 0 ? selected : all;
  if (meant.length === 1) return meant[0]!.actorLink ? null : meant[0]!.actor;
  if (meant.length > 1 && !meant.some((token) => token.actorLink)) {
    notify("warn", text("Pool.WhichCopy"));
  }
  return null;
}

export function rollMacrosForTokens(): void {
  wrap<RollItem>(
    "Hotbar",
    "game.ffg.DiceHelpers.rollItem",
    (rollItem) =>
      function (itemId, actorId, ...rest) {
        const { actors } = vtt.game, copy = copyMeant(actorId);
        const restore = () => Reflect.deleteProperty(actors, "get");
        // The first thing that it does is to look the actor up, and that once it finds the copy.
        if (copy?.items.get(itemId)) actors.get = () => (restore(), copy);
        try {
          return rollItem.call(this, itemId, actorId, ...rest);
        } finally {
          restore();
        }
      },
  );
  wrap<RollSkill>(
    "Hotbar",
    "game.ffg.DiceHelpers.rollSkillDirect",
    (rollSkill) =>
      async function (skill, characteristic, difficulty, sheet, ...rest) {
        // Only the macro passes a promise of the sheet's data.
        const actor = sheet instanceof Promise ? get<Actor>(await sheet, "document") : null;
        const copy = actor && !actor.isToken ? copyMeant(actor.id) : null;
        const key = skillsOf(actor ?? null).find(([, each]) => each === skill)?.[0];
        const own = skillsOf(copy).find(([each]) => each === key)?.[1];
        if (copy && own) {
          characteristic = get(copy, `system.characteristics.${own.characteristic}`);
          [skill, sheet] = [own, copy.sheet.getData()];
        }
        return rollSkill.call(this, skill, characteristic, difficulty, sheet, ...rest);
      },
  );
}
