// The shipped packs, and the GM's own.

import { useState } from "preact/hooks";
import { DropZone } from "../forms/drop-zone.tsx";
import { Form, Refusal, useSender } from "../forms/form.tsx";
import { Switch, TextArea, TextField } from "../forms/inputs.tsx";
import { useTable } from "../table/context.ts";
import { useDraft } from "../table/kept.ts";
import { toggled } from "../table/tokens.ts";
import { Button, ConfirmedButton, GlyphButton } from "../ui/buttons.tsx";
import { Panel, Question } from "../ui/layout.tsx";

const EXAMPLE = `name = "Our rules"

[settings]
confirm-attacks = true

[[status]]
id = "in-cover"
name = "In cover"
summary = "Behind something solid."`;

interface Draft {
  name: string;
  toml: string;
  /** The stored pack that it was opened from. */
  edits?: string;
}

const EMPTY: Draft = { name: "", toml: "" };

export function Packs() {
  const { rules, send } = useTable();
  const [draft, setDraft] = useDraft("pack", EMPTY);
  const [waiting, setWaiting] = useState<{ go(): unknown } | null>(null);
  const sender = useSender(() => setDraft(EMPTY));
  const isUnsaved = draft.toml.trim() !== "" && draft.toml !== rules.house_packs[draft.edits ?? ""];
  const inPlaceOfDraft = (go: () => unknown) => isUnsaved ? setWaiting({ go }) : go();
  const save = ({ name, toml, edits }: Draft) =>
    send([{ verb: "pack", targets: [name], values: { toml, replace: name === edits } }]);

  function open(next: Draft) {
    setDraft(next);
    sender.clear();
  }

  /** A faulty file stays in the editor, where it can be mended. */
  async function load(file: File) {
    const loaded = { name: file.name, toml: await file.text() };
    open(loaded);
    await sender.attempt(() => save(loaded));
  }

  return (
    <>
      <PackList onEdit={(name, toml) => inPlaceOfDraft(() => open({ name, toml, edits: name }))} />
      <Panel title="Your own pack" name="padded">
        <DropZone
          label="Choose a pack file"
          onFiles={([file]) => file && inPlaceOfDraft(() => load(file))}
        >
          A TOML file. Or write it below.
        </DropZone>
        <Form
          submit="Save and switch on"
          holdsCode
          request={() => save(draft)}
          sender={sender}
          aside={draft.toml && (
            <Button
              look="quiet"
              onClick={() => inPlaceOfDraft(() => open(EMPTY))}
            >
              Clear
            </Button>
          )}
        >
          <TextField
            label="Pack name"
            required
            value={draft.name}
            onChange={(name) => open({ ...draft, name })}
          />
          <TextArea
            name="toml"
            label="TOML"
            rows={10}
            placeholder={EXAMPLE}
            value={draft.toml}
            onChange={(toml) => {
              // "Replace it" would send the text as it was when the question was asked.
              if (sender.refusal?.remedy) sender.clear();
              setDraft({ ...draft, toml });
            }}
          />
        </Form>
      </Panel>
      {waiting && (
        <Question
          title="Discard the pack in the editor?"
          yes="Discard it"
          onYes={waiting.go}
          onClose={() => setWaiting(null)}
        >
          What you typed there is not saved.
        </Question>
      )}
    </>
  );
}

function PackList({ onEdit }: { onEdit(name: string, toml: string): void }) {
  const { rules: { catalog, packs, house_packs: own }, send } = useTable();
  const sender = useSender();
  const shipped = catalog.shipped_packs.filter(({ id }) => !Object.hasOwn(own, id));
  const toggle = (id: string) =>
    sender.attempt(() => send([{ verb: "table", values: { packs: toggled(packs, id) } }], "Packs"));
  const remove = (name: string) =>
    sender.attempt(() => send([{ verb: "pack", targets: [name], values: { remove: true } }]));
  return (
    <Panel title="Packs" name="padded">
      <p class="hint">
        A pack overrides settings and rows of the tables. The one switched on last wins.
      </p>
      <ul class="list packs">
        {shipped.map(({ id, name, summary }) => (
          <li key={id}>
            <Switch
              label={name}
              hint={summary}
              value={packs.includes(id)}
              onChange={() => toggle(id)}
            />
          </li>
        ))}
        {Object.entries(own).map(([name, toml]) => (
          <li key={name}>
            <Switch
              label={name}
              hint="Your own"
              value={packs.includes(name)}
              onChange={() => toggle(name)}
            />
            <GlyphButton glyph="edit" label={`Edit ${name}`} onClick={() => onEdit(name, toml)} />
            <ConfirmedButton
              look="square quiet"
              glyph="trash"
              label={`Remove ${name}`}
              confirm="Remove it"
              onClick={() => remove(name)}
            />
          </li>
        ))}
      </ul>
      <Refusal sender={sender} holdsCode />
    </Panel>
  );
}
