// The Star Wars FFG system: what it derives, its statuses, and its roll dialog and message.

import { element } from "../core/ui.js";

const SCOPE = "starwarsffg";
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
  system.adjusteditemmodifier = [...system.itemmodifier ?? [], ...fitted].map((modifier) => ({
    ...modifier,
    ...modifier && { system: { ...modifier.system, rank_current: modifier.system.rank } },
  }));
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
    actor.system.skills[skill] = { rank: 0, characteristic, ...own, label };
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

export const definition = {
  itemTypes: [
    "armour",
    "criticaldamage",
    "criticalinjury",
    "shipweapon",
    "specialization",
    "species",
    "talent",
    "weapon",
  ],
  optional: { stats: { medical: { uses: 0 } } },
  prepareBase,
  prepareDerived,
  bar({ system: { stats } }) {
    const track = stats?.hullTrauma ?? stats?.wounds;
    return track ? `${track.value} / ${track.max}` : "";
  },
};

class DicePoolFFG {
  constructor(dice) {
    Object.assign(this, {
      ability: 0,
      proficiency: 0,
      difficulty: 0,
      challenge: 0,
      boost: 0,
      setback: 0,
    }, dice);
  }

  upgrade(times = 1) {
    for (let i = 0; i < times; i++) {
      if (this.ability > 0) {
        [this.ability, this.proficiency] = [this.ability - 1, this.proficiency + 1];
      } else this.ability++;
    }
  }

  upgradeDifficulty(times = 1) {
    for (let i = 0; i < times; i++) {
      if (this.difficulty > 0) {
        [this.difficulty, this.challenge] = [this.difficulty - 1, this.challenge + 1];
      } else this.difficulty++;
    }
  }
}

let openDialog = null;

class DiceHelpers {
  static displayRollDialog(data, pool, description, skillName, item) {
    openDialog?.node.remove();
    const node = element("dialog", { id: "roll-builder", open: true }, description);
    const form = element("form", {});
    node.append(form);
    document.body.append(node);
    Hooks.callAll("renderRollBuilderFFG", { dicePool: pool, form, setPosition() {} });
    openDialog = { node, data, pool, description, skillName, item };
    return Promise.resolve();
  }

  /** Only a modifier's attributes count, whatever its name. */
  static getModifiers(given, item) {
    const pool = new DicePoolFFG(given);
    const dice = { "Add Boost": "boost", "Add Setback": "setback", "Add Difficulty": "difficulty" };
    for (const { system } of (item.system?.itemmodifier ?? []).filter(Boolean)) {
      for (const { mod, value } of Object.values(system.attributes ?? {})) {
        if (mod in dice) pool[dice[mod]] += value * (system.rank ?? 1);
      }
    }
    return Promise.resolve(pool);
  }

  static getDefenseDice(skill, item) {
    if (!game.settings.get(SCOPE, "useDefense") || item.type !== "weapon") return 0;
    const kind = ["Melee", "Brawl", "Lightsaber"].includes(skill) ? "melee" : "ranged";
    const defenses = [...game.user.targets].map(({ actor }) => actor.system.stats.defence?.[kind]);
    return Math.max(0, ...defenses.filter(Boolean));
  }
}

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
  game.ffg = { DiceHelpers };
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
  content.innerHTML = await Promise.resolve(content.innerHTML);
  // Drawing a roll also swaps its copy of the item for the live one that the copy names.
  for (const roll of message.rolls) {
    roll.data = fromUuidSync(roll.data?.flags?.[SCOPE]?.uuid ?? "") ?? roll.data;
  }
});

/** Clicks a skill or a weapon on a sheet. With `gunner`, the weapon is a vehicle's. */
async function openRoll({ actor: uuid, skill, weapon, gunner, hotbar }) {
  const owner = fromUuidSync(uuid);
  const actor = gunner ? fromUuidSync(gunner) : owner;
  const item = weapon ? owner.items.find(({ name }) => name === weapon) : {};
  const key = skill ?? item.system.skill.value;
  // A vehicle with no gunner rolls for itself, though it has no skills.
  const { label = key, boost = 0, setback = 0 } = actor.system.skills?.[key] ?? {};
  const defense = DiceHelpers.getDefenseDice(key, item);
  const dice = { ability: 2, difficulty: 2, boost, setback: setback + defense };
  const pool = await DiceHelpers.getModifiers(dice, item);
  // A crew roll passes the gunner's sheet and the skill's key; the others, sheet data and a label.
  const data = gunner
    ? { actor, document: actor, token: null }
    : { actor: actor.toObject(false), document: actor, token: actor.token };
  // The macro that the system makes of a skill forgets to await the sheet data.
  const passed = hotbar ? Promise.resolve(data) : data;
  await game.ffg.DiceHelpers.displayRollDialog(passed, pool, key, gunner ? key : label, item);
  return { ...openDialog.pool };
}

/** Presses Roll in the open dialog, and has the dice show these net symbols. */
async function submitRoll({ symbols, mode }) {
  const { node, data, skillName, item } = openDialog;
  node.remove();
  if (item.uuid && !item.flags[SCOPE]?.uuid) await item.setFlag(SCOPE, "uuid", item.uuid);
  const none = { success: 0, failure: 0, advantage: 0, threat: 0, triumph: 0, despair: 0 };
  const roll = {
    class: "RollFFG",
    total: 0,
    hasFFG: true,
    ffg: { ...none, ...symbols },
    data: item,
  };
  Hooks.call("ffgDiceMessage", roll);
  const message = await ChatMessage.create({
    content: Object.entries(symbols).map(([symbol, count]) => `${count} ${symbol}`).join(", "),
    flavor: `${game.i18n.localize("SWFFG.Rolling")} ${game.i18n.localize(skillName)}...`,
    speaker: { actor: data.actor._id, token: data.token?.id, alias: data.token?.name },
    rolls: [JSON.stringify(roll)],
    whisper: mode ? game.users.filter((user) => user.isGM).map((user) => user.id) : [],
    blind: mode === "blind",
  });
  return message.id;
}

/** What the system puts in the chat when a GM sends the open dialog's pool to a player. */
function sentPool() {
  const { pool, description } = openDialog;
  return JSON.stringify({ pool, description });
}

/** Opens a dialog for a pool that the GM sent through chat, with its modifiers already in it. */
async function reopenSentPool() {
  const { data, pool, skillName, item } = JSON.parse(JSON.stringify(openDialog));
  await game.ffg.DiceHelpers.displayRollDialog(data, new DicePoolFFG(pool), "", skillName, item);
  return { ...openDialog.pool };
}

/** Claims for the selected token. Of several copies of one actor, the system takes the first. */
async function claimSlot() {
  const { combat } = game;
  const [token] = canvas.tokens.controlled;
  const claimant = combat.combatants.find(({ actorId }) => actorId === token.actor.id);
  const claims = { ...combat.getFlag(SCOPE, "combatClaims") };
  (claims[combat.round] ??= {})[combat.combatant.id] = claimant.id;
  await combat.setFlag(SCOPE, "combatClaims", claims);
}

export const actions = { openRoll, submitRoll, sentPool, reopenSentPool, claimSlot, wipeStatuses };
