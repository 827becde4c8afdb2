// Finding what was typed among the names that the rulebook knows.

import type { Catalog, Term } from "vttbridge/client/protocol.ts";

const MOST_NEAR = 3;
/** The share of a name's letters that may be wrong. */
const SLIP = 0.3;

/** Those that a key names, if the game says that it names any. */
export function termsFor({ terms, presentation }: Catalog, key: string): Term[] | undefined {
  return terms[presentation.suggested[key] ?? ""];
}

/** As typed, and with its first word last: an index lists "Improved Aim" as "Aim (Improved)". */
function spellingsOf(text: string): string[] {
  const [first = "", ...rest] = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [first + rest.join(""), rest.join("") + first];
}

export function termNamed(terms: Term[], text: string): Term | undefined {
  const typed = spellingsOf(text);
  return terms.find(({ spellings }) => spellings.some((each) => typed.includes(each)));
}

/** The nearest first. One that begins with the text is nearer than any slip. */
export function nearTerms(terms: Term[], text: string): Term[] {
  const typed = spellingsOf(text);
  const distanceTo = (name: string) =>
    Math.min(...typed.map((it) => name.startsWith(it) ? 0 : edits(it, name) / name.length));
  return terms
    .map((term) => ({ term, distance: distanceTo(spellingsOf(term.name)[0] ?? "") }))
    .filter(({ distance }) => distance <= SLIP)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_NEAR)
    .map(({ term }) => term);
}

/** Levenshtein's distance, with a swap of neighbours as one edit. */
function edits(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  const at = (i: number, j: number) => rows[i]?.[j] ?? Infinity;
  for (let i = 1; i <= a.length; i++) {
    const row = rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]);
      const swapped = isSwap ? at(i - 2, j - 2) + 1 : Infinity;
      row[j] = Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, replaced, swapped);
    }
  }
  return at(a.length, b.length);
}
