// The service worker. The socket is here, as Roll20's page may not open one to this computer.

/// <reference types="@types/chrome" />

import type { Storage } from "vttbridge/client/storage.ts";
import type { FromPopup, FromTab, ToPopup, ToTab } from "./messages.ts";
import { Session } from "./session.ts";

const storage: Storage = {
  get: async (name) => (await chrome.storage.local.get(name))[name],
  set: (name, value) => chrome.storage.local.set({ [name]: value }),
};

const sessions = new Map<chrome.runtime.Port, Session>();
/** What each tab lacks that has not said which game it is. */
const strangers = new Map<chrome.runtime.Port, string>();

/** A GM has no other reason to open the popup. */
function updateBadge(): void {
  const isWanted = [...sessions.values()].some((session) => session.needsAttention);
  void chrome.action.setBadgeText({ text: isWanted ? "!" : "" });
}

chrome.runtime.onConnect.addListener((port) => {
  const tell = (order: ToTab) => sessions.has(port) && port.postMessage(order);
  port.onMessage.addListener((message: FromTab) => {
    const session = sessions.get(port);
    if (session) return void session.receive(message);
    strangers.set(port, message.type === "alive" ? message.lacks : "");
    if (message.type !== "game") return;
    sessions.set(port, new Session(message.game, storage, tell, updateBadge));
  });
  port.onDisconnect.addListener(() => {
    sessions.get(port)?.stop();
    sessions.delete(port);
    strangers.delete(port);
    updateBadge();
  });
});

/** Of two tabs of one game, the one that writes comes first. */
function tabs(): Session[] {
  return [...sessions.values()].sort((a, b) => Number(b.status.writing) - Number(a.status.writing));
}

async function obey(request: FromPopup): Promise<void> {
  if (request.type === "status") return;
  const [first, ...others] = tabs().filter(({ game }) => game.id === request.game);
  if (first === undefined) throw new Error("That game's tab has been closed.");
  if (request.type === "self-test") return void first.selfTest.run();
  if (request.type === "dismiss") return first.selfTest.dismiss();
  if (request.type === "pair") await first.pair(request.code);
  if (request.type === "secret") await first.useSecret(request.secret);
  if (request.type === "forget") await first.forget();
  await Promise.all(others.map((session) => session.start()));
}

chrome.runtime.onMessage.addListener((request: FromPopup, sender, respond) => {
  if (!sender.url?.startsWith(chrome.runtime.getURL(""))) return false;
  void obey(request).then(() => "", (error: Error) => error.message).then((error) => {
    const byGame = Map.groupBy(tabs(), ({ game }) => game.id);
    const games = [...byGame.values()].map(([first]) => first!.status);
    const notices = [...new Set(strangers.values())].filter(Boolean)
      .map((what) => `Joining the game is off, because ${what} is missing.`);
    respond({ games, notices, error } satisfies ToPopup);
  });
  return true;
});
