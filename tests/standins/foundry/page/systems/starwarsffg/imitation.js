// An imitation of the Star Wars FFG system: what it derives, its statuses and its sheets.

import { opened, sharedActions } from "./actions.js";
import { CombatFFG, CombatTrackerFFG } from "./combat.js";
import { DiceHelpers, DicePoolFFG, poolFor, RollBuilderFFG, SCOPE } from "./dice.js";

const SKILLS = {
  "Athletics": "Brawn",
  "Brawl": "Brawn",
  "Charm": "Presence",
  "Cool": "Presence",
  "Discipline": "Willpower",
  "Gunnery": "Agility",
  "Knowledge: Outer Rim": "Intellect",
  "Lightsaber": "Brawn",
  "Mechanics": "Intellect",
  "Medicine": "Intellect",
  "Melee": "Brawn",
  "Perception": "Cunning",
  "Piloting: Space": "Agility",
  "Ranged: Heavy": "Agility",
  "Ranged: Light": "Agility",
  "Resilience": "Brawn",
  "Vigilance": "Willpower",
};
const labelKey = (skill) => `SWFFG.SkillsName${skill.replace(/\W/g, "")}`;

// Labels differ from keys, as they do in every language but English.
export const translations = {
  "SWFFG.Rolling": "Jet de",
  ...Object.fromEntries(Object.keys(SKILLS).map((skill) => [labelKey(skill), `«${skill}»`])),
};

const AWAITS_IN_PREPARATION = 100;
const whole = (value) => parseInt(value, 10);

/** An item's preparation is async, so its adjusted values are missing while hooks run. */
async function prepareWeapon(actor, { system }) {
  for (let step = 0; step < AWAITS_IN_PREPARATION; step++) await null;
  const bonus = Object.values(system.attributes ?? {}).filter(({ mod }) => mod === "damage");
  const characteristic = actor.system.characteristics?.[system.characteristic?.value];
  const extras = actor.type === "vehicle" ? [] : [...bonus, characteristic ?? { value: 0 }];
  system.damage.adjusted = extras.reduce((n, e) => n + whole(e.value), whole(system.damage.value));
  system.crit.adjusted = whole(system.crit.value);
  const fitted = (system.itemattachment ?? [])
    .flatMap((attachment) => attachment.system.itemmodifier)
    .filter((modifier) => modifier?.system.active);
  // The live list counts 1 for whatever an attachment brings, though the system's card sums ranks.
  const live = (modifier, rank_current) =>
    modifier && { ...modifier, system: { ...modifier.system, rank_current } };
  system.adjusteditemmodifier = (system.itemmodifier ?? []).map((m) => live(m, m?.system.rank));
  for (const modifier of fitted) {
    const same = system.adjusteditemmodifier.find((other) => other?.name === modifier.name);
    if (same) same.system.rank_current++;
    else system.adjusteditemmodifier.push(live(modifier, 1));
  }
}

function prepareTalents(actor) {
  const learned = actor.items.filter(({ type }) => type === "specialization")
    .flatMap(({ system }) => Object.values(system.talents).filter((node) => node.islearned))
    .map((node) => ({ ...node, rank: 1 }));
  const owned = actor.items.filter(({ type }) => type === "talent").map((talent) => ({
    name: talent.name,
    itemId: talent.id,
    description: talent.system.description,
    isRanked: talent.system.ranks.ranked,
    rank: talent.system.ranks.current,
  }));
  actor.talentList = [];
  for (const talent of [...learned, ...owned]) {
    const same = actor.talentList.find(({ name }) => name === talent.name);
    if (same && talent.isRanked) same.rank += talent.rank;
    else actor.talentList.push({ ...talent, rank: talent.isRanked ? talent.rank : "N/A" });
  }
}

function prepareBase(actor) {
  if (["vehicle", "homestead"].includes(actor.type)) return;
  for (const [skill, characteristic] of Object.entries(SKILLS)) {
    const own = (actor.system.skills ??= {})[skill];
    const label = game.i18n.localize(labelKey(skill));
    actor.system.skills[skill] = { rank: 0, characteristic, ...own, value: skill, label };
  }
}

function prepareDerived(actor) {
  const { system } = actor;
  // Live data holds documents, so it cannot be sent as it is.
  Object.defineProperty(system, "effects", { value: actor.effects.contents, configurable: true });
  for (const item of actor.items) {
    if (["weapon", "shipweapon"].includes(item.type)) prepareWeapon(actor, item);
  }
  if (!system.skills) return;
  prepareTalents(actor);
  if (actor.type === "minion") {
    const { quantity, stats: { wounds }, unit_wounds: { value: each } } = system;
    wounds.max = each * quantity.max;
    const left = quantity.max - Math.floor((wounds.value - 1) / each);
    quantity.value = Math.max(0, Math.min(quantity.max, left));
  }
  for (const { key } of actor.effects.contents.flatMap((effect) => effect.typedChanges)) {
    if (key.startsWith("system.skills") && !(key.split(".")[2] in SKILLS)) {
      throw new TypeError(`Cannot list the sources of the unknown skill in ${key}`);
    }
  }
}

class ActorFFG extends Actor {
  #sheet = null;

  prepareBaseData() {
    prepareBase(this);
  }

  prepareDerivedData() {
    prepareDerived(this);
  }

  /** Whoever first opens it clears the flag of edit mode, though another user may be editing. */
  get sheet() {
    if (this.#sheet === null && this.isOwner) this.setFlag(SCOPE, "config.enableEditMode", false);
    const data = () => ({ actor: this.toObject(false), document: this, token: this.token });
    return this.#sheet ??= { getData: () => Promise.resolve(data()) };
  }
}

const track = { value: 0, max: 0 };
const stats = { wounds: track, soak: { value: 0 }, defence: { melee: 0, ranged: 0 } };
const characteristics = Object.fromEntries(Object.values(SKILLS).map((key) => [key, { value: 0 }]));
const rival = { stats: { ...stats, medical: { uses: 0 } }, characteristics };
const hero = { ...rival, stats: { ...rival.stats, strain: track } };
const weapon = { damage: { value: 0 }, crit: { value: 0 }, skill: { value: "Ranged: Light" } };

game.model = { Actor: { character: hero, nemesis: hero, rival }, Item: { weapon } };
game.system.version = "2.0.3";
game.system.itemTypes = [
  ...["armour", "criticaldamage", "criticalinjury", "shipweapon"],
  ...["specialization", "species", "talent", "weapon"],
];

/** The system replaces the status list, late in an `init` that nobody awaits. */
function wipeStatuses() {
  const everySkill = (die) =>
    Object.keys(SKILLS).map((skill) => ({
      key: `system.skills.${skill}.${die}`,
      mode: 2,
      value: "1",
    }));
  const changes = { "disoriented": everySkill("setback"), "boost-once": everySkill("boost") };
  const names = [
    "defeated",
    "boost-once",
    "heavy-cover",
    "disoriented",
    "immobilized",
    "staggered",
  ];
  CONFIG.statusEffects.length = 0;
  CONFIG.statusEffects.push(...names.map((name) => ({
    id: `${SCOPE}-${name}`,
    name,
    img: "icons/svg/aura.svg",
    changes: changes[name] ?? [],
  })));
}

Hooks.once("init", async () => {
  game.ffg = { DiceHelpers, RollBuilderFFG, CombatFFG, CombatTrackerFFG };
  globalThis.DicePoolFFG = DicePoolFFG;
  CONFIG.Actor.documentClass = ActorFFG;
  CONFIG.Combat.documentClass = CombatFFG;
  CONFIG.ui.combat = CombatTrackerFFG;
  CONFIG.FFG = {
    skills: Object.fromEntries(
      Object.keys(SKILLS).map((s) => [s, { value: s, label: labelKey(s) }]),
    ),
  };
  const defaults = {
    dPoolLight: 0,
    dPoolDark: 0,
    useGenericSlots: true,
    useDefense: true,
    arrayCrewRoles: [],
  };
  for (const [name, value] of Object.entries(defaults)) {
    game.settings.register(SCOPE, name, { scope: "world", default: value });
  }
  await new Promise((resolve) => setTimeout(resolve));
  wipeStatuses();
});

// The system writes a message's content back as HTML, which drops any listener inside it.
Hooks.on("renderChatMessage", async (message, [html]) => {
  const content = html.querySelector(".message-content");
  if (content) content.innerHTML = await Promise.resolve(content.innerHTML);
  // Drawing a roll also swaps its copy of the item for the live one that the copy names.
  for (const roll of message.rolls) {
    roll.data = fromUuidSync(roll.data?.flags?.[SCOPE]?.uuid ?? "") ?? roll.data;
  }
});

/** Clicks a skill or a weapon on a sheet. With `gunner`, the weapon is a vehicle's. */
function openRoll({ actor: uuid, skill: key, weapon, gunner }) {
  const owner = fromUuidSync(uuid);
  const actor = gunner ? fromUuidSync(gunner) : owner;
  const item = weapon ? owner.items.getName(weapon) : {};
  if (item.type === "shipweapon" && owner.type !== "vehicle") {
    throw new Error("Only a vehicle's sheet lists a ship's weapon");
  }
  key ??= item.system.skill.value;
  // A vehicle with no gunner rolls for itself, though it has no skills.
  const skill = actor.system.skills?.[key] ?? { label: key };
  return opened(async () => {
    // A crew roll passes the gunner's sheet and the skill's key, and asks for no defense.
    const data = gunner ? { actor, document: actor, token: null } : await actor.sheet.getData();
    const defense = gunner ? 0 : DiceHelpers.getDefenseDice(skill, item);
    const pool = await DiceHelpers.getModifiers(poolFor(skill, defense), item);
    await DiceHelpers.displayRollDialog(data, pool, key, gunner ? key : skill.label, item);
  });
}

/** Switches the actor's effects off one by one, and gives what switches them on again. */
async function switchEffectsOff(actor, stored) {
  const effects = [...actor.allApplicableEffects()].filter(({ disabled }) => !disabled);
  async function set(disabled) {
    for (const effect of effects) await effect[stored ? "update" : "updateSource"]({ disabled });
  }
  await set(true);
  return () => set(false);
}

/** As a fork of the system lets people change a roll that is in the chat. */
async function addSymbols({ message: id, symbols }) {
  const message = game.messages.get(id);
  const roll = JSON.parse(message._source.rolls[0]);
  for (const [symbol, count] of Object.entries(symbols)) roll.ffg[symbol] += count;
  roll.modifications = [...roll.modifications ?? [], symbols];
  await message.update({ rolls: [JSON.stringify(roll)] });
}

export const actions = {
  ...sharedActions,
  openRoll,
  switchEffectsOff,
  addSymbols,
  wipeStatuses,
};
