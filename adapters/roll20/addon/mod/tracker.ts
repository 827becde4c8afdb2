// Following the turn order, which has no round number: a step moves its first entry to the end.

import { SCRATCH_NAME } from "vttbridge/client/self-test/stage.ts";
import { type Lap, newLap, roll20, text } from "./roll20.ts";

export interface Entry {
  id: string;
  pr?: string | number;
  custom?: string;
  formula?: string;
}

export type Move =
  | { type: "turn"; token: string; new_round: boolean; has_slots: boolean }
  | { type: "cleared" };

const NO_TOKEN = "-1";

/** Null if it is not in the form that we know. */
export function turnOrder(): Entry[] | null {
  if (roll20.Campaign().get("turnorder") === undefined) return null;
  try {
    const order = JSON.parse(text(roll20.Campaign(), "turnorder") || "[]");
    return order.every((entry: Entry) => entry.id !== undefined) ? order : null;
  } catch {
    return null;
  }
}

export function isScratchEntry({ custom }: Entry): boolean {
  return custom === SCRATCH_NAME;
}

export function withPieces(moves: Move[], pieceOf: Map<string, string>) {
  return moves.map((move) =>
    move.type === "turn" ? { ...move, piece: pieceOf.get(move.token) ?? null } : move
  );
}

/** A counter's value changes as it comes round. */
function keyOf(entry: Entry): string {
  return entry.id === NO_TOKEN ? `${entry.custom}|${entry.formula ? "" : entry.pr}` : entry.id;
}

function same(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((key, index) => key === b[index]);
}

function stepped(keys: string[]): string[] {
  return [...keys.slice(1), ...keys.slice(0, 1)];
}

/** FFG's initiative is written `successes:advantages`. */
function isSorted(order: Entry[]): boolean {
  const ranks = order.map(({ pr }) => {
    const [first = 0, second = 0] = String(pr).split(":").map(Number);
    return first + second / 100;
  });
  return ranks.every((rank, index) => rank <= (ranks[index - 1] ?? rank));
}

export class Tracker {
  private order: Entry[] = [];

  /** The self-test's entries are followed by a tracker of their own. */
  constructor(private readonly lap: Lap, private readonly isScratch = false) {
    this.order = this.read();
  }

  /** The id of the token whose turn it is, if the top entry has one. */
  get token(): string {
    return this.read()[0]?.id ?? NO_TOKEN;
  }

  /** The label of the top entry, if that has no token. */
  get slot(): string {
    const [top] = this.order;
    return top?.id === NO_TOKEN ? top.custom ?? "" : "";
  }

  look(): Move[] {
    const [before, now] = [this.order, this.read()];
    const [was, is] = [before.map(keyOf), now.map(keyOf)];
    const { lap } = this;
    const justSorted = lap.unannounced && isSorted(now) && !isSorted(before);
    const isStep = !justSorted && (same(is, stepped(was)) || same(is, was.slice(1)));
    const opening = !same(is, was) && is.length > 0 && isStep ? this.announceTop() : [];
    this.order = now;
    if (same(is, was)) return [];
    if (is.length === 0) {
      const wasInUse = lap.acted.length > 0;
      Object.assign(lap, newLap());
      return wasInUse ? [{ type: "cleared" }] : [];
    }
    if (isStep && lap.behind > 0) {
      lap.behind--;
    } else if (isStep) {
      return [...opening, ...this.begin(lap.acted[lap.acted.length - 1] === was[0])];
    } else if (!lap.unannounced && same(stepped(is), was)) {
      lap.behind++;
    } else if (is[0] !== was[0]) {
      Object.assign(lap, { behind: 0, unannounced: true });
    }
    return [];
  }

  /** While initiative is rolled, the top keeps changing. It counts once someone acts or steps on. */
  announceTop(): Move[] {
    return this.lap.unannounced ? this.begin(false) : [];
  }

  private read(): Entry[] {
    return turnOrder()?.filter((entry) => isScratchEntry(entry) === this.isScratch) ?? this.order;
  }

  /** After a sort, the GM may be stepping past those who have acted, to find the place again. */
  private begin(followsTheLastTurn: boolean): Move[] {
    const [top] = this.order;
    if (top === undefined) return [];
    const { lap } = this;
    const keys = this.order.map(keyOf);
    const times = (key: string, list: string[]) => list.filter((other) => other === key).length;
    const hasActed = (key: string) => times(key, lap.acted) >= times(key, keys);
    const new_round = hasActed(keyOf(top));
    lap.unannounced = false;
    if (new_round && !followsTheLastTurn && !keys.every(hasActed)) return [];
    lap.acted = [...new_round ? [] : lap.acted, keyOf(top)];
    const has_slots = this.order.some((entry) => entry.id === NO_TOKEN && !entry.formula);
    return [{ type: "turn", token: top.id, new_round, has_slots }];
  }
}
