// A player's own characters, rolls and offers, made for a phone.

import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { AttackView } from "../attack/attack-view.tsx";
import { CommandBox } from "../fight/command-box.tsx";
import { LatestEntry, Log } from "../fight/log.tsx";
import { MacroBar } from "../fight/macro-bar.tsx";
import { BattleMap } from "../fight/map.tsx";
import { Offers } from "../fight/offers.tsx";
import { Roster } from "../fight/roster.tsx";
import { TokenCard } from "../fight/token-card.tsx";
import { Tracker } from "../fight/tracker.tsx";
import { Fields } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import type { Choice } from "../forms/inputs.tsx";
import { picked, verbKeys } from "../forms/schema.ts";
import { TokenActions } from "../round/token-actions.tsx";
import { OfflineBanner } from "../table/connection.tsx";
import { useTable, type Values } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { isBlank } from "../table/tokens.ts";
import { Empty, Panel, Tabs } from "../ui/layout.tsx";
import { labelOf } from "../ui/words.ts";

const TABS = ["Character", "Attack", "Table", "Log"] as const;

export function PlayerPage() {
  const { state, tokens } = useTable();
  const [tab, setTab] = useState<(typeof TABS)[number]>("Character");
  const own = tokens.filter((token) => token.full);
  const isAttacking = tab === "Attack" && own.length > 0;
  const nobody = (
    <Empty title="You have no character yet">Your GM can give you one, under Settings.</Empty>
  );
  return (
    <main class="narrow-page player">
      <h1 class="unseen">{state.campaign.name}</h1>
      <OfflineBanner />
      <div class="narrow">
        <Tracker />
        <Offers />
        {own.length > 0 && <AttackView hidden={!isAttacking} />}
        <div class="view" hidden={isAttacking}>
          {tab === "Character" && own.length > 0 && <Characters own={own} />}
          {(tab === "Character" || tab === "Attack") && own.length === 0 && nobody}
          {tab === "Table" && (
            <>
              <BattleMap />
              <Roster />
            </>
          )}
          {tab === "Log" && (
            <>
              <Log />
              <CommandBox />
            </>
          )}
        </div>
        {tab === "Character" && <LatestEntry />}
        <Tabs label="Views" tabs={TABS} current={tab} onChange={setTab} />
      </div>
    </main>
  );
}

function Characters({ own }: { own: TokenView[] }) {
  const { turn } = useTable().state.table;
  // In their turn the buttons come first, where a card that grows cannot move them.
  const hasTurn = own.some(({ id }) => id === turn);
  return (
    <>
      {hasTurn && <TokenActions />}
      {own.map((token) => (
        <ul key={token.id} class="sheet">
          <TokenCard token={token} />
        </ul>
      ))}
      {!hasTurn && <TokenActions />}
      {own.map((token) => (
        <Fragment key={token.id}>
          {!token.craft && !isBlank(token) && <Roll token={token} />}
          <Panel title={`For ${token.name}`}>
            <MacroBar only={token} />
          </Panel>
        </Fragment>
      ))}
    </>
  );
}

function Roll({ token }: { token: TokenView }) {
  const { rules: { catalog }, send } = useTable();
  const [values, setValues] = useKept<Values>(`roll: ${token.id}`, {});
  const trained = (token.skills ?? {}) as Record<string, number | string>;
  const skills = Object.keys({ ...trained, ...catalog.skills }).map((id): Choice => [
    id,
    [labelOf(id), trained[id], token.pools[id] && `(${token.pools[id].text})`].filter(Boolean).join(
      " ",
    ),
  ]);
  const keys = picked(verbKeys(catalog, "roll"), catalog.presentation.roll.asked);
  return (
    <Panel title={`${token.name} rolls`} name="padded roll">
      <Form
        submit="Roll"
        disabled={!values.skill && !values.pool}
        request={() => send([{ verb: "roll", targets: [token.id], values }])}
      >
        <Fields keys={keys} choices={{ skill: skills }} values={values} onChange={setValues} />
      </Form>
    </Panel>
  );
}
