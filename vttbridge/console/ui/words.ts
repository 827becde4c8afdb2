// Turning ids and numbers into the words on the page.

import type { Catalog } from "vttbridge/client/protocol.ts";

/** Keys that an offer may ask of a player whose page has no catalog. */
const LABELS = { by: "Done by", crit: "Crit rating", resist: "Resistance" };

/** `first-aid` is `First aid`, unless `own` has a label for it. */
export function labelOf(id: string, own: Record<string, string> = {}): string {
  const labels: Record<string, string> = { ...LABELS, ...own };
  if (Object.hasOwn(labels, id)) return labels[id] ?? id;
  return spelledOut(id);
}

function spelledOut(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("-", " ");
}

export function verbLabel(verb: string, { presentation }: Catalog): string {
  return presentation.verb_labels[verb] ?? spelledOut(verb);
}

/** `Kira's`, `Boss's`, and `Troopers'`. */
export function possessive(name: string): string {
  return /[^s]s$/.test(name) ? `${name}'` : `${name}'s`;
}

export function idOf(label: string): string {
  return (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The first few, and how many more. */
export function abridged(names: string[], most = 3): string {
  const more = names.length - most;
  return more > 1
    ? `${names.slice(0, most).join(", ")} and ${counted(more, "more", "more")}`
    : names.join(", ");
}
