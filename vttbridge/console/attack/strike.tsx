// The dice, options and button of one attacker's attack with one weapon.

import { useState } from "preact/hooks";
import type { AttackLayout, Call, TokenView } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { Form, useSender } from "../forms/form.tsx";
import { only, picked, verbKeys } from "../forms/schema.ts";
import { hasSymbols, isSymbol, SymbolPad } from "../forms/symbols.tsx";
import { usePresentation, useTable, type Values } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { idsOf } from "../table/tokens.ts";
import { Button } from "../ui/buttons.tsx";
import { Dialog } from "../ui/layout.tsx";
import { Declarations, withDeclared } from "./declarations.tsx";
import { attackFields, choicesOn } from "./keys.ts";
import { Pool, usePreview } from "./pool.tsx";
import { ToHit } from "./to-hit.tsx";
import type { Weapon } from "./weapons.ts";

/** The keys that stand in the form itself. All others wait under Options. */
function keysInView(layout: AttackLayout, weapon: Weapon | undefined, isGm: boolean): string[] {
  const keys = weapon ? layout.with_weapon : layout.without_weapon;
  return keys.filter((id) => isGm || !layout.gm_only.includes(id));
}

/** The query for an attack's pool, where the game has one and the attack has one target at most. */
function queryFor(layout: AttackLayout, attack: Values, targets: TokenView[]): Call | undefined {
  const { by, ...keys } = attack;
  if (!layout.preview || !by || targets.length > 1 || !(keys.weapon || targets[0])) return;
  const beforeTheRoll = Object.entries(keys).filter(([id]) => !isSymbol(id));
  const values = { ...Object.fromEntries(beforeTheRoll), against: targets[0]?.id };
  return { verb: layout.preview, targets: [`${by}`], values };
}

/** What is declared holds for one weapon and target, and only while the rules still offer it. */
function useDeclaring(typed: Values, targets: TokenView[]) {
  const layout = usePresentation().attack;
  const aim = [typed.by, typed.weapon, ...idsOf(targets)].join();
  const [choice, setChoice] = useKept("attack: declared", { aim, ids: [] as string[] });
  const chosen = choice.aim === aim ? choice.ids : [];
  // The rules no longer offer what has been declared, so the toggles come from the plain attack.
  const plain = usePreview(queryFor(layout, typed, targets));
  const declarations = plain?.choices ?? [];
  const declared = declarations.filter(({ id }) => chosen.includes(id));
  const keys = withDeclared(typed, declared);
  const whole = usePreview(declared.length ? queryFor(layout, keys, targets) : undefined);
  const choose = (ids: string[]) => setChoice({ aim, ids });
  return { preview: whole ?? plain, declarations, chosen, choose, keys };
}

interface StrikeProps {
  attacker?: TokenView;
  weapon?: Weapon;
  targets: TokenView[];
  values: Values;
  onChange(values: Values): void;
  onDone(): void;
}

export function Strike({ attacker, weapon, targets, values, onChange, onDone }: StrikeProps) {
  const { rules, isGm, send } = useTable();
  const [showsOptions, setShowsOptions] = useState(false);
  const layout = rules.catalog.presentation.attack;
  const toHit = attacker ? layout.to_hit : null;
  const ofTheRoll = toHit ? [...toHit.chips, ...toHit.fields] : [];
  const all = attackFields(rules.catalog, toHit?.verb)
    .filter(({ id }) => id !== "by" && id !== "weapon");
  const inView = keysInView(layout, weapon, isGm);
  const shown = picked(all, inView)
    .map((key) => ({ ...key, default: weapon?.defaults[key.id] ?? key.default }));
  const options = all.filter(({ id }) => !inView.includes(id) && !ofTheRoll.includes(id));
  const optionsSet = options.filter(({ id }) => id in values).length;

  const typed = { by: attacker?.id, ...weapon?.keys, ...values };
  const { preview, declarations, chosen, choose, keys } = useDeclaring(typed, targets);
  const call = { verb: "attack", targets: idsOf(targets), values: keys };
  const apply = () => send([{ ...call, values: only(keys, verbKeys(rules.catalog, "attack")) }]);
  const isKnownHit = toHit && toHit.skipped_by in values &&
    !toHit.fields.some((id) => id in values);
  const rolling = isKnownHit ? null : toHit;
  const isRolled = rolling || (layout.symbols && !hasSymbols(values));
  const sender = useSender(() => (onDone(), choose([])));
  return (
    <>
      <Form
        submit={isRolled ? "Roll attack" : "Apply hit"}
        disabled={targets.length === 0}
        request={rolling ? () => send([{ ...call, verb: rolling.verb }]) : apply}
        sender={sender}
        aside={
          <>
            <Fields keys={shown} values={values} onChange={onChange} />
            <Button look="quiet" onClick={() => setShowsOptions(true)}>
              Options {optionsSet > 0 && <span class="badge accent">{optionsSet}</span>}
            </Button>
            {rolling && (
              <Button
                disabled={targets.length === 0}
                onClick={() => sender.attempt(apply)}
              >
                Apply hit
              </Button>
            )}
          </>
        }
      >
        {preview && (
          <Pool preview={preview}>
            <Declarations
              label="Before the roll"
              all={declarations}
              chosen={chosen}
              onChange={choose}
            />
          </Pool>
        )}
        {toHit && (
          <ToHit
            layout={toHit}
            keys={all.filter(({ id }) => isGm || !layout.gm_only.includes(id))}
            values={values}
            onChange={onChange}
          />
        )}
        {layout.symbols && <SymbolPad values={values} onChange={onChange} />}
      </Form>
      {showsOptions && (
        <Dialog
          title="Options for this attack"
          wide
          onClose={() => setShowsOptions(false)}
        >
          <Fields
            keys={options}
            choices={choicesOn(targets[0], rules.catalog.presentation)}
            labels={layout.labels}
            values={values}
            onChange={onChange}
          />
          <div class="form-foot">
            <Button look="primary" onClick={() => setShowsOptions(false)}>Done</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
