import { useLayoutEffect, useState } from "preact/hooks";
import { AttackForm } from "../attack/attack-form.tsx";
import { CommandBox } from "../fight/command-box.tsx";
import { Log } from "../fight/log.tsx";
import { BattleMap } from "../fight/map.tsx";
import { Offers } from "../fight/offers.tsx";
import { Roster } from "../fight/roster.tsx";
import { Selection } from "../fight/selection.tsx";
import { Tracker } from "../fight/tracker.tsx";
import { FirstRun } from "../first-run/first-run.tsx";
import { NarrowFight } from "../narrow.tsx";
import { TokenActions } from "../round/token-actions.tsx";
import { useTable } from "../table/context.ts";

const WIDE = matchMedia("(min-width: 960px)");

export function Fight() {
  const [isWide, setWide] = useState(WIDE.matches);
  // A plain effect waits for a frame, and would miss a resize within it.
  useLayoutEffect(() => {
    const follow = () => setWide(WIDE.matches);
    WIDE.addEventListener("change", follow);
    return () => WIDE.removeEventListener("change", follow);
  }, []);
  // Once there is a fight, the middle column has no room to spare.
  const isEmpty = useTable().tokens.length === 0;
  if (!isWide) {
    return (
      <>
        <FirstRun />
        <NarrowFight extra={{ Map: <BattleMap /> }} />
      </>
    );
  }
  return (
    <div class="fight">
      <div>
        <Tracker />
        <Roster />
      </div>
      <div class="scroll">
        {isEmpty && <FirstRun />}
        <BattleMap />
        <Selection />
        <TokenActions />
        <AttackForm />
      </div>
      <div>
        {!isEmpty && <FirstRun />}
        <Offers />
        <Log />
        <CommandBox />
      </div>
    </div>
  );
}
