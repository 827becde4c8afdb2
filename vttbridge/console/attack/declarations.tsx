// What may be declared for an attack, such as a talent that is paid for, as toggles.

import { ManyOf } from "../forms/inputs.tsx";
import type { Values } from "../table/context.ts";

export interface Declaration {
  id: string;
  label: string;
  /** Keys of `attack`. A list or an object adds to what that key already has. */
  keys: Values;
}

interface Item {
  name: string;
  keys: Values;
}

const isRecord = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Each thing that keys declare, as keys of its own. */
export function itemsOf(keys: Values): Item[] {
  return Object.entries(keys).flatMap(([key, value]): Item[] => {
    if (Array.isArray(value)) return value.map((name) => ({ name, keys: { [key]: [name] } }));
    if (!isRecord(value)) return [{ name: key, keys: { [key]: value } }];
    return Object.entries(value).map(([name, it]) => ({ name, keys: { [key]: { [name]: it } } }));
  });
}

export function withDeclared(values: Values, declared: Pick<Declaration, "keys">[]): Values {
  const merged = { ...values };
  for (const [key, value] of declared.flatMap(({ keys }) => Object.entries(keys))) {
    const had = merged[key];
    if (Array.isArray(had) && Array.isArray(value)) merged[key] = [...new Set([...had, ...value])];
    else merged[key] = isRecord(had) && isRecord(value) ? { ...had, ...value } : value;
  }
  return merged;
}

/** One talent at two prices, for example. */
function areRivals(a: Declaration, b: Declaration): boolean {
  const names = itemsOf(a.keys).map(({ name }) => name);
  return a !== b && itemsOf(b.keys).some(({ name }) => names.includes(name));
}

interface DeclarationsProps {
  label: string;
  all: Declaration[];
  chosen: string[];
  onChange(ids: string[]): void;
}

export function Declarations({ label, all, chosen, onChange }: DeclarationsProps) {
  if (all.length === 0) return null;
  function choose(ids: string[]) {
    const added = all.find(({ id }) => ids.includes(id) && !chosen.includes(id));
    const rivals = all.filter((other) => added && areRivals(added, other));
    onChange(ids.filter((id) => !rivals.some((rival) => rival.id === id)));
  }
  const choices = all.map(({ id, label }) => [id, label] as const);
  return <ManyOf label={label} choices={choices} value={chosen} onChange={choose} />;
}
