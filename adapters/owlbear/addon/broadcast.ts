// What passes between a player's pages and the GM's. Everyone in the room can read all of it.

import OBR from "@owlbear-rodeo/sdk";
import type { Call, Macro, OfferView, Result } from "vttbridge/client/protocol.ts";
import { newId } from "vttbridge/client/wire.ts";
import type { HeldRoll } from "vttbridge/console/round/rolls.ts";
import type { CommonView } from "./common-view.ts";
import { retrying } from "./retrying.ts";

export const REQUESTS = "vttbridge/request";
const NEWS = "vttbridge/news";
const ANSWER_MS = 15_000;

export type PlayerAction =
  | { kind: "request"; command: string | Call; selected: string[] }
  /** The sender's last roll in the dice tray is damage to these. */
  | { kind: "hit"; selected: string[] };

/** A query is about one of the sender's characters, and changes nothing. */
export type Question = PlayerAction | { kind: "query"; call: Call };

export type Request = (Question & { id: string }) | { kind: "hello" };

export interface Answer {
  ok: boolean;
  text: string;
  /** What a query found. */
  result?: Result["result"];
}

/** What one player's pages need. It is drawn from the party's tokens alone. */
export interface Seat {
  macros: Pick<Macro, "id" | "label" | "asks">[];
  characters: { id: string; name: string; weapons: string[] }[];
  offers: OfferView[];
  /** Their latest roll on which something may be spent. */
  spendable: HeldRoll | null;
  hasRoll: boolean;
}

export type News =
  | { kind: "toast"; text: string }
  | { kind: "seat"; to: string; seat: Seat | null }
  | { kind: "common"; view: CommonView }
  | { kind: "answer"; to: string; id: string } & Answer
  /** A GM's page has started, and knows of no player's yet. */
  | { kind: "roll-call" };

export function announce(news: News): Promise<void> {
  return retrying(() => OBR.broadcast.sendMessage(NEWS, news));
}

/** Hears what a GM sends to everyone or to this player. */
export function onNews(listener: (news: News) => void): void {
  OBR.broadcast.onMessage(NEWS, async ({ data, connectionId }) => {
    const [party, own] = await Promise.all([OBR.party.getPlayers(), OBR.player.getConnectionId()]);
    if (party.find((player) => player.connectionId === connectionId)?.role !== "GM") return;
    const news = data as News;
    if (!("to" in news) || news.to === own) listener(news);
  });
}

/** A player's line to the GM's page. */
export class GmLine {
  readonly #waiting = new Map<string, (answer: Answer) => void>();

  constructor(onSeat: (seat: Seat | null) => void, onCommon?: (view: CommonView) => void) {
    onNews((news) => {
      if (news.kind === "answer") this.#waiting.get(news.id)?.(news);
      if (news.kind === "seat") onSeat(news.seat);
      if (news.kind === "common") onCommon?.(news.view);
      if (news.kind === "roll-call") void send({ kind: "hello" });
    });
    void send({ kind: "hello" });
  }

  async ask(question: Question): Promise<Answer> {
    const id = newId();
    const { promise, resolve } = Promise.withResolvers<Answer>();
    this.#waiting.set(id, resolve);
    const text =
      "The GM's page did not answer. Ask the GM whether it arrived before you repeat it.";
    const timer = setTimeout(() => resolve({ ok: false, text }), ANSWER_MS);
    send({ ...question, id }).catch(() =>
      resolve({ ok: false, text: "Owlbear did not send that." })
    );
    const answer = await promise;
    clearTimeout(timer);
    this.#waiting.delete(id);
    return answer;
  }
}

function send(request: Request): Promise<void> {
  return retrying(() => OBR.broadcast.sendMessage(REQUESTS, request));
}
