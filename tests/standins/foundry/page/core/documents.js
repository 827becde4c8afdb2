// The document types that the module meets.

import { Placeable, view } from "./canvas.js";
import { Document, FIELDS, stored, storeIn } from "./document.js";
import { clone, getProperty, merge, setProperty } from "./utils.js";

const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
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
  static defaults = { disabled: false, statuses: [], description: "", system: {}, duration: {} };

  /** Version 14 takes in a system's effects of the older format. The module's must be right. */
  static clean(source) {
    if (isV14() && source.changes && !source.flags?.vttbridge) {
      const changes = source.changes.map(({ mode, ...rest }) => ({ type: MODES[mode], ...rest }));
      source.system = { ...source.system, changes };
      delete source.changes;
    }
    return super.clean(source);
  }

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
    if (isV14()) this.changes = this.system.changes ??= [];
    else this.changes ??= [];
  }

  get active() {
    return !this.disabled;
  }

  get target() {
    return this.parent.actor ?? this.parent;
  }

  /** The stand-in's own: the changes in one format, and whether a token shows the icon. */
  get typedChanges() {
    return this.changes.map((change) => ({ type: MODES[change.mode], ...change }));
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
  static defaults = { ownership: { default: 0 }, prototypeToken: {} };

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

  get itemTypes() {
    const ofType = (type) => [type, this.items.filter((item) => item.type === type)];
    return Object.fromEntries(game.system.itemTypes.map(ofType));
  }

  get temporaryEffects() {
    return this.effects.filter((effect) => effect.drawn);
  }

  getRollData() {
    return this.system;
  }

  getActiveTokens(linkedOnly = false) {
    const isMine = (token) => this.token ? token === this.token : token.actorId === this.id;
    const tokens = canvas.scene?.tokens.filter(isMine) ?? [];
    return tokens.filter((t) => t.actorLink || !linkedOnly || this.token).map((t) => t.object);
  }

  prepareData() {
    const update = (data) => this.update({ prototypeToken: data });
    Object.defineProperty(this.prototypeToken, "update", { value: update, configurable: true });
    super.prepareData();
    if (this.isToken) return;
    for (const scene of game.scenes ?? []) {
      for (const token of scene.tokens) if (token.actorId === this.id) token.stale = true;
    }
  }

  applyActiveEffects() {
    this.statuses = new Set();
    for (const effect of this.allApplicableEffects()) {
      if (!effect.active) continue;
      effect.statuses.forEach((status) => this.statuses.add(status));
      for (const { key, type, value } of effect.typedChanges) {
        if (type === "custom") continue;
        // Foundry adds by the type of what is stored, so a number stored as text is joined.
        const current = getProperty(this, key) ?? 0;
        const cast = typeof current === "string" ? String(value) : Number(value);
        setProperty(this, key, type === "override" ? cast : current + cast);
      }
    }
  }

  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const status = CONFIG.statusEffects.find((other) => other.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const present = this.effects.filter((e) => e.statuses.size === 1 && e.statuses.has(id));
    if (present.length) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", present.map((e) => e.id));
    } else if (active ?? true) {
      const { name, img, changes = [], system = {} } = status;
      await this.createEmbeddedDocuments("ActiveEffect", [{
        name: game.i18n.localize(name),
        img,
        changes,
        system,
        statuses: [id],
        flags: { core: { overlay } },
        ...isV14() && { showIcon: 2 },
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
  static defaults = {
    actorLink: false,
    hidden: false,
    displayName: 50,
    disposition: 0,
    delta: {},
    effects: [],
  };
  #synthetic = null;
  #object = new Placeable(this);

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
      this.#synthetic ??= stored("Actor", source, this);
      this.#synthetic._source = source;
      this.#synthetic.reset();
    }
    return this.#synthetic;
  }

  /** The token on the canvas, which exists only while its scene is viewed. */
  get object() {
    return this.parent === canvas.scene ? this.#object : null;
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

  get isView() {
    return this === canvas.scene;
  }

  async view() {
    await view(this);
  }
}

class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = { defeated: false, hidden: false, initiative: null };

  get combat() {
    return this.parent;
  }

  get isDefeated() {
    return this.defeated;
  }

  testUserPermission(user, level) {
    return this.actor?.testUserPermission(user, level) ?? user.isGM;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? null;
  }

  prepareData() {
    this.name ??= this.token?.name;
    this.actorId ??= this.token?.actorId ?? null;
  }
}

class Combat extends Document {
  static documentName = "Combat";
  static embedded = ["Combatant"];
  static defaults = { round: 0, turn: null, active: true };

  get started() {
    return this.round > 0;
  }

  get turns() {
    return this.combatants.contents.sort((a, b) => b.initiative - a.initiative);
  }

  get combatant() {
    return this.turns[this.turn] ?? null;
  }

  setupTurns() {
    return this.turns;
  }

  getCombatantByToken(id) {
    return this.getCombatantsByToken(id)[0] ?? null;
  }

  getCombatantsByToken(id) {
    return this.combatants.filter(({ tokenId }) => tokenId === id);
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

  /** A system passes whole documents where ids are stored. */
  static clean(source) {
    if (source.speaker?.actor?._id) source.speaker.actor = source.speaker.actor._id;
    source.whisper &&= source.whisper.map((user) => user._id ?? user);
    source.rolls &&= source.rolls.map((r) => typeof r === "string" ? r : JSON.stringify(r));
    source.content = String(source.content ?? "");
    return super.clean(source);
  }

  static getWhisperRecipients() {
    return game.users.filter((user) => user.isGM);
  }

  static getSpeaker({ actor } = {}) {
    return { actor: actor?.id ?? null, token: actor?.token?.id ?? null, scene: canvas.scene?.id };
  }

  _onCreate() {
    ui.chat.updateMessage(this);
  }

  _onUpdate() {
    ui.chat.updateMessage(this);
  }

  _onDelete() {
    ui.chat.updateMessage(this);
  }

  applyRollMode(mode) {
    this.applyMode(mode.replace("roll", ""));
  }

  /** Version 14's name for it. */
  applyMode(mode) {
    const gms = ChatMessage.getWhisperRecipients().map((user) => user.id);
    const whisper = { gm: gms, blind: gms, self: [game.user.id] }[mode] ?? [];
    this.updateSource({ whisper, blind: mode === "blind" });
  }

  prepareData() {
    this.author = game.users.get(this._source.author) ?? null;
    this.rolls = this.rolls.map((text) => JSON.parse(text)).map((data) =>
      CONFIG.Dice.rolls.find(({ name }) => name === data.class)?.fromData(data) ?? data
    );
  }

  testUserPermission(user) {
    return user.isGM || user === this.author;
  }

  /** Every client holds every message. A whisper is left undrawn, unless it is of a roll. */
  get visible() {
    return this.rolls.length > 0 || this.isContentVisible;
  }

  get isContentVisible() {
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

  get visible() {
    return true;
  }

  hasRole(role) {
    return this.role >= (CONST.USER_ROLES[role] ?? role);
  }

  hasPermission() {
    return this.isGM;
  }

  can() {
    return this.isGM;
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
