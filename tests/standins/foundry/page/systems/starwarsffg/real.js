// The real Star Wars FFG system or its fork, from the folder that the test was given.

import { loadSystem } from "../../api/system.js";
import { opened, sharedActions, until } from "./actions.js";

export const translations = await loadSystem(({ version }) => ({
  systemMigrationVersion: version,
  rollSimulation: 1,
}));

const systemModule = (path) => import(`/systems/starwarsffg/modules/${path}.js`);

/** Draws the actor's sheet, and clicks the skill's or the weapon's dice on it. */
async function openRoll({ actor: uuid, skill, weapon }) {
  const { sheet, items, type } = fromUuidSync(uuid);
  const id = weapon && items.getName(weapon).id;
  const selector = !weapon
    ? `[data-ability="${skill}"] .roll-button`
    : type === "vehicle"
    ? `.roll-button-weapon[data-item-id="${id}"]`
    : `.item[data-item-id="${id}"] .roll-button`;
  await (sheet._render?.() ?? sheet.render(true));
  const die = await until(() => $(sheet.element).find(selector).last()[0], selector);
  const pool = await opened(() => $(die).find("*").addBack().last()[0].click());
  await sheet.close();
  return pool;
}

/** Switches the actor's effects off as the system does, and gives what switches them on again. */
async function switchEffectsOff(actor, stored) {
  const { default: helpers } = await systemModule("helpers/actor-helpers");
  const before = await helpers.beginEditMode(actor, stored);
  return () => helpers.endEditMode(actor, before, stored);
}

async function addSymbols({ message, symbols }) {
  const { ReplaceDie } = await systemModule("helpers/replace-die");
  const named = Object.entries(symbols).map(([symbol, count]) => [symbol.capitalize(), count]);
  await ReplaceDie.applyAddResults(game.messages.get(message), Object.fromEntries(named));
}

function wipeStatuses() {
  CONFIG.statusEffects = CONFIG.statusEffects.filter(({ id }) => id.startsWith("starwarsffg-"));
}

const isFork = () => "modifications" in new game.ffg.RollFFG("");

export const actions = {
  ...sharedActions,
  isFork,
  openRoll,
  switchEffectsOff,
  addSymbols,
  wipeStatuses,
};
