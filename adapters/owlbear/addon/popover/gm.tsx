// The GM's popover: the console in one column, following the selection on the map.

import OBR from "@owlbear-rodeo/sdk";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Pairing } from "vttbridge/client/addon.ts";
import { Bridge } from "vttbridge/client/bridge.ts";
import type { Task } from "../menus.ts";
import { watchPairing } from "../room.ts";
import { bridgeId } from "../tokens.ts";
import { NarrowConsole } from "vttbridge/console/narrow.tsx";
import { useBridge } from "vttbridge/console/table/context.ts";
import { SelfTest, useHealth } from "./health.tsx";
import { PairingForm } from "./pairing.tsx";
import { RoomTab } from "./room.tsx";
import { type Selection, useSelection } from "./selection.ts";

export function GmPopover({ task }: { task: Task | null }) {
  const [paired, setPaired] = useState<Pairing | null>();
  const selection = useSelection();
  useEffect(() => watchPairing(setPaired), []);
  if (paired === undefined || selection === null) return null;
  if (paired === null) return <PairingForm />;
  return <Paired key={paired.key} paired={paired} task={task} {...selection} />;
}

type PairedProps = { paired: Pairing; task: Task | null } & Selection;

function Paired({ paired, task, tokens, selected }: PairedProps) {
  const bridge = useMemo(() => new Bridge(paired.address, { key: paired.key }), []);
  const opening = useMemo(() => task ? { kind: task } : undefined, []);
  useEffect(() => () => bridge.close(), []);
  const { status } = useBridge(bridge);
  const health = useHealth();
  if (status.state === "refused") return <PairingForm refusal={status.reason} />;
  if (!task && health && (health.selfTest.isRunning || health.selfTest.report)) {
    return (
      <main class="owlbear whole stack">
        <h1>Self-test</h1>
        <SelfTest health={health} />
      </main>
    );
  }

  function select(ids: string[]) {
    const onMap = tokens.filter((token) => ids.includes(bridgeId(token)));
    // Selecting one that is not on the map would come back as a selection of nothing.
    if (new Set(onMap.map(bridgeId)).size < ids.length) return;
    void (ids.length ? OBR.player.select(onMap.map(({ id }) => id), true) : OBR.player.deselect());
  }
  return (
    <NarrowConsole
      bridge={bridge}
      iconsUrl="icons.json"
      selection={[...new Set(selected.map(bridgeId))]}
      onSelect={select}
      task={opening}
      banner={!task && health?.selfTest.offer && <SelfTest health={health} />}
      extra={{
        Room: <RoomTab tokens={tokens} selected={selected} health={task ? null : health} />,
      }}
    />
  );
}
