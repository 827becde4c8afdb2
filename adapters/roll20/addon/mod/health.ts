// What this Roll20 lacks of all that the Mod relies on. An unknown property reads as undefined.

import { FEATURES } from "../features.ts";
import type { Health } from "../link.ts";
import { type Obj, roll20, text } from "./roll20.ts";
import { turnOrder } from "./tracker.ts";

/** A page's settings for fog of war and dynamic lighting, each of the older kind and the newer. */
export const FOG = ["showdarkness", "adv_fow_enabled", "showlighting", "dynamic_lighting_enabled"];
const MARKS = {
  bars: [1, 2, 3].flatMap((n) => [`bar${n}_value`, `bar${n}_max`, `showplayers_bar${n}`]),
  markers: ["statusmarkers"],
  tooltip: ["tooltip", "show_tooltip"],
};
/** Without one of these, a token would be misread: as gone, unhurt, or there for all to see. */
const ESSENTIALS = {
  graphic: ["_pageid", "layer", "name", "represents", "controlledby", "bar1_link"],
  attribute: ["_characterid", "name", "current", "max"],
};
const A_DEFAULT_MARKER = "half-heart";

const samples = new Map<string, Obj>();

/** Every object of a type has the same properties, so one is enough. */
function sample(type: string): Obj | undefined {
  const held = samples.get(type);
  const found = held && roll20.getObj(type, held.id) || roll20.findObjs({ _type: type })[0];
  if (found) samples.set(type, found);
  return found;
}

function firstMissing(object: Obj | undefined, properties: string[]): string | undefined {
  return object && properties.find((name) => object.get(name) === undefined);
}

export function lacksOf(token: Obj): string[] {
  return Object.entries(MARKS).flatMap(([mark, names]) => firstMissing(token, names) ? [mark] : []);
}

export function cannotTellFog(page: Obj): boolean {
  return page.get("dynamic_lighting_enabled") === undefined;
}

function missingEssential(): string | undefined {
  for (const [type, names] of Object.entries(ESSENTIALS)) {
    const name = firstMissing(sample(type), names);
    if (name) return `the ${type} property ${name}`;
  }
}

export function requireEssentials(): void {
  const missing = missingEssential();
  if (missing) throw new Error(`Roll20 lacks ${missing}.`);
}

export function health(canAmend: boolean): Health {
  const campaign = roll20.Campaign();
  const [token, page] = [sample("graphic"), sample("page")];
  const property = (mark: keyof typeof MARKS) => {
    const name = firstMissing(token, MARKS[mark]);
    return name && `the graphic property ${name}`;
  };
  const markers = text(campaign, "token_markers");
  const needs = {
    [FEATURES.tokens]: missingEssential(),
    [FEATURES.bars]: property("bars"),
    [FEATURES.markers]: property("markers") ??
      (markers && !markers.includes(A_DEFAULT_MARKER) && "Roll20's default set of token markers"),
    [FEATURES.tooltip]: property("tooltip"),
    [FEATURES.fog]: page && cannotTellFog(page) && "the page property dynamic_lighting_enabled",
    [FEATURES.turns]: turnOrder() === null && "a turn order that can be read",
    [FEATURES.dice]: !canAmend && "the chat message that Mods pass on to each other",
  };
  const lacking = Object.entries(needs).filter(([, what]) => what);
  return {
    versions: {
      "Roll20 engine": text(campaign, "_release") || "legacy",
      "Mod sandbox": campaign.sandboxVersion ?? "1.0",
    },
    lacking: Object.fromEntries(lacking) as Health["lacking"],
  };
}
