// What every player may know of the fight, picked from the GM's state by a list of what to show.

import type { CountersLayout, Die, Presentation, SlotView } from "vttbridge/client/protocol.ts";
import type { TableState } from "vttbridge/client/state.ts";
import type { Known } from "vttbridge/console/round/controls.ts";
import type { Clock } from "vttbridge/console/round/slots.tsx";

/** These keep it within Owlbear's 16 KB. */
const MOST_IN_PARTY = 16;
const MOST_SLOTS = 60;

export interface CommonView {
  revision: number;
  clock: Clock;
  /** Those of the party that have still to roll for a slot. */
  unslotted: string[];
  party: Known[];
  counters: CountersLayout | null;
  counts: Record<string, unknown>;
  /** The query for an attack's pool, where the game has one, and its dice. */
  preview: string | null;
  dice: Die[];
  /** An attack's roll is entered as symbols. */
  isNarrative: boolean;
  countedIn: Record<string, string>;
}

/** It names no foe, as a player may know one only as "Someone". */
export function commonView(
  state: TableState,
  { counters, attack, roll }: Presentation,
): CommonView {
  const { table, revision } = state;
  const seen = state.tokens.filter((token) => token.on_map && !token.hidden);
  const party = seen.filter((token) => token.with_party).slice(0, MOST_IN_PARTY);
  const isInParty = (id: string | null) => party.some((token) => token.id === id);
  const slots = table.slots.filter((slot) => seen.some(({ id }) => id === slot.id));
  return {
    revision,
    clock: {
      round: table.round,
      between_encounters: table.between_encounters,
      turn: isInParty(table.turn) ? table.turn : null,
      slots: slots.slice(0, MOST_SLOTS).map((slot, place): SlotView => ({
        id: `${place}`,
        side: slot.side,
        score: "",
        state: slot.state,
        owner: isInParty(slot.owner) ? slot.owner : null,
        taken_by: isInParty(slot.taken_by) ? slot.taken_by : null,
        candidates: slot.candidates.filter(isInParty),
      })),
    },
    unslotted: table.unslotted.filter(isInParty),
    party: party.map(({ id, name, craft }) => ({ id, name, craft, with_party: true })),
    preview: attack.preview,
    dice: roll.dice,
    isNarrative: attack.symbols,
    countedIn: roll.counted_in,
    counters,
    counts: Object.fromEntries(counters?.sides.map(({ key }) => [key, table[key]]) ?? []),
  };
}
