// The add-on's half of staying in step: report each change, and write only over what was reported.

import type { Bridge } from "./bridge.ts";
import type { TokenWrite } from "./protocol.ts";

/** What a platform's add-on implements. Nothing here is called while another call is running. */
export interface Tabletop {
  /**
   * Resolves once this page has all that another GM's page may have reported. Where values flow
   * in, an older reading after a newer one would be taken for a hand edit.
   */
  catchUp?(): Promise<unknown>;
  /** Every token to track now. One that was tracked and is not listed has left the map. */
  ids(): string[] | Promise<string[]>;
  /**
   * Each token's reading: JSON for the platform's `read_token`, with the stamp that was last
   * written. Leave out one that is gone. An unchanged token must read the same each time.
   */
  read(ids: string[]): Record<string, unknown> | Promise<Record<string, unknown>>;
  /** Performs what the platform's `write_token` made. If it throws, they are tried again. */
  write(writes: CheckedWrite[]): Promise<void>;
  /** Posts or updates what the platform's `write_card` made, in order. */
  showCards(cards: unknown[]): Promise<void>;
}

export interface CheckedWrite {
  id: string;
  payload: unknown;
  /** The token's reading a moment ago, as JSON. Skip the write if it no longer reads so. */
  reading: string;
}

const TOKENS_A_REPORT = 100;

/**
 * Never starts over: a write that outlasts its connection is reported on the next one, and the
 * bridge ignores any lower serial after it.
 */
let lastSerial = 0;

export class Reporter {
  readonly #latest = new Map<string, { serial: number; reading: string }>();
  #listed = new Set<string>();

  constructor(private readonly tabletop: Tabletop, private readonly bridge: Bridge) {}

  /** With `afresh`, even the tokens that have not changed. */
  async reportAll(afresh: boolean): Promise<void> {
    if (afresh) await this.tabletop.catchUp?.();
    const present = await this.tabletop.ids();
    const listed = new Set(present);
    const anyHasLeft = [...this.#listed, ...this.#latest.keys()].some((id) => !listed.has(id));
    this.#listed = listed;
    for (const id of this.#latest.keys()) {
      if (afresh || !listed.has(id)) this.#latest.delete(id);
    }
    // The list tells the bridge only who has left, and would else hold up every roll.
    if (afresh || anyHasLeft) this.bridge.send({ type: "report", serial: ++lastSerial, present });
    await this.report(present);
  }

  /** Sends those that read differently than when they were last reported. */
  async report(ids: string[]): Promise<void> {
    for (let start = 0; start < ids.length; start += TOKENS_A_REPORT) {
      await this.#reportSome(ids.slice(start, start + TOKENS_A_REPORT));
    }
  }

  async #reportSome(ids: string[]): Promise<void> {
    const readings = await this.tabletop.read(ids);
    const serial = ++lastSerial;
    const tokens: Record<string, unknown> = {};
    const gone = ids.filter((id) => readings[id] === undefined && this.#latest.delete(id));
    for (const id of ids) {
      const reading = JSON.stringify(readings[id]);
      if (reading === undefined || reading === this.#latest.get(id)?.reading) continue;
      this.#latest.set(id, { serial, reading });
      tokens[id] = JSON.parse(reading);
    }
    if (gone.length + Object.keys(tokens).length > 0) {
      this.bridge.send({ type: "report", serial, tokens, gone });
    }
  }

  /** A push that is skipped is not lost: the newer report brings another. */
  async write(pushes: TokenWrite[]): Promise<void> {
    const ids = pushes.map((push) => push.id);
    await this.report(ids);
    const writes = pushes.flatMap(({ id, basis, payload }) => {
      const latest = this.#latest.get(id);
      return latest?.serial === basis ? [{ id, payload, reading: latest.reading }] : [];
    });
    if (writes.length === 0) return;
    await this.tabletop.write(writes);
    await this.report(writes.map((write) => write.id));
  }
}
