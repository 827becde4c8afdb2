// Watching the official dice extension, which keeps each person's tray in their metadata.

import type { Person } from "./room.ts";

const ROLL = "rodeo.owlbear.dice/roll";
const VALUES = "rodeo.owlbear.dice/rollValues";
const THROWS = "rodeo.owlbear.dice/rollThrows";
/** The time that someone has to throw a 6 again, before the roll counts as it lies. */
const SETTLE_MS = 5000;

export interface Roll {
  roller: Person;
  /** As adapters/owlbear/tray.py takes it. */
  dice: { faces: number[]; rerolls: Record<number, number>[]; bonus: number };
  /** The table's when the dice were first thrown. */
  revision: number;
  isSpent: boolean;
}

interface Tray {
  seen: string;
  /** The dice as they last lay still, and the roll that they were. */
  landed?: { ids: string[]; roll: Roll };
  thrownAt?: number;
  settling?: number;
}

interface Listener {
  revision(): number;
  /** The rolls that can be used have changed. */
  changed(): void;
  /** Of each open roll: the field without which it cannot be read, or "". */
  lacks(field: string): void;
  settled(roll: Roll): void;
}

export class Trays {
  /** By connection. */
  readonly #trays = new Map<string, Tray>();
  #lastRolledIn = "";

  constructor(private readonly listener: Listener) {}

  /** The last roll of one person or of the room, if it has landed and has not been used. */
  latest(connectionId?: string): Roll | undefined {
    const tray = this.#trays.get(connectionId ?? this.#lastRolledIn);
    const roll = tray?.thrownAt === undefined ? tray?.landed?.roll : undefined;
    return roll?.isSpent ? undefined : roll;
  }

  look(player: Person): void {
    const { connectionId, metadata } = player;
    // Die ids start again at 1 with each page load, so it takes the throws to tell rolls apart.
    const seen = JSON.stringify([metadata[ROLL], metadata[VALUES], metadata[THROWS]]);
    const tray = this.#trays.get(connectionId);
    if (!tray) return void this.#trays.set(connectionId, { seen });
    if (seen === tray.seen) return;
    tray.seen = seen;
    if (metadata[ROLL]) this.#lastRolledIn = connectionId;
    if (metadata[ROLL]) this.listener.lacks(lackingIn(player));
    const dice = diceOf(player);
    if (!dice) this.#setAside(tray, !metadata[ROLL]);
    else if (dice.faces.includes(null)) this.#throw(tray, dice.ids);
    else this.#land(tray, player, dice.ids, dice.faces as number[], dice.bonus);
    this.listener.changed();
  }

  /** People put the dice away as soon as they have read them, so that keeps the roll usable. */
  #setAside(tray: Tray, isPutAway: boolean): void {
    this.#settle(tray);
    if (!isPutAway || tray.thrownAt !== undefined) tray.landed = tray.thrownAt = undefined;
  }

  #throw(tray: Tray, ids: string[]): void {
    if (rerolled(tray, ids).length === 0) this.#settle(tray);
    clearTimeout(tray.settling);
    tray.settling = undefined;
    tray.thrownAt ??= this.listener.revision();
  }

  #land(tray: Tray, roller: Person, ids: string[], faces: number[], bonus: number): void {
    const places = rerolled(tray, ids);
    let roll = tray.landed?.roll;
    if (roll && places.length > 0) {
      clearTimeout(tray.settling);
      roll.dice.rerolls.push(Object.fromEntries(places.map((at) => [at, Number(faces[at])])));
    } else {
      this.#settle(tray);
      const revision = tray.thrownAt ?? this.listener.revision();
      roll = { roller, dice: { faces, rerolls: [], bonus }, revision, isSpent: false };
    }
    tray.landed = { ids, roll };
    tray.thrownAt = undefined;
    const mayGoOn = faces.some((face, at) => face === 6 && (!places.length || places.includes(at)));
    tray.settling = setTimeout(() => this.#settle(tray), mayGoOn ? SETTLE_MS : 0);
  }

  #settle(tray: Tray): void {
    if (tray.settling === undefined) return;
    clearTimeout(tray.settling);
    tray.settling = undefined;
    if (tray.landed && !tray.landed.roll.isSpent) this.listener.settled(tray.landed.roll);
  }
}

/** A die that is thrown again gets a new id, and the others keep theirs. */
function rerolled({ landed }: Tray, ids: string[]): number[] {
  if (landed?.ids.length !== ids.length) return [];
  const places = [...ids.keys()].filter((at) => ids[at] !== landed.ids[at]);
  return places.length < ids.length ? places : [];
}

function lackingIn({ metadata }: Person): string {
  const { dice, hidden } = Object(metadata[ROLL]);
  return !Array.isArray(dice) ? "dice" : !hidden && !metadata[VALUES] ? "rollValues" : "";
}

/** Null for anything but an open roll of six-sided dice that are added up. */
function diceOf({ metadata }: Person) {
  const { dice, bonus = 0, combination = "SUM" } = Object(metadata[ROLL]);
  const values = metadata[VALUES] as Record<string, number | null> | undefined;
  if (!values || !Array.isArray(dice) || dice.length === 0 || combination !== "SUM") return null;
  if (!dice.every((die) => die?.type === "D6")) return null;
  const ids: string[] = dice.map((die) => die.id);
  return { ids, faces: ids.map((id) => values[id] ?? null), bonus };
}
