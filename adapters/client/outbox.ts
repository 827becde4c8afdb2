// A tabletop's events, kept until the bridge has answered them.

import { type Bridge, UNANSWERED } from "./bridge.ts";
import type { Result, TabletopEvent } from "./protocol.ts";
import type { Stored } from "./storage.ts";
import { newId } from "./wire.ts";

export interface Kept {
  id: string;
  payload: unknown;
  /** When it was sent, or 0 if it happened while the bridge was off. */
  sentAt: number;
}

/** The bridge's own limit on one summary. */
const MOST_KEPT = 200;
/** Long enough for a page to reload in mid-hit. Later, the table has moved on by hand. */
const STILL_FRESH_MS = 120_000;

export class Outbox {
  /** By id, how long this page had been open when it sent the event. */
  readonly #sentHere = new Map<string, number>();

  constructor(private readonly kept: Stored<Kept[]>) {}

  /** With no `bridge`, it waits for the next connection. */
  keep(id: string, payload: unknown, bridge: Bridge | null): Promise<void> {
    const event = { id, payload, sentAt: bridge?.connected ? Date.now() : 0 };
    if (!this.#sentHere.has(id)) this.#sentHere.set(id, performance.now());
    return this.kept.change((held) =>
      held.some((other) => other.id === id) ? held : [...held, event].slice(-MOST_KEPT)
    );
  }

  /** Resolves to null if it is still to be answered. */
  deliver(id: string, payload: unknown, bridge: Bridge): Promise<Result | null> {
    return this.#settled([id], bridge, () => bridge.ask({ type: "event", id, payload }));
  }

  /** Sends what an earlier connection left, and what happened with none. */
  async catchUp(bridge: Bridge): Promise<void> {
    const held = await this.kept.get();
    const fresh = held.filter((event) => this.#isFresh(event));
    const missed = held.filter((event) => !fresh.includes(event));
    for (const { id, payload } of fresh) void this.deliver(id, payload, bridge);
    if (missed.length === 0) return;
    const events = missed.map(({ id, payload }): TabletopEvent => ({ type: "event", id, payload }));
    const ask = () => bridge.ask({ type: "missed", id: newId(), events });
    void this.#settled(missed.map((event) => event.id), bridge, ask);
  }

  clear(): Promise<void> {
    return this.kept.change(() => []);
  }

  /**
   * The wall clock can be set back, and the page's own may stand still while the computer sleeps,
   * so both must agree. An earlier page's event is at least as old as this page.
   */
  #isFresh({ id, sentAt }: Kept): boolean {
    const ages = [Date.now() - sentAt, performance.now() - (this.#sentHere.get(id) ?? 0)];
    return ages.every((age) => age >= 0 && age < STILL_FRESH_MS);
  }

  async #settled(ids: string[], bridge: Bridge, ask: () => Promise<Result>) {
    if (!bridge.connected) return null;
    const result = await ask();
    if (result.error === UNANSWERED) return null;
    for (const id of ids) this.#sentHere.delete(id);
    await this.kept.change((held) => held.filter((event) => !ids.includes(event.id)));
    return result;
  }
}
