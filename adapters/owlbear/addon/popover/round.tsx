// A player's part in the round: the turn order, what is left of their roll, and their buttons.

import { useState } from "preact/hooks";
import type { Call } from "vttbridge/client/protocol.ts";
import type { GmLine, Seat } from "../broadcast.ts";
import type { CommonView } from "../common-view.ts";
import { useGmQuery } from "./queries.ts";
import type { Controls } from "vttbridge/console/round/controls.ts";
import { Points } from "vttbridge/console/round/counters.tsx";
import { type Listed, ListedActions } from "vttbridge/console/round/listed-actions.tsx";
import { Moment, Slots } from "vttbridge/console/round/slots.tsx";
import { Button } from "vttbridge/console/ui/buttons.tsx";

interface RoundProps {
  seat: Seat;
  common: CommonView;
  controls: Controls;
}

export function PlayerTracker({ seat, common, controls }: RoundProps) {
  const { clock, party, counters, counts, unslotted } = common;
  const own = seat.characters.map(({ id }) => id);
  const late = seat.characters.filter(({ id }) => unslotted.includes(id));
  const button = (label: string, call: Call, look = "small") => (
    <Button
      key={label}
      look={look}
      onClick={() => controls.play(call)}
    >
      {label}
    </Button>
  );
  const hasOrder = clock.slots.length > 0;
  if (!hasOrder && !Object.values(counts).some(Boolean)) return null;
  return (
    <section class="tracker" aria-label="Turn tracker">
      <div>
        {hasOrder ? <Moment table={clock} tokens={party} /> : <p>{counters?.label}</p>}
        {counters && <Points layout={counters} counts={counts} />}
        {hasOrder && own.includes(clock.turn ?? "") &&
          button("End my turn", { verb: "next" }, "primary")}
      </div>
      {hasOrder && <Slots slots={clock.slots} own={own} controls={controls} />}
      {late.map(({ id, name }) =>
        button(`Roll initiative for ${name}`, { verb: "initiative", targets: [id] })
      )}
    </section>
  );
}

export function ActionRequests({ seat, common, controls, line }: RoundProps & { line: GmLine }) {
  const [chosen, setChosen] = useState("");
  const own = seat.characters.map(({ id, name }) => ({ id, name, with_party: true }));
  const token = own.find(({ id }) => id === (chosen || common.clock.turn)) ?? own[0];
  const answer = useGmQuery({ line, common }, token && { verb: "actions", targets: [token.id] });
  if (!token) return <p class="hint">You play no character in this scene.</p>;
  return (
    <>
      <ListedActions
        token={token}
        listed={answer?.result as Listed | undefined}
        isStale={answer?.call.targets?.[0] !== token.id}
        subjects={own}
        onSwitch={setChosen}
        controls={controls}
      />
      <div class="row">
        {common.counters?.buttons.filter((it) => it.for_players).map(({ label, hint, call }) => (
          <Button key={label} look="small" title={hint} onClick={() => controls.play(call)}>
            {label}
          </Button>
        ))}
      </div>
    </>
  );
}
