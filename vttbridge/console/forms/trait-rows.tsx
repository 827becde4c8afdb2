// Editing a token's traits.

import type { Term } from "vttbridge/client/protocol.ts";
import { GlyphButton } from "../ui/buttons.tsx";
import { Prose } from "../ui/prose.tsx";
import { type Control, NumberField, TextArea, TextField } from "./inputs.tsx";
import { NearMatches } from "./near-matches.tsx";
import { AddRow, useRows } from "./rows.tsx";
import { termNamed } from "./terms.ts";
import { WordList } from "./word-list.tsx";

interface Trait {
  /** From its sheet or its name. It finds the trait in any language. */
  id?: string;
  name: string;
  rank?: number;
  choices?: string[];
  text?: string;
}

export function TraitRows({ label, value, onChange, terms }: Control<unknown> & { terms: Term[] }) {
  const { rows, add, put, remove } = useRows((value ?? []) as Trait[], onChange);
  return (
    <fieldset class="trait-rows">
      <legend>{label}</legend>
      {rows.map(({ key, row }) => (
        <TraitRow
          key={key}
          trait={row}
          terms={terms}
          onChange={(trait) => put(key, trait)}
          onRemove={() => remove(key)}
        />
      ))}
      <AddRow to={label} onClick={() => add({ name: "" })} />
    </fieldset>
  );
}

interface RowProps {
  trait: Trait;
  terms: Term[];
  onChange(trait: Trait): void;
  onRemove(): void;
}

function TraitRow({ trait, terms, onChange, onRemove }: RowProps) {
  const known = termNamed(terms, trait.id ?? trait.name);
  const rename = (name: string) => onChange({ ...trait, id: undefined, name });
  return (
    <div class="trait-row">
      <TextField
        label="Trait"
        placeholder="Name"
        required
        suggestions={terms.map(({ name }) => name)}
        value={trait.name}
        onChange={rename}
      />
      <NumberField
        label={`Rank of ${trait.name}`}
        min={0}
        placeholder="1"
        value={trait.rank}
        onChange={(rank) => onChange({ ...trait, rank })}
      />
      <WordList
        label={`${trait.name} was taken for`}
        placeholder="Taken for"
        value={trait.choices}
        onChange={(choices) => onChange({ ...trait, choices })}
      />
      <GlyphButton glyph="close" label={`Remove ${trait.name}`} onClick={onRemove} />
      {!known && <NearMatches terms={terms} text={trait.name} onPick={rename} />}
      <details>
        <summary>
          <Prose text={known?.summary || trait.text || "Add its text"} />
        </summary>
        <TextArea
          label={`Text of ${trait.name}`}
          rows={3}
          placeholder="Its text, which the card shows"
          value={trait.text ?? ""}
          onChange={(text) => onChange({ ...trait, text })}
        />
      </details>
    </div>
  );
}
