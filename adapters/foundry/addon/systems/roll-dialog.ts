// Puts the dice that the bridge has worked out for a check or an attack into the FFG roll dialog.

import { element } from "../dom.ts";
import { type Actor, type Data, get, type Item, MODULE, vtt } from "../foundry.ts";
import { type PoolChange, systemStatuses, writtenOn } from "../sheets/marks.ts";
import { attackDice, type Dice } from "./attack-dice.ts";
import type { Ask } from "./system.ts";

interface DicePool {
  difficulty: number;
  setback: number;
  boost: number;
  upgrade(times: number): void;
  upgradeDifficulty(times: number): void;
}

interface DiceHelpers {
  displayRollDialog(
    sheet: unknown,
    pool: DicePool,
    title: string,
    label: string,
    ...rest: unknown[]
  ): unknown;
  getModifiers(pool: Dice, weapon: Item): Promise<Dice>;
}

interface RollBuilder {
  dicePool: DicePool;
  form: HTMLElement;
  setPosition(position: { height: "auto" }): void;
}

/** The system names a skill by its key, its label or its label's key, depending on the button. */
export function skillWithLabel(actor: Actor | null, label: string): string | null {
  const { i18n } = vtt.game;
  const skills = Object.entries(get<Record<string, Data>>(actor, "system.skills") ?? {});
  const names = (key: string, skill: Data) => [key, i18n.localize(String(skill.label))];
  return skills.find(([key, skill]) => names(key, skill).includes(i18n.localize(label)))?.[0] ??
    null;
}

function skillId(key: string): string {
  return (key.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").replace(/^knowledge-/, "");
}

/** What the system's own markers add, where the bridge has the same status. */
function sharedSetback(actor: Actor): number {
  const present = systemStatuses(actor);
  const shared = Object.entries(writtenOn(actor)?.dice?.shared ?? {});
  return shared.reduce((sum, [status, count]) => sum + (present.has(status) ? count : 0), 0);
}

function apply(pool: DicePool, change: PoolChange, roller: Actor): void {
  pool.difficulty = Math.max(0, Number(pool.difficulty) + change.difficulty);
  pool.setback = Math.max(0, Number(pool.setback) + change.setback - sharedSetback(roller));
  pool.boost = change["no-boost"] ? 0 : Math.max(0, Number(pool.boost) + change.boost);
  pool.upgrade(change["ability-upgrades"]);
  pool.upgradeDifficulty(change.upgrades);
}

function isWeapon(item: unknown): item is Item {
  return get(item, "documentName") === "Item" &&
    ["weapon", "shipweapon"].includes(get<string>(item, "type") ?? "");
}

/** The system has no hook for this, but every dialog is opened through one function. */
export function amendRollDialogs(ask: Ask): void {
  const helpers = get<DiceHelpers>(vtt.game, "ffg.DiceHelpers")!;
  const display = helpers.displayRollDialog;
  // Kept out of the title, which goes along when a GM sends the pool to a player.
  const notes = new WeakMap<DicePool, string[]>();
  vtt.Hooks.on("renderRollBuilderFFG", (dialog: RollBuilder) => {
    const lines = (notes.get(dialog.dicePool) ?? []).map((line) => element("li", {}, line));
    if (lines.length === 0) return;
    dialog.form.prepend(element("ul", { class: `${MODULE}-pool` }, ...lines));
    dialog.setPosition({ height: "auto" });
  });

  helpers.displayRollDialog = async function (given, pool, title, label, ...rest) {
    // The hotbar macro that the system makes of a skill passes a promise of the sheet's data.
    const sheet = await given;
    // A pool that came through chat has plain data for its actor, and has our dice in it already.
    const roller = get<Actor>(sheet, "document");
    const [item] = rest;
    if (roller?.documentName === "Actor") {
      const attack = isWeapon(item)
        ? await attackDice(ask, roller, item, await helpers.getModifiers({}, item))
        : null;
      // A vehicle with no gunner is the roller itself, and only its weapon names the skill.
      const skill = skillWithLabel(roller, label ?? "") ?? get<string>(item, "system.skill.value");
      const change = attack?.change ?? writtenOn(roller)?.dice?.pools[skillId(skill ?? "")];
      if (change) apply(pool, change, roller);
      if (change?.text) title += ` (${change.text})`;
      if (attack) notes.set(pool, attack.notes);
    }
    return display.call(this, sheet, pool, title, label, ...rest);
  };
}
