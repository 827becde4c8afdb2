// Switching statuses on and off by hand.

import { useState } from "preact/hooks";
import { Refusal, useSender } from "../forms/form.tsx";
import { type Choice, SelectField, TextField, tokenChoices } from "../forms/inputs.tsx";
import { useTable, type Values } from "../table/context.ts";
import { idsOf } from "../table/tokens.ts";
import { GameIcon } from "../ui/icons.tsx";
import { type Closable, Dialog, Empty } from "../ui/layout.tsx";
import { abridged, counted } from "../ui/words.ts";

const ROUNDS = [1, 2, 3, 4, 5, 10];
/** By the key of `status` that names the token. */
const TURN_ENDS = {
  until: "Until a token's next turn starts",
  through: "Until a token's next turn ends",
};
const DURATIONS: Choice[] = [
  ["encounter", "Until the encounter ends"],
  ...Object.entries(TURN_ENDS),
  ...ROUNDS.map((rounds): Choice => [`${rounds}`, counted(rounds, "round")]),
];

function durationOf(lasts: string, whose: string): Values {
  if (lasts in TURN_ENDS) return { [lasts]: whose };
  return lasts === "encounter" ? { encounter: true } : { rounds: lasts || undefined };
}

export function StatusDialog({ onClose }: Closable) {
  const { state, tokens, selected, rules, send } = useTable();
  const [search, setSearch] = useState("");
  const [lasts, setLasts] = useState("");
  const [whose, setWhose] = useState(state.table.turn ?? selected[0]?.id ?? "");
  const sender = useSender();
  const isHeld = (id: string) => selected.every((token) => token.statuses.includes(id));
  const isCommon = (id: string) => rules.catalog.presentation.common_statuses.includes(id);
  const [statuses] = useState(() =>
    rules.catalog.statuses.toSorted((a, b) =>
      +isHeld(b.id) - +isHeld(a.id) || +isCommon(b.id) - +isCommon(a.id) ||
      a.name.localeCompare(b.name)
    )
  );
  const found = statuses.filter(({ name }) =>
    name.toLowerCase().includes(search.trim().toLowerCase())
  );

  function toggle(id: string) {
    const values = isHeld(id) ? { remove: id } : { add: id, ...durationOf(lasts, whose) };
    return sender.attempt(() => send([{ verb: "status", targets: idsOf(selected), values }]));
  }

  return (
    <Dialog title={`Status: ${abridged(selected.map(({ name }) => name))}`} wide onClose={onClose}>
      <div class="columns">
        <TextField label="Find a status" value={search} onChange={setSearch} />
        <SelectField
          label="Lasts"
          none="Until removed"
          choices={DURATIONS}
          value={lasts}
          onChange={setLasts}
        />
        {lasts in TURN_ENDS && (
          <SelectField
            label="Whose turn"
            choices={tokenChoices(tokens)}
            value={whose}
            onChange={setWhose}
          />
        )}
      </div>
      <Refusal sender={sender} />
      <div class="toggles">
        {found.map(({ id, name, icon, summary }) => (
          <button
            key={id}
            type="button"
            title={summary}
            aria-pressed={isHeld(id)}
            onClick={() => toggle(id)}
          >
            <GameIcon name={icon} />
            {name}
          </button>
        ))}
      </div>
      {found.length === 0 && (
        <Empty title="No status has that name">A house-rule pack can add one.</Empty>
      )}
    </Dialog>
  );
}
