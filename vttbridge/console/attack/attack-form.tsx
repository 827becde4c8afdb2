// An attack: the attacker is whoever has the turn, and the target is the selection.

import { useRef } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { type Choice, OneOf, SelectField, tokenChoices } from "../forms/inputs.tsx";
import { stepped, SYMBOL_IDS } from "../forms/symbols.tsx";
import { useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { useShortcuts } from "../table/shortcuts.ts";
import { isBlank } from "../table/tokens.ts";
import { counted } from "../ui/words.ts";
import { useEntered } from "./entered.ts";
import { Strike } from "./strike.tsx";
import { weaponsOf } from "./weapons.ts";

const OTHER = "other";
const SEVERAL = " several";
const TARGET = ".takes-shortcuts > :last-child select";
const SUBMIT = "[type=submit]";

/** A choice of attacker holds until the turn moves on. */
function useAttacker(candidates: TokenView[]): [TokenView | undefined, (id: string) => void] {
  const { state: { table }, isGm } = useTable();
  const moment = `${table.encounter} ${table.round} ${table.turn}`;
  const [chosen, setChosen] = useKept("attack: attacker", { id: "", moment: "" });
  const id = chosen.moment === moment ? chosen.id : table.turn;
  const attacker = candidates.find((token) => token.id === id) ??
    (isGm ? undefined : candidates[0]);
  return [attacker, (id) => setChosen({ id, moment })];
}

export function AttackForm() {
  const table = useTable();
  const { tokens, selected, select, isGm } = table;
  const attackers = tokens.filter((token) => token.full && !isBlank(token));
  const [attacker, setAttacker] = useAttacker(attackers);
  const [lastWeapons, setLastWeapons] = useKept<Record<string, string>>("attack: weapons", {});
  const targets = selected.filter((token) => token !== attacker);
  const several: Choice[] = targets.length > 1 ? [[SEVERAL, counted(targets.length, "token")]] : [];

  const weapons = attacker ? weaponsOf(attacker, table) : [];
  const last = lastWeapons[attacker?.id ?? ""];
  const weapon = last === OTHER ? undefined : weapons.find(({ id }) => id === last) ?? weapons[0];
  const { values, onChange, clear } = useEntered(attacker, weapon);

  const section = useRef<HTMLElement>(null);
  const control = (selector: string) => section.current?.querySelector<HTMLElement>(selector);
  const { attack, roll } = table.rules.catalog.presentation;
  function begin() {
    if (selected[0]) setAttacker(selected[0].id);
    control(TARGET)?.focus();
  }
  function tap(symbol: string) {
    if (!attack.symbols || !section.current?.checkVisibility()) return;
    onChange(stepped(values, symbol, 1, roll.counted_in));
    control(SUBMIT)?.focus();
  }
  function submitOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    control(SUBMIT)?.click();
  }
  function finish() {
    clear();
    // A second Enter would play another attack, with dice of the bridge's.
    if (section.current?.matches(":focus-within")) section.current.focus({ preventScroll: true });
  }
  const taps = SYMBOL_IDS.map((symbol, place) => [`${place + 1}`, () => tap(symbol)]);
  useShortcuts({ A: begin, ...Object.fromEntries(taps) }, { yields: true });
  return (
    <section ref={section} class="panel attack" aria-label="Attack" tabIndex={-1}>
      <div class="columns takes-shortcuts" onKeyDown={submitOnEnter}>
        <SelectField
          label="Attacker"
          none={isGm ? "Nobody in particular" : undefined}
          choices={tokenChoices(attackers)}
          value={attacker?.id ?? ""}
          onChange={setAttacker}
        />
        <SelectField
          label="Target"
          none="Select a token"
          choices={[...several, ...tokenChoices(tokens.filter((token) => token !== attacker))]}
          value={several.length ? SEVERAL : targets[0]?.id ?? ""}
          onChange={(id) => id === SEVERAL || select(id ? [id] : [])}
        />
      </div>
      {attacker && weapons.length > 0 && (
        <div class="weapons">
          <OneOf
            label="Weapon"
            choices={[
              ...weapons.map((it) =>
                [
                  it.id,
                  <span key={it.id}>
                    {it.name} <b>{it.damage}</b>
                  </span>,
                ] as const
              ),
              [OTHER, "Other"],
            ]}
            value={weapon?.id ?? OTHER}
            onChange={(id) => setLastWeapons({ ...lastWeapons, [attacker.id]: id })}
          />
          {weapon && weapon.facts.length > 0 && <p class="hint">{weapon.facts.join(" · ")}</p>}
        </div>
      )}
      <Strike
        key={`${attacker?.id} ${weapon?.id}`}
        attacker={attacker}
        weapon={weapon}
        targets={targets}
        values={values}
        onChange={onChange}
        onDone={finish}
      />
    </section>
  );
}
