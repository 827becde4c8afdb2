// A player's attack on the tokens that they have selected.

import { useState } from "preact/hooks";
import type { Call } from "vttbridge/client/protocol.ts";
import type { Answer, Seat } from "../broadcast.ts";
import { type Informed, useGmQuery } from "./queries.ts";
import { type Asking, RequestForm, TypedKeys } from "./requests.tsx";
import { Declarations, withDeclared } from "vttbridge/console/attack/declarations.tsx";
import { DrawnPool, previewOf } from "vttbridge/console/attack/pool.tsx";
import { OneOf, SelectField, Switch } from "vttbridge/console/forms/inputs.tsx";
import { withValue } from "vttbridge/console/forms/schema.ts";
import { hasSymbols, isSymbol, Pad } from "vttbridge/console/forms/symbols.tsx";
import type { Values } from "vttbridge/console/table/context.ts";

interface AttackProps extends Asking, Informed {
  seat: Seat;
  /** The ids of the selected tokens. */
  targets: string[];
}

export function AttackRequest({ seat, ask, targets, ...informed }: AttackProps) {
  const [by, setBy] = useState("");
  const [chosenWeapon, setWeapon] = useState<string>();
  const [values, setValues] = useState<Values>({});
  const attacker = seat.characters.find(({ id }) => id === by) ?? seat.characters[0];
  const weapons = attacker?.weapons ?? [];
  const weapon = chosenWeapon === "" ? "" : weapons.find((it) => it === chosenWeapon) ?? weapons[0];
  const { preview: verb, dice, countedIn, isNarrative } = informed.common;
  const keys = !isNarrative ? ["damage"] : weapon ? ["boost", "setback"] : ["damage", "crit"];

  const [chosen, setChosen] = useState<string[]>([]);
  const { boost, setback } = values;
  const query = (declared: Values): Call | undefined =>
    verb && attacker && weapon && targets.length < 2
      ? {
        verb,
        targets: [attacker.id],
        values: { weapon, against: targets[0], boost, setback, ...declared },
      }
      : undefined;
  const previewed = (answer?: Answer) =>
    answer && previewOf({ ok: answer.ok, result: answer.result ?? {}, error: answer.text });
  // The rules no longer offer what has been declared, so the toggles come from the plain attack.
  const plain = previewed(useGmQuery(informed, query({})));
  const declared = plain?.choices.filter(({ id }) => chosen.includes(id)) ?? [];
  const whole = useGmQuery(
    informed,
    declared.length ? query(withDeclared({}, declared)) : undefined,
  );
  const preview = previewed(whole) ?? plain;

  async function attack() {
    const given = withDeclared(
      { by: attacker?.id, weapon: weapon || undefined, ...values },
      declared,
    );
    if (!await ask({ verb: "attack", targets: ["@selected"], values: given })) return;
    setValues({});
    setChosen([]);
    // A second Enter would play another attack, with dice of the bridge's.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
  const tapped = Object.fromEntries(Object.entries(values).filter(([id]) => isSymbol(id)));
  const submit = isNarrative && !hasSymbols(values) ? "Roll attack" : "Apply hit";
  return (
    <RequestForm submit={submit} disabled={targets.length === 0} onSubmit={attack}>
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
          onChange={(name) => (setWeapon(name), setValues(tapped))}
        />
      )}
      {preview && (
        <DrawnPool preview={preview} kinds={dice}>
          <Declarations
            label="Before the roll"
            all={plain?.choices ?? []}
            chosen={chosen}
            onChange={setChosen}
          />
        </DrawnPool>
      )}
      <TypedKeys keys={keys} values={values} onChange={setValues} />
      {isNarrative ? <Pad countedIn={countedIn} values={values} onChange={setValues} /> : (
        <Switch
          label="Stun"
          value={values.stun === true}
          onChange={(isOn) => setValues(withValue(values, "stun", isOn || undefined))}
        />
      )}
    </RequestForm>
  );
}
