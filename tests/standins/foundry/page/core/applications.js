// Foundry's windows of the second generation, and the combat tracker, which is one of them.

import { element } from "./ui.js";
import { deepClone, Hooks, isPlain, randomID } from "./utils.js";

/** An object's classes, from its own to the most basic. */
export function lineage(object) {
  const classes = [];
  for (let at = object.constructor; at.name; at = Object.getPrototypeOf(at)) classes.push(at);
  return classes;
}

function mergeOptions(options, more = {}) {
  for (const [key, value] of Object.entries(more)) {
    if (Array.isArray(value)) options[key] = [...options[key] ?? [], ...value];
    else if (isPlain(value)) options[key] = mergeOptions(options[key] ?? {}, value);
    else options[key] = value;
  }
  return options;
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    tag: "div",
    classes: [],
    window: { title: "", controls: [] },
    actions: {},
    form: {},
    position: {},
  };

  element = null;
  tabGroups = {};
  #renders = Promise.resolve();

  constructor(options = {}) {
    this.options = this._initializeApplicationOptions(options);
    this.position = deepClone(this.options.position);
    const id = this.options.id.replace("{id}", randomID());
    Object.defineProperty(this, "id", { value: id });
  }

  _initializeApplicationOptions(options) {
    const classes = lineage(this).filter((each) => Object.hasOwn(each, "DEFAULT_OPTIONS"));
    return [...classes.reverse().map((each) => each.DEFAULT_OPTIONS), options]
      .reduce(mergeOptions, {});
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get form() {
    return this.element?.matches("form") ? this.element : null;
  }

  get rendered() {
    return Boolean(this.element);
  }

  get window() {
    return { content: this.element?.lastElementChild };
  }

  render(given = {}) {
    const options = isPlain(given) ? { ...given } : { force: given };
    return this.#renders = this.#renders.then(() => this.#render(options));
  }

  async #render(options) {
    if (!this.element && !options.force) return this;
    options.isFirstRender = !this.element;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    await this._preRender(context, options);
    const html = await this._renderHTML(context, options);
    if (options.isFirstRender) this.#frame();
    this._replaceHTML(html, this.window.content, options);
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    for (const { name } of lineage(this)) {
      Hooks.callAll(`render${name}`, this, this.element, context);
    }
    return this;
  }

  #frame() {
    const { tag, classes, actions } = this.options;
    this.element = element(
      tag,
      { id: this.id, className: ["application", ...classes].join(" ") },
      element("header", { className: "window-header" }, this.title),
      element("section", { className: "window-content" }),
    );
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.element.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      actions[target?.dataset.action]?.call(this, event, target);
    });
    document.getElementById(this.id)?.remove();
    this._insertElement(this.element);
  }

  _insertElement(node) {
    document.querySelector("#windows").append(node);
  }

  _prepareContext() {
    return {};
  }

  _renderHTML() {
    return "";
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }

  _configureRenderOptions() {}
  _preRender() {}
  _onFirstRender() {}
  _onRender() {}
  _onClose() {}

  setPosition(position) {
    return Object.assign(this.position, position);
  }

  async close(options = {}) {
    await this.#renders;
    this.element?.remove();
    this._onClose(options);
    this.element = null;
    return this;
  }
}

export class CombatTracker extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "combat" };

  constructor() {
    super();
    for (const type of ["Combat", "Combatant"]) {
      for (const action of ["create", "update", "delete"]) {
        Hooks.on(action + type, () => void this.render());
      }
    }
  }

  get viewed() {
    return game.combat;
  }

  render() {
    return super.render({ force: true });
  }

  _insertElement(node) {
    document.querySelector("#tracker").append(node);
  }

  _prepareContext() {
    const { viewed: combat } = this;
    return { user: game.user, combat, combats: combat ? [combat] : [], turns: combat?.turns ?? [] };
  }
}

/** Configure Settings, as far as it lists one package's menus. */
export function showSettings({ namespace }) {
  const menus = [...game.settings.menus.values()]
    .filter((menu) => menu.namespace === namespace && (game.user.isGM || !menu.restricted));
  const rows = menus.flatMap(({ name, label, hint, type }) => [
    element("h3", {}, game.i18n.localize(name)),
    element("button", { onclick: () => new type().render(true) }, game.i18n.localize(label)),
    element("p", {}, game.i18n.localize(hint)),
  ]);
  document.querySelector("#windows").append(element("div", { id: "settings-config" }, ...rows));
}
