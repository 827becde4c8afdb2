// The buttons of an offer or a log entry.

import { useState } from "preact/hooks";
import type { Action } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import type { Key } from "../forms/schema.ts";
import { isSymbol, SymbolPad } from "../forms/symbols.tsx";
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
      {asking && (
        <Dialog title={asking.label} onClose={() => setAskingId("")}>
          {prompt && <p>{prompt}</p>}
          <Asks action={asking} onClose={() => setAskingId("")} />
        </Dialog>
      )}
    </div>
  );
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

function Asks({ action, onClose }: { action: Action } & Closable) {
  const { send } = useTable();
  const [values, setValues] = useState<Values>({});
  const keys = action.asks.filter((id) => !isSymbol(id)).map((id): Key => ({
    id,
    type: TYPES[id],
    isRequired: false,
  }));
  const call = { ...action.call, values: { ...action.call.values, ...values } };
  return (
    <Form
      submit={answerLabel(action, values)}
      request={() => send([call])}
      onDone={onClose}
    >
      {action.needs_answer && (
        <p class="hint">The dice are not known. Enter the result, or a pool to have it rolled.</p>
      )}
      {action.asks.some(isSymbol) && <SymbolPad values={values} onChange={setValues} />}
      <Fields keys={keys} values={values} onChange={setValues} />
    </Form>
  );
}
