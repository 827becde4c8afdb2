// Everything that the module shows is built here as nodes, so that a name is never read as HTML.

import { type Data, MODULE, vtt } from "./foundry.ts";

export type Child = Node | string | false | null | undefined;

const FALLBACK_ICON = "uncertainty";
let bundledIcons = new Set<string>();

/** A phrase of the language file. */
export function text(key: string, data: Data = {}): string {
  return vtt.game.i18n.format(`VTTBRIDGE.${key}`, data);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | boolean> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.filter((child): child is Node | string => Boolean(child)));
  return node;
}

/** It is disabled while `act` runs, as people double-click. */
export function button(label: Child, act: () => unknown): HTMLButtonElement {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", async (event) => {
    event.stopPropagation();
    if (event.detail > 1) return;
    node.disabled = true;
    try {
      await act();
    } finally {
      node.disabled = false;
    }
  });
  return node;
}

/** Leaves the nodes alone when they would look the same, so that no click is lost to a redraw. */
export function redraw(parent: Element, ...children: Child[]): void {
  const fresh = element("div", {}, ...children);
  // What somebody has unfolded stays so.
  const unfolded = [...parent.querySelectorAll("details")].map(({ open }) => open);
  fresh.querySelectorAll("details").forEach((fold, index) => fold.open = unfolded[index] ?? false);
  if (fresh.innerHTML !== parent.innerHTML) parent.replaceChildren(...fresh.childNodes);
}

export const escaped = (plain: string) => element("p", {}, plain).innerHTML;

export function plain(html: string): string {
  return new DOMParser().parseFromString(html, "text/html").body.textContent ?? "";
}

export function notify(level: "info" | "warn" | "error", message: string): void {
  vtt.ui.notifications[level](escaped(message));
}

export async function loadIcons(): Promise<void> {
  const response = await fetch(`modules/${MODULE}/icons.json`);
  bundledIcons = new Set(Object.keys(await response.json()));
}

/** A house rule or a GM's own macro may name an icon that the module does not carry. */
export function iconPath(name = FALLBACK_ICON): string {
  return `modules/${MODULE}/icons/${bundledIcons.has(name) ? name : FALLBACK_ICON}.svg`;
}
