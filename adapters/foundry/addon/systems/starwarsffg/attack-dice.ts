// Asks the bridge for an attack's dice, and takes off those that the FFG system adds by itself.

import { required } from "vttbridge/client/features.ts";
import { type Answer, selection } from "../../commands.ts";
import { text } from "../../dom.ts";
import { type Actor, type Data, each, get, type Item, vtt } from "../../foundry.ts";
import type { PoolChange } from "../../sheets/marks.ts";
import type { Ask } from "../system.ts";

/** A player's question goes through the GM's browser, and the dialog cannot open meanwhile. */
const PATIENCE_MS = 2_500;
/** Every weapon's dialog opens with this many. */
const SYSTEMS_DIFFICULTY = 2;

const FIGURES = ["difficulty", "upgrades", "setback", "boost", "ability-upgrades"] as const;

type Figure = typeof FIGURES[number];
type Dice = Partial<Record<Figure, number>>;

interface Part {
  figure: Figure;
  amount: number;
  source: string;
  origin: string;
  text: string;
}

/** The whole change to the pool, and its parts. */
interface Preview extends PoolChange {
  parts: Part[];
  /** Where the roller's own dice come from. Two weapons lower them, which is left to the roller. */
  basis: string;
  obstacle: string;
}

export interface Amendment {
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
): Promise<Amendment> {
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
  const { parts, basis, obstacle, ...whole } = answer.result as unknown as Preview;
  const notes = parts.map((part) => `${part.source}: ${part.text}`);
  const always: Dice = { difficulty: SYSTEMS_DIFFICULTY, setback: against ? defense : 0 };
  const ofQualities = await diceOfQualities(weapon, parts);
  // The system leaves a weapon's status out of a gunner's pool.
  const hasWear = !isCrewed && (get<string>(weapon, "system.status") || "None") !== "None";
  const change = { ...whole, text: "" };
  for (const figure of FIGURES) {
    // An imported Accurate has a modifier that the system applies, and one typed in has none.
    const qualities = Math.min(share(parts, "quality", figure), ofQualities[figure] ?? 0);
    const wear = hasWear ? share(parts, "wear", figure) : 0;
    change[figure] -= (always[figure] ?? 0) + Math.max(0, qualities) + wear;
  }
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
  type Helpers = { getModifiers?(pool: Dice, weapon: Data): Promise<Dice> };
  const onlyThose = { type: weapon.type, system: { attributes: {}, itemmodifier } };
  const dice = get<Helpers>(vtt.game, "ffg.DiceHelpers")?.getModifiers?.({}, onlyThose);
  return required(dice, "the function game.ffg.DiceHelpers.getModifiers");
}

function share(parts: Part[], origin: string, figure: Figure): number {
  return parts.filter((part) => part.origin === origin && part.figure === figure)
    .reduce((total, { amount }) => total + amount, 0);
}
