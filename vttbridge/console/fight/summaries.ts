// A token's figures in a line.

import type { Catalog, Figure, TokenView } from "vttbridge/client/protocol.ts";
import { keysOf } from "../forms/schema.ts";
import { kindOf } from "../table/tokens.ts";
import { abridged, labelOf } from "../ui/words.ts";

type Statistics = Record<string, unknown>;

export function isShown({ key, usual }: Figure, statistics: Statistics): boolean {
  return Boolean(statistics[key]) && statistics[key] !== usual;
}

export function figuresOf(statistics: Statistics, all: Figure[]): [label: string, value: string][] {
  const shown = all.filter((figure) =>
    figure.shown !== "if-changed" && isShown(figure, statistics)
  );
  return shown.map(({ key, label }) => [label, `${statistics[key]}`]);
}

/** Each has `base` where something has changed it from that. */
export function figuresNow(token: TokenView, catalog: Catalog) {
  const statistics = keysOf(kindOf(token, catalog)?.statistics ?? {});
  return catalog.presentation.figures.flatMap((figure) => {
    const { key, label, shown } = figure;
    if (token[key] === undefined) return [];
    const usual = token.base[key] ?? statistics.find(({ id }) => id === key)?.default ?? token[key];
    const [value, base] = [`${token[key]}`, `${usual}`];
    if (value !== base) return { label, value, base };
    return shown === "always" || (shown === "if-any" && isShown(figure, token))
      ? { label, value }
      : [];
  });
}

const FEW = 3;

/** What its next roll gains or loses, as `+1 setback on Brawn checks`. */
export function nextRoll(token: TokenView, { skills, presentation }: Catalog): string[] {
  const groups = Map.groupBy(Object.keys(token.pools), (skill) => `${token.pools[skill]?.text}`);
  const byAttribute = Map.groupBy(Object.keys(skills), (skill) => skills[skill] ?? "");
  const spared = Object.keys(skills).filter((skill) => !(skill in token.pools));
  const fewestFirst = [...groups].sort(([, a], [, b]) => a.length - b.length);
  return fewestFirst.map(([text, affected], index) => {
    if (spared.length <= FEW && index === groups.size - 1) {
      const but = spared.length ? ` but ${spared.map((id) => labelOf(id)).join(", ")}` : "";
      return `${text} on ${index ? "other" : "all"} checks${but}`;
    }
    const [group] = Object.entries(presentation.roll.skill_groups).find(([, own]) =>
      own.length === affected.length && own.every((skill) =>
        affected.includes(skill)
      )
    ) ?? [];
    if (group) return `${text} on ${group} checks`;
    const names = [...byAttribute].flatMap(([attribute, own]) => {
      const hit = own.filter((skill) => affected.includes(skill));
      return attribute && hit.length === own.length ? [attribute] : hit;
    });
    const labels = (names.length ? names : affected).map((id) => labelOf(id));
    return `${text} on ${abridged(labels, FEW + 1)} checks`;
  });
}
