// The forms of a player's popover. The bridge decides which requests need the GM's word.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Action, Call, OfferView } from "vttbridge/client/protocol.ts";
import type { Seat } from "../broadcast.ts";
import { answerLabel } from "vttbridge/console/fight/actions.tsx";
import { Submit } from "vttbridge/console/forms/form.tsx";
import {
  NumberField,
  OneOf,
  SelectField,
  Switch,
  TextField,
} from "vttbridge/console/forms/inputs.tsx";
import { withValue } from "vttbridge/console/forms/schema.ts";
import { hasSymbols, isSymbol, SymbolPad } from "vttbridge/console/forms/symbols.tsx";
import type { Values } from "vttbridge/console/table/context.ts";
import { Button } from "vttbridge/console/ui/buttons.tsx";
import { Prose } from "vttbridge/console/ui/prose.tsx";
import { labelOf } from "vttbridge/console/ui/words.ts";

interface Asking {
  /** Resolves to whether the bridge took it. */
  ask(command: string | Call): Promise<boolean>;
}

interface RequestFormProps {
  submit: string;
  onSubmit(): unknown;
  disabled?: boolean;
  children?: ComponentChildren;
}

function RequestForm({ submit, onSubmit, disabled, children }: RequestFormProps) {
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

function TypedKeys({ keys, values, onChange }: KeysProps) {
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

export function AttackRequest({ seat, ask, isAimed }: Asking & { seat: Seat; isAimed: boolean }) {
  const [by, setBy] = useState("");
  const [chosenWeapon, setWeapon] = useState<string>();
  const [values, setValues] = useState<Values>({});
  const attacker = seat.characters.find(({ id }) => id === by) ?? seat.characters[0];
  const weapons = attacker?.weapons ?? [];
  const weapon = chosenWeapon === "" ? "" : weapons.find((it) => it === chosenWeapon) ?? weapons[0];
  const isNarrative = seat.system === "ffg";
  const keys = !isNarrative ? ["damage"] : weapon ? ["boost", "setback"] : ["damage", "crit"];

  async function attack() {
    const given = { by: attacker?.id, weapon: weapon || undefined, ...values };
    if (await ask({ verb: "attack", targets: ["@selected"], values: given })) setValues({});
  }
  const submit = isNarrative && !hasSymbols(values) ? "Roll attack" : "Apply hit";
  return (
    <RequestForm submit={submit} disabled={!isAimed} onSubmit={attack}>
      {attacker
        ? (
          <SelectField
            label="Attacker"
            choices={seat.characters.map(({ id, name }) => [id, name])}
            value={attacker.id}
            onChange={setBy}
          />
        )
        : <p class="hint">You own no character in this scene, so the GM will be asked first.</p>}
      {weapons.length > 0 && (
        <OneOf
          label="Weapon"
          choices={[...weapons.map((name) => [name, name] as const), ["", "Other"]]}
          value={weapon ?? ""}
          onChange={(name) => (setWeapon(name), setValues({}))}
        />
      )}
      <TypedKeys keys={keys} values={values} onChange={setValues} />
      {isNarrative ? <SymbolPad values={values} onChange={setValues} /> : (
        <Switch
          label="Stun"
          value={values.stun === true}
          onChange={(isOn) => setValues(withValue(values, "stun", isOn || undefined))}
        />
      )}
    </RequestForm>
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

export function OfferRequest({ offer, ask }: Asking & { offer: OfferView }) {
  const [asking, setAsking] = useState<Action>();
  const [values, setValues] = useState<Values>({});
  function press({ call, asks }: Action, given: Values = {}) {
    const target = asks.includes("target") ? "@selected" : undefined;
    return ask({ ...call, values: { ...call.values, target, ...given } });
  }
  const typed = (action: Action) => action.asks.filter((key) => key !== "target");
  return (
    <section class="panel offers" aria-label={offer.prompt}>
      <p>
        <Prose text={offer.prompt} />
      </p>
      {asking
        ? (
          <RequestForm
            submit={answerLabel(asking, values)}
            onSubmit={() => press(asking, values)}
          >
            {asking.asks.some(isSymbol) && <SymbolPad values={values} onChange={setValues} />}
            <TypedKeys
              keys={typed(asking).filter((key) => !isSymbol(key))}
              values={values}
              onChange={setValues}
            />
          </RequestForm>
        )
        : (
          <div class="row">
            {offer.options.map((action) => (
              <Button
                key={action.id}
                look="small"
                onClick={() => typed(action).length ? setAsking(action) : press(action)}
              >
                {action.label}
              </Button>
            ))}
          </div>
        )}
    </section>
  );
}
