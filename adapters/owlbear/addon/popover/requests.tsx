// The forms of a player's popover. The bridge decides which requests need the GM's word.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Action, Call, OfferView } from "vttbridge/client/protocol.ts";
import type { Seat } from "../broadcast.ts";
import { answerLabel } from "vttbridge/console/fight/actions.tsx";
import { Submit } from "vttbridge/console/forms/form.tsx";
import { NumberField, TextField } from "vttbridge/console/forms/inputs.tsx";
import { withValue } from "vttbridge/console/forms/schema.ts";
import { type CountedIn, isSymbol, Pad } from "vttbridge/console/forms/symbols.tsx";
import type { Values } from "vttbridge/console/table/context.ts";
import { Button } from "vttbridge/console/ui/buttons.tsx";
import { Prose } from "vttbridge/console/ui/prose.tsx";
import { labelOf } from "vttbridge/console/ui/words.ts";

export interface Asking {
  /** Resolves to whether the bridge took it. */
  ask(command: string | Call): Promise<boolean>;
}

type Answering = Asking & { countedIn: CountedIn };

interface RequestFormProps {
  submit: string;
  onSubmit(): unknown;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function RequestForm({ submit, onSubmit, disabled, children }: RequestFormProps) {
  return (
    <form class="form" onSubmit={(event) => (event.preventDefault(), onSubmit())}>
      {children}
      <div class="form-foot">
        <Submit label={submit} disabled={disabled} />
      </div>
    </form>
  );
}

interface KeysProps {
  keys: string[];
  values: Values;
  onChange(values: Values): void;
}

export function TypedKeys({ keys, values, onChange }: KeysProps) {
  return (
    <div class="columns">
      {keys.map((key) => (
        <TextField
          key={key}
          label={labelOf(key)}
          value={`${values[key] ?? ""}`}
          onChange={(text) => onChange(withValue(values, key, text || undefined))}
        />
      ))}
    </div>
  );
}

export function MacroRequests({ seat, ask }: Asking & { seat: Seat }) {
  const [asking, setAsking] = useState<Seat["macros"][number]>();
  const [number, setNumber] = useState<number>();
  const press = (id: string, n?: number) => ask({ verb: "macro", targets: [id], values: { n } });
  return (
    <>
      <div class="macros" role="group" aria-label="Macros">
        {seat.macros.map((macro) => (
          <Button
            key={macro.id}
            onClick={() => macro.asks ? setAsking(macro) : press(macro.id)}
          >
            {macro.label}
          </Button>
        ))}
      </div>
      {asking?.asks && (
        <RequestForm
          submit={`Apply ${asking.label}`}
          onSubmit={async () => await press(asking.id, number) && setAsking(undefined)}
        >
          <NumberField label={asking.asks} required min={0} value={number} onChange={setNumber} />
        </RequestForm>
      )}
    </>
  );
}

export function CommandRequest({ ask }: Asking) {
  const [line, setLine] = useState("");
  return (
    <RequestForm submit="Send" onSubmit={async () => await ask(line) && setLine("")}>
      <TextField label="Command" placeholder="help" required value={line} onChange={setLine} />
    </RequestForm>
  );
}

/** The keys that a button asks, but for its target, which is the selection. */
export function AnswerRequest(
  { action, ask, countedIn, onDone }: Answering & { action: Action; onDone?(): void },
) {
  const [values, setValues] = useState<Values>({});
  return (
    <RequestForm
      submit={answerLabel(action, values)}
      onSubmit={async () => await ask(callOf(action, values)) && onDone?.()}
    >
      {action.asks.some(isSymbol) && (
        <Pad countedIn={countedIn} values={values} onChange={setValues} />
      )}
      <TypedKeys
        keys={typedKeysOf(action).filter((key) => !isSymbol(key))}
        values={values}
        onChange={setValues}
      />
    </RequestForm>
  );
}

const typedKeysOf = ({ asks }: Action) => asks.filter((key) => key !== "target");

function callOf({ call, asks }: Action, given: Values = {}): Call {
  const target = asks.includes("target") ? "@selected" : undefined;
  return { ...call, values: { ...call.values, target, ...given } };
}

export function OfferRequest({ offer, ...answering }: Answering & { offer: OfferView }) {
  const [asking, setAsking] = useState<Action>();
  return (
    <section class="panel offers" aria-label={offer.prompt}>
      <p>
        <Prose text={offer.prompt} />
      </p>
      {asking ? <AnswerRequest action={asking} {...answering} /> : (
        <div class="row">
          {offer.options.map((action) => (
            <Button
              key={action.id}
              look="small"
              onClick={() =>
                typedKeysOf(action).length ? setAsking(action) : answering.ask(callOf(action))}
            >
              {action.label}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
