// Loads a real game system, unchanged, with the rest of Foundry's API that it needs. This folder is
// written from Foundry's published types and from what the systems call.

import { ApplicationV2, CombatTracker } from "../core/applications.js";
import { DiceTerm, OperatorTerm, StringTerm } from "../core/dice.js";
import { Document } from "../core/document.js";
import { applySetting } from "../core/settings.js";
import { element } from "../core/ui.js";
import { Collection, merge } from "../core/utils.js";
import { fields, TypeDataModel } from "./fields.js";
import { helpers, mergeObject } from "./helpers.js";
import { loadTemplates, registerHelpers, renderTemplate, TextEditor } from "./templates.js";
import { ActorSheet, Application, Dialog, FormApplication, ItemSheet } from "./windows-v1.js";
import * as v2 from "./windows-v2.js";

const CONST = {
  ACTIVE_EFFECT_MODES: { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 },
  CHAT_MESSAGE_STYLES: { OTHER: 0 },
  CHAT_MESSAGE_TYPES: { OTHER: 0 },
  DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES: { PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
};

/** For what the systems extend or construct, and no test uses. */
class Inert {
  static implementation = this;
  static fromJSON() {}
  bind() {}
  activate() {}
}

const defaultSheets = {};
const sheets = new WeakMap();

const sheetRegistry = (type) => ({
  unregisterSheet() {},
  registerSheet(_scope, sheet, { makeDefault }) {
    if (makeDefault) defaultSheets[type] = sheet;
  },
});

function sheet() {
  const Sheet = defaultSheets[this.documentName];
  const given = Sheet.prototype instanceof ApplicationV2 ? { document: this } : this;
  if (!sheets.has(this)) sheets.set(this, new Sheet(given));
  return sheets.get(this);
}

function defineApi() {
  Object.defineProperty(Document.prototype, "sheet", { get: sheet });
  Object.setPrototypeOf(CombatTracker, v2.HandlebarsApplicationMixin(ApplicationV2));
  Object.setPrototypeOf(CombatTracker.prototype, Object.getPrototypeOf(CombatTracker).prototype);
  Object.assign(globalThis, { Application, Collection, CONST, Dialog, FormApplication }, {
    TokenDocument: CONFIG.Token.documentClass,
    fromUuid: helpers.fromUuid,
    getDocumentClass: (type) => CONFIG[type].documentClass,
  });
  mergeObject(foundry, {
    CONST,
    abstract: { Document, TypeDataModel },
    applications: {
      apps: { FilePicker: Inert },
      handlebars: { loadTemplates, renderTemplate },
      instances: new Map(),
      sheets: { ...v2 },
      sidebar: { tabs: { CompendiumDirectory: Inert } },
      ui: { GamePause: Inert },
      ux: {
        TextEditor,
        FormDataExtended: v2.FormDataExtended,
        ContextMenu: Inert,
        DragDrop: Inert,
        Draggable: Inert,
        Tabs: Inert,
      },
    },
    appv1: { sheets: { ActorSheet, ItemSheet } },
    canvas: { layers: { CanvasLayer: Inert }, placeables: { Token: class {} } },
    data: { fields },
    dice: { terms: { DiceTerm, Die: DiceTerm, OperatorTerm, StringTerm } },
    documents: { collections: { Actors: sheetRegistry("Actor"), Items: sheetRegistry("Item") } },
    nue: { Tour: Inert },
    utils: helpers,
  });
  Object.assign(foundry.applications.api, v2);
  mergeObject(CONFIG, { debug: {}, sounds: {}, TextEditor: { enrichers: [] } });
  CONFIG.Token.hudClass = Inert;
  Object.assign(game, { playlists: new Collection(), tours: { register() {} } });
  const tracker = { scope: "world", default: { turnMarker: {} } };
  game.settings.register("core", "combatTrackerConfig", tracker);
}

/** By type, the data that template.json gives a document, with its shared parts merged in. */
function modelOf({ types, templates: shared, ...own }) {
  return Object.fromEntries(types.map((type) => {
    const { templates = [], ...data } = own[type] ?? {};
    const parts = [...templates.map((name) => shared[name] ?? {}), data];
    return [type, parts.reduce((whole, part) => merge(whole, part), {})];
  }));
}

function loadScript(src) {
  const { promise, resolve, reject } = Promise.withResolvers();
  document.head.append(element("script", { src, onload: resolve, onerror: reject }));
  return promise;
}

/** `presets` are the world's settings, given the manifest. Resolves to the English phrases. */
export async function loadSystem(presets) {
  const base = `/systems/${game.system.id}/`;
  const json = async (path) => await (await fetch(base + path)).json();
  await Promise.all(["jquery", "handlebars"].map((name) => loadScript(`/vendor/${name}.js`)));
  registerHelpers();
  defineApi();

  const manifest = await json("system.json");
  if (!manifest.documentTypes) {
    const { Actor, Item } = await json("template.json");
    game.model = { Actor: modelOf(Actor), Item: modelOf(Item) };
  }
  const itemTypes = Object.keys(manifest.documentTypes?.Item ?? game.model.Item);
  Object.assign(game.system, manifest, { itemTypes });
  for (const [name, value] of Object.entries(presets(manifest))) {
    applySetting({ key: `${manifest.id}.${name}`, value }, { silent: true });
  }
  // The rest are libraries, for windows that no test opens.
  for (const path of manifest.esmodules.filter((path) => !path.startsWith("lib/"))) {
    await import(base + path);
  }
  return await json(manifest.languages.find(({ lang }) => lang === "en").path);
}
