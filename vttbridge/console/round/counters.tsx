// The points that the whole table shares, as the game declares them.

import { useState } from "preact/hooks";
import type { Call, CountersLayout } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { Form, Refusal, useSender } from "../forms/form.tsx";
import { picked, verbKeys } from "../forms/schema.ts";
import { usePresentation, useTable, type Values } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { type Closable, Dialog } from "../ui/layout.tsx";

export function Counters() {
  const { table } = useTable().state;
  const { counters: layout } = usePresentation();
  const [isOpen, setOpen] = useState(false);
  if (!layout) return null;
  return (
    <>
      <Button look="quiet small" title={layout.label} onClick={() => setOpen(true)}>
        <Points layout={layout} counts={table} />
      </Button>
      {isOpen && <CountersDialog layout={layout} onClose={() => setOpen(false)} />}
    </>
  );
}

export function Points({ layout, counts }: { layout: CountersLayout; counts: Values }) {
  return (
    <span class="points">
      <span class="unseen">{layout.label}:</span>
      {layout.sides.map(({ key, party }) => (
        <span key={key}>
          <i class={party ? "party" : ""} />
          {`${counts[key]}`}
          <span class="unseen">{` ${key}`}</span>
        </span>
      ))}
    </span>
  );
}

function CountersDialog({ layout, onClose }: { layout: CountersLayout } & Closable) {
  const { state: { table }, rules, isGm, send } = useTable();
  const sender = useSender(onClose);
  const [typed, setTyped] = useState<Values>({});
  const keys = picked(verbKeys(rules.catalog, layout.verb), layout.sides.map(({ key }) => key));
  const isEdited = Object.keys(typed).length > 0;
  const play = (call: Call) => sender.attempt(() => send([call]));
  return (
    <Dialog title={layout.label} isEdited={isEdited} onClose={onClose}>
      <div class="menu">
        {layout.buttons.filter((it) => isGm || it.for_players).map(({ label, hint, call }) => (
          <button
            key={label}
            type="button"
            onClick={(event) => event.detail > 1 || play(call)}
          >
            <b>{label}</b> <small>{hint}</small>
          </button>
        ))}
      </div>
      <Refusal sender={sender} />
      {isGm && (
        <Form
          submit="Set the pool"
          disabled={!isEdited}
          request={() => send([{ verb: layout.verb, values: typed }])}
          onDone={onClose}
        >
          <Fields
            keys={keys.map((key) => ({ ...key, default: table[key.id] }))}
            values={typed}
            onChange={setTyped}
          />
        </Form>
      )}
    </Dialog>
  );
}
