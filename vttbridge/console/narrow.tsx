// The console in one column, for a tabletop's popover and for a phone.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { AttackView } from "./attack/attack-view.tsx";
import { CommandBox } from "./fight/command-box.tsx";
import { Log } from "./fight/log.tsx";
import { Offers } from "./fight/offers.tsx";
import { Roster } from "./fight/roster.tsx";
import { Selection } from "./fight/selection.tsx";
import { Tracker } from "./fight/tracker.tsx";
import { GiveStatBlock } from "./library/give.tsx";
import { Library } from "./library/library.tsx";
import { TokenActions } from "./round/token-actions.tsx";
import { OfflineBanner } from "./table/connection.tsx";
import { useTable } from "./table/context.ts";
import { type TableProps, TableProvider } from "./table/provider.tsx";
import { Tabs } from "./ui/layout.tsx";

/** What a tabletop's menu asks for. Each click is a new object. */
export interface Task {
  kind: "attack" | "stat-block" | "macros";
}

/** `extra` has further tabs by their names, and `banner` goes above: both are the tabletop's. */
export function NarrowConsole(
  { task, extra, banner, ...table }: TableProps & FightProps & { banner?: ComponentChildren },
) {
  return (
    <TableProvider {...table}>
      <main class="narrow-page">
        <h1 class="unseen">vttbridge</h1>
        <OfflineBanner />
        {banner}
        <NarrowFight
          task={task}
          extra={{ Library: <Library />, ...extra }}
        />
      </main>
    </TableProvider>
  );
}

interface FightProps {
  task?: Task;
  extra?: Record<string, ComponentChildren>;
}

export function NarrowFight({ task, extra = {} }: FightProps) {
  const { selected } = useTable();
  const [tab, setTab] = useState("Roster");
  const [isGiving, setGiving] = useState(false);
  useEffect(() => {
    if (task) setTab(task.kind === "attack" ? "Attack" : "Roster");
    setGiving(task?.kind === "stat-block");
  }, [task]);
  return (
    <div class="narrow">
      <Tracker />
      <Offers />
      <Tabs
        label="Views"
        tabs={["Roster", "Attack", "Log", ...Object.keys(extra)]}
        current={tab}
        onChange={setTab}
      />
      {/* It stays mounted, so that the selection's keys work on every tab. */}
      <div class="view" hidden={tab !== "Roster"}>
        <Roster />
        <TokenActions />
        <Selection />
      </div>
      <AttackView hidden={tab !== "Attack"} />
      {tab === "Log" && (
        <div class="view">
          <Log />
          <CommandBox />
        </div>
      )}
      {tab in extra && <div class="view scroll">{extra[tab]}</div>}
      {isGiving && selected.length > 0 && (
        <GiveStatBlock
          tokens={selected}
          onClose={() => setGiving(false)}
        />
      )}
    </div>
  );
}
