// Correcting a hit, which is then played again on the same dice.

import { useState } from "preact/hooks";
import type { EntryView } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import { Disclosure, SelectField, tokenChoices } from "../forms/inputs.tsx";
import { changes, type Key, picked, verbKeys } from "../forms/schema.ts";
import { besideSymbols, hasSymbols, SymbolPad } from "../forms/symbols.tsx";
import { useTable } from "../table/context.ts";
import { type Closable, Dialog } from "../ui/layout.tsx";

const asPlayed = (key: Key): Key => key.enum ? key : { ...key, default: "As played" };

export function AdjustDialog({ entry, onClose }: { entry: EntryView } & Closable) {
  const { rules, tokens, send } = useTable();
  const played = entry.attack?.values ?? {};
  const [struck = ""] = entry.attack?.targets ?? [];
  const [target, setTarget] = useState(struck);
  const [values, setValues] = useState(played);
  const { symbols, adjusted, labels } = rules.catalog.presentation.attack;
  const all = verbKeys(rules.catalog, "attack");
  const keys = besideSymbols(all);
  const changed = changes(played, values, all);
  const shared = { values, onChange: setValues };
  const call = {
    verb: "amend",
    targets: target === struck ? [] : [target],
    values: { ...changed, entry: entry.hit },
  };
  return (
    <Dialog title={`Adjust: ${entry.title}`} wide onClose={onClose}>
      <Form
        submit="Play it again"
        disabled={target === struck && Object.keys(changed).length === 0}
        request={() => send([call])}
        onDone={onClose}
        aside={<p class="hint">The same dice fall again, and it stays one undo step.</p>}
      >
        <SelectField
          label="Target"
          choices={tokenChoices(tokens)}
          value={target}
          onChange={setTarget}
        />
        {symbols && <SymbolPad {...shared} />}
        {symbols && !hasSymbols(played) && (
          <p class="hint">
            The bridge rolled this attack. Symbols tapped here replace its whole roll.
          </p>
        )}
        <Fields
          keys={picked(keys, adjusted).map(asPlayed)}
          {...shared}
        />
        <Disclosure title="Everything else">
          <Fields
            labels={labels}
            keys={keys.filter(({ id }) => !adjusted.includes(id))}
            {...shared}
          />
        </Disclosure>
      </Form>
    </Dialog>
  );
}
