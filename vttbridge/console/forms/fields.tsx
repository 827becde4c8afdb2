// Controls built from the keys of a schema.

import { useState } from "preact/hooks";
import { usePresentation, useTable, type Values } from "../table/context.ts";
import { Button, GlyphButton } from "../ui/buttons.tsx";
import { labelOf } from "../ui/words.ts";
import {
  type Choice,
  choicesOf,
  type Control,
  ManyOf,
  NumberField,
  SelectField,
  Switch,
  TextField,
  tokenChoices,
} from "./inputs.tsx";
import { type Key, withValue } from "./schema.ts";

interface FieldsProps {
  keys: Key[];
  values: Values;
  onChange(values: Values): void;
  /** By key, the choices that only the caller knows. */
  choices?: Record<string, Choice[]>;
  labels?: Record<string, string>;
}

export function Fields({ keys, values, onChange, choices, labels }: FieldsProps) {
  const named = { ...usePresentation().labels, ...labels };
  const switchesLast = keys.toSorted((a, b) => +(a.type === "boolean") - +(b.type === "boolean"));
  return (
    <div class="fields">
      {switchesLast.map((key) => (
        <KeyField
          key={key.id}
          of={key}
          label={labelOf(key.id, named)}
          choices={choices?.[key.id]}
          value={values[key.id]}
          onChange={(value) => onChange(withValue(values, key.id, value))}
        />
      ))}
    </div>
  );
}

interface KeyProps extends Control<unknown> {
  of: Key;
  choices?: Choice[];
}

/** An empty control gives `undefined`, which leaves the key to the rules. */
export function KeyField({ of: key, choices: given, ...control }: KeyProps) {
  const { tokens, rules } = useTable();
  const { token_keys, roll } = rules.catalog.presentation;
  const { value, onChange } = control;
  const listed = key.enum ?? key.items?.enum;
  const choices = given ??
    (listed ? choicesOf(listed) : token_keys.includes(key.id) ? tokenChoices(tokens) : undefined);
  const usual = key.default ? `${key.default}` : key.default === 0 ? "0" : "";
  const text = {
    ...control,
    value: `${value ?? ""}`,
    onChange: (v: string) => onChange(v || undefined),
  };

  if (key.type === "boolean") {
    return <Switch {...control} value={Boolean(value ?? key.default)} />;
  }
  if (key.type === "integer" || key.type === "number") {
    const number = { min: key.minimum, placeholder: usual, required: key.isRequired };
    return (
      <NumberField
        {...control}
        {...number}
        value={value === undefined || value === null ? undefined : Number(value)}
      />
    );
  }
  if (key.itemKeys) return <Records {...control} keys={key.itemKeys} />;
  if (key.type === "object") return <Ratings {...control} of={key} />;
  if (key.type === "array") {
    if (!choices) return <WordList {...control} />;
    return <ManyOf {...control} choices={choices} value={[value ?? []].flat().map(String)} />;
  }
  if (choices) {
    const none = !usual ? "—" : undefined;
    return <SelectField {...text} value={text.value || usual} choices={choices} none={none} />;
  }
  const suggestions = key.id === "skill" ? Object.keys(rules.catalog.skills) : undefined;
  return (
    <TextField
      {...text}
      placeholder={key.id === "pool" ? `like ${roll.pool_example}` : usual}
      required={key.isRequired}
      suggestions={suggestions}
    />
  );
}

function WordList({ value, onChange, ...control }: Control<unknown>) {
  const [typed, setTyped] = useState([value ?? []].flat().join(", "));
  function type(text: string) {
    const words = text.split(",").map((word) => word.trim()).filter(Boolean);
    setTyped(text);
    onChange(words.length ? words : undefined);
  }
  return <TextField {...control} placeholder="a, b" value={typed} onChange={type} />;
}

/** Rows that keep their identity while one above them is removed. */
function useRows<Row>(initial: Row[], onChange: (rows: Row[]) => void) {
  const [rows, setRows] = useState(() => initial.map((row, key) => ({ key, row })));
  function change(next: typeof rows) {
    setRows(next);
    onChange(next.map(({ row }) => row));
  }
  return {
    rows,
    add: (row: Row) => change([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, row }]),
    put: (key: number, row: Row) => change(rows.map((it) => it.key === key ? { key, row } : it)),
    remove: (key: number) => change(rows.filter((it) => it.key !== key)),
  };
}

function AddRow({ to, onClick }: { to: string; onClick(): void }) {
  return (
    <Button look="quiet small" glyph="plus" label={`Add to ${to.toLowerCase()}`} onClick={onClick}>
      Add
    </Button>
  );
}

/** Names with a value each, such as skills and their ranks. */
function Ratings({ of: key, label, value, onChange }: KeyProps) {
  const { skills } = useTable().rules.catalog;
  const inner = typeof key.additionalProperties === "object" ? key.additionalProperties : {};
  const valueKey: Key = { ...inner, id: "", isRequired: true };
  const { rows, add, put, remove } = useRows<[string, unknown]>(
    Object.entries(value ?? {}),
    (all) => onChange(all.length ? Object.fromEntries(all) : undefined),
  );
  return (
    <fieldset class="ratings">
      <legend>{label}</legend>
      {rows.map(({ key: row, row: [name, rating] }) => (
        <div key={row} class="rating">
          <TextField
            label={`${label}: name`}
            required
            suggestions={key.id.startsWith("skill") ? Object.keys(skills) : undefined}
            value={name}
            onChange={(typed) => put(row, [typed, rating])}
          />
          <KeyField
            of={valueKey}
            label={`${label}: value of ${name}`}
            value={rating}
            onChange={(typed) => put(row, [name, typed])}
          />
          <GlyphButton glyph="close" label={`Remove ${name}`} onClick={() => remove(row)} />
        </div>
      ))}
      <AddRow to={label} onClick={() => add(["", inner.type === "integer" ? 1 : undefined])} />
    </fieldset>
  );
}

/** A list of objects, such as weapons. A bare count stands for that many without details. */
function Records({ label, keys, value, onChange }: Control<unknown> & { keys: Key[] }) {
  const held = typeof value === "number"
    ? Array.from({ length: value }, (_, index) => ({ name: `Weapon ${index + 1}` }))
    : (value ?? []) as Values[];
  const { rows, add, put, remove } = useRows<Values>(held, onChange);
  return (
    <fieldset class="records">
      <legend>{label}</legend>
      {rows.map(({ key, row }) => (
        <div key={key} class="record">
          <Fields keys={keys} values={row} onChange={(values) => put(key, values)} />
          <GlyphButton
            glyph="trash"
            label={`Remove ${row.name ?? "it"}`}
            onClick={() => remove(key)}
          />
        </div>
      ))}
      <AddRow to={label} onClick={() => add({})} />
    </fieldset>
  );
}
