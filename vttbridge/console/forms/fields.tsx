// Controls built from the keys of a schema.

import { usePresentation, useTable, type Values } from "../table/context.ts";
import { GlyphButton } from "../ui/buttons.tsx";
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
import { NearMatches } from "./near-matches.tsx";
import { AddRow, useRows } from "./rows.tsx";
import { type Key, withValue } from "./schema.ts";
import { termsFor } from "./terms.ts";
import { TraitRows } from "./trait-rows.tsx";
import { WordList } from "./word-list.tsx";
import { useLabelFor } from "./wording.ts";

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
  const { token_keys, roll, traits } = rules.catalog.presentation;
  const terms = termsFor(rules.catalog, key.id);
  const { value, onChange } = control;
  useLabelFor(key.id, control.label);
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
  if (key.id === traits?.statistic) return <TraitRows {...control} terms={terms ?? []} />;
  if (key.itemKeys) return <Records {...control} keys={key.itemKeys} />;
  if (key.type === "object") return <Ratings {...control} of={key} />;
  if (key.type === "array") {
    if (!choices) return <WordList {...control} terms={terms} />;
    return <ManyOf {...control} choices={choices} value={[value ?? []].flat().map(String)} />;
  }
  if (choices) {
    const none = !usual ? "—" : undefined;
    return <SelectField {...text} value={text.value || usual} choices={choices} none={none} />;
  }
  return (
    <>
      <TextField
        {...text}
        placeholder={key.id === "pool" ? `like ${roll.pool_example}` : usual}
        required={key.isRequired}
        suggestions={terms?.map(({ name }) => name)}
      />
      <NearMatches terms={terms} text={text.value} onPick={text.onChange} />
    </>
  );
}

/** Names with a value each, such as skills and their ranks. */
function Ratings({ of: key, label, value, onChange }: KeyProps) {
  const terms = termsFor(useTable().rules.catalog, key.id);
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
            suggestions={terms?.map((term) => term.name)}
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
          <NearMatches terms={terms} text={name} onPick={(known) => put(row, [known, rating])} />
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
