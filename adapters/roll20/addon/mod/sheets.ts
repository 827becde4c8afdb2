// Reading and writing attributes. A game may have a hundred thousand, and few are on the map.

import watched from "../../watched.json" with { type: "json" };
import type { Attributes } from "../link.ts";
import { type Obj, roll20, text } from "./roll20.ts";

export const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`, "i");
const READ = whole(watched.read.join("|"));

/** By character. An object shows its present value, so only its coming and going outdates this. */
let owned: Map<string, Obj[]> | null = null;
const read = new Map<string, Obj[]>();

/** Attributes may have been added, removed or renamed. */
export function forgetSheets(): void {
  owned = null;
  read.clear();
}

function byCharacter(): Map<string, Obj[]> {
  const found = new Map<string, Obj[]>();
  for (const attribute of roll20.findObjs({ _type: "attribute" })) {
    const character = text(attribute, "_characterid");
    if (!found.get(character)?.push(attribute)) found.set(character, [attribute]);
  }
  return found;
}

export function readSheet(character: string): Attributes {
  owned = owned ?? byCharacter();
  const attributes = read.get(character) ??
    (owned.get(character) ?? []).filter((each) => READ.test(text(each, "name")));
  read.set(character, attributes);
  const sheet: Attributes = {};
  for (const attribute of attributes) {
    const name = text(attribute, "name");
    // Of two with one name, Roll20 uses the first.
    sheet[name] = sheet[name] ?? [text(attribute, "current"), text(attribute, "max")];
  }
  return sheet;
}

export function attributesOf(character: string): Obj[] {
  return roll20.findObjs({ _type: "attribute", _characterid: character });
}

/** Null deletes one. */
export function writeSheet(character: string, values: Record<string, string | null>): void {
  const changes = Object.entries(values);
  const sheet = changes.length > 0 ? attributesOf(character) : [];
  for (const [name, current] of changes) {
    const found = sheet.find((each) => text(each, "name").toLowerCase() === name.toLowerCase());
    if (current === null) found?.remove();
    else if (found) found.set({ current });
    else roll20.createObj("attribute", { _characterid: character, name, current });
    if (current === null || !found) forgetSheets();
  }
}
