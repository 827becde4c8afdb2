// One GM's Roll20 tab, joined to the bridge.

import { AddonClient } from "vttbridge/client/addon.ts";
import { Features } from "vttbridge/client/features.ts";
import type { BridgeMessage } from "vttbridge/client/protocol.ts";
import type { CheckedWrite, Tabletop } from "vttbridge/client/reporter.ts";
import { SelfTest } from "vttbridge/client/self-test/self-test.ts";
import { type Storage, Stored } from "vttbridge/client/storage.ts";
import { newId } from "vttbridge/client/wire.ts";
import { FEATURES } from "../features.ts";
import type { Author, Bookmark, Happening, Health, Message } from "../link.ts";
import { tokenActions } from "./actions.ts";
import { addressOf, answersTo, beyond, refusal, told } from "./answers.ts";
import { type Card, type Ledger, plainLine, unposted } from "./cards.ts";
import type { FromTab, Game, GameStatus, Seen, ToTab } from "./messages.ts";
import { ModLink } from "./mod_link.ts";
import { PageRolls } from "./page_rolls.ts";
import { Roll20Stage } from "./stage.ts";

const CARDS_LAG_MS = 500;
const KNOWN_VERSIONS = { "Roll20 engine": ["legacy", "jumpgate"], "Mod sandbox": ["1.0", "1.5"] };

export class Session {
  readonly selfTest: SelfTest;

  readonly #client: AddonClient;
  readonly #mod: ModLink;
  readonly #bookmark: Stored<Bookmark | null>;
  /** It outlasts a pairing, as the Mod's text holds it too. */
  readonly #secret: Stored<string>;
  /** The pieces that the Mod last told of. */
  readonly #known: Stored<string[]>;
  /** As the Mod last told them, so that a slow or stopped one is no change of version. */
  readonly #storedVersions: Stored<Health["versions"]>;
  readonly #pageRolls: PageRolls;
  readonly #stage: Roll20Stage;
  readonly #features: Features;
  readonly #started: Promise<void>;
  #versions: Health["versions"] = {};
  /** Those that the bridge has sent, and that wait to share a message with its writes. */
  #cards: Card[] = [];
  /** To commands that made an entry. They wait for its cards, which may say the same. */
  #answers: Message[] = [];
  /** The latest cards. */
  #posted: Message[] = [];
  #chatLacks = "";
  #installed = "";
  #trouble = "";

  /** `onChange` is told when `needsAttention` may have changed. */
  constructor(
    readonly game: Game,
    private readonly storage: Storage,
    private readonly tell: (order: ToTab) => void,
    onChange: () => void,
  ) {
    const client = this.#client = new AddonClient({
      identity: { platform: "roll20", world: game.id, world_name: game.name },
      storage,
      tabletop: this.#tabletop(),
      onChange: () => {
        if (!client.writing) this.#cards = [];
        this.#installActions();
        void this.selfTest.refresh().then(onChange);
      },
      onMessage: (message) => this.#keepCards(message),
      onError: (error) => this.#note(error),
    });
    this.#bookmark = client.stored<Bookmark | null>("bookmark", null);
    this.#secret = client.stored("secret", "");
    this.#known = client.stored<string[]>("pieces", []);
    this.#storedVersions = client.stored("versions", {});
    const mod = this.#mod = new ModLink((line) => tell({ type: "say", line }), {
      bookmark: () => this.#bookmark.get(),
      answered: (health) => this.#takeHealth(health),
      linked: () => {
        this.#installed = "";
        this.#installActions();
        client.rescan();
      },
      changed: (pieces) => {
        if (pieces.length > 0) void this.#known.change(() => mod.ids());
        client.changed(...pieces.filter((id) => !mod.reading(id)?.scratch));
        this.#stage.changed(pieces);
      },
      happened: (happening, run) => this.#happened(happening, run).catch((e) => this.#note(e)),
    });
    this.#pageRolls = new PageRolls(mod, client.stored<string[]>("rolls", []));
    const features = this.#features = new Features(onChange);
    const stage = this.#stage = new Roll20Stage({
      mod,
      tell,
      versions: () => this.#versions,
      chatLacks: () => this.#chatLacks,
    });
    this.selfTest = new SelfTest({ client, stage, features, onChange });
    this.#started = this.start();
    void this.#started.then(() => this.selfTest.start());
  }

  get needsAttention(): boolean {
    const isPaired = this.#client.bridge !== null;
    return isPaired && (this.#features.notices.length > 0 || this.selfTest.view.offer !== "");
  }

  get status(): GameStatus {
    const { bridge, status, writing } = this.#client;
    return {
      game: this.game,
      bridge: status,
      address: bridge?.address ?? "",
      campaign: bridge?.state?.campaign.name ?? "",
      writing,
      mod: this.#chatLacks ? null : this.#mod.state,
      secret: this.#mod.secret,
      problems: [
        ...this.#features.notices,
        ...bridge?.state?.tabletop?.problems ?? [],
        this.#mod.health?.lacking[FEATURES.tokens] ? "" : this.#mod.failure,
        this.#trouble,
      ].filter(Boolean),
      selfTest: this.selfTest.view,
    };
  }

  /** Nothing is typed into a game that is not paired. */
  async start(): Promise<void> {
    const secret = await this.#secret.get();
    this.#versions = await this.#storedVersions.get();
    await this.#client.start();
    if (this.#client.bridge) this.#mod.open(secret);
  }

  stop(): void {
    void this.#started.then(() => this.#client.stop());
  }

  async pair(code: string): Promise<void> {
    await this.#secret.change((held) => held || newId());
    const secret = await this.#secret.get();
    await this.#client.pair(code);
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
    if (message.type === "alive") this.#pageLacks(message.lacks);
    if (this.#client.bridge === null) return;
    try {
      if (message.type === "frame") this.#mod.receive(message.frame);
      if (message.type === "scratch") this.#stage.pageShowed(message.buttons);
      if (message.type === "seen") await this.#seen(message.id, message.seen);
    } catch (error) {
      this.#note(error);
    }
  }

  #tabletop(): Tabletop {
    return {
      catchUp: () => this.#mod.catchUp(),
      // A crash of the sandbox takes no token off the table, even if the tab is then reloaded.
      ids: async () => await this.#mod.isLinked() ? this.#mod.ids() : this.#known.get(),
      read: (ids) => this.#mod.readings(ids),
      write: (writes) => this.#showWithCards(writes),
      showCards: () => this.#showWithCards([]),
    };
  }

  #keepCards(message: BridgeMessage): void {
    if (message.type === "write" && this.#client.writing) {
      this.#cards.push(...message.cards as Card[]);
    }
  }

  /** Each request is an entry of the chat, of which a page loads only the last hundred. */
  async #showWithCards(writes: CheckedWrite[]): Promise<void> {
    const name = `vttbridge.roll20.${this.#client.bridge?.state?.campaign.id}.cards`;
    const messages = await unposted(
      this.#cards.splice(0),
      new Stored<Ledger>(this.storage, name, []),
    );
    if (messages.length > 0) this.#posted = [...messages];
    messages.push(...beyond(this.#posted, this.#answers.splice(0)));
    if (await this.#say(messages, writes) && writes.length > 0) this.#trouble = "";
  }

  #takeHealth({ versions, lacking }: Health): void {
    for (const feature of Object.values(FEATURES).filter((each) => each !== FEATURES.link)) {
      this.#features.needs(feature, lacking[feature] ?? "", !(feature in lacking));
    }
    for (const [name, known] of Object.entries(KNOWN_VERSIONS)) {
      this.#features.checkVersion(name, versions[name] ?? "", known);
    }
    if (JSON.stringify(versions) === JSON.stringify(this.#versions)) return;
    this.#versions = versions;
    void this.#storedVersions.change(() => versions);
    void this.selfTest.refresh();
  }

  #pageLacks(what: string): void {
    const isBack = this.#chatLacks !== "" && what === "";
    this.#chatLacks = what;
    this.#features.needs(FEATURES.link, what, what === "");
    if (isBack && this.#client.bridge) this.#mod.open(this.#mod.secret);
  }

  async #happened(happening: Happening, run: string): Promise<void> {
    const { id, number, event } = happening;
    void this.#bookmark.change(() => ({ run, number }));
    if (event.scratch) return await this.#stage.happened(happening);
    if (event.type === "roll") this.#pageRolls.modForwardedOne();
    await (event.author ? this.#command(id, event, event.author) : this.#forward(id, event));
  }

  async #command(id: string, event: Happening["event"], author: Author): Promise<unknown> {
    // A roll waits for the bridge. A command would land by surprise.
    if (!await this.#isConnectedSoon()) {
      return this.#say([
        told(addressOf(author), "error", [`Not sent. ${this.#client.status.reason}`]),
      ]);
    }
    const result = await this.#client.event(id, event);
    if (result === null || !this.#client.writing) return;
    const tokens = this.#client.bridge?.state?.tokens ?? [];
    const answers = answersTo(event.said?.content ?? "", author, result, tokens);
    if (result.entry === null) return this.#say(answers);
    this.#answers.push(...answers);
    setTimeout(() => this.#showWithCards([]).catch((error) => this.#note(error)), CARDS_LAG_MS);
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

  async #seen(id: string, seen: Seen): Promise<void> {
    if (!await this.#pageRolls.isOurs(id)) return;
    // So that a Mod which was only slow does not bring the same roll again.
    void this.#bookmark.change(() => null);
    await this.#forward(`seen:${id}`, { type: "seen", ...seen });
  }

  /** Resolves to whether the Mod did it. Without one, the messages are typed as the GM's. */
  async #say(messages: Message[], writes: CheckedWrite[] = []): Promise<boolean> {
    if (await this.#mod.show(writes, messages)) return true;
    for (const line of messages.map(plainLine)) if (line) this.tell({ type: "say", line });
    return false;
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
