// Opening a socket to the bridge, and the encoding that crosses it.

import { decode, encode } from "@msgpack/msgpack";
import type { Addon, BridgeMessage, ClientMessage } from "./protocol.ts";

export const DEFAULT_ADDRESS = "http://localhost:8477";
export const REFUSED = 1008;
export const OTHER_VERSION = 4001;

/** Takes an address as people paste it: `localhost:8477`, or the console's whole link. */
export function bridgeAddress(typed: string): string {
  const text = typed.trim();
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])(?![\w.-])/i.test(text);
  const whole = /^[a-z]+:\/\//i.test(text) ? text : `${isLocal ? "http" : "https"}://${text}`;
  if (!URL.canParse(whole) || !/^(http|ws)s?:/i.test(whole)) {
    throw new Error(`"${typed}" is not an address. The usual one is ${DEFAULT_ADDRESS}.`);
  }
  const url = new URL(whole);
  return `${url.protocol.replace("ws", "http")}//${url.host}`;
}

/** What the console gives a GM to paste, so that there is no address to type. */
export function codeWithAddress(code: string, address: string): string {
  return `${code}@${address}`;
}

const CODE_ALONE = /^\W*(\w[\w\s\p{Pd}]{0,19}?)\W*$/u;
const CODE_AT_THE_END = /(\w{4}[\s\p{Pd}]*\w{4})\W*$/u;
const FIRST_ADDRESS = /(\w+:\/\/)?(\[[\da-f:]+\]|[\p{L}\d][\p{L}\w.-]*(?<![.-]))(:\d+)?/iu;

/**
 * A paste may bring the words around the code, a line's break, invisible marks, or an earlier code
 * that was still in the field. A code by itself is for the bridge at `usualAddress`.
 */
export function readPairingCode(pasted: string, usualAddress = DEFAULT_ADDRESS) {
  const [before = "", after] = pasted.replace(/\p{Cf}/gu, "").split("@").slice(-2);
  const [, code] = (after && CODE_AT_THE_END.exec(before)) || CODE_ALONE.exec(before) || [];
  if (!code) throw new Error("That is not a pairing code. Copy one in the bridge's console.");
  const address = after?.replace(/\s*([:/])\s*/g, "$1").match(FIRST_ADDRESS)?.[0];
  return { code, address: address ? bridgeAddress(address) : usualAddress };
}

export interface Listener {
  opened(wire: Wire): void;
  received(message: BridgeMessage): void;
  closed(code: number, reason: string): void;
}

export class Wire {
  readonly #socket: WebSocket;

  /** Throws where the page may not open that address at all, as from https to another host's http. */
  constructor(address: string, listener: Listener) {
    this.#socket = new WebSocket(`${address.replace("http", "ws")}/ws`, "vttbridge.v1.msgpack");
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => listener.opened(this);
    this.#socket.onmessage = (event) => listener.received(decode(event.data) as BridgeMessage);
    this.#socket.onclose = (event) => listener.closed(event.code, event.reason);
  }

  send(message: ClientMessage): void {
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(encode(message, { ignoreUndefined: true }));
    }
  }

  /** The listener hears nothing more. */
  close(): void {
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}

/**
 * After each socket that fails, Firefox holds back the next for longer, up to a minute. So there,
 * a plain request finds out first whether the bridge is back.
 */
export async function isWorthTrying(address: string, failures: number): Promise<boolean> {
  // It forgets a failure after a minute, so a rare socket is free, in case fetch is blocked.
  if (!navigator.userAgent.includes("Firefox/") || failures % 30 === 0) return true;
  const options = { signal: AbortSignal.timeout(5000) };
  return await fetch(`${address}/health`, options).then(({ ok }) => ok, () => false);
}

export function unreachable(address: string): string {
  return `No bridge answers at ${address}. Start vttbridge, ` +
    "and let this site reach your local network if the browser asks.";
}

/** Trades a pairing code for a key, or rejects with the reason. */
export function pair(address: string, code: string, addon: Addon): Promise<string> {
  return new Promise((resolve, reject) => {
    new Wire(address, {
      opened: (wire) => wire.send({ type: "pair", code, addon }),
      received: (message) => message.type === "paired" && resolve(message.key),
      closed: (_, reason) => reject(new Error(reason || unreachable(address))),
    });
  });
}

/** `crypto.randomUUID` is missing on plain http, where many self-hosted tabletops run. */
export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
}
