// What all documents share: stored and live data, flags, permissions, and the life of a change.

import { commit } from "./network.js";
import * as utils from "./utils.js";

const { clone, Collection, expand, Hooks, merge } = utils;

/** Where each type of document lives, in the world or in its parent. */
export const FIELDS = {
  ActiveEffect: "effects",
  Actor: "actors",
  ChatMessage: "messages",
  Combat: "combats",
  Combatant: "combatants",
  Item: "items",
  Macro: "macros",
  Scene: "scenes",
  Token: "tokens",
  User: "users",
};

const STORED = Symbol("stored");
const classOf = (type) => CONFIG[type].documentClass;

/** A document around stored data, which it shares with its parent. */
export const stored = (type, source, parent) => new (classOf(type))(source, { parent, STORED });

function checkScope(scope) {
  if (!["core", "world", game.system.id].includes(scope) && !game.modules.get(scope)?.active) {
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }
}

/** Makes `owner`'s collection of `type` mirror its stored list, keeping the documents it has. */
export function mirror(owner, type) {
  const collection = owner[FIELDS[type]] ??= new Collection();
  const known = new Map(collection.entries());
  const sources = owner._source[FIELDS[type]] ??= [];
  // Clearing it would restart any loop that a system is in the middle of.
  const ids = new Set(sources.map(({ _id }) => _id));
  for (const id of known.keys()) if (!ids.has(id)) collection.delete(id);
  for (const source of sources) {
    const document = known.get(source._id) ?? stored(type, source, owner);
    document._source = source;
    collection.set(source._id, document);
  }
  return collection;
}

export class Document {
  static embedded = [];
  static defaults = {};

  constructor(data, context = {}) {
    const isLoose = context.STORED !== STORED;
    const source = isLoose ? this.constructor.clean(expand(clone(data))) : data;
    Object.defineProperties(this, {
      _source: { value: source, writable: true },
      parent: { value: context.parent === game ? null : context.parent ?? null },
    });
    for (const type of this.constructor.embedded) {
      Object.defineProperty(this, FIELDS[type], { value: new Collection() });
    }
    if (isLoose) this.reset();
  }

  static get metadata() {
    return { label: this.documentName };
  }

  /** Fills in what the system declares, by its template or by a data model. */
  static clean(source) {
    const template = game.model[this.documentName]?.[source.type];
    const model = CONFIG[this.documentName].dataModels[source.type];
    if (model) source.system = model.cleanData(source.system);
    else if (template) source.system = merge(clone(template), source.system ?? {});
    source.flags ??= {};
    for (const type of this.embedded) {
      const children = source[FIELDS[type]] ?? [];
      for (const child of children) classOf(type).clean(child)._id ??= utils.randomID();
    }
    return source;
  }

  static migrateData(source) {
    return source;
  }

  /** Throws where Foundry's schema refuses the data. */
  static validate(_source) {}

  static async create(data, options) {
    const made = await create(this.documentName, options?.parent ?? game, [data].flat(), options);
    return Array.isArray(data) ? made : made[0];
  }

  static updateDocuments(list, options) {
    return update(this.documentName, game, list, options);
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    return `${this.parent ? this.parent.uuid + "." : ""}${this.documentName}.${this.id}`;
  }

  get isEmbedded() {
    return Boolean(this.parent);
  }

  get parentCollection() {
    return FIELDS[this.documentName];
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  testUserPermission(user, level) {
    if (user.isGM) return true;
    if (!this.ownership) return this.parent?.testUserPermission(user, level) ?? false;
    const needed = { LIMITED: 1, OBSERVER: 2, OWNER: 3 }[level];
    return (this.ownership[user.id] ?? this.ownership.default ?? 0) >= needed;
  }

  /** Rebuilds the live fields from the stored ones. */
  reset() {
    const lists = this.constructor.embedded.map((type) => FIELDS[type]);
    for (const [key, value] of Object.entries({ ...this.constructor.defaults, ...this._source })) {
      if (!lists.includes(key)) this[key] = clone(value);
    }
    this.flags = clone(this._source.flags ?? {});
    if (this.model) this.system = new this.model(this.system, { parent: this });
    for (const type of this.constructor.embedded) mirror(this, type).forEach((d) => d.reset());
    try {
      this.prepareData();
    } catch (error) {
      console.error(error);
    }
    return this;
  }

  get model() {
    return CONFIG[this.documentName].dataModels[this._source.type];
  }

  prepareData() {
    this.prepareBaseData();
    this.applyActiveEffects?.();
    this.prepareDerivedData();
  }

  // For a system's classes to override.
  prepareBaseData() {}
  prepareDerivedData() {}
  _preCreate() {}
  _preUpdate() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}

  toObject(source = true) {
    if (source) return clone(this._source);
    const lists = this.constructor.embedded.map((type) => FIELDS[type])
      .map((field) => [field, this[field].map((child) => child.toObject(false))]);
    return {
      ...clone(this._source),
      ...Object.fromEntries(lists),
      system: this.model ? this.system.toObject(false) : utils.deepClone(this.system),
      flags: clone(this.flags),
    };
  }

  toJSON() {
    return this.toObject();
  }

  updateSource(changes) {
    merge(this._source, expand(changes));
    this.reset();
  }

  getFlag(scope, key) {
    checkScope(scope);
    return utils.getProperty(this.flags, `${scope}.${key}`);
  }

  setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key}`]: value });
  }

  unsetFlag(scope, key) {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key}`.replace(/[^.]+$/, "-=$&")]: null });
  }

  async update(data, options) {
    const changes = [{ ...data, _id: this.id }];
    return (await update(this.documentName, this.parent ?? game, changes, options))[0];
  }

  async delete(options) {
    return (await remove(this.documentName, this.parent ?? game, [this.id], options))[0];
  }

  getEmbeddedCollection(type) {
    return this[FIELDS[type] ?? type];
  }

  getEmbeddedDocument(type, id) {
    return this.child(type, id);
  }

  createEmbeddedDocuments(type, list, options) {
    return create(type, this, list, options);
  }

  updateEmbeddedDocuments(type, list, options) {
    return update(type, this, list, options);
  }

  deleteEmbeddedDocuments(type, ids, options) {
    return remove(type, this, ids, options);
  }

  /** The rest is the stand-in's own: how a confirmed change reaches the stored data. */
  child(type, id) {
    return this[FIELDS[type]].get(id);
  }

  storeChanges(changes) {
    merge(this._source, changes);
  }

  storeChild(type, id, source) {
    storeIn(this._source[FIELDS[type]], id, source);
  }
}

export function storeIn(list, id, source) {
  const index = list.findIndex((other) => other._id === id);
  list.splice(index < 0 ? list.length : index, 1, ...source ? [source] : []);
}

export function fromUuidSync(uuid) {
  const parts = uuid?.split(".") ?? ["None"];
  let document = game;
  while (document && parts.length) {
    const [type, id] = parts.splice(0, 2);
    document = document === game ? game[FIELDS[type]]?.get(id) : document.child(type, id);
  }
  return document ?? null;
}

function existing(type, parent, id) {
  const document = parent === game ? game[FIELDS[type]].get(id) : parent.child(type, id);
  if (!document) throw new Error(`${type} "${id}" does not exist!`);
  return document;
}

function permit(action, document) {
  if (!document.isOwner) {
    throw new Error(`User ${game.user.name} lacks permission to ${action} ${document.uuid}`);
  }
}

function request(action, type, parent, data, options = {}) {
  if (!data.length) return [];
  const { parent: _, ...sent } = options;
  return commit({ action, type, parent: parent.uuid ?? null, data, options: sent });
}

async function create(type, parent, list, options = {}) {
  const sources = [];
  for (const data of list) {
    const source = classOf(type).clean(expand(clone(data)));
    if (!options.keepId || !source._id) source._id = utils.randomID();
    if (!/^[a-zA-Z0-9]{16}$/.test(source._id)) throw new Error(`${source._id} is not a valid id`);
    // `timestamp` is by the author's clock, and the server adds `_stats` by its own.
    if (type === "ChatMessage") merge(source, { author: game.user.id, timestamp: Date.now() });
    classOf(type).validate(source);
    const document = stored(type, source, parent).reset();
    permit("create", document);
    if (await document._preCreate(data, options, game.user) === false) continue;
    if (Hooks.call(`preCreate${type}`, document, data, options, game.user.id)) sources.push(source);
  }
  return await request("create", type, parent, sources, options);
}

async function update(type, parent, list, options = {}) {
  const updates = [];
  for (const data of list) {
    const document = existing(type, parent, data._id);
    permit("update", document);
    // A key that is no field of the document is dropped.
    const { id: _, ...changes } = expand(clone(data));
    if (await document._preUpdate(changes, options, game.user) === false) continue;
    if (!Hooks.call(`preUpdate${type}`, document, changes, options, game.user.id)) continue;
    classOf(type).validate(merge(document.toObject(), changes));
    if (document.model && changes.system) {
      changes.system = document.model.cleanData(changes.system, { partial: true });
    }
    const changed = utils.difference(document._source, changes);
    if (Object.keys(changed).length) updates.push({ ...changed, _id: data._id });
  }
  return await request("update", type, parent, updates, options);
}

async function remove(type, parent, ids, options) {
  for (const id of ids) permit("delete", existing(type, parent, id));
  return await request("delete", type, parent, ids, options);
}

/** Applies a change that the server has ordered. A change to what is gone by then throws. */
export function applyChange({ action, type, parent: uuid, data, options, user }, { silent }) {
  const parent = uuid ? fromUuidSync(uuid) : game;
  if (!parent) throw new Error(`The parent ${uuid} does not exist!`);
  const store = (id, source) =>
    uuid ? parent.storeChild(type, id, source) : storeIn(game._source[FIELDS[type]], id, source);
  const collection = parent[FIELDS[type]];
  const documents = data.map((entry) => {
    if (action === "create") {
      if (collection.has(entry._id)) throw new Error(`The _id [${entry._id}] already exists`);
      store(entry._id, entry);
      return mirror(parent, type).get(entry._id).reset();
    }
    const document = existing(type, parent, entry._id ?? entry);
    if (action === "delete") {
      store(entry, null);
      mirror(parent, type);
      return document;
    }
    document.storeChanges(entry);
    if (parent.isToken) store(document.id, document._source);
    return document.reset();
  });
  for (const owner of [parent, parent.parent]) {
    if (["Actor", "Combat"].includes(owner?.documentName)) owner.reset();
  }
  if (!silent) {
    documents.forEach((document, index) => {
      const changes = action === "update" ? [data[index]] : [];
      const given = action === "delete" ? [] : [data[index]];
      const handler = { create: "_onCreate", update: "_onUpdate", delete: "_onDelete" }[action];
      document[handler](...given, { ...options, parent: document.parent }, user);
      Hooks.callAll(action + type, document, ...changes, options, user);
    });
  }
  return documents;
}
