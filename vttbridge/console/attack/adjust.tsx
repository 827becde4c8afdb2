// Correcting a hit, which is then played again on the same dice.

import { useLayoutEffect, useState } from "preact/hooks";
import type { EntryView } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { Form, useSender } from "../forms/form.tsx";
import { Disclosure, SelectField, tokenChoices } from "../forms/inputs.tsx";
import { changes, type Key, picked, verbKeys } from "../forms/schema.ts";
import { hasSymbols, SymbolPad } from "../forms/symbols.tsx";
import { useTable, type Values } from "../table/context.ts";
import { type Closable, Dialog } from "../ui/layout.tsx";
import { labelOf } from "../ui/words.ts";
import { type Declaration, Declarations, itemsOf, withDeclared } from "./declarations.tsx";
import { attackFields, choicesOn } from "./keys.ts";

const asPlayed = (key: Key): Key => key.enum ? key : { ...key, default: "As played" };

const among = (values: Values, ids: string[], isIn = true) =>
  Object.fromEntries(Object.entries(values).filter(([id]) => ids.includes(id) === isIn));

/** Those that the attack was played with, and those that its entry has buttons for. */
function declarationsOf(entry: EntryView, declared: string[]) {
  const taken = itemsOf(among(entry.attack?.values ?? {}, declared))
    .map(({ name, keys }): Declaration => ({
      id: JSON.stringify(keys),
      label: labelOf(name),
      keys,
    }));
  // A button's keys repeat what was taken, which may be switched off here.
  const offered = entry.actions.flatMap(({ id, label, call }): Declaration[] => {
    const own = itemsOf(among(call.values ?? {}, declared))
      .filter(({ keys }) => !taken.some((it) => it.id === JSON.stringify(keys)));
    return call.verb === "amend" && own.length ? [{ id, label, keys: withDeclared({}, own) }] : [];
  });
  return { taken, all: [...taken, ...offered] };
}

export function AdjustDialog({ entry, onClose }: { entry: EntryView } & Closable) {
  const { rules, tokens, send } = useTable();
  const played = entry.attack?.values ?? {};
  const [struck = ""] = entry.attack?.targets ?? [];
  const [target, setTarget] = useState(struck);
  const [values, setValues] = useState(played);
  const { presentation } = rules.catalog;
  const { symbols, adjusted, labels, declared } = presentation.attack;
  const declarations = declarationsOf(entry, declared);
  const takenIds = declarations.taken.map(({ id }) => id);
  const [chosen, setChosen] = useState(takenIds);
  const verb = entry.attack?.verb ?? "attack";
  const all = verbKeys(rules.catalog, verb);
  const keys = attackFields(rules.catalog, verb);
  const declaring = (keys: Values, ids: string[]) =>
    withDeclared(
      among(keys, declared, false),
      declarations.all.filter((it) => ids.includes(it.id)),
    );
  const changed = changes(declaring(played, takenIds), declaring(values, chosen), all);
  const isEdited = target !== struck || Object.keys(changed).length > 0;
  const choices = choicesOn(tokens.find(({ id }) => id === target), presentation);
  const shared = { values, labels, choices, onChange: setValues };
  const call = {
    verb: "amend",
    targets: target === struck ? [] : [target],
    values: { ...changed, entry: entry.hit, review: true },
  };
  const sender = useSender(onClose);
  // What would change was worked out for the form as it stood.
  useLayoutEffect(sender.clear, [JSON.stringify(call)]);
  return (
    <Dialog title={`Adjust: ${entry.title}`} wide isEdited={isEdited} onClose={onClose}>
      <Form
        submit="Play it again"
        disabled={!isEdited}
        request={() => send([call])}
        sender={sender}
        aside={<p class="hint">The same dice fall again, and it stays one undo step.</p>}
      >
        <SelectField
          label="Target"
          choices={tokenChoices(tokens)}
          value={target}
          onChange={setTarget}
        />
        {symbols && <SymbolPad values={values} onChange={setValues} />}
        {symbols && !hasSymbols(played) && (
          <p class="hint">
            The bridge rolled this attack. Symbols tapped here replace its whole roll.
          </p>
        )}
        <Fields
          keys={picked(keys, adjusted).map(asPlayed)}
          {...shared}
        />
        <Declarations
          label="Talents and conditions"
          all={declarations.all}
          chosen={chosen}
          onChange={setChosen}
        />
        <Disclosure title="Everything else">
          <Fields
            keys={keys.filter(({ id }) => !adjusted.includes(id))}
            {...shared}
          />
        </Disclosure>
      </Form>
    </Dialog>
  );
}
