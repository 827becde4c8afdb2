// One GM's Roll20 tab, joined to the bridge.

import { AddonClient } from "vttbridge/client/addon.ts";
import type { Line, Result } from "vttbridge/client/protocol.ts";
import type { Tabletop } from "vttbridge/client/reporter.ts";
import { type Storage, Stored } from "vttbridge/client/storage.ts";
import { newId } from "vttbridge/client/wire.ts";
import type { Author, Bookmark, Happening, Message, Piece, PieceWrite } from "../link.ts";
import { tokenActions } from "./actions.ts";
import { type Card, type Ledger, plainLine, unposted } from "./cards.ts";
import type { FromTab, Game, GameStatus, Seen, ToTab } from "./messages.ts";
import { ModLink } from "./mod_link.ts";

/** How long the Mod's copy of a roll may lag behind the page's, and how long it may lead it. */
const MOD_LAG_MS = 3000;
const MOD_LEAD_MS = 30_000;
/** Roll20 shows this many old messages when the page loads. */
const HISTORY_LENGTH = 100;

export class Session {
  readonly #client: AddonClient;
  readonly #mod: ModLink;
  readonly #bookmark: Stored<Bookmark | null>;
  /** It outlasts a pairing, as the Mod's text holds it too. */
  readonly #secret: Stored<string>;
  /** The pieces that the Mod last told of. */
  readonly #known: Stored<string[]>;
  /** The chat's latest rolls. A page with a slow clock takes them for new when it is reloaded. */
  readonly #handled: Stored<string[]>;
  readonly #started: Promise<void>;
  /** When the Mod forwarded each roll that the page has yet to show. */
  #forwarded: number[] = [];
  #installed = "";
  #trouble = "";

  constructor(
    readonly game: Game,
    private readonly storage: Storage,
    private readonly type: (line: ToTab) => void,
  ) {
    this.#bookmark = new Stored(storage, `vttbridge.roll20.${game.id}.bookmark`, null);
    this.#secret = new Stored(storage, `vttbridge.roll20.${game.id}.secret`, "");
    this.#known = new Stored<string[]>(storage, `vttbridge.roll20.${game.id}.pieces`, []);
    this.#handled = new Stored<string[]>(storage, `vttbridge.roll20.${game.id}.rolls`, []);
    this.#client = new AddonClient({
      identity: { platform: "roll20", world: game.id, world_name: game.name },
      storage,
      tabletop: this.#tabletop(),
      onChange: () => this.#installActions(),
      onError: (error) => this.#note(error),
    });
    this.#mod = new ModLink(type, {
      bookmark: () => this.#bookmark.get(),
      linked: () => {
        this.#installed = "";
        this.#installActions();
        this.#client.rescan();
      },
      changed: (pieces) => {
        if (pieces.length > 0) void this.#known.change(() => this.#mod.ids());
        this.#client.changed(...pieces);
      },
      happened: (happening, run) => this.#happened(happening, run).catch((e) => this.#note(e)),
    });
    this.#started = this.start();
  }

  get status(): GameStatus {
    const { bridge, status, writing } = this.#client;
    return {
      game: this.game,
      bridge: status,
      address: bridge?.address ?? "",
      campaign: bridge?.state?.campaign.name ?? "",
      writing,
      mod: this.#mod.state,
      secret: this.#mod.secret,
      problems: [...bridge?.state?.tabletop?.problems ?? [], this.#trouble].filter(Boolean),
    };
  }

  /** Nothing is typed into a game that is not paired. */
  async start(): Promise<void> {
    const secret = await this.#secret.get();
    await this.#client.start();
    if (this.#client.bridge) this.#mod.open(secret);
  }

  stop(): void {
    void this.#started.then(() => this.#client.stop());
  }

  async pair(address: string, code: string): Promise<void> {
    await this.#secret.change((held) => held || newId());
    const secret = await this.#secret.get();
    await this.#client.pair(address, code);
    this.#mod.open(secret);
  }

  async useSecret(secret: string): Promise<void> {
    await this.#secret.change(() => secret);
    this.#mod.open(secret);
  }

  forget(): Promise<void> {
    return this.#client.forget();
  }

  async receive(message: FromTab): Promise<void> {
    await this.#started;
    if (this.#client.bridge === null) return;
    try {
      if (message.type === "frame") this.#mod.receive(message.frame);
      if (message.type === "seen") await this.#seen(message.id, message.seen);
    } catch (error) {
      this.#note(error);
    }
  }

  #tabletop(): Tabletop {
    return {
      // A crash of the sandbox takes no token off the table, even if the tab is then reloaded.
      ids: async () => await this.#mod.isLinked() ? this.#mod.ids() : this.#known.get(),
      read: (ids) => Object.fromEntries(ids.map((id) => [id, this.#mod.reading(id)])),
      write: async (checked) => {
        const writes = checked.map(({ id, payload, reading }) => {
          const { version } = JSON.parse(reading) as Piece;
          return { ...payload as PieceWrite, id, version };
        });
        if (await this.#mod.ask({ type: "write", writes })) this.#trouble = "";
      },
      showCards: async (cards) => {
        const name = `vttbridge.roll20.${this.#client.bridge?.state?.campaign.id}.cards`;
        await this.#say(
          await unposted(cards as Card[], new Stored<Ledger>(this.storage, name, [])),
        );
      },
    };
  }

  async #happened({ id, number, event }: Happening, run: string): Promise<void> {
    if (event.type === "roll") this.#forwarded.push(performance.now());
    void this.#bookmark.change(() => ({ run, number }));
    await (event.author ? this.#command(id, event, event.author) : this.#forward(id, event));
  }

  async #command(id: string, event: unknown, author: Author): Promise<void> {
    const to = author.gm ? "gm" : { player: author.id };
    // A roll waits for the bridge. A command would land by surprise.
    if (!await this.#isConnectedSoon()) {
      return this.#say([told(to, "error", [`Not sent. ${this.#client.status.reason}`])]);
    }
    const result = await this.#client.event(id, event);
    if (result === null || !this.#client.writing) return;
    if (!result.ok) return this.#say([refusal(to, result)]);
    // An entry has its cards, but no card holds the numbers of a player's own token.
    const isOwn = ({ kind, token }: Line) =>
      !author.gm && kind === "outcome" && author.pieces.includes(token ?? "");
    const lines = result.lines.filter((line) => result.entry === null || isOwn(line));
    if (lines.length > 0) await this.#say([told(to, "outcome", lines.map(({ text }) => text))]);
  }

  /** A worker that has just been started again is still connecting. */
  #isConnectedSoon(): Promise<boolean> {
    const bridge = this.#client.bridge;
    if (bridge?.status.state !== "connecting") return Promise.resolve(bridge?.connected ?? false);
    return new Promise((resolve) => {
      const stop = bridge.subscribe(() => {
        stop();
        resolve(bridge.connected);
      });
    });
  }

  async #forward(id: string, event: unknown): Promise<void> {
    await this.#isConnectedSoon();
    const result = await this.#client.event(id, event);
    if (result?.ok === false && this.#client.writing) await this.#say([refusal("gm", result)]);
  }

  /** The Mod's copy of a roll is better, as it has its author. This one stands in if that fails. */
  async #seen(id: string, seen: Seen): Promise<void> {
    if ((await this.#handled.get()).includes(id)) return;
    await this.#handled.change((held) => [...held, id].slice(-HISTORY_LENGTH));
    if (await this.#mod.isLinked()) {
      if (this.#modHadIt()) return;
      await new Promise((resolve) => setTimeout(resolve, MOD_LAG_MS));
      if (this.#modHadIt()) return;
      await this.#mod.ask({ type: "ping" });
      await this.#mod.isLinked();
      if (this.#modHadIt()) return;
    }
    // So that a Mod which was only slow does not bring the same roll again.
    void this.#bookmark.change(() => null);
    await this.#forward(`seen:${id}`, { type: "seen", ...seen });
  }

  #modHadIt(): boolean {
    this.#forwarded = this.#forwarded.filter((at) => performance.now() - at < MOD_LEAD_MS);
    return this.#forwarded.shift() !== undefined;
  }

  async #say(messages: Message[]): Promise<void> {
    if (messages.length === 0 || await this.#mod.ask({ type: "say", messages })) return;
    for (const line of messages.map(plainLine)) if (line) this.type(line);
  }

  #installActions(): void {
    const state = this.#client.bridge?.state;
    if (!state || !this.#client.writing || this.#mod.state !== "linked") return;
    const actions = tokenActions(state.macros, state.table.system);
    if (JSON.stringify(actions) === this.#installed) return;
    this.#installed = JSON.stringify(actions);
    this.#mod.ask({ type: "actions", actions }).catch((error) => this.#note(error));
  }

  #note(error: unknown): void {
    console.error(error);
    this.#trouble = error instanceof Error ? error.message : String(error);
  }
}

function told(to: Message["to"], kind: string, lines: string[]): Message {
  return { to, title: "", blocks: lines.map((text) => ({ kind, text, buttons: [] })) };
}

function refusal(to: Message["to"], { error, remedy }: Result): Message {
  const buttons = remedy ? [{ label: remedy.label, call: remedy.call, asks: "" }] : [];
  if (remedy?.id === "review") {
    const { blocks } = told(to, "outcome", (error ?? "").split("\n"));
    return { to, title: "", blocks: [...blocks, { kind: "outcome", text: "", buttons }] };
  }
  return { to, title: "", blocks: [{ kind: "error", text: error ?? "", buttons }] };
}
