// The bridge's sentences in a form's words. It marks keys and verbs with backticks, as typed.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Catalog } from "vttbridge/client/protocol.ts";
import { labelOf, verbLabel } from "../ui/words.ts";
import { keysOf } from "./schema.ts";

/** By key, the label of each field that a form has shown. */
export type Labels = Map<string, string>;

export const FormLabels = createContext<Labels | null>(null);

/** A refusal that names this key then names this field. */
export function useLabelFor(key: string | undefined, label: string): void {
  const labels = useContext(FormLabels);
  if (key) labels?.set(key, label);
}

/** What follows is of use only to someone who types. */
const EXAMPLE = /\s*(For example: |By command[:,] ).*$/s;
/** A key, the path to one, or a key with its value, which alone may lack its backticks. */
const TYPED = /`([a-z_.-]+)(?:=([^`\s]+))?`|`[^`]*`|\b([a-z-]+)=([\w+-]+)/g;

export function inFormWords(text: string, catalog: Catalog, fields: Labels = new Map()): string {
  const find = (id: string) => fields.get(id) ?? labelInGame(id, catalog);
  return withLabels(text.replace(EXAMPLE, ""), find);
}

/** For the log and the offers, which may quote a person: only what the bridge has marked changes. */
export function withMarkedLabels(text: string, catalog: Catalog): string {
  return text.replace(/`[^`]+`/g, (marked) => inFormWords(marked, catalog));
}

/** For a form in which commands or packs are typed: their keys and examples stay as they are. */
export function withFieldLabels(text: string, fields: Labels): string {
  return withLabels(text, (id) => fields.get(id));
}

function withLabels(text: string, find: (id: string) => string | undefined): string {
  return text.replace(TYPED, (typed, ...groups: (string | undefined)[]) => {
    const [path, value] = [groups[0] ?? groups[2] ?? "", groups[1] ?? groups[3]];
    const keys = path.split(".");
    if (!find(keys.at(-1) ?? "")) return typed;
    // A path starts with a message's own type, which no form shows.
    const labels = keys.flatMap((key) => find(key) ?? []);
    const said = value && value !== "yes" ? [labelOf(value)] : [];
    return `“${[...labels, ...said].join(": ")}”`;
  });
}

function labelInGame(id: string, catalog: Catalog): string | undefined {
  const { verbs, kinds, presentation } = catalog;
  if (verbs.some((verb) => verb.id === id)) return verbLabel(id, catalog);
  const schemas = [...verbs.map((verb) => verb.keys), ...kinds.map((kind) => kind.statistics)];
  const isKey = schemas.some((schema) => keysOf(schema).some((key) => key.id === id));
  return isKey ? labelOf(id, presentation.labels) : undefined;
}
