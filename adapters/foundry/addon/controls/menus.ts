// The module's entries in Configure Settings, and its help.

import { element, text } from "../dom.ts";
import { MODULE, vtt } from "../foundry.ts";
import { show } from "./forms.ts";

const TOPICS = ["Start", "Hit", "Token", "Chat", "Trouble"];

export function showHelp(): Promise<unknown> {
  const link = { href: `modules/${MODULE}/README.md`, target: "_blank" };
  const manual = element("a", link, text("Help.Manual"));
  return show(text("Help.Label"), [...TOPICS.map((topic) => text(`Help.${topic}`)), manual]);
}

export function registerMenus(openPanel: () => void): void {
  addMenu("Menu", "fa-solid fa-plug", true, openPanel);
  addMenu("Help", "fa-solid fa-circle-question", false, showHelp);
}

/** Foundry's menu is a window that it renders, so this one acts in place of that. */
function addMenu(key: string, icon: string, forGM: boolean, act: () => unknown): void {
  const phrase = (part: string) => `VTTBRIDGE.${key}.${part}`;
  vtt.game.settings.registerMenu(MODULE, key.toLowerCase(), {
    name: phrase("Name"),
    label: phrase("Label"),
    hint: phrase("Hint"),
    icon,
    restricted: forGM,
    type: class extends vtt.foundry.applications.api.ApplicationV2 {
      render(): Promise<this> {
        act();
        return Promise.resolve(this);
      }
    },
  });
}
