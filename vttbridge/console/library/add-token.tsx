// Putting a new token on the table, from the library or from scratch.

import { useState } from "preact/hooks";
import type { StatBlock } from "vttbridge/client/protocol.ts";
import { Refusal, useSender } from "../forms/form.tsx";
import { NumberField, Switch } from "../forms/inputs.tsx";
import { useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { type Closable, Dialog, Tabs } from "../ui/layout.tsx";
import { LibraryPicker } from "./picker.tsx";
import { type Draft, NewToken } from "./token-editor.tsx";

const WAYS = ["New", "From the library"] as const;
const MOST_COPIES = 50;

export function AddToken({ onClose }: Closable) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("New");
  const [draft, setDraft] = useState<Draft>();
  return (
    <Dialog title="Add a token" wide isEdited={draft !== undefined} onClose={onClose}>
      <Tabs label="Source" tabs={WAYS} current={way} onChange={setWay} />
      {way === "New"
        ? <NewToken draft={draft} onChange={setDraft} onClose={onClose} />
        : <AddFromLibrary />}
    </Dialog>
  );
}

/** As a page, it leaves telling what was added to the bar that has the undo. */
export function AddFromLibrary({ edition, isPage }: { edition?: number; isPage?: boolean }) {
  const { send, rules } = useTable();
  const [copies, setCopies] = useState<number>();
  const [count, setCount] = useKept<number | undefined>("library: group", undefined);
  const [hidden, setHidden] = useKept("library: hidden", false);
  const [added, setAdded] = useState("");
  const sender = useSender(({ lines }) => setAdded(lines.map(({ text }) => text).join(" ")), {
    overlap: true,
  });
  const { group_kind, group_label } = rules.catalog.presentation;
  const times = copies ?? 1;
  const isInRange = Number.isInteger(times) && times >= 1 && times <= MOST_COPIES;

  function add({ name, statistics }: StatBlock) {
    if (!isInRange) return;
    const group = statistics.kind === group_kind && count !== undefined ? { count } : {};
    const call = {
      verb: "add",
      targets: [name],
      values: { block: name, ...group, hidden, numbered: true },
    };
    setAdded("");
    return sender.attempt(() => send(Array(times).fill(call), `Add ${name}`));
  }

  return (
    <div class="stack">
      <LibraryPicker verb="Add" repeats onPick={add} edition={edition} canForget={isPage}>
        <NumberField label="Copies" min={1} placeholder="1" value={copies} onChange={setCopies} />
        {group_kind && (
          <NumberField
            label={group_label}
            min={1}
            placeholder="1"
            value={count}
            onChange={setCount}
          />
        )}
        <Switch label="Add hidden" value={hidden} onChange={setHidden} />
      </LibraryPicker>
      <div class="pinned">
        <Refusal sender={sender} />
        {!isInRange && <p class="problem" role="alert">“Copies” goes from 1 to {MOST_COPIES}.</p>}
        {added && !isPage && <p class="success" role="status">{added}</p>}
      </div>
    </div>
  );
}
