// The round, whose turn it is, the turn order and the game's shared points.

import { Counters } from "../round/counters.tsx";
import { RollInitiative } from "../round/initiative.tsx";
import { Moment, Slots } from "../round/slots.tsx";
import { useTable } from "../table/context.ts";
import { useShortcuts } from "../table/shortcuts.ts";
import { idsOf } from "../table/tokens.ts";
import { Button } from "../ui/buttons.tsx";
import { useControls } from "./actions.tsx";

export function Tracker() {
  const { state: { table }, tokens, isGm, run } = useTable();
  const controls = useControls();
  const own = idsOf(tokens.filter((token) => token.full));
  const hasOrder = table.slots.length > 0;
  return (
    <section class="tracker" aria-label="Turn tracker">
      <div>
        <Moment table={table} tokens={tokens} />
        <Counters />
        {isGm && <Next />}
        {!isGm && hasOrder && own.includes(table.turn ?? "") && (
          <Button
            look="primary"
            onClick={() => run([{ verb: "next" }])}
          >
            End my turn
          </Button>
        )}
      </div>
      {hasOrder && <Slots slots={table.slots} own={own} controls={controls} />}
      <RollInitiative />
    </section>
  );
}

function Next() {
  const { state: { table }, run } = useTable();
  const [verb, label] = table.slots.length ? ["next", "Next slot"] : ["round", "Next round"];
  const next = () => run([{ verb }]);
  useShortcuts({ N: next, "Shift+N": () => run([{ verb: "round" }]) }, { yields: true });
  return <Button glyph="next" shortcut="N" title={label} onClick={next}>{label}</Button>;
}
