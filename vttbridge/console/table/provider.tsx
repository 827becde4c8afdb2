import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Bridge } from "vttbridge/client/bridge.ts";
import { IconsProvider } from "../ui/icons.tsx";
import { Connecting } from "./connection.tsx";
import { type Table, TableContext, useBridge, useReply } from "./context.ts";
import { Notices, useNotices } from "./notices.tsx";
import { useSteadyOrder } from "./order.ts";

export interface TableProps {
  bridge: Bridge;
  iconsUrl: string;
  /** A tabletop's selection, which replaces the console's own whenever it changes. */
  selection?: string[];
  onSelect?(ids: string[]): void;
  children?: ComponentChildren;
}

export function TableProvider({ bridge, iconsUrl, selection, onSelect, children }: TableProps) {
  const { state: latest, status } = useBridge(bridge);
  const notices = useNotices(bridge);
  const changes = [useReconfigurations(bridge), latest?.table.system];
  const rules = useReply(bridge, { type: "get-rules" }, "rules", changes);
  const state = useStateThatFits(latest, rules);
  const tokens = useSteadyOrder(state);
  const [ownEntries, setOwnEntries] = useState<number[]>([]);
  const [chosen, setChosen] = useState(selection ?? []);
  useEffect(() => selection && setChosen(selection), [JSON.stringify(selection)]);

  const selected = chosen.flatMap((id) => state?.tokens.find((token) => token.id === id) ?? []);
  const ids = selected.map((token) => token.id);
  useEffect(() => {
    bridge.send({ type: "select", selected: ids, targeted: ids });
  }, [bridge, bridge.connected, JSON.stringify(ids)]);

  if (state === null || rules === null) return <Connecting status={status} />;

  const send: Table["send"] = async (what, title) => {
    const result = await bridge.command(what, { title, selected: ids, targeted: ids });
    const { entry } = result;
    if (entry !== null) setOwnEntries((held) => [...held, entry]);
    notices.moveOn();
    return result;
  };
  const table: Table = {
    bridge,
    state,
    rules,
    isGm: state.role === "gm",
    tokens,
    ownEntries,
    selected,
    select(wanted) {
      setChosen(wanted);
      onSelect?.(wanted);
    },
    send,
    async run(what, title) {
      const result = await send(what, title);
      notices.showResult(result);
      return result;
    },
  };
  return (
    <TableContext.Provider value={table}>
      <IconsProvider url={iconsUrl}>
        {children}
        <Notices notices={notices} />
      </IconsProvider>
    </TableContext.Provider>
  );
}

/** One game's rules cannot show another's tokens, so a change of game waits for its rules. */
function useStateThatFits(latest: Bridge["state"], rules: Table["rules"] | null): Bridge["state"] {
  const shown = useRef<Bridge["state"]>(null);
  const system = rules?.catalog.system;
  if (latest === null || latest.table.system === system) shown.current = latest;
  return shown.current?.table.system === system ? shown.current : null;
}

function useReconfigurations(bridge: Bridge): number {
  const [count, setCount] = useState(0);
  useEffect(() =>
    bridge.listen((message) => {
      if (message.type === "update" && message.reconfigured) setCount((before) => before + 1);
    }), [bridge]);
  return count;
}
