// Every statistic of a stat block in words, and how two blocks differ.

import type { Catalog } from "vttbridge/client/protocol.ts";
import { keysOf } from "../forms/schema.ts";
import { termNamed, termsFor } from "../forms/terms.ts";
import type { Values } from "../table/context.ts";
import { labelOf } from "../ui/words.ts";

/** By label: one figure, or the items of a list. */
export type Words = Map<string, string | string[]>;

export function wordsFor(statistics: Values, catalog: Catalog): Words {
  const { labels } = catalog.presentation;

  /** A map's entries, as `Blaster 4D`. A quality that has no rating shows none. */
  function rated(key: string, ratings: object): string[] {
    return Object.entries(ratings).map(([id, rating]) => {
      const term = termNamed(termsFor(catalog, key) ?? [], id);
      const isBare = rating === 1 && term && !term.rated && key !== "skills";
      return `${term?.name ?? labelOf(id)}${isBare ? "" : ` ${rating}`}`;
    });
  }

  function figure([key, value]: [string, unknown]): string[] {
    if (value === true) return [labelOf(key, labels)];
    if (Array.isArray(value)) return value.map(String);
    if (value && typeof value === "object") return rated(key, value);
    const isId = /^[a-z]/.test(`${value}`);
    return [`${labelOf(key, labels)} ${isId ? `${value}`.replaceAll("-", " ") : value}`];
  }

  /** A weapon or a trait, with its figures in brackets. */
  function item(value: unknown): string {
    if (typeof value !== "object") return labelOf(`${value}`);
    const { name, id: _id, text: _text, ...figures } = value as Values;
    const listed = Object.entries(figures).flatMap(figure).join("; ");
    return listed ? `${name} (${listed})` : `${name}`;
  }

  function words(key: string, value: unknown): string | string[] {
    if (Array.isArray(value)) return value.map(item);
    if (value && typeof value === "object") return rated(key, value);
    if (typeof value === "boolean") return value ? "Yes" : "No";
    return typeof value === "string" ? labelOf(value, labels) : `${value}`;
  }

  const all = Object.entries(withDefaults(statistics, catalog)).map(([key, value]) =>
    [labelOf(key, labels), words(key, value)] as const
  ).filter(([, value]) => value.length > 0);
  return new Map(all.sort(([, a], [, b]) => Number(Array.isArray(a)) - Number(Array.isArray(b))));
}

/** A block omits what equals the default. A default that is a figure above 0, or a choice, shows. */
function withDefaults(statistics: Values, { kinds }: Catalog): Values {
  const keys = keysOf(kinds.find(({ id }) => id === statistics.kind)?.statistics ?? {});
  const shown = keys.filter((key) =>
    key.id in statistics || (key.default && (key.type === "integer" || key.enum))
  );
  const defaults = Object.fromEntries(shown.map((key) => [key.id, key.default]));
  return { kind: statistics.kind, ...defaults, ...statistics };
}

export function changesBetween(before: Words, after: Words): string[] {
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((label) => {
    const [old, now] = [before.get(label), after.get(label)];
    if (!Array.isArray(old) && !Array.isArray(now)) {
      return old === now ? [] : [`${label}: ${old ?? "not given"} → ${now ?? "not given"}`];
    }
    const [had, has] = [[old ?? []].flat(), [now ?? []].flat()];
    return [
      ...had.filter((each) => !has.includes(each)).map((each) => `${label}: loses ${each}`),
      ...has.filter((each) => !had.includes(each)).map((each) => `${label}: gains ${each}`),
    ];
  });
}
