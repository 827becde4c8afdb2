// The connection that the console and every add-on keep to the bridge.

import type {
  Action,
  BridgeMessage,
  Call,
  ClientMessage,
  CommandMessage,
  Hello,
  Result,
} from "./protocol.ts";
import { type TableState, updated } from "./state.ts";
import { isWorthTrying, newId, OTHER_VERSION, REFUSED, unreachable, Wire } from "./wire.ts";

export interface Status {
  /** It keeps trying in every state but `refused`, which needs a new key. */
  state: "connecting" | "connected" | "offline" | "refused" | "other-version";
  /** Why it is down, and what to do. */
  reason: string;
}

type Asking = Extract<ClientMessage, { id: unknown }>;
type WithOptionalId<Message> = Message extends unknown ? Omit<Message, "id"> & { id?: string }
  : never;
export type Question = WithOptionalId<Asking>;
export type CommandOptions = Omit<WithOptionalId<CommandMessage>, "type" | "line" | "calls">;

interface Waiting {
  message: Asking;
  answered: Promise<Result>;
  resolve(result: Result): void;
}

const RETRY_MS = [250, 500, 1000, 2000, 3000];
/** Also within the 30 seconds after which a browser stops an extension's idle worker. */
const PING_MS = 20_000;
/** After this long the fight has moved on, and a command should no longer land by surprise. */
const RESEND_MS = 60_000;

export class Bridge {
  status: Status = { state: "connecting", reason: "" };
  /** Kept while the connection is down. */
  state: TableState | null = null;

  #wire: Wire | null = null;
  #failures = 0;
  #heard = true;
  #isClosed = false;
  #retry?: number;
  #giveUp?: number;
  readonly #pinger = setInterval(() => this.#ping(), PING_MS);
  readonly #waiting = new Map<string | number, Waiting>();
  readonly #subscribers = new Set<() => void>();
  readonly #listeners = new Set<(message: BridgeMessage) => void>();

  constructor(readonly address: string, readonly hello: Omit<Hello, "type">) {
    this.#connect();
  }

  get connected(): boolean {
    return this.status.state === "connected";
  }

  /** Calls back whenever `status` or `state` changes. Returns the way to stop. */
  subscribe(subscriber: () => void): () => void {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  }

  /** Calls back with every message, once `state` has taken it in. */
  listen(listener: (message: BridgeMessage) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A typed line, or calls as one undo step. Build calls for anything that holds a name. */
  command(what: string | Call[], options: CommandOptions = {}): Promise<Result> {
    const form = typeof what === "string" ? { line: what } : { calls: what };
    return this.ask({ type: "command", ...form, ...options });
  }

  /** Presses an offer's or an entry's button, with values for the keys that it asks. */
  press(action: Action, values: Call["values"] = {}, options?: CommandOptions): Promise<Result> {
    const call = { ...action.call, values: { ...action.call.values, ...values } };
    return this.command([call], options);
  }

  /** Never rejects. Nothing is queued while the connection is down. */
  ask(question: Question): Promise<Result> {
    const message = { ...question, id: question.id ?? newId() } as Asking;
    const earlier = this.#waiting.get(message.id);
    if (earlier) return earlier.answered;
    if (!this.connected) {
      const reason = this.status.reason || "Still connecting to the bridge.";
      return Promise.resolve(failure(message.id, `Not sent. ${reason}`));
    }
    const { promise, resolve } = Promise.withResolvers<Result>();
    this.#waiting.set(message.id, { message, answered: promise, resolve });
    this.send(message);
    return promise;
  }

  /** For a message that has no answer. It is dropped while the connection is down. */
  send(message: ClientMessage): void {
    if (this.connected) this.#wire?.send(message);
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#pinger);
    clearTimeout(this.#retry);
    clearTimeout(this.#giveUp);
    this.#wire?.close();
    this.status = { state: "offline", reason: "The connection was closed." };
    this.#abandon(() => true);
  }

  #connect(): void {
    this.#heard = true;
    try {
      this.#wire = new Wire(this.address, {
        // Once it has a campaign it asks for that one, so that no command is resent to another.
        opened: (wire) =>
          wire.send({
            type: "hello",
            ...this.hello,
            campaign: this.state?.campaign.id ?? this.hello.campaign,
          }),
        received: (message) => this.#receive(message),
        closed: (code, reason) => this.#lose(code, reason),
      });
    } catch {
      const reason = `This page may not open ${this.address}. From an https page, ` +
        "the bridge must be on this computer or have an https address.";
      this.#setStatus({ state: "refused", reason });
    }
  }

  #receive(message: BridgeMessage): void {
    this.#heard = true;
    const before = this.state;
    this.state = updated(before, message);
    if (message.type === "welcome" && !this.connected) {
      this.#failures = 0;
      clearTimeout(this.#giveUp);
      this.status = { state: "connected", reason: "" };
      this.send({ type: "follow", offers: "changes" });
      for (const waiting of this.#waiting.values()) this.send(waiting.message);
    }
    if (message.type === "result") this.#settle(message);
    if (message.type === "error" && message.id !== null) {
      this.#settle(failure(message.id, message.error));
    }
    if (this.state !== before) this.#notify();
    for (const listener of this.#listeners) listener(message);
  }

  #settle(result: Result): void {
    this.#waiting.get(result.id)?.resolve(result);
    this.#waiting.delete(result.id);
  }

  #lose(code: number, reason: string): void {
    if (this.connected) {
      // The bridge knows a repeated command by its id. Nothing else is safe to send twice.
      this.#abandon((message) => message.type !== "command");
      this.#giveUp = setTimeout(() => this.#abandon(() => true), RESEND_MS);
    }
    if (code === REFUSED) {
      this.#abandon(() => true);
      return this.#setStatus({ state: "refused", reason });
    }
    const state = code === OTHER_VERSION ? "other-version" : "offline";
    const advice = this.state?.role === "player" ? GM_IS_AWAY : unreachable(this.address);
    this.#setStatus({ state, reason: reason || advice });
    this.#retryLater();
  }

  #retryLater(): void {
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(async () => {
      const mayBeBack = await isWorthTrying(this.address, this.#failures);
      if (this.#isClosed) return;
      if (mayBeBack) this.#connect();
      else this.#retryLater();
    }, delay);
  }

  #abandon(which: (message: Asking) => boolean): void {
    for (const { message } of this.#waiting.values()) {
      if (which(message)) this.#settle(failure(message.id, UNANSWERED));
    }
  }

  /** A laptop that has slept keeps a socket that looks open and is not. */
  #ping(): void {
    if (!this.connected) return;
    if (this.#heard) {
      this.#heard = false;
      return this.send({ type: "ping" });
    }
    this.#wire?.close();
    this.#lose(0, "");
  }

  #setStatus(status: Status): void {
    this.status = status;
    this.#notify();
  }

  #notify(): void {
    for (const subscriber of this.#subscribers) subscriber();
  }
}

const GM_IS_AWAY = "Your GM's bridge is off, or this device has lost its network.";
export const UNANSWERED = "The connection was lost before the bridge answered. Look at the log.";

function failure(id: string | number, error: string): Result {
  const nothing = { remedy: null, lines: [], result: {}, entry: null, reply: null };
  return { type: "result", id, ok: false, error, ...nothing };
}
