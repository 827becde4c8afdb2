// What builds on the second generation's window: templates in parts, and sheets.

import { ApplicationV2 } from "../core/applications.js";
import { renderTemplate } from "./templates.js";

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};

    _configureRenderParts() {
      return this.constructor.PARTS;
    }

    _preparePartContext(_part, context) {
      return context;
    }

    async _renderHTML(context, options) {
      let html = "";
      for (const [part, { template }] of Object.entries(this._configureRenderParts(options))) {
        html += await renderTemplate(
          template,
          await this._preparePartContext(part, context, options),
        );
      }
      return html;
    }
  };

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form" };

  get document() {
    return this.options.document;
  }

  get isEditable() {
    return this.document.isOwner;
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  get actor() {
    return this.document;
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  get item() {
    return this.document;
  }
}

/** What a form submits. The lists that the stand-in's templates leave empty are left out. */
export class FormDataExtended {
  object = {};

  constructor(form) {
    for (const field of form.querySelectorAll("input[name]:enabled, textarea[name]:enabled")) {
      const { name, type, value, checked, dataset } = field;
      if (field.readOnly || type === "button" || (type === "radio" && !checked)) continue;
      const isNumber = type === "number" || dataset.dtype === "Number";
      const typed = !isNumber ? value : value === "" ? null : Number(value);
      this.object[name] = type === "checkbox" ? checked : typed;
    }
  }
}
