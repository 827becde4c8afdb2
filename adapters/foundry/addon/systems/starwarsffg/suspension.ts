// The system switches all of a sheet's effects off to edit it, to grant XP and to sell a talent,
// and most of a character's statistics come from effects. Its flag for edit mode is no guide: the
// other two never set it, and anyone who opens the sheet clears it.

import { type ActiveEffect, type Actor, get, type Item } from "../../foundry.ts";

const wasSuspended = new WeakSet<Actor>();

const effectsOf = (items: Item[]) => items.flatMap((item) => item.effects.contents);
const areOff = (effects: ActiveEffect[]) =>
  effects.length > 0 && effects.every((effect) => effect.disabled);

/** Nothing else switches off a species' effects, or all those of someone with gear in use. */
export function isSuspended({ items }: Actor): boolean {
  const inUse = items.filter((item) => get(item, "system.equippable.equipped"));
  return areOff(effectsOf(items.filter(({ type }) => type === "species"))) ||
    (areOff(effectsOf(inUse)) && areOff(effectsOf(items.contents)));
}

/** Edit mode may end with no update, which leaves the statistics as they were without effects. */
export function prepareAfterSuspension(actor: Actor): void {
  if (isSuspended(actor)) wasSuspended.add(actor);
  else if (wasSuspended.delete(actor)) actor.reset();
}
