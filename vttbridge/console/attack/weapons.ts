// The weapons within an attacker's reach, worded as the game lays them out.

import type { Catalog, Presentation, TokenView } from "vttbridge/client/protocol.ts";
import { isShown } from "../fight/summaries.ts";
import { termNamed, termsFor } from "../forms/terms.ts";
import type { Table, Values } from "../table/context.ts";
import { armsOf, craftsOf, weaponStatesOf } from "../table/tokens.ts";
import { labelOf } from "../ui/words.ts";

export interface Weapon {
  id: string;
  name: string;
  damage: string;
  facts: string[];
  /** What it gives the keys of an attack that are left empty: its damage, and its switches. */
  defaults: Values;
  /** The keys that name it, and who fires it, in an attack. */
  keys: Values;
}

/** Its own, and those of any craft that it is aboard. */
export function weaponsOf(
  attacker: TokenView,
  { tokens, rules: { catalog }, isGm }: Table,
): Weapon[] {
  const game = catalog.presentation;
  const { gunner } = game.attack;
  return [attacker, ...craftsOf(attacker, tokens)].flatMap((holder) =>
    armsOf(holder, game).map((weapon, index) => ({
      id: `${holder.id} ${index}`,
      name: weapon.name,
      damage: damageOf(weapon, game),
      facts: [
        ...factsOf(weapon, catalog, isGm),
        ...weaponStatesOf(holder, game).filter((it) => it.name === weapon.name).map((it) =>
          it.text
        ),
      ],
      defaults: {
        ...Object.fromEntries(Object.entries(weapon).filter(([, value]) => value === true)),
        damage: damageOf(weapon, game),
      },
      keys: holder !== attacker && gunner
        ? { by: holder.id, [gunner]: attacker.id, weapon: weapon.name }
        : { by: attacker.id, weapon: weapon.name },
    }))
  );
}

function damageOf(weapon: Values, { weapons }: Presentation): string {
  const prefix = Object.entries(weapons.damage_prefixes).find(([key]) => weapon[key])?.[1];
  return `${prefix ?? ""}${weapon.damage ?? ""}`;
}

function factsOf(weapon: Values, catalog: Catalog, isGm: boolean): string[] {
  const { weapons } = catalog.presentation;
  function rated(key: string, id: string, rating: unknown): string {
    const term = termNamed(termsFor(catalog, key) ?? [], id);
    if (term) return term.rated ? `${term.name} ${rating}` : term.name;
    // A player's catalog lacks what the GM's own packs add.
    return `${labelOf(id)}${rating === 1 ? "" : ` ${rating}`}${isGm ? " (unknown)" : ""}`;
  }
  return weapons.facts.filter((fact) => isShown(fact, weapon)).flatMap(({ key, label, unit }) => {
    const value = weapon[key];
    if (typeof value === "object") {
      return Object.entries(value ?? {}).map(([id, rating]) => rated(key, id, rating));
    }
    if (value === true) return label;
    return (label ? `${label} ${value}` : `${labelOf(`${value}`)} ${unit}`).trim();
  });
}
