// A form for any verb of the game, built from the catalog.

import { useState } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { useTable, type Values } from "../table/context.ts";
import { idsOf } from "../table/tokens.ts";
import { type Closable, Dialog } from "../ui/layout.tsx";
import { Prose } from "../ui/prose.tsx";
import { abridged, verbLabel } from "../ui/words.ts";
import { Fields } from "./fields.tsx";
import { Form } from "./form.tsx";
import { type Choice, Disclosure, weaponChoices } from "./inputs.tsx";
import { picked, verbKeys } from "./schema.ts";
import { besideSymbols, SymbolPad } from "./symbols.tsx";
import { inFormWords } from "./wording.ts";

interface VerbProps extends Closable {
  verb: string;
  tokens?: TokenView[];
  initial?: Values;
  /** For one use of the verb, which `initial` settles but for the keys that it `asks`. */
  about?: { title: string; summary: string; asks: string[]; rolls: boolean };
}

export function VerbDialog({ verb, tokens = [], initial = {}, about, onClose }: VerbProps) {
  const { rules: { catalog }, send } = useTable();
  const [values, setValues] = useState(initial);
  const all = verbKeys(catalog, verb);
  const keys = besideSymbols(all);
  const isCheck = about?.rolls ?? keys.length < all.length;
  const tucked = isCheck
    ? keys.filter(({ id }) => catalog.presentation.roll.tucked.includes(id))
    : [];
  const shown = about ? picked(keys, about.asks) : keys.filter((key) => !tucked.includes(key));
  const injuries = tokens.flatMap((token) => token.injuries);
  const weapons = weaponChoices(tokens, catalog.presentation);
  const choices = {
    critical: injuries.map(({ id, name }): Choice => [id, name]),
    // A check's weapon need not be one of its target's.
    ...(weapons.length > 0 && !isCheck && { weapon: weapons }),
  };
  const shared = { values, choices, onChange: setValues };
  const names = abridged(tokens.map((token) => token.name));
  const summary = about?.summary ?? catalog.verbs.find(({ id }) => id === verb)?.summary ?? "";
  return (
    <Dialog
      title={[about?.title ?? verbLabel(verb, catalog), names].filter(Boolean).join(": ")}
      isEdited={JSON.stringify(values) !== JSON.stringify(initial)}
      onClose={onClose}
    >
      <Form
        submit="Apply"
        request={() => send([{ verb, targets: idsOf(tokens), values }])}
        onDone={onClose}
      >
        <p class="hint">
          <Prose text={inFormWords(summary, catalog)} />
        </p>
        <Fields keys={shown} {...shared} />
        {isCheck && (
          <>
            <SymbolPad values={values} onChange={setValues} />
            <p class="hint">With no symbols, the bridge rolls the check or offers it.</p>
            <Disclosure title="Dice pool">
              <Fields keys={tucked} {...shared} />
            </Disclosure>
          </>
        )}
      </Form>
    </Dialog>
  );
}
