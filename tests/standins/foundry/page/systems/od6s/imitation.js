// An imitation of OpenD6 Space, under either id: what it derives, and what it does by itself.

import { sharedActions } from "./actions.js";

const scope = game.system.id;
const LEVELS = [
  "stunned",
  "wounded",
  "severely_wounded",
  "incapacitated",
  "mortally_wounded",
  "dead",
];
const [STUNNED, WOUNDED, SEVERE, INCAPACITATED, MORTAL, DEAD] = LEVELS;
const DEADLINESS = {
  1: [null, STUNNED, WOUNDED, WOUNDED, WOUNDED, SEVERE, INCAPACITATED, MORTAL, DEAD],
  2: [null, STUNNED, WOUNDED, WOUNDED, SEVERE, INCAPACITATED, MORTAL, DEAD],
  3: [null, ...LEVELS],
  4: [null, ...LEVELS.slice(1)],
  5: [null, WOUNDED, SEVERE, MORTAL, DEAD],
};
const SETTINGS = {
  "deadliness": 3,
  "npc-deadliness": 4,
  "creature-deadliness": 4,
  "bodypoints": 0,
  "auto_status": true,
  "auto_mortally_wounded": false,
  "default_wild_one": 0,
  "default_wild_die_one_handle": 0,
  "dice_for_scale": false,
  "hide-gm-rolls": true,
};

const PERSON = {
  attributes: { str: { base: 0, mod: 0, score: 0 } },
  wounds: { value: 0 },
  stuns: { value: 0, current: 0, rounds: 0 },
  characterpoints: { value: 0 },
  fatepoints: { value: 0 },
  species: { content: "" },
  pr: { mod: 0, score: 0 },
  er: { mod: 0, score: 0 },
  scale: { score: 0 },
};

const setting = (name) => game.settings.get(scope, name);

function levelAt(actor, index) {
  const table = setting(actor.type === "character" ? "deadliness" : `${actor.type}-deadliness`);
  const level = DEADLINESS[table][index];
  if (level === undefined) throw new TypeError(`Deadliness table ${table} has no row ${index}`);
  return level;
}

function prepareDerived({ system, items }) {
  for (const attribute of Object.values(system.attributes ?? {})) {
    attribute.score = attribute.base + attribute.mod;
  }
  if (!system.wounds) return;
  const worn = items.filter((item) => item.type === "armor" && item.system.equipped.value);
  for (const kind of ["pr", "er"]) {
    const armor = worn.reduce((sum, item) => sum + item.system[kind], 0);
    system[kind].score = system.attributes.str.score + armor + system[kind].mod;
  }
}

export const translations = {};

game.system.version = scope === "od6s" ? "2.7.4" : "3.0.0";
game.system.itemTypes = ["armor", "gear", "skill", "specialability", "starship-weapon", "weapon"];
game.model.Actor = Object.fromEntries(
  ["character", "npc", "creature"].map((type) => [type, PERSON]),
);

CONFIG.Actor.documentClass = class extends Actor {
  prepareDerivedData() {
    prepareDerived(this);
  }
};

function wipeStatuses() {
  CONFIG.statusEffects.length = 0;
  for (const id of [...LEVELS, "unconscious", "prone", "burning"]) {
    CONFIG.statusEffects.push({ id, name: id, img: "icons/svg/aura.svg" });
  }
}

Hooks.once("init", () => {
  for (const [name, value] of Object.entries(SETTINGS)) {
    game.settings.register(scope, name, { scope: "world", default: value });
  }
  wipeStatuses();
});

// A worse wound level overwrites whatever the same update says of stuns.
Hooks.on("preUpdateActor", (actor, { system }) => {
  if (system?.wounds?.value === undefined) return;
  const { stuns, wounds } = actor.system;
  const level = levelAt(actor, system.wounds.value);
  if (system.wounds.value > wounds.value) {
    if (level === STUNNED) {
      system.stuns = { value: stuns.value + 1, current: Math.max(1, stuns.current), rounds: 1 };
    } else if (stuns.current < 1) system.stuns = { current: 0, rounds: 0 };
  } else if (system.wounds.value < wounds.value && !level) system.stuns = { value: 0, rounds: 0 };
});

// Every GM's browser swaps the level's icon, but 0 is taken for no change and leaves the old one.
Hooks.on("updateActor", async (actor, changes) => {
  if (!changes.system?.wounds?.value || !setting("auto_status") || !game.user.isGM) return;
  const level = levelAt(actor, changes.system.wounds.value);
  for (const id of LEVELS) await actor.toggleStatusEffect(id, { active: false });
  await actor.toggleStatusEffect(level, { active: true });
  if (level === INCAPACITATED && actor.hasPlayerOwner) {
    await (await new Roll("10d6").evaluate()).toMessage({ flavor: "Minutes unconscious" });
    await actor.toggleStatusEffect("unconscious", { active: true });
  }
  if (level === MORTAL) await actor.setFlag(scope, "mortally_wounded", 0);
});

Hooks.on("deleteActiveEffect", (effect, _options, userId) => {
  if (effect.statuses.has(STUNNED) && userId === game.user.id) {
    effect.parent.update({ "system.stuns.current": 0 });
  }
});

// Any move to the first turn counts as a round, and a stun that is over is looked up by name.
Hooks.on("preUpdateCombat", async (combat, { turn }) => {
  if (turn !== 0) return;
  for (const { actor } of combat.combatants) {
    const { rounds } = actor.system.stuns;
    if (rounds < 1) {
      await actor.effects.find(({ name }) => name.toLowerCase() === STUNNED)?.delete();
    }
    const left = rounds < 1 ? { current: 0 } : { rounds: rounds - 1 };
    await actor.update({ "system.stuns": left });
  }
});

export const actions = { ...sharedActions, wipeStatuses };
