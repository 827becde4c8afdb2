// The Mod sandbox: plain JavaScript and Roll20's functions. One uncaught error stops every Mod.

import { all, change, check, create, objects, spelt } from "./objects.js";

const BUILT_IN = new Set(
  ("Array Boolean Date Error Infinity JSON Map Math NaN Number Object Promise RegExp Set String " +
    "Symbol decodeURIComponent encodeURIComponent isFinite isNaN parseFloat parseInt undefined")
    .split(" "),
);

/** What the FFG sheet shows in the fields that the dice roller reads, until they are changed. */
const SHEET_DEFAULTS = [
  [/setting_display$/, "always"],
  [/gm$|^rank|^encumbrance$|^skill_suggestion/, "0"],
  [/^(agility|brawn)$/, "1"],
];

/** Roll20 gives every Mod Underscore. */
const _ = {
  each: (list, task) => void Object.values(list ?? []).forEach(task),
  find: (list, test) => list.find(test),
  isArray: Array.isArray,
};

export class Sandbox {
  running = true;
  /** The ids of those that any Mod has looked at. */
  attributesRead = new Set();
  #listeners = [];

  constructor(game, script, state) {
    this.game = game;
    this.state = state;
    const given = this.#api();
    const scope = new Proxy({}, {
      has: () => true,
      set: (_, name, value) => Reflect.set(given, name, value),
      get(_, name) {
        if (name in given) return given[name];
        if (BUILT_IN.has(name)) return globalThis[name];
        if (typeof name === "string") throw new ReferenceError(`${name} is not defined`);
      },
    });
    this.#run(new Function("scope", `with (scope) (function () {${script}\n})()`), scope);
    for (const object of objects.values()) this.changed("add", object);
    this.fire("ready");
  }

  fire(event, ...args) {
    const isCopied = event === "chat:message" && this.game.missing.includes("the shared message");
    for (const [name, listener] of [...this.#listeners]) {
      if (name === event) this.#run(listener, ...isCopied ? structuredClone(args) : args);
    }
  }

  /** Only a person's changes fire events. */
  changed(how, object, properties = []) {
    for (const name of properties) this.fire(`${how}:${object._type}:${name}`, this.#wrap(object));
    this.fire(`${how}:${object._type}`, this.#wrap(object));
  }

  #run(task, ...args) {
    if (!this.running) return;
    try {
      task(...args);
    } catch (error) {
      this.#crash(error.stack);
    }
  }

  #crash(reason) {
    this.running = false;
    this.game.faults.push(`The sandbox stopped: ${reason}`);
  }

  #isMissing(object, name) {
    return this.game.missing.includes(`${object._type}.${name}`);
  }

  #wrap = (object) =>
    object && {
      id: object._id,
      get: (name) => {
        if (object._type === "attribute") this.attributesRead.add(object._id);
        if (this.#isMissing(object, name)) return undefined;
        check(object, { [spelt(object, name)]: "" });
        return object[spelt(object, name)];
      },
      set: (name, value) => {
        const properties = typeof name === "string" ? { [name]: value } : name;
        const fixed = Object.keys(properties).find((name) => name.startsWith("_"));
        if (fixed) throw new Error(`${fixed} is read-only.`);
        const lost = Object.keys(properties).find((name) => this.#isMissing(object, name));
        if (lost) this.game.faults.push(`${lost} was written, and cannot be read back.`);
        change(object, properties);
      },
      remove: () => objects.delete(object._id),
    };

  #api() {
    const timer = (start) => (task, ms) => start(() => this.#run(task), ms);
    const matching = (wanted) =>
      [...objects.values()].filter((object) =>
        Object.entries(wanted).every(([name, value]) => object[spelt(object, name)] === value)
      );
    return {
      _,
      state: this.state,
      on: (event, listener) => void this.#listeners.push([event, listener]),
      log: (text) => String(text).startsWith("vttbridge") && this.game.faults.push(text),
      setTimeout: timer(setTimeout),
      setInterval: timer(setInterval),
      randomInteger: () => this.game.faces.shift() ?? 1,
      Campaign: () => ({ ...this.#wrap(all("campaign")[0]), sandboxVersion: this.game.version }),
      playerIsGM: (id) => this.game.isGm(id),
      findObjs: (wanted) => matching(wanted).map(this.#wrap),
      filterObjs: (test) => [...objects.values()].map(this.#wrap).filter(test),
      getObj: (type, id) =>
        this.#wrap(objects.get(id)?._type === type ? objects.get(id) : undefined),
      getAttrByName: (_characterid, name, part = "current") =>
        matching({ _type: "attribute", _characterid, name })[0]?.[part] ??
          SHEET_DEFAULTS.find(([names]) => names.test(name))?.[1],
      createObj: (type, properties) => {
        const isRefused = type === "graphic" && !/\/images\/.*\/thumb\./.test(properties.imgsrc);
        return isRefused ? undefined : this.#wrap(create(type, properties));
      },
      sendChat: (who, text, _, options) => {
        const evaluated = /@\{|%\{|\[\[/.exec(text);
        if (evaluated) return this.#crash(`sendChat evaluated ${text.slice(evaluated.index)}`);
        this.game.post({ who, playerid: "API", ...options }, text);
      },
    };
  }
}
