// The document types that the module meets.

import { Document, FIELDS, storeIn } from "./document.js";
import { clone, getProperty, isPlain, merge, setProperty } from "./utils.js";

const isV14 = () => game.release.generation >= 14;

function check(condition, message) {
  if (!condition) throw new Error(`Validation failed: ${message}`);
}

function checkNameAndImage({ name, img }) {
  check(name?.trim(), "name may not be blank");
  check(!img || /^[^:]+\.(svg|png|webp)$/.test(img), `img ${img} is not an image file`);
}

class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static defaults = { disabled: false, statuses: [], description: "", system: {} };

  static validate(source) {
    checkNameAndImage(source);
    if (isV14()) {
      check(!source.changes, "changes moved to system.changes in version 14");
      check((source.system?.changes ?? []).every((c) => c.type && !("mode" in c)), "change type");
    } else {
      check(!source.system?.changes, "version 13 ignores system.changes");
      check((source.changes ?? []).every((c) => Number.isInteger(c.mode)), "change mode");
    }
  }

  prepareData() {
    this.statuses = new Set(this.statuses);
    if (isV14()) this.system.changes ??= [];
    else this.changes ??= [];
  }

  get active() {
    return !this.disabled;
  }

  /** The stand-in's own: the changes in one format, and whether a token shows the icon. */
  get typedChanges() {
    return isV14() ? this.system.changes : this.changes.map((change) => ({
      ...change,
      type: { 2: "add", 5: "override" }[change.mode],
    }));
  }

  get drawn() {
    return this.active && (isV14() ? this.showIcon === 2 : this.statuses.size > 0);
  }
}

class Item extends Document {
  static documentName = "Item";
  static embedded = ["ActiveEffect"];
  static defaults = { system: {} };

  static validate(source) {
    checkNameAndImage(source);
    check(game.system.itemTypes.includes(source.type), `${source.type} is not an Item type`);
  }

  get actor() {
    return this.parent;
  }
}

class Actor extends Document {
  static documentName = "Actor";
  static embedded = ["Item", "ActiveEffect"];
  static defaults = { ownership: { default: 0 } };

  get isToken() {
    return Boolean(this.parent);
  }

  get token() {
    return this.parent;
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects;
  }

  prepareData() {
    this.statuses = new Set();
    game.system.prepareBase?.(this);
    for (const effect of this.allApplicableEffects()) {
      if (!effect.active) continue;
      effect.statuses.forEach((status) => this.statuses.add(status));
      for (const { key, type, value } of effect.typedChanges) {
        // Foundry adds by the type of what is stored, so a number stored as text is joined.
        const current = getProperty(this, key) ?? 0;
        const cast = typeof current === "string" ? String(value) : Number(value);
        setProperty(this, key, type === "override" ? cast : current + cast);
      }
    }
    game.system.prepareDerived(this);
    if (this.isToken) return;
    for (const scene of game.scenes ?? []) {
      for (const token of scene.tokens ?? []) if (token.actorId === this.id) token.stale = true;
    }
  }

  /** A system with data models drops the keys that it has not declared. */
  cleanChanges(changes) {
    const prune = (data, declared) => {
      for (const key of Object.keys(data)) {
        if (!(key in declared)) delete data[key];
        else if (isPlain(data[key])) prune(data[key], declared[key]);
      }
    };
    if (changes.system) prune(changes.system, merge(clone(game.system.optional), this.system));
  }

  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const status = CONFIG.statusEffects.find((other) => other.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const present = this.effects.filter((e) => e.statuses.size === 1 && e.statuses.has(id));
    if (present.length) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", present.map((e) => e.id));
    } else if (active ?? true) {
      const { name, img, changes = [] } = status;
      const typed = changes.map(({ key, value }) => ({ key, value, type: "add" }));
      await this.createEmbeddedDocuments("ActiveEffect", [{
        name,
        img,
        statuses: [id],
        flags: { core: { overlay } },
        ...isV14() ? { system: { changes: typed }, showIcon: 2 } : { changes },
      }]);
    }
  }

  // An unlinked token's actor stores nothing itself: its changes go to the token's delta.
  storeChanges(changes) {
    super.storeChanges(changes);
    if (this.isToken) merge(this.token._source.delta ??= {}, changes);
  }

  storeChild(type, id, source) {
    super.storeChild(type, id, source);
    if (!this.isToken) return;
    const list = (this.token._source.delta ??= {})[FIELDS[type]] ??= [];
    storeIn(list, id, clone(source) ?? { _id: id, _tombstone: true });
  }
}

class Token extends Document {
  static documentName = "Token";
  static defaults = { actorLink: false, hidden: false, displayName: 50, delta: {} };
  #synthetic = null;

  prepareData() {
    this.stale = true;
  }

  get actor() {
    const base = game.actors.get(this.actorId);
    if (!base || this.actorLink) return base ?? null;
    if (this.stale) {
      this.stale = false;
      const { items = [], effects = [], ...fields } = this._source.delta ?? {};
      const source = merge(base.toObject(), { ...fields, _id: base.id });
      for (const [field, list] of Object.entries({ items, effects })) {
        for (const own of list) storeIn(source[field], own._id, own._tombstone ? null : clone(own));
      }
      this.#synthetic ??= new Actor(source, this);
      this.#synthetic._source = source;
      this.#synthetic.reset();
    }
    return this.#synthetic;
  }

  /** The token on the canvas, which exists only while its scene is viewed. */
  get object() {
    if (this.parent !== canvas.scene) return null;
    return { id: this.id, name: this.name, document: this, actor: this.actor };
  }

  testUserPermission(user, level) {
    return this.actor?.testUserPermission(user, level) ?? user.isGM;
  }

  child(type) {
    return type === "Actor" && !this.actorLink ? this.actor : null;
  }
}

class Scene extends Document {
  static documentName = "Scene";
  static embedded = ["Token"];
  static defaults = { active: false, tokenVision: false };
}

class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = { defeated: false, hidden: false };

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? null;
  }

  get actorId() {
    return this.token?.actorId ?? null;
  }
}

class Combat extends Document {
  static documentName = "Combat";
  static embedded = ["Combatant"];
  static defaults = { round: 0, turn: null, active: true };

  get started() {
    return this.round > 0;
  }

  get combatant() {
    return this.combatants.contents[this.turn] ?? null;
  }

  nextTurn() {
    const turn = (this.turn + 1) % this.combatants.size;
    return this.update({ turn, round: this.round + (turn ? 0 : 1) });
  }

  previousTurn() {
    const turn = (this.turn || this.combatants.size) - 1;
    return this.update({ turn, round: this.round - (this.turn ? 0 : 1) });
  }
}

class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static defaults = { content: "", flavor: "", whisper: [], blind: false, rolls: [], speaker: {} };

  prepareData() {
    this.author = game.users.get(this._source.author) ?? null;
    this.rolls = this.rolls.map((roll) => JSON.parse(roll));
  }

  testUserPermission(user) {
    return user.isGM || user === this.author;
  }

  /** Every client holds every message; a whisper is only left undrawn. */
  get visible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) ||
      (this.author === game.user && !this.blind);
  }
}

class Macro extends Document {
  static documentName = "Macro";
  static validate = checkNameAndImage;

  execute() {
    check(this.type === "script", "only script macros run here");
    return new (async function () {}).constructor(this.command)();
  }
}

class User extends Document {
  static documentName = "User";
  static defaults = { hotbar: {} };
  active = false;
  viewedScene = null;
  targets = new Set();

  get isGM() {
    return this.role >= 3;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  testUserPermission(user) {
    return user.isGM || user === this;
  }

  assignHotbarMacro(macro, slot) {
    slot ??= [...Array(50).keys()].find((index) => !this.hotbar[index + 1]) + 1;
    if (!slot) throw new Error("No available Hotbar slot exists");
    return this.update({ [`hotbar.${slot}`]: macro.id });
  }
}

export const CLASSES = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  Macro,
  Scene,
  Token,
  User,
};
