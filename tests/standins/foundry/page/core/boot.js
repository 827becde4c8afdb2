// Starts the page as Foundry does: the system, then the modules, then init, setup and ready.

import { ApplicationV2, CombatTracker, showSettings } from "./applications.js";
import { canvas, view } from "./canvas.js";
import { Roll } from "./dice.js";
import { applyChange, FIELDS, fromUuidSync, mirror } from "./document.js";
import { CLASSES } from "./documents.js";
import { join, lag, roundTrip, send } from "./network.js";
import { applySetting, settings } from "./settings.js";
import { detachChat, DialogV2, element, markup, renderBoard, renderPage, ui } from "./ui.js";
import {
  callAll,
  Collection,
  droppedHooks,
  getProperty,
  Hooks,
  randomID,
  setProperty,
} from "./utils.js";

const userId = new URLSearchParams(location.search).get("user");
const socketListeners = [];
const translations = { ITEM: {} };
let early = [];

function apply(change, options) {
  return (change.type === "Setting" ? applySetting : applyChange)(change, options);
}

function setPresence(online) {
  for (const user of game.users) {
    const active = online.includes(user.id);
    if (user.active === active) continue;
    user.active = active;
    user.viewedScene = active ? game.scenes.active?.id : null;
    if (game.ready) Hooks.callAll("userConnected", user, active);
  }
  if (game.ready) ui.players.render();
}

function receive(packet) {
  if (early) return void early.push(packet);
  if (packet.kind === "presence") return setPresence(packet.online);
  if (packet.kind === "change") {
    renderBoard();
    return apply(packet, { silent: false });
  }
  for (const [channel, listener] of socketListeners) {
    if (channel === packet.channel) listener(packet.data, packet.sender);
  }
}

function localize(key) {
  if (typeof key !== "string") return key;
  const text = getProperty(translations, key) ?? translations[key];
  if (typeof text === "string") return text;
  if (key.startsWith("VTTBRIDGE.")) console.error(`No translation for ${key}`);
  return key;
}

async function loadModule(manifest) {
  const base = `/modules/${manifest.id}/`;
  const supported = manifest.relationships.systems.some(({ id }) => id === game.system.id);
  const { minimum, maximum = Infinity } = manifest.compatibility;
  const { generation } = game.release;
  if (!supported || generation < minimum || generation > maximum) {
    throw new Error(`${manifest.id} cannot be enabled in this world`);
  }
  game.modules.set(manifest.id, { ...manifest, active: true });
  for (const path of manifest.styles) {
    document.head.append(element("link", { rel: "stylesheet", href: base + path }));
  }
  for (const path of manifest.esmodules) await import(base + path);
  const english = manifest.languages.find(({ lang }) => lang === "en");
  return await (await fetch(base + english.path)).json();
}

/** Version 14 keeps the status list as an array that is also keyed by id. */
function statusList(generation) {
  if (generation < 14) return [];
  return new Proxy([], {
    get: (list, key) => list[key] ?? list.find((status) => status.id === key),
    set(list, key, value) {
      if (key === "length" || /^\d+$/.test(key)) list[key] = value;
      else list.push(value);
      return true;
    },
  });
}

function defineGlobals({ id, generation, system }) {
  const config = Object.entries(CLASSES).map((
    [type, documentClass],
  ) => [type, { documentClass, dataModels: {} }]);
  Object.assign(globalThis, { Hooks, ui, canvas, fromUuidSync, Roll }, CLASSES, {
    CONFIG: {
      ...Object.fromEntries(config),
      statusEffects: statusList(generation),
      Dice: { rolls: [Roll], terms: {}, randomUniform: Math.random },
      ui: { combat: CombatTracker },
    },
    foundry: {
      utils: { getProperty, setProperty, randomID, fromUuidSync },
      applications: { api: { ApplicationV2, DialogV2 }, sidebar: { tabs: { CombatTracker } } },
    },
    game: {
      ready: false,
      world: { id, title: "Outer Reach" },
      release: { generation },
      version: `${generation}.300`,
      userId,
      model: {},
      clipboard: { copyPlainText: (text) => void (game.clipboard.text = text) },
      system: { id: system },
      modules: new Collection(),
      items: new Collection(),
      settings,
      i18n: {
        lang: "en",
        translations,
        localize,
        format: (key, data = {}) => localize(key).replace(/{(\w+)}/g, (_, name) => data[name]),
        has: (key) => typeof getProperty(translations, key) === "string",
      },
      time: {
        get worldTime() {
          return settings.get("core", "time");
        },
        advance: (seconds) => settings.set("core", "time", game.time.worldTime + seconds),
        sync: () => roundTrip().then(() => game.time),
      },
      socket: {
        on: (channel, listener) => socketListeners.push([channel, listener]),
        emit(channel, data, { recipients } = {}) {
          // The server relays nothing for a module whose manifest has not asked for a socket.
          const [kind, id] = channel.split(".");
          if (kind === "module" && !game.modules.get(id)?.socket) return;
          send({ kind: "relay", channel, data, recipients });
        },
      },
      get combat() {
        const isHere = ({ sceneId }) => sceneId === canvas.scene?.id;
        return game.combats.find(({ active, combatants }) => active && combatants.some(isHere)) ??
          null;
      },
    },
  });
  settings.register("core", "time", { scope: "world", default: 0 });
  const [mode, open] = generation < 14 ? ["rollMode", "publicroll"] : ["messageMode", "public"];
  settings.register("core", mode, { scope: "client", default: open });
}

/** Its index has only names, until more fields are asked for. */
function compendium(entries) {
  const index = new Collection(entries.map(({ _id, name }) => [_id, { _id, name }]));
  async function getIndex({ fields }) {
    await new Promise((resolve) => setTimeout(resolve));
    for (const entry of entries) {
      for (const path of fields) setProperty(index.get(entry._id), path, getProperty(entry, path));
    }
  }
  return { documentName: "Item", metadata: {}, index, getIndex };
}

function loadWorld(documents, changes) {
  game._source = documents;
  game.packs = new Collection(documents.packs.map((entries, id) => [id, compendium(entries)]));
  const types = ["User", "Actor", "Scene", "Combat", "ChatMessage", "Macro"];
  for (const type of types) mirror(game, type);
  game.user = game.users.get(userId);
  for (const type of types) game[FIELDS[type]].forEach((document) => document.reset());
  Object.defineProperty(game.scenes, "active", { get: () => game.scenes.find((s) => s.active) });
  Object.defineProperty(game.users, "activeGM", {
    get: () => game.users.find((user) => user.active && user.isGM) ?? null,
  });
  for (const change of changes) {
    try {
      apply(change, { silent: true });
    } catch {
      // It failed in the same way when it was first made.
    }
  }
}

const { world, documents, changes, online, modules } = await join(userId, receive);
defineGlobals(world);
const family = world.system === "starwarsffg" ? "starwarsffg" : "od6s";
const system = await import(`../systems/${family}/${world.real ? "real" : "imitation"}.js`);
const texts = await Promise.all(modules.map(loadModule));
for (const change of changes) if (change.type === "Setting") apply(change, { silent: true });
// Foundry awaits no listener, but it waits on the network before it goes on.
await Promise.all(callAll("init"));
Object.assign(translations, ...texts, system.translations);
Hooks.callAll("i18nInit");
loadWorld(documents, changes);
setPresence(online);
Hooks.callAll("setup");
Hooks.on("deleteScene", (scene) => scene === canvas.scene && view(game.scenes.active));
ui.combat = new CONFIG.ui.combat();
const showChat = await renderPage();
view(game.scenes.active);
const backlog = early;
early = null;
backlog.forEach(receive);
game.ready = true;
globalThis.beforeReady?.();
const readied = callAll("ready");
showChat();
await Promise.all(readied);

/** What a person does in the page, for the tests to call. */
globalThis.standin = {
  lag,
  view,
  detachChat,
  showSettings,
  droppedHooks,
  markup,
  ...system.actions,
};
