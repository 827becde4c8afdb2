// All that an add-on needs of the bridge: pairing, the socket, the outbox and the reports.

import { VERSION } from "vttbridge/version";
import { Bridge, type Status } from "./bridge.ts";
import { type Kept, Outbox } from "./outbox.ts";
import type { Addon, BridgeMessage, Hello, Result, Write } from "./protocol.ts";
import { Reporter, type Tabletop } from "./reporter.ts";
import { memoryStorage, pageStorage, Queue, type Storage, Stored } from "./storage.ts";
import { pair, readPairingCode } from "./wire.ts";

export interface Pairing {
  address: string;
  key: string;
  /** The tabletop's versions when the self-test was last run or declined. */
  testedOn?: string;
}

export interface AddonOptions {
  identity: Omit<Addon, "version">;
  tabletop: Tabletop;
  storage?: Storage;
  /** Told when `status`, `writing` or `bridge.state` has changed. */
  onChange?(): void;
  onMessage?(message: BridgeMessage): void;
  /** The tabletop could not be read or written. It is tried again shortly. */
  onError(error: unknown): void;
}

export type AddonStatus = Status | { state: "unpaired"; reason: string };

const TRY_AGAIN_MS = 5000;

/** Where a world's address and key are kept, for another page of the same add-on to read. */
export function storedPairing(platform: string, world: string, storage = pageStorage) {
  return new Stored<Pairing | null>(storage, `vttbridge.${platform}.${world}.pairing`, null);
}

export class AddonClient {
  bridge: Bridge | null = null;
  /** Whether this is the table's one writing connection. Another GM's tab stands by. */
  writing = false;
  readonly addon: Addon;
  readonly pairing: Stored<Pairing | null>;

  #reporter: Reporter | null = null;
  #caughtUp = false;
  #tryAgain?: number;
  readonly #dirty = new Set<string>();
  readonly #work = new Queue();
  readonly #outbox: Outbox;

  constructor(private readonly options: AddonOptions) {
    const { identity, storage = pageStorage } = options;
    const { platform, world } = identity;
    this.addon = { ...identity, version: VERSION };
    this.pairing = storedPairing(platform, world, storage);
    this.#outbox = new Outbox(this.stored<Kept[]>("outbox", []));
  }

  /** A value that this browser keeps for this world. */
  stored<T>(name: string, empty: T): Stored<T> {
    const { identity: { platform, world }, storage = pageStorage } = this.options;
    return new Stored(storage, `vttbridge.${platform}.${world}.${name}`, empty);
  }

  get status(): AddonStatus {
    return this.bridge?.status ??
      {
        state: "unpaired",
        reason: "Get a pairing code in the bridge's console, and paste it here.",
      };
  }

  /** Connects with the stored key, if there is one. Call it again if another page has paired. */
  async start(): Promise<void> {
    const pairing = await this.pairing.get();
    this.stop();
    if (pairing) this.#connect(pairing.address, { key: pairing.key, addon: this.addon });
    this.options.onChange?.();
  }

  /** A second client with this one's key, for the self-test. Nothing of it is stored. */
  onScratchTable(options: Omit<AddonOptions, "identity" | "storage">): AddonClient {
    const { identity } = this.options;
    const client = new AddonClient({ ...options, identity, storage: memoryStorage() });
    if (this.bridge) client.#connect(this.bridge.address, { ...this.bridge.hello, scratch: true });
    return client;
  }

  #connect(address: string, hello: Omit<Hello, "type">): void {
    const bridge = this.bridge = new Bridge(address, hello);
    bridge.listen((message) => this.#receive(bridge, message));
    bridge.subscribe(() => {
      if (!bridge.connected) this.#standDown();
      this.options.onChange?.();
    });
  }

  stop(): void {
    this.bridge?.close();
    this.bridge = null;
    this.#standDown();
  }

  /** Resolves once no read or write of the tabletop that has begun is still running. */
  settled(): Promise<void> {
    return this.#work.add(() => {});
  }

  /** Takes the console's code, with or without its address. Rejects with a reason to show. */
  async pair(pasted: string): Promise<void> {
    const { address, code } = readPairingCode(pasted, this.bridge?.address);
    const key = await pair(address, code, this.addon);
    await this.pairing.change(() => ({ address, key }));
    await this.start();
  }

  /** Forgets the key in this browser. The console's Unpair frees the campaign. */
  async forget(): Promise<void> {
    await this.pairing.change(() => null);
    await this.#outbox.clear();
    await this.start();
  }

  /** These tokens may have changed, arrived or gone. Only a real change is sent. */
  changed(...ids: string[]): void {
    for (const id of ids) this.#dirty.add(id);
    void this.#withReporter((reporter) => {
      const dirty = [...this.#dirty];
      this.#dirty.clear();
      return reporter.report(dirty);
    });
  }

  /** Any token may have changed, as after a change of scene. */
  rescan(): void {
    void this.#withReporter((reporter) => reporter.reportAll(false));
  }

  /**
   * Forwards an event under the platform's own id, after the reports that are due.
   * Resolves to null if the bridge is off: the event then waits, and survives a reload.
   */
  async event(id: string, event: unknown): Promise<Result | null> {
    const bridge = this.bridge;
    if (bridge === null) return null;
    const payload = JSON.parse(JSON.stringify(event));
    await this.#outbox.keep(id, payload, bridge);
    const { answer } = await this.#work.add(() => ({
      answer: this.#caughtUp ? this.#outbox.deliver(id, payload, bridge) : null,
    }));
    return answer;
  }

  #standDown(): void {
    this.writing = this.#caughtUp = false;
    this.#reporter = null;
  }

  #receive(bridge: Bridge, message: BridgeMessage): void {
    if (message.type === "writing") {
      this.writing = message.active;
      this.#reporter = message.active
        ? this.#reporter ?? new Reporter(this.options.tabletop, bridge)
        : null;
      void this.#withReporter((reporter) => reporter.reportAll(true));
      void this.#work.add(() => this.#catchUp(bridge)).catch(this.options.onError);
      this.options.onChange?.();
    }
    if (message.type === "write") this.#write(message);
    this.options.onMessage?.(message);
  }

  async #catchUp(bridge: Bridge): Promise<void> {
    if (this.#caughtUp || !bridge.connected) return;
    this.#caughtUp = true;
    await this.#outbox.catchUp(bridge);
  }

  #write({ tokens, cards }: Write): void {
    if (tokens.length > 0) void this.#withReporter((reporter) => reporter.write(tokens));
    if (cards.length > 0) void this.#withReporter(() => this.options.tabletop.showCards(cards));
  }

  /** Work for a connection that has since dropped is skipped: the next one starts afresh. */
  #withReporter(task: (reporter: Reporter) => Promise<void>): Promise<void> {
    const reporter = this.#reporter;
    return this.#work.add(async () => {
      if (reporter && reporter === this.#reporter) await task(reporter);
    }).catch((error) => {
      this.options.onError(error);
      clearTimeout(this.#tryAgain);
      const again = () => this.#withReporter((current) => current.reportAll(true));
      this.#tryAgain = setTimeout(again, TRY_AGAIN_MS);
    });
  }
}
