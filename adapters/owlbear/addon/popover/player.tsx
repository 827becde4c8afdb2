// A player's popover. It has no key: each request goes by broadcast to the GM's page.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Call } from "vttbridge/client/protocol.ts";
import { type Answer, GmLine, type Seat } from "../broadcast.ts";
import type { Task } from "../menus.ts";
import { captionOf } from "../tokens.ts";
import { Gate } from "vttbridge/console/table/connection.tsx";
import { Panel, Tabs } from "vttbridge/console/ui/layout.tsx";
import { abridged } from "vttbridge/console/ui/words.ts";
import { AttackRequest, CommandRequest, MacroRequests, OfferRequest } from "./requests.tsx";
import { useSelection } from "./selection.ts";

const TABS = ["Attack", "Macros", "Command"] as const;

export function PlayerPopover({ task }: { task: Task | null }) {
  const [seat, setSeat] = useState<Seat | null>(null);
  const [tab, setTab] = useState<typeof TABS[number]>(task === "macros" ? "Macros" : "Attack");
  const [answer, setAnswer] = useState<Answer>();
  const line = useRef<GmLine>(null);
  const isAsking = useRef(false);
  const selected = useSelection()?.selected ?? [];
  useEffect(() => void (line.current = new GmLine(setSeat)), []);
  if (seat === null) {
    return (
      <Gate title="Waiting for the GM">
        <p role="status">This works while the GM is in the room, with the bridge running.</p>
      </Gate>
    );
  }

  async function ask(command: string | Call): Promise<boolean> {
    if (isAsking.current || !line.current) return false;
    isAsking.current = true;
    setAnswer({ ok: true, text: "Sending…" });
    const ids = selected.map(({ id }) => id);
    const given = await line.current.ask({ kind: "request", command, selected: ids });
    isAsking.current = false;
    setAnswer(given);
    return given.ok;
  }
  const names = selected.map((token) => captionOf(token) || "A token");
  return (
    <main class="owlbear whole stack">
      <h1 class="unseen">vttbridge</h1>
      {seat.offers.map((offer) => <OfferRequest key={offer.id} offer={offer} ask={ask} />)}
      <Tabs label="Views" tabs={TABS} current={tab} onChange={setTab} />
      <Panel title={names.length ? abridged(names, 2) : "Select a token"}>
        {tab === "Attack" && <AttackRequest seat={seat} ask={ask} isAimed={selected.length > 0} />}
        {tab === "Macros" && <MacroRequests seat={seat} ask={ask} />}
        {tab === "Command" && <CommandRequest ask={ask} />}
      </Panel>
      <p role="status" class={`answer ${answer?.ok === false ? "problem" : ""}`}>{answer?.text}</p>
    </main>
  );
}
