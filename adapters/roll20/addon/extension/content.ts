// Runs beside the GM's Roll20 page: it watches the chat, and types into it.

/// <reference types="@types/chrome" />

import { FRAME_MARK } from "../link.ts";
import type { FromTab, Game, Seen, ToTab } from "./messages.ts";

/** Within the 30 seconds after which an idle worker is stopped. */
const ALIVE_MS = 20_000;
const RECONNECT_MS = 500;
/** By then Roll20 has shown the chat's history, so a wrong clock cannot hide new rolls for long. */
const LOADING_MS = 60_000;
const ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
const ROLL = "[class*='sheet-rolltemplate-']:not(.sheet-rolltemplate-default)";
const PLAIN_ROLL = /^\[[\w :]*\]$/;
const HEADER = ".spacer, .avatar, .tstamp, .by, .flyout";

/** Leaves whatever the GM was typing, and whoever they were speaking as. */
function send(line: ToTab): void {
  const box = document.querySelector<HTMLTextAreaElement>("#textchat-input textarea");
  const button = document.querySelector<HTMLButtonElement>("#textchat-input button");
  const speaker = document.querySelector<HTMLSelectElement>("#speakingas");
  if (!box || !button || !speaker) return;
  const { value, selectionStart, selectionEnd } = box;
  const [speaking, focused] = [speaker.selectedIndex, document.activeElement];
  speaker.selectedIndex = 0;
  box.value = line;
  button.click();
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
  speaker.selectedIndex = speaking;
  if (document.activeElement !== focused) {
    box.blur();
    (focused as HTMLElement | null)?.focus();
  }
}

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

class Tab {
  #port: chrome.runtime.Port | null = null;
  #newest = "";
  readonly #openedAt = performance.now();

  constructor(private readonly game: Game, chat: Element) {
    for (const old of chat.querySelectorAll<HTMLElement>(".message")) this.#isNew(old);
    new MutationObserver((changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        if (node instanceof HTMLElement && node.matches(".message")) this.#look(node);
      }
    }).observe(chat, { childList: true, subtree: true });
    setInterval(() => this.#post({ type: "alive" }), ALIVE_MS);
    this.#post({ type: "alive" });
  }

  #look(message: HTMLElement): void {
    const hidden = [...message.querySelectorAll<HTMLElement>("div[style]")]
      .find((div) => div.style.display === "none" && div.textContent?.startsWith(FRAME_MARK));
    if (hidden) {
      message.remove();
      return this.#post({ type: "frame", frame: hidden.textContent!.slice(FRAME_MARK.length + 1) });
    }
    const seen = this.#isNew(message) && rollIn(message);
    if (seen) this.#post({ type: "seen", id: message.dataset.messageid!, seen });
  }

  #isNew(message: HTMLElement): boolean {
    const id = message.dataset.messageid ?? "";
    const hasLoaded = performance.now() - this.#openedAt > LOADING_MS;
    const isNew = sentAt(id) >= this.#openedAt || (hasLoaded && id > this.#newest);
    if (id > this.#newest) this.#newest = id;
    return isNew;
  }

  /** Connecting starts the worker, if the browser has stopped it. */
  #post(message: FromTab): void {
    const wasRemoved = chrome.runtime?.id === undefined;
    if (wasRemoved) return;
    if (this.#port === null) {
      this.#port = chrome.runtime.connect();
      this.#port.onMessage.addListener(send);
      this.#port.onDisconnect.addListener(() => {
        this.#port = null;
        setTimeout(() => this.#post({ type: "alive" }), RECONNECT_MS);
      });
      this.#port.postMessage({ type: "game", game: this.game } satisfies FromTab);
    }
    this.#port.postMessage(message);
  }
}

const waiting = setInterval(() => {
  const id = document.documentElement.dataset.vttbridgeGame;
  const chat = document.querySelector("#textchat");
  if (!id || !chat || !document.querySelector("#textchat-input textarea")) return;
  clearInterval(waiting);
  new Tab({ id, name: document.title.replace(/\s*\|\s*Roll20\s*$/, "").slice(0, 120) }, chat);
}, 250);
