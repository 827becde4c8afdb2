// The turn order's slots, and who could take the one that is open.

import type { SlotView, TableView } from "vttbridge/client/protocol.ts";
import { initials } from "../table/tokens.ts";
import { Button } from "../ui/buttons.tsx";
import { possessive } from "../ui/words.ts";
import type { Controls, Known } from "./controls.ts";

const SIDES = { pc: "PC", npc: "NPC" };
const STATES = { done: "over", open: "now", waiting: "to come", skipped: "nobody is left for it" };

interface SlotsProps {
  slots: SlotView[];
  /** The ids of the tokens for which this page may claim one. */
  own: string[];
  controls: Controls;
}

export function Slots({ slots, own, controls: { tokens, play } }: SlotsProps) {
  const named = (id?: string | null) => tokens.find((token) => token.id === id);
  const open = slots.find(({ state }) => state === "open");
  const claimants = (open?.candidates ?? []).filter((id) => own.includes(id))
    .flatMap((id) => named(id) ?? []);
  return (
    <>
      <ol class="slots" aria-label="Turn order">
        {slots.map((slot) => (
          <Slot
            key={slot.id}
            slot={slot}
            holder={named(
              slot.taken_by ?? slot.owner ??
                (slot.candidates.length === 1 ? slot.candidates[0] : ""),
            )}
          />
        ))}
      </ol>
      {claimants.length > 0 && (
        <div class="row claimants" role="group" aria-label="Who takes the slot">
          <small>Who goes?</small>
          {claimants.map(({ id, name }) => (
            <Button
              key={id}
              look={`small ${open?.side === "pc" ? "party" : "foe"}`}
              onClick={() => play({ verb: "turn", targets: [id] })}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

function Slot({ slot: { side, state, score }, holder }: { slot: SlotView; holder?: Known }) {
  const said = `${holder?.name ?? SIDES[side]}: ${STATES[state]}`;
  return (
    <li
      class={`${side} ${state}`}
      aria-label={`${said}.`}
      aria-current={state === "open" ? "step" : undefined}
      title={score ? `${said} (${score})` : said}
    >
      {holder ? initials(holder.name) : SIDES[side]}
    </li>
  );
}

export type Clock = Pick<TableView, "round" | "between_encounters" | "turn" | "slots">;

/** The round, and whose turn or slot it is. */
export function Moment({ table, tokens }: { table: Clock; tokens: Known[] }) {
  const acting = tokens.find(({ id }) => id === table.turn);
  const open = table.slots.find(({ state, taken_by }) => state === "open" && !taken_by);
  const idle = open ? `${SIDES[open.side]} slot` : "No turn started";
  return (
    <p>
      <b>{table.between_encounters ? "No fight" : `Round ${table.round}`}</b>
      <span>
        {acting
          ? `${possessive(acting.name)} turn`
          : table.between_encounters
          ? "Between encounters"
          : idle}
      </span>
    </p>
  );
}
