// Runs beside the GM's Roll20 page: it watches the chat, and types into it.

/// <reference types="@types/chrome" />

import { SCRATCH_NAME } from "vttbridge/client/self-test/stage.ts";
import { FRAME_MARK } from "../link.ts";
import { ChatBox } from "./chat_box.ts";
import type { FromTab, Game, Seen, ToTab } from "./messages.ts";

/** Within the 30 seconds after which an idle worker is stopped. */
const ALIVE_MS = 20_000;
const RECONNECT_MS = 500;
const CHECK_MS = 250;
/** Less than the worker waits for an answer, after which it tries another way. */
const UNSENT_MS = 5000;
/** By then Roll20 has shown the chat's history, so a wrong clock cannot hide new rolls for long. */
const LOADING_MS = 60_000;
const ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
const ROLL = "[class*='sheet-rolltemplate-']:not(.sheet-rolltemplate-default)";
const PLAIN_ROLL = /^\[[\w :]*\]$/;
const HEADER = ".spacer, .avatar, .tstamp, .by, .flyout";

/** A message's id starts with the time at which it was sent. */
function sentAt(id: string): number {
  return [...id.slice(0, 8)].reduce((time, digit) => time * 64 + ID_DIGITS.indexOf(digit), 0);
}

/** Roll20 names the speaker only on the first of their messages in a row. */
function speakerOf(message: Element | null): string {
  while (message && !message.querySelector(":scope > .by")) {
    message = message.previousElementSibling;
  }
  return message?.querySelector(":scope > .by")?.textContent?.trim() ?? "";
}

function rollIn(message: Element): Seen | null {
  const body = message.cloneNode(true) as Element;
  for (const part of body.querySelectorAll(HEADER)) part.remove();
  if (!body.querySelector(ROLL) && !PLAIN_ROLL.test(body.textContent?.trim() ?? "")) return null;
  return {
    html: body.innerHTML.replace(/ src="[^"]*"/g, ""),
    who: speakerOf(message).replace(/:$/, "").replace(/^\(From (.*)\)$/, "$1").replace(" (GM)", ""),
    own: message.classList.contains("you"),
    whispered: message.matches(".private, .whisper"),
  };
}

function isTheTests(message: HTMLElement): boolean {
  return message.matches(".private, .whisper") && message.textContent!.includes(SCRATCH_NAME);
}

/** The whole chat is hidden while another tab of the sidebar is open, which is no fault. */
function buttonsOn(message: HTMLElement): Record<string, string> {
  const shown = [...message.querySelectorAll("a")].filter((button) => {
    const { display, visibility } = getComputedStyle(button);
    return display !== "none" && visibility === "visible";
  });
  return Object.fromEntries(shown.map((a) => [a.textContent, a.getAttribute("href") ?? ""]));
}

class Tab {
  #port: chrome.runtime.Port | null = null;
  #game: Game | null = null;
  #lacks = "";
  #newest = "";
  readonly #looked = new Set<string>();
  /** Lines that came while Roll20 was moving the chat. */
  #unsent: { line: string; at: number }[] = [];
  readonly #chat = new ChatBox((message) => this.#look(message));

  constructor() {
    setInterval(() => this.#check(), CHECK_MS);
    setInterval(() => this.#port && this.#sayAlive(), ALIVE_MS);
  }

  #check(): void {
    const { vttbridgeGame: id, vttbridgeLacks = "" } = document.documentElement.dataset;
    const isArriving = id !== undefined && this.#game === null;
    if (isArriving) {
      this.#game = { id, name: document.title.replace(/\s*\|\s*Roll20\s*$/, "").slice(0, 120) };
      this.#port?.postMessage({ type: "game", game: this.#game } satisfies FromTab);
    }
    const lacks = this.#game ? this.#chat.locate() : vttbridgeLacks;
    const hasChanged = lacks !== this.#lacks;
    this.#lacks = lacks;
    if (isArriving || hasChanged) this.#sayAlive();
    this.#unsent = this.#unsent.filter(({ at }) => performance.now() - at < UNSENT_MS);
    // Nothing is typed unless its answer can be read.
    if (!lacks) { for (const { line } of this.#unsent.splice(0)) this.#chat.send(line); }
  }

  #obey(order: ToTab): void {
    if (order.type === "say") {
      this.#unsent.push({ line: order.line, at: performance.now() });
      return this.#check();
    }
    const ours = this.#chat.messages.filter(isTheTests);
    if (order.type === "tidy") return ours.forEach((message) => message.remove());
    ours.flatMap((message) => [...message.querySelectorAll("a")])
      .findLast((button) => button.getAttribute("href") === order.command)?.click();
  }

  #look(message: HTMLElement): void {
    const hidden = [...message.querySelectorAll<HTMLElement>("div[style]")]
      .find((div) => div.style.display === "none" && div.textContent?.startsWith(FRAME_MARK));
    if (hidden) {
      message.remove();
      return this.#post({ type: "frame", frame: hidden.textContent!.slice(FRAME_MARK.length + 1) });
    }
    if (isTheTests(message)) return this.#post({ type: "scratch", buttons: buttonsOn(message) });
    const seen = this.#isNew(message) && rollIn(message);
    if (seen) this.#post({ type: "seen", id: message.dataset.messageid!, seen });
  }

  /** A chat that is built anew shows its messages again. */
  #isNew(message: HTMLElement): boolean {
    const id = message.dataset.messageid ?? "";
    if (this.#looked.has(id)) return false;
    const hasLoaded = performance.now() > LOADING_MS;
    const isNew = sentAt(id) >= performance.timeOrigin || (hasLoaded && id > this.#newest);
    if (id > this.#newest) this.#newest = id;
    this.#looked.add(id);
    return isNew;
  }

  #sayAlive(): void {
    this.#post({ type: "alive", lacks: this.#lacks });
  }

  /** Connecting starts the worker, if the browser has stopped it. */
  #post(message: FromTab): void {
    const wasRemoved = chrome.runtime?.id === undefined;
    if (wasRemoved) return;
    if (this.#port === null) {
      this.#port = chrome.runtime.connect();
      this.#port.onMessage.addListener((order: ToTab) => this.#obey(order));
      this.#port.onDisconnect.addListener(() => {
        this.#port = null;
        setTimeout(() => this.#sayAlive(), RECONNECT_MS);
      });
      if (this.#game) this.#port.postMessage({ type: "game", game: this.#game } satisfies FromTab);
    }
    this.#port.postMessage(message);
  }
}

new Tab();
