// Tells the bridge what the FFG system has put in an attack's pool, and gets the dice to set.

import { required } from "vttbridge/client/features.ts";
import { type Answer, selection } from "../../commands.ts";
import { text } from "../../dom.ts";
import { type Actor, type Data, each, get, type Item, pick, vtt } from "../../foundry.ts";
import type { Ask } from "../system.ts";
import { type DicePool, type NewDice, sharedSetback, skillsOf } from "./pools.ts";

/** A player's question goes through the GM's browser, and the dialog cannot open meanwhile. */
const PATIENCE_MS = 2_500;
const DICE = ["ability", "proficiency", "difficulty", "setback", "boost"];

export const IMPORT_ID = "flags.starwarsffg.ffgimportid";

export interface Opening {
  roller: Actor;
  pool: DicePool;
  /** The dice that the system has added for the targets. */
  defense: number;
}

export interface AttackDice {
  /** Absent if the bridge could not say. */
  dice?: NewDice;
  /** Whether they have all that the target adds. */
  hasTarget?: boolean;
  /** For the roller's eyes only. */
  notes: string[];
}

export async function attackDice(ask: Ask, weapon: Item, opening: Opening): Promise<AttackDice> {
  const { roller, pool, defense } = opening, { targeted } = selection();
  const hasTarget = targeted.length === 1, against = hasTarget ? targeted[0] : undefined;
  const carrier = weapon.actor ?? roller;
  const crewed = carrier.type === "vehicle" && carrier.uuid !== roller.uuid;
  const values = { weapon: weapon.name, against, gunner: crewed ? roller.uuid : undefined };
  // As adapters/foundry/starwarsffg/attack_dialog.py takes it.
  const dialog = {
    pool: pick(pool, DICE),
    hasTarget,
    defense,
    crewed,
    status: get(weapon, "system.status"),
    markers: sharedSetback(roller),
    modifiers: await modifiersOf(weapon),
    skills: skillsOf(roller).map(([name, { rank, characteristic: key }]) => (
      { name, rank, characteristic: get(roller, `system.characteristics.${key}.value`) }
    )),
  };
  const call = { verb: "pool", targets: [carrier.uuid], values };
  const answer = await promptly(ask(carrier, call, dialog));
  if (!answer?.ok) return { notes: [text("Pool.Unknown"), answer?.error ?? ""].filter(Boolean) };
  const { notes, ...dice } = answer.result as unknown as NewDice & { notes: string[] };
  return { dice, hasTarget, notes: hasTarget ? notes : [...notes, text("Pool.NoTarget")] };
}

function promptly(answer: Promise<Answer>): Promise<Answer | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([answer, late]);
}

/** Those in force, each with the dice that the system makes of it alone. */
function modifiersOf(weapon: Item): Promise<Data[]> {
  type Helpers = { getModifiers?(pool: Data, weapon: Data): Promise<Data> };
  const helpers = get<Helpers>(vtt.game, "ffg.DiceHelpers");
  const fitted = each(weapon, "system.itemattachment")
    .flatMap((attachment) => each(attachment, "system.itemmodifier"))
    .filter((modifier) => get(modifier, "system.active"));
  return Promise.all([...each(weapon, "system.itemmodifier"), ...fitted].map(async (modifier) => {
    const alone = { type: weapon.type, system: { attributes: {}, itemmodifier: [modifier] } };
    const made = helpers?.getModifiers?.({}, alone);
    const dice = await required(made, "the function game.ffg.DiceHelpers.getModifiers");
    return pick(modifier, ["name", IMPORT_ID], { dice: pick(dice, DICE) });
  }));
}
