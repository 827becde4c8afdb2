// What the attack form and its correction share of the keys of `attack`.

import type { Catalog, Presentation, TokenView } from "vttbridge/client/protocol.ts";
import { type Choice, weaponChoices } from "../forms/inputs.tsx";
import { type Key, verbKeys } from "../forms/schema.ts";
import { besideSymbols } from "../forms/symbols.tsx";

/** Those that have a field, with the lists, which take a row each, after the rest. */
export function attackFields(catalog: Catalog, verb = "attack"): Key[] {
  const { declared, omitted } = catalog.presentation.attack;
  const isList = ({ type }: Key) => Number(type === "array" || type === "object");
  return besideSymbols(verbKeys(catalog, verb))
    .filter(({ id }) => !declared.includes(id) && !omitted.includes(id))
    .sort((a, b) => isList(a) - isList(b));
}

/** Where its weapons are not known, as to a player, their names are typed. */
export function choicesOn(target: TokenView | undefined, game: Presentation) {
  const weapons: Choice[] = target ? weaponChoices([target], game) : [];
  const keys = weapons.length ? game.attack.targets_weapons : [];
  return Object.fromEntries(keys.map((key) => [key, weapons]));
}
