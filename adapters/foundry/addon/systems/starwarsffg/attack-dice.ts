// Asks the bridge for an attack's dice, and takes off those that the FFG system adds by itself.

import { type Answer, selection } from "../../commands.ts";
import { text } from "../../dom.ts";
import { type Actor, type Data, each, get, type Item, vtt } from "../../foundry.ts";
import type { PoolChange } from "../../sheets/marks.ts";
import type { Ask } from "../system.ts";

/** A player's question goes through the GM's browser, and the dialog cannot open meanwhile. */
const PATIENCE_MS = 2_500;
/** Every weapon's dialog opens with this many. */
const SYSTEMS_DIFFICULTY = 2;

type Figure = Exclude<keyof PoolChange, "text">;
type Dice = Partial<Record<Figure, number>>;

interface Part {
  figure: Figure;
  amount: number;
  source: string;
  origin: string;
  text: string;
}

interface Preview {
  parts: Part[];
  /** Where the roller's own dice come from. Two weapons lower them, which is left to the roller. */
  basis: string;
  obstacle: string;
}

export interface AttackDice {
  /** Null if the bridge could not say. */
  change: PoolChange | null;
  /** Whether it has all that the target adds. */
  hasTarget: boolean;
  /** For the roller's eyes only. */
  notes: string[];
}

/** `defense` is the dice that the system has added for the targets. */
export async function attackDice(
  ask: Ask,
  roller: Actor,
  weapon: Item,
  defense: number,
): Promise<AttackDice> {
  const { targeted } = selection();
  const against = targeted.length === 1 ? targeted[0] : undefined;
  const carrier = weapon.actor ?? roller;
  const isCrewed = carrier.type === "vehicle" && carrier.uuid !== roller.uuid;
  const values = { weapon: weapon.name, against, gunner: isCrewed ? roller.uuid : undefined };
  const answer = await promptly(ask(carrier, { verb: "pool", targets: [carrier.uuid], values }));
  if (!answer?.ok) {
    const notes = [text("Pool.Unknown"), answer?.error ?? ""].filter(Boolean);
    return { change: null, hasTarget: false, notes };
  }
  const { parts, basis, obstacle } = answer.result as unknown as Preview;
  const notes = parts.map((part) => `${part.source}: ${part.text}`);
  // The system leaves a weapon's status out of a gunner's pool.
  const hasWear = !isCrewed && (get<string>(weapon, "system.status") || "None") !== "None";
  const wanted = parts.filter(({ origin }) => origin !== "wear" || !hasWear);
  const change = beyondTheSystem(wanted, await diceOfQualities(weapon, parts));
  if (against) change.setback -= defense;
  return {
    change,
    hasTarget: against !== undefined,
    notes: [basis, ...notes, against ? "" : text("Pool.NoTarget"), obstacle].filter(Boolean),
  };
}

function promptly(answer: Promise<Answer>): Promise<Answer | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([answer, late]);
}

const words = (name: unknown) => ` ${String(name).toLowerCase().match(/\p{L}+/gu)?.join(" ")} `;

/** What the system makes of those of the weapon's modifiers that stand for the parts' qualities. */
function diceOfQualities(weapon: Item, parts: Part[]): Promise<Dice> {
  const qualities = parts.filter(({ origin }) => origin === "quality").map((p) => words(p.source));
  const isQuality = (modifier: Data) =>
    [modifier.name, get(modifier, "flags.starwarsffg.ffgimportid")]
      .some((name) => qualities.some((quality) => words(name).startsWith(quality)));
  const fitted = each(weapon, "system.itemattachment")
    .flatMap((attachment) => each(attachment, "system.itemmodifier"))
    .filter((modifier) => get(modifier, "system.active"));
  const itemmodifier = [...each(weapon, "system.itemmodifier"), ...fitted].filter(isQuality);
  const helpers = get<{ getModifiers(pool: Dice, weapon: Data): Promise<Dice> }>(
    vtt.game,
    "ffg.DiceHelpers",
  )!;
  return helpers.getModifiers({}, { type: weapon.type, system: { attributes: {}, itemmodifier } });
}

function beyondTheSystem(parts: Part[], ofQualities: Dice): PoolChange {
  const sum = (some: Part[]) => some.reduce((total, { amount }) => total + amount, 0);
  function total(figure: Figure): number {
    const own = parts.filter((part) => part.figure === figure);
    // An imported Accurate has a modifier that the system applies, and one typed in has none.
    const qualities = sum(own.filter(({ origin }) => origin === "quality"));
    return sum(own) - Math.max(0, Math.min(qualities, ofQualities[figure] ?? 0));
  }
  return {
    "difficulty": total("difficulty") - SYSTEMS_DIFFICULTY,
    "upgrades": total("upgrades"),
    "setback": total("setback"),
    "boost": total("boost"),
    "ability-upgrades": total("ability-upgrades"),
    "no-boost": total("no-boost") > 0,
    "text": "",
  };
}
