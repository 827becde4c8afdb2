// Roll20's servers. Each browser tab reaches them over a BroadcastChannel, and tests through `game`.

import { all, change, create, newId, objects } from "./objects.js";
import { render } from "./render.js";
import { Sandbox } from "./sandbox.js";

/** Roll20's own limit is unknown. The FFG dice roller's longest message is nearly this long. */
const LONGEST_MESSAGE = 15_000;
const HISTORY_LENGTH = 100;
const tabs = new BroadcastChannel("roll20");

class Game {
  faults = [];
  /** Every message, even those that nobody is shown. */
  messages = [];
  sandbox = null;
  /** What the Mods' next dice show. After these they all show 1, which is a blank. */
  faces = [];
  version = "1.5";
  /** What a later Roll20 might lack: a property, as `graphic.tooltip`, or `the shared message`. */
  missing = [];
  /** While this is a list, it takes what the Mod would have heard. */
  held = null;
  /** While this is set, no tab is sent anything. */
  cutOff = false;

  constructor() {
    create("campaign", {}, "campaign");
    create("page", {}, "page-1");
    create("player", { _displayname: "Morgan" }, "gm");
    create("player", { _displayname: "Pat Lee" }, "pat");
    create("player", { _displayname: "Sam" }, "sam");
    tabs.onmessage = ({ data }) => {
      if (data.said) this.say(data.player, data.said, data.options);
      if (data.joined) this.#show(this.archive.slice(-HISTORY_LENGTH), data.joined);
    };
  }

  /** A Mod's command is shown to nobody, and still counts among the entries that a page loads. */
  get archive() {
    return this.messages.filter((each) => !each.noarchive);
  }

  isGm(id) {
    return id === "gm";
  }

  startMods(script) {
    this.stopMods();
    this.sandbox = new Sandbox(this, script, this.savedState());
  }

  stopMods() {
    if (this.sandbox) this.sandbox.running = false;
  }

  savedState() {
    return JSON.parse(JSON.stringify(this.sandbox?.state ?? {}));
  }

  hold() {
    this.held = [];
  }

  release() {
    const held = this.held;
    this.held = null;
    for (const message of held) this.sandbox.fire("chat:message", message);
  }

  // What people do

  add(type, properties) {
    const object = create(type, properties);
    this.sandbox?.changed("add", object);
    return object._id;
  }

  addCharacter(properties, attributes) {
    const _characterid = this.add("character", properties);
    for (const [name, [current, max]] of Object.entries(attributes)) {
      this.add("attribute", { _characterid, name, current, max });
    }
    return _characterid;
  }

  edit(id, properties) {
    for (const object of change(objects.get(id), properties)) {
      this.sandbox?.changed("change", object, Object.keys(properties));
    }
  }

  destroy(id) {
    const object = objects.get(id);
    objects.delete(id);
    this.sandbox?.changed("destroy", object);
  }

  get(id) {
    return objects.get(id);
  }

  all(type) {
    return all(type);
  }

  /** An inline roll is written as its total: `[[12]]`. */
  say(playerid, text, { speaker, selected = [], character } = {}) {
    const inlinerolls = [];
    const rolled = text.replace(/\[\[(-?\d+)\]\]/g, (_, total) => {
      inlinerolls.push({ results: { total: Number(total) } });
      return `$[[${inlinerolls.length - 1}]]`;
    });
    const decoded = new DOMParser().parseFromString(text, "text/html").body.textContent;
    if (/[@%?]\{|\[\[(?!-?\d+\]\])|(^|\s)#\w/.test(decoded)) {
      return void this.faults.push(`Roll20 would have evaluated: ${text}`);
    }
    const who = speaker ??
      objects.get(playerid)._displayname + (this.isGm(playerid) ? " (GM)" : "");
    const chosen = selected.map((_id) => ({ _id, _type: "graphic" }));
    this.post({
      who,
      playerid,
      ...inlinerolls.length > 0 && { inlinerolls },
      ...chosen.length > 0 && text.startsWith("!") && { selected: chosen },
      ...character && { rolledByCharacterId: character },
    }, rolled);
  }

  post(from, text) {
    if (text.length > LONGEST_MESSAGE) this.faults.push(`A message of ${text.length} characters.`);
    const message = { id: newId(), type: text.startsWith("!") ? "api" : "general", ...from };
    const whisper = /^\/w (?:"([^"]+)"|(\S+)) /.exec(text);
    if (whisper) {
      const name = whisper[1] ?? whisper[2];
      const player = all("player").find((each) => each._displayname === name);
      if (name !== "gm" && !player) this.faults.push(`Nobody to whisper to: ${text}`);
      Object.assign(message, { type: "whisper", target: player?._id ?? "gm" });
    }
    message.content = text.slice(whisper?.[0].length ?? 0).replace(/^\/direct /, "");
    const template = /^\s*&\{template:(\w+)\}/.exec(message.content);
    if (template) {
      message.rolltemplate = template[1];
      message.content = message.content.slice(template[0].length);
    }
    this.messages.push(message);
    setTimeout(() => this.#deliver(message));
  }

  #deliver(message) {
    this.#show([message]);
    const { id: _, noarchive: __, ...heard } = message;
    if (this.held) this.held.push(heard);
    else this.sandbox?.fire("chat:message", heard);
  }

  #show(messages, tab) {
    if (this.cutOff) return;
    const shown = messages.filter(({ type }) => type !== "api").map((message) => ({
      ...message,
      html: render(message, (fault) => this.faults.push(fault)),
      readers: this.#readersOf(message),
    }));
    tabs.postMessage({ messages: shown, tab });
  }

  #readersOf({ type, playerid, target }) {
    return type === "whisper" ? [playerid, target] : all("player").map((player) => player._id);
  }

  /** The text of each message that this player is sent, hidden or not. */
  chatOf(player) {
    const theirs = this.messages.filter((each) => this.#readersOf(each).includes(player));
    return theirs.filter(({ type }) => type !== "api").map((message) => {
      const html = render(message, () => {}).replace(/<(div|a|td|br)\b/g, " $&");
      const text = new DOMParser().parseFromString(html, "text/html").body.textContent;
      return { who: message.who, text: text.replace(/\s+/g, " ").trim() };
    });
  }
}

window.game = new Game();
