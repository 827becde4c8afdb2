// The buttons of an offer or a log entry.

import { useState } from "preact/hooks";
import type { Action } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import { tokenChoices } from "../forms/inputs.tsx";
import { type Key, verbKeys } from "../forms/schema.ts";
import { isSymbol, SymbolPad } from "../forms/symbols.tsx";
import type { Controls } from "../round/controls.ts";
import { useTable, type Values } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { type Closable, Dialog } from "../ui/layout.tsx";

export function Actions({ actions, prompt = "" }: { actions: Action[]; prompt?: string }) {
  const { run } = useTable();
  const [askingId, setAskingId] = useState("");
  const asking = actions.find(({ id }) => id === askingId);
  if (actions.length === 0) return null;
  return (
    <div class="row">
      {actions.map((action) => (
        <Button
          key={action.id}
          look={action.id === "dismiss" ? "quiet small" : "small"}
          onClick={() => action.asks.length ? setAskingId(action.id) : run([action.call])}
        >
          {action.label}
        </Button>
      ))}
      {asking && <Asks action={asking} prompt={prompt} onClose={() => setAskingId("")} />}
    </div>
  );
}

export function useControls(): Controls {
  const { state: { table }, tokens, run } = useTable();
  // One who rolled initiative for the other side counts with that.
  const sides = new Map(table.slots.map(({ id, side }) => [id, side === "pc"]));
  return {
    tokens: tokens.filter((token) => token.on_map).map(({ id, name, craft, with_party }) => ({
      id,
      name,
      craft,
      with_party: sides.get(id) ?? with_party,
    })),
    ifNobody: "There is nobody to choose.",
    play: (call) => run([call]),
    form: (action, onClose) => <Asks action={action} onClose={onClose} />,
  };
}

/** An offer names the keys that it asks, without their types. */
const TYPES: Record<string, string> = { target: "array", total: "integer", rating: "integer" };

/** A check that is answered with no result is rolled by the bridge, if it has the dice. */
export function answerLabel({ asks, needs_answer }: Action, values: Values): string {
  const isResult = (id: string) => id === "total" || isSymbol(id);
  const hasDice = !needs_answer || Boolean(values.pool);
  const isRolled = hasDice && asks.some(isResult) && !Object.keys(values).some(isResult);
  return isRolled ? "Roll for me" : "Apply";
}

function Asks({ action, prompt, onClose }: { action: Action; prompt?: string } & Closable) {
  const { send, rules, tokens } = useTable();
  const [values, setValues] = useState<Values>({});
  const known = verbKeys(rules.catalog, action.call.verb);
  const keys = action.asks.filter((id) => !isSymbol(id)).map((id): Key =>
    action.call.verb !== "choose" && known.find((key) => key.id === id) ||
    { id, type: TYPES[id], isRequired: false }
  );
  const among = tokens.filter(({ id }) => action.tokens.includes(id));
  const choices = among.length ? { target: tokenChoices(among) } : undefined;
  const call = { ...action.call, values: { ...action.call.values, ...values } };
  return (
    <Dialog title={action.label} isEdited={Object.keys(values).length > 0} onClose={onClose}>
      {prompt && <p>{prompt}</p>}
      <Form submit={answerLabel(action, values)} request={() => send([call])} onDone={onClose}>
        {action.needs_answer && (
          <p class="hint">The dice are not known. Enter the result, or a pool to have it rolled.</p>
        )}
        {action.asks.some(isSymbol) && <SymbolPad values={values} onChange={setValues} />}
        <Fields keys={keys} choices={choices} values={values} onChange={setValues} />
      </Form>
    </Dialog>
  );
}
