// The GM's page as the players' way to the bridge.

import OBR, { type Item } from "@owlbear-rodeo/sdk";
import type { Result, TokenView } from "vttbridge/client/protocol.ts";
import type { TableState } from "vttbridge/client/state.ts";
import {
  announce,
  type Answer,
  type PlayerAction,
  type Request,
  REQUESTS,
  type Seat,
} from "./broadcast.ts";
import type { Person } from "./room.ts";
import { bridgeId, isToken } from "./tokens.ts";

/** These keep a message within Owlbear's 16 KB. */
const LONGEST_ANSWER = 4000;
const LONGEST_ID = 40;
const MOST_OFFERS = 4;
const MOST_CHARACTERS = 8;
const MOST_WEAPONS = 12;

interface Host {
  /** Whether this tab, among the GMs', is the one to answer. */
  isInCharge(): boolean;
  /** Null while the bridge is out of reach. */
  state(): TableState | null;
  items(): Item[];
  hasRoll(player: Person): boolean;
  grant(action: PlayerAction, sender: Person, id: string): Promise<Result | null>;
  onError(error: unknown): void;
}

export function tokensOwnedBy(player: Person, items: Item[]): Item[] {
  return items.filter((item) => isToken(item) && item.createdUserId === player.id);
}

export function owns(player: Person, character: TokenView, items: Item[]): boolean {
  return tokensOwnedBy(player, items).some((token) => bridgeId(token) === character.id);
}

function plays(player: Person, character: TokenView, items: Item[]): boolean {
  return character.with_party &&
    (character.players.includes(player.id) || owns(player, character, items));
}

export class Seats {
  /** The players whose pages have said hello, by connection, and what each was last sent. */
  readonly #seated = new Map<string, { player: Person; sent: string }>();

  constructor(private readonly host: Host) {
    OBR.broadcast.onMessage(REQUESTS, ({ data, connectionId }) => {
      this.#receive(Object(data), connectionId).catch(host.onError);
    });
    announce({ kind: "roll-call" }).catch(host.onError);
  }

  get isEmpty(): boolean {
    return this.#seated.size === 0;
  }

  keepOnly(party: Person[]): void {
    for (const id of this.#seated.keys()) {
      if (!party.some((player) => player.connectionId === id)) this.#seated.delete(id);
    }
  }

  /** Sends each player their seat, if it has changed. */
  refresh(): void {
    if (!this.host.isInCharge()) return;
    for (const [to, seated] of this.#seated) {
      const seat = this.#seatOf(seated.player);
      if (JSON.stringify(seat) === seated.sent) continue;
      seated.sent = JSON.stringify(seat);
      announce({ kind: "seat", to, seat }).catch(this.host.onError);
    }
  }

  async #receive(request: Request, to: string): Promise<void> {
    const sender = (await OBR.party.getPlayers()).find((player) => player.connectionId === to);
    // An answer worded for a GM must never be broadcast.
    if (sender?.role !== "PLAYER") return;
    if (request.kind === "hello") {
      this.#seated.set(to, { player: sender, sent: "" });
      return this.refresh();
    }
    const { id } = request;
    if (!this.host.isInCharge() || typeof id !== "string" || id.length > LONGEST_ID) return;
    const { ok, text } = await this.#answer(request, sender, `${to}:${id}`);
    await announce({ kind: "answer", to, id, ok, text: text.slice(0, LONGEST_ANSWER) });
  }

  async #answer(action: PlayerAction, sender: Person, id: string): Promise<Answer> {
    if (this.host.state() === null) return { ok: false, text: "The GM's bridge is out of reach." };
    if (action.kind === "hit" && !this.host.hasRoll(sender)) {
      return { ok: false, text: "Your last roll has been used." };
    }
    const result = await this.host.grant(action, sender, id);
    if (!result) return { ok: false, text: "The bridge dropped out. The GM will get this later." };
    return { ok: result.ok, text: result.error ?? result.lines.map(({ text }) => text).join("\n") };
  }

  #seatOf(player: Person): Seat | null {
    const state = this.host.state();
    if (state === null) return null;
    const items = this.host.items();
    const characters = state.tokens.filter((token) => plays(player, token, items))
      .slice(0, MOST_CHARACTERS);
    const isTheirs = (owner: string | null) => characters.some((token) => token.id === owner);
    return {
      system: state.table.system,
      macros: state.macros.filter((it) => it.stock).map(({ id, label, asks }) => ({
        id,
        label,
        asks,
      })),
      characters: characters.map((it) => ({ id: it.id, name: it.name, weapons: weaponsOf(it) })),
      offers: state.offers.filter((offer) => isTheirs(offer.owner)).slice(0, MOST_OFFERS),
      hasRoll: this.host.hasRoll(player),
    };
  }
}

function weaponsOf(token: TokenView): string[] {
  const weapons = (token.armament ?? token.weapons ?? []) as { name: string }[];
  return weapons.slice(0, MOST_WEAPONS).map((weapon) => weapon.name);
}
