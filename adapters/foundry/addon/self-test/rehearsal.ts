// The self-test's steps that differ with the game system.

import { Missing, required } from "vttbridge/client/features.ts";
import type { PoolView } from "vttbridge/client/protocol.ts";
import { awaited, type Script, type Shown, Skipped } from "vttbridge/client/self-test/stage.ts";
import { text } from "../dom.ts";
import {
  type Actor,
  type Combat,
  type Data,
  get,
  Listeners,
  systemSetting,
  vtt,
} from "../foundry.ts";
import { writtenOn } from "../sheets/marks.ts";
import { skillId, skillsOf } from "../systems/starwarsffg/pools.ts";
import { type RollBuilder, windowOf } from "../systems/starwarsffg/roll-dialog.ts";
import type { Cast } from "./scratch.ts";

export interface Rehearsal {
  /** The actor that each of the two tokens stands for. */
  sheet(script: Script): Data;
  /** Has the message of the attacker's roll made. The attacker is selected, and has its target. */
  attack(cast: Cast, script: Script): Promise<void>;
  shown(actor: Actor): Omit<Shown, "statuses">;
  checkDialog(actor: Actor, pool: PoolView, skill: string): Promise<void>;
  /** Whatever it takes, besides moving the tracker, for the combatant's turn to start. */
  takeTurn?(combat: Combat): Promise<unknown>;
  beforeDeleting?(combat: Combat): Promise<unknown>;
}

type ScriptOf<Game> = Extract<Script, { game: Game }>;
type Method = (...given: unknown[]) => unknown;

const AVERAGE = 2;
const NO_DICE = { ability: 0, proficiency: 0, difficulty: 0, challenge: 0, boost: 0, setback: 0 };

/** Calls one of the FFG system's ways to open its roll dialog. */
async function rollDialog(opener: string, ...given: unknown[]): Promise<RollBuilder> {
  const helpers = get<Record<string, Method>>(vtt.game, "ffg.DiceHelpers");
  for (const name of ["displayRollDialog", opener]) {
    required(helpers?.[name], `the function game.ffg.DiceHelpers.${name}`);
  }
  const listeners = new Listeners();
  let dialog: RollBuilder | undefined;
  listeners.on("renderRollBuilderFFG", (drawn: RollBuilder) => void (dialog = drawn));
  try {
    await helpers![opener]!(...given);
    return await awaited("the hook renderRollBuilderFFG", () => dialog);
  } finally {
    listeners.stop();
  }
}

const ffg: Rehearsal = {
  sheet({ statistics: { kind, wt, st, soak }, hit: { damage, crit } }: ScriptOf<"ffg">) {
    const [wounds, strain] = [wt, st].map((max) => ({ value: 0, max }));
    const weapon = { damage: { value: damage }, crit: { value: crit } };
    return {
      type: kind,
      system: { stats: { wounds, strain, soak: { value: soak } } },
      items: [{ name: text("SelfTest.Weapon"), type: "weapon", system: weapon }],
    };
  },

  async attack({ attacker }, { hit }: ScriptOf<"ffg">) {
    const [weapon] = attacker.actor!.items.contents;
    const dialog = await rollDialog("rollItem", weapon!.id, attacker.actorId);
    const button = windowOf(dialog).querySelector<HTMLElement>(".btn");
    if (button === null) {
      await dialog.close();
      throw new Missing("the element .btn of the roll dialog");
    }
    // A roll needs a die, and a Force die adds nothing to the dialog's fixed results.
    const fixed = { success: hit.successes, advantage: hit.advantage };
    Object.assign(dialog.dicePool, NO_DICE, { force: 1 }, fixed);
    button.click();
    await dialog.close();
  },

  shown: (actor) => ({
    damage: Number(get(actor, "system.stats.wounds.value")),
    criticals: actor.items.filter(({ type }) => type === "criticalinjury").map(({ name }) => name),
  }),

  async checkDialog(actor, { setback }, id) {
    const skill = skillsOf(actor).find(([key]) => skillId(key) === id)?.[1];
    if (!skill) throw new Skipped(text("SelfTest.NoSkill", { skill: id }));
    const characteristic = get(actor, `system.characteristics.${skill.characteristic}`);
    const sheet = await actor.sheet.getData();
    const dialog = await rollDialog("rollSkillDirect", skill, characteristic, AVERAGE, sheet);
    const found = Number(dialog.dicePool.setback);
    await dialog.close();
    if (found !== setback) throw new Error(text("SelfTest.Setback", { found, setback }));
  },

  async takeTurn(combat: Combat & { claimSlot?: Method }) {
    if (!systemSetting("useGenericSlots")) return;
    const { round, combatant } = combat;
    const claimSlot = required(combat.claimSlot, "the function claimSlot of the system's combat");
    await claimSlot.call(combat, round, combatant!.id, combatant!.id);
  },
};

const d6: Rehearsal = {
  sheet({ statistics: { strength } }: ScriptOf<"d6">) {
    const [dice = 0, pips = 0] = strength.split("D+").map(Number);
    return { type: "npc", system: { attributes: { str: { base: 3 * dice + pips } } } };
  },

  /** The system rolls damage only from a card that is in the chat, so this stands in for that. */
  async attack({ attacker, target }, { hit }: ScriptOf<"d6">) {
    const damage = { type: "damage", damageType: "e", targetId: target.id };
    await vtt.CONFIG.ChatMessage.documentClass.create({
      speaker: { scene: attacker.parent.id, token: attacker.id, actor: attacker.actorId },
      rolls: [await new vtt.Roll(String(hit.damage)).evaluate()],
      flags: { [vtt.game.system.id]: damage },
    });
  },

  /** Which level an index stands for is the bridge's to say, unless it is 0. */
  shown(actor) {
    const level = get<string>(writtenOn(actor), "stamp.values.tracks.level");
    return { damage: Number(get(actor, "system.wounds.value")) === 0 ? "healthy" : level };
  },

  checkDialog: () => Promise.reject(new Skipped(text("SelfTest.SystemsDice"))),

  /** When a combat ends, every player's browser tries to change its actors, and says it may not. */
  beforeDeleting: (combat) =>
    combat.deleteEmbeddedDocuments("Combatant", combat.combatants.contents.map(({ id }) => id)),
};

export const REHEARSALS = { ffg, d6 };
