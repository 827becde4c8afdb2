// Rolling for the turn order: everyone at once, those who came late, or a player's own.

import { useState } from "preact/hooks";
import { Fields } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import { type Choice, tokenChoices } from "../forms/inputs.tsx";
import { picked, verbKeys } from "../forms/schema.ts";
import { besideSymbols, hasSymbols, isSymbol, SymbolPad } from "../forms/symbols.tsx";
import { usePresentation, useTable, type Values } from "../table/context.ts";
import { idsOf, isBlank } from "../table/tokens.ts";
import { Button } from "../ui/buttons.tsx";
import { type Closable, Dialog } from "../ui/layout.tsx";
import { abridged } from "../ui/words.ts";

const VERB = "initiative";
const PARTY: Choice = ["@party", "The whole party"];

export function RollInitiative() {
  const { state: { table, tabletop }, tokens, rules, isGm, run } = useTable();
  const { for_all, for_one } = usePresentation().initiative;
  const [isAsking, setAsking] = useState(false);
  const hasOrder = table.slots.length > 0;
  const late = tokens.filter(({ id, full }) => full && table.unslotted.includes(id));
  const rollers = isGm ? late : late.slice(0, 1);
  // Once a tabletop's tracker has started a turn, it leads.
  const isLed = tabletop !== null && (table.turn !== null || table.acted.length > 0);
  const isDue = hasOrder ? late.length > 0 : isGm && !isLed && tokens.length > 0;
  if (!isDue || !rules.catalog.verbs.some(({ id }) => id === VERB)) return null;

  const asked = isGm ? for_all : for_one;
  const targets = isGm ? [] : idsOf(rollers);
  const present = tokens.filter((token) => token.on_map && !token.craft && !isBlank(token));
  const names = abridged(rollers.map(({ name }) => name), 1);
  return (
    <>
      <Button
        look={tabletop && !hasOrder ? "quiet small" : "small"}
        glyph="dice"
        onClick={() => asked.length ? setAsking(true) : run([{ verb: VERB, targets }])}
      >
        {hasOrder ? `Roll initiative for ${names}` : "Roll initiative"}
      </Button>
      {isAsking && (
        <InitiativeDialog
          asked={asked}
          targets={targets}
          rollers={hasOrder ? tokenChoices(rollers) : [PARTY, ...tokenChoices(present)]}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

interface DialogProps extends Closable {
  asked: string[];
  targets: string[];
  rollers: Choice[];
}

function InitiativeDialog({ asked, targets, rollers, onClose }: DialogProps) {
  const { rules: { catalog }, send } = useTable();
  const [values, setValues] = useState<Values>({});
  const { token_keys, initiative: { labels } } = catalog.presentation;
  const keys = picked(verbKeys(catalog, VERB), asked);
  const choices = Object.fromEntries(token_keys.map((key) => [key, rollers]));
  const isRolled = !hasSymbols(values) && values.total === undefined;
  return (
    <Dialog title="Initiative" isEdited={Object.keys(values).length > 0} onClose={onClose}>
      <Form
        submit={isRolled ? "Roll" : "Apply"}
        request={() => send([{ verb: VERB, targets, values }])}
        onDone={onClose}
      >
        <Fields
          keys={besideSymbols(keys)}
          labels={labels}
          choices={choices}
          values={values}
          onChange={setValues}
        />
        {asked.some(isSymbol) && <SymbolPad values={values} onChange={setValues} />}
      </Form>
    </Dialog>
  );
}
