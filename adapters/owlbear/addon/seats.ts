// The GM's page as the players' way to the bridge.

import OBR, { type Item } from "@owlbear-rodeo/sdk";
import type { Bridge } from "vttbridge/client/bridge.ts";
import type { Call, Presentation, Result, TokenView } from "vttbridge/client/protocol.ts";
import type { TableState } from "vttbridge/client/state.ts";
import type { Listed } from "vttbridge/console/round/listed-actions.tsx";
import { type HeldRoll, rollsOf } from "vttbridge/console/round/rolls.ts";
import {
  announce,
  type Answer,
  type PlayerAction,
  type Question,
  type Request,
  REQUESTS,
  type Seat,
} from "./broadcast.ts";
import { commonView } from "./common-view.ts";
import type { Person } from "./room.ts";
import { bridgeId, isToken } from "./tokens.ts";

const ACTIONS = "actions";

/** These keep a message within Owlbear's 16 KB. */
const LONGEST_ANSWER = 4000;
const LONGEST_ID = 40;
const MOST_OFFERS = 4;
const MOST_CHARACTERS = 8;
const MOST_WEAPONS = 12;
const MOST_ACTIONS = 40;
const MOST_EXPLAINED = 26;

interface Host {
  /** Whether this tab, among the GMs', is the one to answer. */
  isInCharge(): boolean;
  /** Null while the bridge is out of reach. */
  state(): TableState | null;
  bridge(): Bridge | null;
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
  /** The revision of which all of them have been told. */
  #told?: number;
  #layout?: { system: string; presentation: Presentation };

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
    this.#tellAll().catch(this.host.onError);
  }

  async #tellAll(): Promise<void> {
    const state = this.host.state();
    if (state === null || this.isEmpty || state.revision === this.#told) return;
    this.#told = state.revision;
    const presentation = await this.#presentationOf(state.table.system);
    if (!presentation) this.#told = undefined;
    if (!presentation || state.revision !== this.#told) return;
    await announce({ kind: "common", view: commonView(state, presentation) });
  }

  async #presentationOf(system: string): Promise<Presentation | null> {
    if (this.#layout?.system !== system) {
      const reply = (await this.host.bridge()?.ask({ type: "get-rules" }))?.reply;
      if (reply?.kind !== "rules") return null;
      this.#layout = { system, presentation: reply.catalog.presentation };
    }
    return this.#layout.presentation;
  }

  async #receive(request: Request, to: string): Promise<void> {
    const sender = (await OBR.party.getPlayers()).find((player) => player.connectionId === to);
    // An answer worded for a GM must never be broadcast.
    if (sender?.role !== "PLAYER") return;
    if (request.kind === "hello") {
      this.#seated.set(to, { player: sender, sent: "" });
      this.#told = undefined;
      return this.refresh();
    }
    const { id } = request;
    if (!this.host.isInCharge() || typeof id !== "string" || id.length > LONGEST_ID) return;
    const { text, ...answer } = await this.#answer(request, sender, `${to}:${id}`);
    await announce({ kind: "answer", to, id, ...answer, text: text.slice(0, LONGEST_ANSWER) });
  }

  async #answer(action: Question, sender: Person, id: string): Promise<Answer> {
    if (this.host.state() === null) return { ok: false, text: "The GM's bridge is out of reach." };
    if (action.kind === "query") return this.#query(Object(action.call), sender);
    if (action.kind === "hit" && !this.host.hasRoll(sender)) {
      return { ok: false, text: "Your last roll has been used." };
    }
    const result = await this.host.grant(action, sender, id);
    if (!result) return { ok: false, text: "The bridge dropped out. The GM will get this later." };
    return { ok: result.ok, text: result.error ?? result.lines.map(({ text }) => text).join("\n") };
  }

  /** Asked in the player's name, so that the bridge words it for them. */
  async #query(call: Call, player: Person): Promise<Answer> {
    const isQuery = [ACTIONS, this.#layout?.presentation.attack.preview ?? ACTIONS].includes(
      call.verb,
    );
    if (!isQuery) return { ok: false, text: "That is no query." };
    const tokens = this.#charactersOf(player).map(({ id }) => id);
    const answer = await this.host.bridge()?.command([call], { relay: { role: "player", tokens } });
    if (!answer?.ok) return { ok: false, text: answer?.error ?? "" };
    const { result } = answer;
    return { ok: true, text: "", result: call.verb === ACTIONS ? abridged(result) : result };
  }

  #charactersOf(player: Person): TokenView[] {
    const [tokens, items] = [this.host.state()?.tokens ?? [], this.host.items()];
    return tokens.filter((token) => plays(player, token, items)).slice(0, MOST_CHARACTERS);
  }

  #seatOf(player: Person): Seat | null {
    const state = this.host.state();
    if (state === null) return null;
    const characters = this.#charactersOf(player);
    const isTheirs = (owner: string | null) => characters.some((token) => token.id === owner);
    return {
      macros: state.macros.filter((it) => it.stock).map(({ id, label, asks }) => ({
        id,
        label,
        asks,
      })),
      characters: characters.map((it) => ({ id: it.id, name: it.name, weapons: weaponsOf(it) })),
      offers: state.offers.filter((offer) => isTheirs(offer.owner)).slice(0, MOST_OFFERS),
      spendable: spendableOf(characters, isTheirs),
      hasRoll: this.host.hasRoll(player),
    };
  }
}

function abridged(result: Result["result"]): Result["result"] {
  const { note, actions: all } = result as unknown as Listed;
  const actions = all.slice(0, MOST_ACTIONS)
    .map((action) => all.length > MOST_EXPLAINED ? { ...action, summary: "" } : action);
  return { note, actions };
}

function spendableOf(
  characters: TokenView[],
  isTheirs: (owner: string | null) => boolean,
): HeldRoll | null {
  const rolls = rollsOf(characters).map(({ roller, roll }) => ({
    roller,
    roll: { ...roll, actions: roll.actions.filter(({ owner }) => isTheirs(owner)) },
  }));
  return rolls.find(({ roll }) => roll.actions.length > 0) ?? null;
}

function weaponsOf(token: TokenView): string[] {
  const weapons = (token.armament ?? token.weapons ?? []) as { name: string }[];
  return weapons.slice(0, MOST_WEAPONS).map((weapon) => weapon.name);
}
