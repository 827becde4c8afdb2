// A player's popover. It has no key: each request goes by broadcast to the GM's page.

import { useMemo, useRef, useState } from "preact/hooks";
import type { Call } from "vttbridge/client/protocol.ts";
import { type Answer, GmLine, type Seat } from "../broadcast.ts";
import type { CommonView } from "../common-view.ts";
import type { Task } from "../menus.ts";
import { bridgeId, captionOf } from "../tokens.ts";
import type { Controls } from "vttbridge/console/round/controls.ts";
import { OpenRoll } from "vttbridge/console/round/open-roll.tsx";
import { Gate } from "vttbridge/console/table/connection.tsx";
import { IconsProvider } from "vttbridge/console/ui/icons.tsx";
import { Panel, Tabs } from "vttbridge/console/ui/layout.tsx";
import { abridged } from "vttbridge/console/ui/words.ts";
import { AttackRequest } from "./attack.tsx";
import { AnswerRequest, CommandRequest, MacroRequests, OfferRequest } from "./requests.tsx";
import { ActionRequests, PlayerTracker } from "./round.tsx";
import { useSelection } from "./selection.ts";

const TABS = ["Attack", "Actions", "Macros", "Command"] as const;

export function PlayerPopover({ task }: { task: Task | null }) {
  const [seat, setSeat] = useState<Seat | null>(null);
  const [tab, setTab] = useState<typeof TABS[number]>(task === "macros" ? "Macros" : "Attack");
  const [answer, setAnswer] = useState<Answer>();
  const [common, setCommon] = useState<CommonView>();
  const line = useMemo(() => new GmLine(setSeat, setCommon), []);
  const isAsking = useRef(false);
  const selected = useSelection()?.selected ?? [];
  if (seat === null || !common) {
    return (
      <Gate title="Waiting for the GM">
        <p role="status">This works while the GM is in the room, with the bridge running.</p>
      </Gate>
    );
  }

  async function ask(command: string | Call): Promise<boolean> {
    if (isAsking.current) return false;
    isAsking.current = true;
    setAnswer({ ok: true, text: "Sending…" });
    const ids = selected.map(({ id }) => id);
    const given = await line.ask({ kind: "request", command, selected: ids });
    isAsking.current = false;
    setAnswer(given);
    return given.ok;
  }
  const { party, countedIn } = common;
  const named = selected.map((token) => ({
    id: bridgeId(token),
    name: captionOf(token) || "A token",
  }));
  const foes = named.filter(({ id }) => !party.some((member) => member.id === id));
  const controls: Controls = {
    tokens: [...party, ...foes.map((foe) => ({ ...foe, with_party: false }))],
    ifNobody: "Select a token on the map.",
    play: ask,
    form: (action, onDone) => (
      <AnswerRequest action={action} ask={ask} countedIn={countedIn} onDone={onDone} />
    ),
  };
  const round = { seat, common, controls };
  return (
    <main class="owlbear whole stack">
      <h1 class="unseen">vttbridge</h1>
      <PlayerTracker {...round} />
      {seat.offers.map((offer) => (
        <OfferRequest key={offer.id} offer={offer} ask={ask} countedIn={countedIn} />
      ))}
      {seat.spendable && (
        <div class="panel">
          <OpenRoll key={seat.spendable.roll.entry} {...seat.spendable} controls={controls} />
        </div>
      )}
      <Tabs label="Views" tabs={TABS} current={tab} onChange={setTab} />
      <IconsProvider url="icons.json">
        {tab === "Actions" && <ActionRequests {...round} line={line} />}
      </IconsProvider>
      {tab !== "Actions" && (
        <Panel title={named.length ? abridged(named.map(({ name }) => name), 2) : "Select a token"}>
          {tab === "Attack" && (
            <AttackRequest
              seat={seat}
              ask={ask}
              targets={named.map(({ id }) => id)}
              line={line}
              common={common}
            />
          )}
          {tab === "Macros" && <MacroRequests seat={seat} ask={ask} />}
          {tab === "Command" && <CommandRequest ask={ask} />}
        </Panel>
      )}
      <p role="status" class={`answer ${answer?.ok === false ? "problem" : ""}`}>{answer?.text}</p>
    </main>
  );
}
