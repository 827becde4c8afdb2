// What is left of a roll, and the ways to spend it.

import { useState } from "preact/hooks";
import { WithSymbols } from "../forms/symbols.tsx";
import { Button } from "../ui/buttons.tsx";
import { ActionButtons } from "./action-buttons.tsx";
import type { Controls } from "./controls.ts";
import type { HeldRoll } from "./rolls.ts";

interface OpenRollProps extends HeldRoll {
  controls: Controls;
  /** Its buttons wait behind one, as those of an older roll do. */
  isFolded?: boolean;
  /** What was rolled is told beside it already. */
  isTold?: boolean;
}

export function OpenRoll({ roller, roll, controls, isFolded, isTold }: OpenRollProps) {
  const [showsAll, setShowsAll] = useState(false);
  const usual = isFolded ? [] : roll.actions.filter(({ more }) => !more);
  const rare = roll.actions.filter((action) => !usual.includes(action));
  const toggle = rare.length > 0 && (
    <Button
      look="quiet small"
      expanded={showsAll}
      onClick={() => setShowsAll(!showsAll)}
    >
      {showsAll ? "Fewer" : usual.length ? "More" : "Spend"}
    </Button>
  );
  return (
    <div class="open-roll" role="group" aria-label={`${roller.name}'s roll`}>
      {!isTold && <p class="hint">{roller.name} rolled {roll.rolled}.</p>}
      <div class="left">
        <p>
          Left: <WithSymbols text={roll.left} keepsWords />
        </p>
        {toggle}
      </div>
      <ActionButtons
        actions={showsAll ? [...usual, ...rare] : usual}
        actor={roller}
        controls={controls}
      />
    </div>
  );
}
