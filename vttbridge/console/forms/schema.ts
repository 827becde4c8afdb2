// The part of JSON Schema that the catalog uses.

import type { Catalog } from "vttbridge/client/protocol.ts";
import type { Values } from "../table/context.ts";

export interface Schema {
  type?: string;
  enum?: string[];
  default?: unknown;
  description?: string;
  minimum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  $ref?: string;
  $defs?: Record<string, Schema>;
}

export interface Key extends Schema {
  id: string;
  isRequired: boolean;
  /** For a list of objects, the keys of each. */
  itemKeys?: Key[];
}

/** Every verb takes these, and no form asks for them. */
const PLUMBING = ["targets", "dice", "force", "on-sheet"];

export function keysOf(schema: Schema, root = schema): Key[] {
  return Object.entries(schema.properties ?? {}).map(([id, property]) => {
    const plain = simplified(property, root);
    const items = plain.items && simplified(plain.items, root);
    const itemKeys = items?.properties && keysOf(items, root);
    return { ...plain, id, items, itemKeys, isRequired: schema.required?.includes(id) ?? false };
  });
}

export function verbKeys(catalog: Catalog, verb: string): Key[] {
  const schema = catalog.verbs.find(({ id }) => id === verb)?.keys ?? {};
  return keysOf(schema).filter(({ id }) => !PLUMBING.includes(id));
}

/** Those of `keys` that `ids` names, in that order. */
export function picked(keys: Key[], ids: string[]): Key[] {
  return ids.flatMap((id) => keys.find((key) => key.id === id) ?? []);
}

/** One type for a field: a list if it may be one, and typed text if it may be several others. */
function simplified(schema: Schema, root: Schema): Schema {
  const { $ref, anyOf, oneOf, ...own } = schema;
  if ($ref) return { ...root.$defs?.[$ref.replace("#/$defs/", "")], ...own };
  const options = (anyOf ?? oneOf)?.filter(({ type }) => type !== "null");
  if (!options) return schema;
  const only = options.length === 1 ? options[0] : options.find(({ type }) => type === "array");
  return { ...(only ? simplified(only, root) : { type: "string" }), ...own };
}

export function withValue(values: Values, id: string, value: unknown): Values {
  const { [id]: _, ...others } = values;
  return value === undefined ? others : { ...values, [id]: value };
}

export function only(values: Values, keys: Key[]): Values {
  return Object.fromEntries(Object.entries(values).filter(([id]) => keys.some((k) => k.id === id)));
}

/** What an edit changed. A field that was emptied goes back to its default. */
export function changes(before: Values, after: Values, keys: Key[]): Values {
  const emptied = (key: Key) => key.default ?? (key.type === "object" ? {} : null);
  return Object.fromEntries(
    keys
      .filter(({ id }) => JSON.stringify(before[id]) !== JSON.stringify(after[id]))
      .map((key) => [key.id, after[key.id] ?? emptied(key)]),
  );
}
