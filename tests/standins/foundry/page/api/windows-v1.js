// Foundry's windows of the first generation, which work with jQuery.

import { lineage } from "../core/applications.js";
import { Hooks } from "../core/utils.js";
import { mergeObject } from "./helpers.js";
import { renderTemplate } from "./templates.js";

export class Application {
  position = {};
  _tabs = [];

  constructor(options = {}) {
    this.options = mergeObject(this.constructor.defaultOptions, options);
  }

  static get defaultOptions() {
    return { classes: [] };
  }

  get template() {
    return this.options.template;
  }

  get title() {
    return this.options.title ?? "";
  }

  get rendered() {
    return Boolean(this.element?.[0].isConnected);
  }

  /** It returns before the window is drawn. */
  render(force = false) {
    if (force || this.rendered) this._render();
    return this;
  }

  async _render() {
    const data = await this.getData(this.options);
    const inner = $(await this._renderInner(data));
    const { id, classes } = this.options;
    this.element?.remove();
    document.getElementById(id)?.remove();
    this.element = $("<div>", { id, class: ["app window-app", ...classes].join(" ") })
      .append($("<header>").text(this.title), $("<section class=window-content>").append(inner))
      .appendTo("#windows");
    this.form = inner.filter("form")[0];
    this.activateListeners(inner);
    for (const { name } of lineage(this)) Hooks.callAll(`render${name}`, this, this.element, data);
  }

  _renderInner(data) {
    return renderTemplate(this.template, data);
  }

  getData() {
    return {};
  }

  activateListeners() {}
  setPosition() {}

  close() {
    this.element?.remove();
    return Promise.resolve();
  }
}

export class FormApplication extends Application {
  constructor(object = {}, options = {}) {
    super(options);
    this.object = object;
  }

  get isEditable() {
    return true;
  }

  activateListeners() {
    this.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.close();
    });
  }
}

class DocumentSheet extends FormApplication {
  get document() {
    return this.object;
  }

  get isEditable() {
    return this.object.isOwner;
  }

  getData() {
    const { document, options, title, isEditable: editable } = this;
    const data = document.toObject(false);
    return { document, data, editable, owner: document.isOwner, limited: false, options, title };
  }
}

export class ActorSheet extends DocumentSheet {
  get actor() {
    return this.object;
  }

  get token() {
    return this.object.token;
  }

  getData() {
    const context = super.getData();
    const { items, effects } = context.data;
    return { ...context, actor: this.object, items, effects };
  }

  _canDragStart() {}
  _canDragDrop() {}
  _onDragStart() {}
}

export class ItemSheet extends DocumentSheet {
  get item() {
    return this.object;
  }

  get actor() {
    return this.object.actor;
  }

  getData() {
    return { ...super.getData(), item: this.object };
  }
}

export class Dialog extends Application {
  constructor(data, options) {
    super(options);
    this.data = data;
  }

  get title() {
    return this.data.title;
  }

  _renderInner() {
    const buttons = Object.entries(this.data.buttons ?? {})
      .map(([key, { label }]) => `<button data-button="${key}">${label}</button>`);
    return `<div class="dialog">${this.data.content ?? ""}${buttons.join("")}</div>`;
  }

  activateListeners(html) {
    html.find("[data-button]").on("click", async ({ currentTarget }) => {
      await this.data.buttons[currentTarget.dataset.button].callback?.(this.element);
      await this.close();
    });
  }
}
