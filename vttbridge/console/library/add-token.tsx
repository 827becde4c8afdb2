// Putting a new token on the table, from the library or from scratch.

import { useState } from "preact/hooks";
import type { StatBlock } from "vttbridge/client/protocol.ts";
import { Refusal, useSender } from "../forms/form.tsx";
import { NumberField, Switch } from "../forms/inputs.tsx";
import { useTable } from "../table/context.ts";
import { type Closable, Dialog, Tabs } from "../ui/layout.tsx";
import { LibraryPicker } from "./picker.tsx";
import { NewToken } from "./token-editor.tsx";

const WAYS = ["New", "From the library"] as const;

export function AddToken({ onClose }: Closable) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("New");
  return (
    <Dialog title="Add a token" wide onClose={onClose}>
      <Tabs label="Source" tabs={WAYS} current={way} onChange={setWay} />
      {way === "New" ? <NewToken onClose={onClose} /> : <AddFromLibrary />}
    </Dialog>
  );
}

export function AddFromLibrary(props: { edition?: number; canForget?: boolean }) {
  const { send, rules } = useTable();
  const [count, setCount] = useState<number>();
  const [hidden, setHidden] = useState(false);
  const [added, setAdded] = useState("");
  const sender = useSender(({ lines }) => setAdded(lines.map(({ text }) => text).join(" ")));
  const { group_kind, group_label } = rules.catalog.presentation;

  function add({ name, statistics }: StatBlock) {
    const group = statistics.kind === group_kind && count ? { count } : {};
    const values = { block: name, ...group, hidden, numbered: true };
    setAdded("");
    return sender.attempt(() => send([{ verb: "add", targets: [name], values }], `Add ${name}`));
  }

  return (
    <div class="stack">
      <LibraryPicker verb="Add" onPick={add} {...props}>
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
        {added && <p class="success" role="status">{added}</p>}
      </div>
    </div>
  );
}
