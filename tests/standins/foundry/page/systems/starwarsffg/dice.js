// The imitation's pools, roll dialog and roll message.

import { ApplicationV2 } from "../../core/applications.js";

export const SCOPE = "starwarsffg";
const DICE = {
  proficiency: "p",
  ability: "a",
  challenge: "c",
  difficulty: "i",
  boost: "b",
  setback: "s",
  force: "f",
};
const SYMBOLS = ["success", "failure", "advantage", "threat", "triumph", "despair"];
const MODIFIERS = {
  "Add Boost": "boost",
  "Add Setback": "setback",
  "Add Difficulty": "difficulty",
};

export class DicePoolFFG {
  constructor(given = {}) {
    for (const key of [...Object.keys(DICE), ...SYMBOLS]) this[key] = given[key] ?? 0;
  }

  static fromContainer(container) {
    const inputs = [...container.querySelectorAll("input")];
    return new this(Object.fromEntries(inputs.map(({ name, value }) => [name, Number(value)])));
  }

  #raise(plain, better, times) {
    for (let i = 0; i < times; i++) {
      if (this[plain] > 0) [this[plain], this[better]] = [this[plain] - 1, this[better] + 1];
      else this[plain]++;
    }
  }

  upgrade(times = 1) {
    this.#raise("ability", "proficiency", times);
  }

  upgradeDifficulty(times = 1) {
    this.#raise("difficulty", "challenge", times);
  }

  renderDiceExpression() {
    const present = Object.entries(DICE).filter(([die]) => this[die] > 0);
    return present.map(([die, letter]) => `${this[die]}d${letter}`).join("+");
  }
}

/** Its dice are all blank, so its symbols are the pool's fixed results. */
export function rollOf(pool, data) {
  const ffg = Object.fromEntries(SYMBOLS.map((symbol) => [symbol, pool[symbol]]));
  ffg.success += ffg.triumph;
  ffg.failure += ffg.despair;
  const formula = pool.renderDiceExpression();
  return { class: "RollFFG", formula, total: 0, hasFFG: formula !== "", ffg, data };
}

export function messageOf(roll, data) {
  Hooks.call("ffgDiceMessage", roll);
  const symbols = Object.entries(roll.ffg).filter(([, count]) => count > 0);
  const content = symbols.map(([symbol, count]) => `${count} ${symbol}`).join(", ");
  const message = new ChatMessage({ content, rolls: [roll], ...data });
  if (game.release.generation < 14) message.applyRollMode(game.settings.get("core", "rollMode"));
  else message.applyMode(game.settings.get("core", "messageMode"));
  return message;
}

export class RollBuilderFFG extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "roll-builder" };

  constructor(data, dicePool, description, skillName, item) {
    super({ window: { title: description } });
    Object.assign(this, { roll: { data, skillName, item }, dicePool, description });
  }

  _renderHTML() {
    return `<form><p>${this.dicePool.renderDiceExpression()}</p><button class="btn">Roll</button></form>`;
  }

  _onRender() {
    this.element.querySelector(".btn").onclick = () => this.#roll();
  }

  async #roll() {
    const { data, skillName, item } = this.roll;
    if (item.uuid && !item.flags[SCOPE]?.uuid) await item.setFlag(SCOPE, "uuid", item.uuid);
    await this.close();
    await ChatMessage.create(messageOf(rollOf(this.dicePool, item), {
      flavor: `${game.i18n.localize("SWFFG.Rolling")} ${game.i18n.localize(skillName)}...`,
      speaker: { actor: data.actor._id, token: data.token?.id, alias: data.token?.name },
    }));
  }
}

export function poolFor({ boost = 0, setback = 0 } = {}, defense = 0) {
  return new DicePoolFFG({ ability: 3, difficulty: 2, boost, setback: setback + defense });
}

export class DiceHelpers {
  static displayRollDialog(...given) {
    return new RollBuilderFFG(...given).render(true);
  }

  /** Only attributes count, whatever their modifier is named. */
  static getModifiers(given, item) {
    const pool = new DicePoolFFG(given);
    if (!["weapon", "shipweapon"].includes(item.type)) return Promise.resolve(pool);
    const { itemattachment = [], itemmodifier = [] } = item.system;
    const fitted = itemattachment.flatMap(({ system }) => system.itemmodifier)
      .filter(({ system }) => system.active);
    for (
      const { system } of [item, ...itemattachment, ...fitted, ...itemmodifier].filter(Boolean)
    ) {
      for (const { mod, value } of Object.values(system.attributes ?? {})) {
        if (mod in MODIFIERS) pool[MODIFIERS[mod]] += value * (system.rank ?? 1);
      }
    }
    return Promise.resolve(pool);
  }

  /** It throws for a vehicle, which has no `defence`. */
  static getDefenseDice(skill, item) {
    if (!game.settings.get(SCOPE, "useDefense") || item.type !== "weapon") return 0;
    const kind = ["Melee", "Brawl", "Lightsaber"].includes(skill.value) ? "melee" : "ranged";
    return Math.max(0, ...[...game.user.targets].map((t) => t.actor.system.stats.defence[kind]));
  }

  /** It asks for the defense with the item's data, which has no type, and so gets none. */
  static async rollItem(itemId, actorId) {
    const actor = game.actors.get(actorId);
    const data = await actor.sheet.getData();
    const item = actor.items.get(itemId);
    await item.setFlag(SCOPE, "uuid", item.uuid);
    const skill = actor.system.skills[item.system.skill.value];
    const pool = poolFor(skill, this.getDefenseDice(skill, item.system));
    this.displayRollDialog(
      data,
      await this.getModifiers(pool, item),
      skill.label,
      skill.label,
      item,
    );
  }

  static rollSkillDirect(skill, _characteristic, difficulty, data) {
    const pool = Object.assign(poolFor(skill), { difficulty });
    this.displayRollDialog(data, pool, skill.label, skill.label, {});
  }
}
