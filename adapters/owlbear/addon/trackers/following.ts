// Telling the bridge of each new turn in one initiative extension's list.

import type { Item } from "@owlbear-rodeo/sdk";
import type { Lineup } from "./lineups.ts";

export type Forward = (id: string, event: unknown) => void;

/** Battle Board stores the round a moment after the turn. */
const ROUND_LAG_MS = 1500;

/** Whose turn it last was. It stays so when they leave the list. */
interface Turn {
  item: Item;
  /** All who share the turn, that one first. */
  group: Item[];
  place: number;
  lineup: Lineup;
}

export class Following {
  #turn: Turn | null = null;
  #lineup: Lineup | null = null;
  #hasLooked = false;
  /** How far the tracker has been stepped back from the latest turn that was played. */
  #stepsBack = 0;
  /** As it was when the turn last moved. A sort stores the order first, and then the turn. */
  #order = "";
  #heldBack: { timer: number; send(): void; id: string } | null = null;

  constructor(private readonly forward: Forward) {}

  /** What the next look finds was there already, as in a scene that has just opened. */
  forget(): void {
    this.#release();
    this.#turn = this.#lineup = null;
    this.#hasLooked = false;
  }

  look(lineup: Lineup | null): void {
    const before = this.#lineup, previous = this.#turn, isNews = this.#hasLooked;
    const turn = lineup && turnIn(lineup, previous);
    [this.#lineup, this.#hasLooked] = [lineup, true];
    // A place is always somebody's, so the fight has begun only once the turn has left the top.
    const waits = lineup && isAtRest(lineup) && !(previous && isSecondTurn(previous.lineup));
    this.#turn = lineup && !waits ? turn ?? previous : null;
    if (!isNews) return void (this.#order = String(lineup && orderOf(lineup)));

    if (previous && !this.#turn) {
      this.#release();
      this.#stepsBack = 0;
      return this.forward(`emptied:${stampOf(previous)}`, { kind: "tracker-emptied" });
    }
    if (previous && lineup && ticked(before).length > 1 && ticked(lineup).length === 0) {
      return this.forward(`reset:${stampOf(previous)}`, { kind: "tracker-reset" });
    }
    if (!turn || waits) return;
    const { moves } = turn.lineup;
    if (moves.by === "count") this.#count(turn, previous, moves.round);
    else if (moves.by === "ticks") this.#tick(turn, previous, ticked(before));
    else if (turn.item.id !== previous?.item.id) this.#step(turn, previous);
    else if (moves.by === "steps" && wasSortedToTheTop(turn, previous)) this.#step(turn, previous);
  }

  #step(turn: Turn, previous: Turn | null): void {
    const order = orderOf(turn.lineup);
    const wasSorted = turn.place === 0 && String(order) !== this.#order;
    this.#order = String(order);
    if (turn.lineup.moves.by === "next" || !previous) {
      return this.#send(turn, previous, { order });
    }
    const from = order.indexOf(previous.item.id);
    const isNext = from >= 0 && turn.place === (from + 1) % order.length && !wasSorted;
    const isPrevious = !isNext && !wasSorted && from === (turn.place + 1) % order.length;
    if (isPrevious) return void this.#stepsBack++;
    if (isNext && this.#stepsBack > 0) return void this.#stepsBack--;
    this.#stepsBack = 0;
    this.#send(turn, previous, { order, sorted: !isNext }, isNext ? "turn" : "sorted");
  }

  /** Taking a tick back makes the one before active again, which is no new turn. */
  #tick(turn: Turn, previous: Turn | null, tickedBefore: string[]): void {
    if (!tickedBefore.includes(turn.item.id)) this.#send(turn, previous, { order: [] });
  }

  #count(turn: Turn, previous: Turn | null, round: number): void {
    const { moves } = turn.lineup, was = previous?.lineup.moves;
    const [place, placeBefore] = [moves, was].map((it) =>
      it?.by === "count" ? it.place : undefined
    );
    const roundBefore = was?.by === "count" ? was.round : round;
    const hasMoved = place === undefined
      ? turn.item.id !== previous?.item.id
      : place !== placeBefore;
    if (!hasMoved && round === roundBefore) return;

    if (this.#heldBack?.id === turn.item.id && round < roundBefore) return this.#drop();
    this.#release();
    const send = () => {
      // Only one can have the bridge's turn, so the rest of a group take theirs as it ends.
      if (previous && turn.place === (previous.place + 1) % turn.lineup.places.length) {
        for (const item of previous.group.slice(1)) {
          this.#send({ ...previous, item }, previous, { order: [], round: roundBefore });
        }
      }
      this.#send(turn, previous, { order: [], round });
    };
    // From the top to the bottom may be a step back, whose round has yet to follow.
    const isLast = turn.place === turn.lineup.places.length - 1;
    if (place !== undefined || previous?.place !== 0 || !hasMoved || !isLast) return send();
    const timer = setTimeout(() => this.#release(), ROUND_LAG_MS);
    this.#heldBack = { timer, send, id: turn.item.id };
  }

  #drop(): void {
    clearTimeout(this.#heldBack?.timer);
    this.#heldBack = null;
  }

  #release(): void {
    this.#heldBack?.send();
    this.#drop();
  }

  #send(turn: Turn, previous: Turn | null, fields: object, cause = "turn"): void {
    const event = { kind: "turn", active: turn.item.id, previous: previous?.item.id ?? null };
    this.forward(`${cause}:${stampOf(turn)}`, { ...event, ...fields });
  }
}

function turnIn(lineup: Lineup, previous: Turn | null): Turn | null {
  // A copy of the active token is active too, and is no new turn.
  const id = lineup.active.find((id) => id === previous?.item.id) ?? lineup.active[0];
  const place = lineup.places.findIndex((group) => group.some((item) => item.id === id));
  const group = lineup.places[place], item = group?.find((item) => item.id === id);
  if (!group || !item) return null;
  return { item, group: [item, ...group.filter((other) => other !== item)], place, lineup };
}

function wasSortedToTheTop(turn: Turn, previous: Turn): boolean {
  const [now, before] = [turn, previous].map(({ lineup }) => lineup.places.length);
  return turn.place === 0 && previous.place > 0 && now === before;
}

function isAtRest({ moves }: Lineup): boolean {
  return moves.by === "count" && moves.round === 1 && moves.place === 0;
}

/** From there, the top is a step back. From anywhere else it is a reset. */
function isSecondTurn({ moves }: Lineup): boolean {
  return moves.by === "count" && moves.round === 1 && (moves.place ?? 0) <= 1;
}

function ticked(lineup: Lineup | null): string[] {
  return lineup?.moves.by === "ticks" ? lineup.moves.ticked : [];
}

function orderOf(lineup: Lineup): string[] {
  return lineup.places.flat().map(({ id }) => id);
}

/** The same in every GM's tab, so that the bridge knows a repeat. */
function stampOf({ item, lineup: { moves, places } }: Turn): string {
  if (moves.by !== "count") return `${item.id}:${item.lastModified}`;
  const latest = places.flat().map((each) => each.lastModified).sort().at(-1);
  return `${item.id}:${latest}:${moves.round}`;
}
