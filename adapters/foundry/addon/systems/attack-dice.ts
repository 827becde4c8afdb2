// Asks the bridge for an attack's dice, and takes off those that the FFG system adds by itself.

import type { Call } from "vttbridge/client/protocol.ts";
import { type Answer, selection } from "../commands.ts";
import { text } from "../dom.ts";
import { type Actor, get, type Item, systemSetting } from "../foundry.ts";
import type { PoolChange } from "../sheets/marks.ts";
import type { Ask } from "./system.ts";

/** A player's question goes through the GM's browser, and the dialog cannot open meanwhile. */
const PATIENCE_MS = 2_500;
/** Every weapon's dialog opens with this many. */
const SYSTEMS_DIFFICULTY = 2;

type Figure = Exclude<keyof PoolChange, "text">;
export type Dice = Partial<Record<Figure, number>>;

interface Part {
  figure: Figure;
  amount: number;
  source: string;
  origin: string;
  text: string;
}

export interface AttackDice {
  /** Null if the bridge could not say. */
  change: PoolChange | null;
  /** For the roller's eyes only. */
  notes: string[];
}

/** `ofQualities` is what the system makes of the weapon's own modifiers. */
export async function attackDice(
  ask: Ask,
  roller: Actor,
  weapon: Item,
  ofQualities: Dice,
): Promise<AttackDice> {
  const { targeted } = selection();
  const against = targeted.length === 1 ? targeted[0] : undefined;
  const carrier = weapon.actor ?? roller;
  const isCrewed = carrier.type === "vehicle" && carrier.uuid !== roller.uuid;
  const values = { weapon: weapon.name, against, gunner: isCrewed ? roller.uuid : undefined };
  const answer = await promptly(ask, { verb: "pool", targets: [carrier.uuid], values });
  if (!answer?.ok) {
    return { change: null, notes: [text("Pool.Unknown"), answer?.error ?? ""].filter(Boolean) };
  }
  const { parts, obstacle } = answer.result as unknown as { parts: Part[]; obstacle: string };
  const notes = parts.map((part) => `${part.source}: ${part.text}`);
  return {
    change: beyondTheSystem(parts, weapon, ofQualities),
    notes: [...notes, against ? "" : text("Pool.NoTarget"), obstacle].filter(Boolean),
  };
}

function promptly(ask: Ask, call: Call): Promise<Answer | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([ask([call]), late]);
}

function beyondTheSystem(parts: Part[], weapon: Item, ofQualities: Dice): PoolChange {
  const isSystems: Record<string, unknown> = {
    defense: weapon.type === "weapon" && systemSetting("useDefense"),
    wear: (get<string>(weapon, "system.status") || "None") !== "None",
  };
  const sum = (some: Part[]) => some.reduce((total, { amount }) => total + amount, 0);
  function total(figure: Figure): number {
    const own = parts.filter((part) => part.figure === figure && !isSystems[part.origin]);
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
