// Labelled controls.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Presentation, TokenView } from "vttbridge/client/protocol.ts";
import { armsOf, toggled } from "../table/tokens.ts";
import { Glyph } from "../ui/glyphs.tsx";
import { labelOf } from "../ui/words.ts";
import { useLabelFor } from "./wording.ts";

export interface Control<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  hint?: string;
}

export type Choice = readonly [value: string, label: string];

export const choicesOf = (ids: readonly string[]) => ids.map((id): Choice => [id, labelOf(id)]);
export const tokenChoices = (tokens: TokenView[]) => tokens.map((it): Choice => [it.id, it.name]);

export function weaponChoices(tokens: TokenView[], game: Presentation): Choice[] {
  const names = new Set(tokens.flatMap((token) => armsOf(token, game)).map(({ name }) => name));
  return [...names].map((name) => [name, name]);
}

interface FieldProps {
  label: string;
  hint?: string;
  children(id: string): ComponentChildren;
}

function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
      {hint && <small>{hint}</small>}
    </div>
  );
}

interface Typed extends Control<string> {
  /** The key under which it is sent. */
  name?: string;
  placeholder?: string;
}

interface TextProps extends Typed {
  required?: boolean;
  secret?: boolean;
  suggestions?: string[];
}

export function TextField(props: TextProps) {
  const { label, hint, value, onChange, placeholder, required, secret, suggestions } = props;
  useLabelFor(props.name, label);
  const shared = { value, placeholder, required, autocomplete: "off", spellcheck: false };
  const input = (event: { currentTarget: HTMLInputElement }) => onChange(event.currentTarget.value);
  return (
    <Field label={label} hint={hint}>
      {(id) =>
        secret ? <input id={id} type="password" {...shared} onInput={input} /> : (
          <>
            <input id={id} list={suggestions && `${id}-list`} {...shared} onInput={input} />
            {suggestions && (
              <datalist id={`${id}-list`}>
                {suggestions.map((text) => <option key={text} value={text} />)}
              </datalist>
            )}
          </>
        )}
    </Field>
  );
}

interface NumberProps extends Control<number | undefined> {
  min?: number;
  placeholder?: string;
  required?: boolean;
}

export function NumberField({ label, hint, value, onChange, min, ...rest }: NumberProps) {
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <input
          id={id}
          type="number"
          min={min}
          placeholder={rest.placeholder}
          required={rest.required}
          // Writing a value back while a lone minus is being typed would wipe it out.
          ref={(input) =>
            void (input && numberIn(input) !== value && (input.value = `${value ?? ""}`))}
          onInput={(event) => onChange(numberIn(event.currentTarget))}
        />
      )}
    </Field>
  );
}

function numberIn(input: HTMLInputElement): number | undefined {
  return input.value === "" ? undefined : input.valueAsNumber;
}

export function TextArea(props: Typed & { rows: number }) {
  useLabelFor(props.name, props.label);
  return (
    <Field label={props.label} hint={props.hint}>
      {(id) => (
        <textarea
          id={id}
          rows={props.rows}
          spellcheck={false}
          placeholder={props.placeholder}
          value={props.value}
          onInput={(event) => props.onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface SelectProps extends Control<string> {
  choices: readonly Choice[];
  /** The label of the empty choice, if there is one. */
  none?: string;
}

export function SelectField({ label, hint, value, onChange, choices, none }: SelectProps) {
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <select
          id={id}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {none !== undefined && <option value="">{none}</option>}
          {choices.map(([key, text]) => <option key={key} value={key}>{text}</option>)}
        </select>
      )}
    </Field>
  );
}

export function Switch({ label, hint, value, onChange }: Control<boolean>) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label} {hint && <small>{hint}</small>}</span>
    </label>
  );
}

interface ChipsProps<Value> extends Control<Value> {
  choices: readonly (readonly [value: string, label: ComponentChildren])[];
}

/** One of a few, each a click away. */
export function OneOf({ label, value, onChange, choices }: ChipsProps<string>) {
  const group = useId();
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {choices.map(([key, text]) => (
        <label key={key} class="chip">
          <input type="radio" name={group} checked={key === value} onChange={() => onChange(key)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function ManyOf({ label, hint, value, onChange, choices }: ChipsProps<string[]>) {
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {choices.map(([key, text]) => (
        <label key={key} class="chip">
          <input
            type="checkbox"
            checked={value.includes(key)}
            onChange={() => onChange(toggled(value, key))}
          />
          {value.includes(key) && <Glyph name="check" />}
          {text}
        </label>
      ))}
      {choices.length === 0 && <small>Nobody to choose from.</small>}
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

export function Disclosure({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
