// The stock macro buttons, and the GM's own.

import { useState } from "preact/hooks";
import type { Macro } from "vttbridge/client/protocol.ts";
import { Form, Refusal, useSender } from "../forms/form.tsx";
import { Disclosure, TextArea, TextField } from "../forms/inputs.tsx";
import { useTable } from "../table/context.ts";
import { shortcutOf } from "../table/shortcuts.ts";
import { Button, ConfirmedButton, GlyphButton } from "../ui/buttons.tsx";
import { GameIcon, useIconNames } from "../ui/icons.tsx";
import { type Closable, Dialog, Empty, Panel } from "../ui/layout.tsx";
import { idOf, labelOf } from "../ui/words.ts";

const NUMBER = "{n}";
const EMPTY: Macro = { id: "", label: "", lines: [] };

function useOwnMacros() {
  const { bridge, state } = useTable();
  const own = state.macros.filter((macro) => !macro.stock);
  return { own, save: (macros: Macro[]) => bridge.ask({ type: "save-macros", macros }) };
}

export function MacroEditor() {
  const { macros } = useTable().state;
  const { own, save } = useOwnMacros();
  const [editing, setEditing] = useState<Macro | null>(null);
  const sender = useSender();
  const row = (macro: Macro) => (
    <li key={macro.id}>
      <GameIcon name={macro.icon} />
      <p>
        <b>{macro.label}</b>{" "}
        <small>
          <code>{macro.lines.join(" ⏎ ")}</code>
        </small>
      </p>
      {macro.shortcut && <kbd>{macro.shortcut}</kbd>}
      <GlyphButton glyph="edit" label={`Edit ${macro.label}`} onClick={() => setEditing(macro)} />
      {!macro.stock && (
        <ConfirmedButton
          look="square quiet"
          glyph="trash"
          label={`Delete ${macro.label}`}
          confirm="Delete it"
          onClick={() => sender.attempt(() => save(own.filter((other) => other !== macro)))}
        />
      )}
    </li>
  );
  return (
    <div class="macro-editor">
      <Panel
        title="Your macros"
        name="padded"
        tools={
          <Button look="primary small" glyph="plus" onClick={() => setEditing(EMPTY)}>
            New macro
          </Button>
        }
      >
        <p class="hint">
          They appear here and in every tabletop that shows buttons. From a Stream Deck or a script,
          run one with <code>vttbridge do "macro NAME"</code>.
        </p>
        <ul class="list">{own.map(row)}</ul>
        {own.length === 0 && (
          <Empty title="None yet">A macro plays several commands as one undo step.</Empty>
        )}
        <Refusal sender={sender} />
      </Panel>
      <Panel title="Stock macros" name="padded">
        <p class="hint">Editing one puts your version in its place.</p>
        <ul class="list">{macros.filter((macro) => macro.stock).map(row)}</ul>
      </Panel>
      {editing && <MacroDialog macro={editing} onClose={() => setEditing(null)} />}
    </div>
  );
}

function MacroDialog({ macro, onClose }: { macro: Macro } & Closable) {
  const { macros } = useTable().state;
  const { own, save } = useOwnMacros();
  const [before] = useState({ icon: "uncertainty", shortcut: "", asks: "", ...macro });
  const [draft, setDraft] = useState(before);
  const [text, setText] = useState(macro.lines.join("\n"));
  const others = macros.filter(({ id }) => id !== macro.id);
  const id = macro.id || idOf(draft.label);
  // A command calls a macro by its label, or by the one that it had when it was made.
  const namesOf = (it: Macro) => [it.id, idOf(it.label)];
  const namesake = others.find((other) => namesOf(other).includes(idOf(draft.label)));
  const rival = others.find(({ shortcut }) => shortcut && shortcut === draft.shortcut);
  const isNameless = draft.label !== "" && id === "";
  const asksNumber = text.includes(NUMBER);

  function request() {
    const lines = text.split("\n").map((line) => line.trim()).filter(Boolean);
    const saved = { ...draft, id, lines, asks: asksNumber ? draft.asks || "Number" : "" };
    const isKnown = own.some((other) => other.id === id);
    return save(isKnown ? own.map((other) => other.id === id ? saved : other) : [...own, saved]);
  }

  return (
    <Dialog
      title={macro.id ? `Edit ${macro.label}` : "New macro"}
      isEdited={draft !== before || text !== macro.lines.join("\n")}
      onClose={onClose}
    >
      <Form
        submit="Save"
        holdsCode
        disabled={Boolean(namesake || rival || isNameless)}
        request={request}
        onDone={onClose}
      >
        <div class="columns">
          <TextField
            name="label"
            label="Label"
            required
            value={draft.label}
            onChange={(label) => setDraft({ ...draft, label })}
          />
          <ShortcutField
            value={draft.shortcut}
            onChange={(shortcut) => setDraft({ ...draft, shortcut })}
          />
        </div>
        {isNameless && (
          <p class="problem" role="alert">
            A label needs a letter or digit, as commands call the macro by it.
          </p>
        )}
        {namesake && (
          <p class="problem" role="alert">The macro {namesake.label} already goes by that name.</p>
        )}
        {rival && (
          <p class="problem" role="alert">
            {rival.label} already has the shortcut {rival.shortcut}.
          </p>
        )}
        <TextArea
          name="lines"
          label="Commands, one a line"
          hint={`@selected is the selection. ${NUMBER} asks for a number when it is pressed.`}
          rows={4}
          placeholder={`status @selected add=prone\nwait minutes=${NUMBER}`}
          value={text}
          onChange={setText}
        />
        {asksNumber && (
          <TextField
            name="asks"
            label="The number is called"
            placeholder="Number"
            value={draft.asks}
            onChange={(asks) => setDraft({ ...draft, asks })}
          />
        )}
        <Disclosure title={`Icon: ${labelOf(draft.icon)}`}>
          <IconChoice value={draft.icon} onChange={(icon) => setDraft({ ...draft, icon })} />
        </Disclosure>
      </Form>
    </Dialog>
  );
}

interface Chosen {
  value: string;
  onChange(value: string): void;
}

function ShortcutField({ value, onChange }: Chosen) {
  function record(event: KeyboardEvent) {
    if (["Tab", "Escape", "Enter", " "].includes(event.key)) return;
    event.preventDefault();
    onChange(["Backspace", "Delete"].includes(event.key) ? "" : shortcutOf(event) || value);
  }
  return (
    <label class="field">
      <span>Shortcut</span>
      <input readOnly placeholder="Press the keys" value={value} onKeyDown={record} />
    </label>
  );
}

function IconChoice({ value, onChange }: Chosen) {
  return (
    <div class="chips icon-choice" role="radiogroup" aria-label="Icon">
      {useIconNames().map((name) => (
        <label key={name} class="chip" title={labelOf(name)}>
          <input
            type="radio"
            name="icon"
            aria-label={labelOf(name)}
            checked={name === value}
            onChange={() => onChange(name)}
          />
          <GameIcon name={name} />
        </label>
      ))}
    </div>
  );
}
