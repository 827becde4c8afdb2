// The module's few dialogs. Each opens only because its user has pressed something.

import { type Child, element, text } from "../dom.ts";
import { MODULE, vtt } from "../foundry.ts";

export type Value = string | boolean;

export interface Field {
  key: string;
  label?: string;
  /** A boolean makes it a checkbox. */
  value?: Value;
  /** Labels by value. */
  choices?: Map<string, string>;
}

function labelOf({ key, label }: Field): string {
  return label ?? (vtt.game.i18n.has(`VTTBRIDGE.Key.${key}`) ? text(`Key.${key}`) : key);
}

function control({ key: name, value = "", choices }: Field, autofocus: boolean): HTMLElement {
  if (typeof value === "boolean") {
    return element("input", { name, type: "checkbox", checked: value });
  }
  if (!choices) return element("input", { name, type: "text", value, autofocus });
  const options = [...choices].map(([id, label]) =>
    element("option", { value: id, selected: id === value }, label)
  );
  return element("select", { name }, ...options);
}

function open(
  title: string,
  body: Child[],
  label: string,
  read: (form: HTMLFormElement) => unknown,
) {
  return vtt.foundry.applications.api.DialogV2.wait({
    window: { title },
    classes: [`${MODULE}-dialog`],
    content: element("div", {}, ...body),
    buttons: [{ action: "ok", label, default: true, callback: (_, button) => read(button.form!) }],
  });
}

/** The values that were changed or filled in, or null if the dialog was closed. */
export async function askFor(title: string, fields: Field[]) {
  const rows = fields.map((field, index) =>
    element(
      "label",
      { class: "form-group" },
      element("span", {}, labelOf(field)),
      control(field, index === 0),
    )
  );
  const read = (form: HTMLFormElement) =>
    Object.fromEntries(fields.flatMap(({ key, value = "" }) => {
      const input = form.elements.namedItem(key) as HTMLInputElement;
      const given = typeof value === "boolean" ? input.checked : input.value.trim();
      return given === value || given === "" ? [] : [[key, given]];
    }));
  return await open(title, rows, text("Apply"), read) as Record<string, Value> | null;
}

/** Resolves to whether its one button was pressed. */
export async function show(title: string, lines: Child[], label = text("Close")) {
  return await open(title, lines.map((line) => element("p", {}, line)), label, () => true) === true;
}
