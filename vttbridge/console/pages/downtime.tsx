// One form for what the whole party does between fights.

import { useRef } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { Log } from "../fight/log.tsx";
import { Offers } from "../fight/offers.tsx";
import { Bars, Face, StatusIcons } from "../fight/vitals.tsx";
import { Fields } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import { OneOf, Switch, tokenChoices } from "../forms/inputs.tsx";
import { only, picked, verbKeys } from "../forms/schema.ts";
import { useQuery, useTable, type Values } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { Empty, Panel } from "../ui/layout.tsx";
import { counted } from "../ui/words.ts";

/** What the query `downtime-ways` says of one token. */
interface Plan {
  /** Each key is one of `downtime`. The bridge remembers who was left at one that `lasts`. */
  ways: { key: string; label: string; lasts: boolean }[];
  usual: string;
  stays: boolean;
}

export function Downtime() {
  const hours = Math.floor(useTable().state.table.minute / 60);
  const plans = useQuery({ verb: "downtime-ways" })?.result.plans;
  // What the form shows stays readable while the bridge is out of reach.
  const known = useRef<Record<string, Plan> | null>(null);
  if (plans) known.current = plans as Record<string, Plan>;
  return (
    <div class="downtime">
      <Panel
        title="Downtime"
        name="padded"
        tools={
          <small>
            Game time: {counted(Math.floor(hours / 24), "day")}, {counted(hours % 24, "hour")}
          </small>
        }
      >
        {known.current && <DowntimeForm plans={known.current} />}
      </Panel>
      <div class="stack">
        <Offers />
        <Log />
      </div>
    </div>
  );
}

function DowntimeForm({ plans }: { plans: Record<string, Plan> }) {
  const { tokens, rules, send } = useTable();
  const [values, setValues] = useKept<Values>("downtime", { days: 1 });
  const [showsAll, setShowsAll] = useKept("downtime: everyone", false);
  const [chosen, setChosen] = useKept<Record<string, string>>("downtime: ways", {});

  const keys = picked(verbKeys(rules.catalog, "downtime"), ["days", "hours", "by"]);
  const rows = tokens.flatMap((token) => {
    const plan = plans[token.id];
    if (!plan || !(showsAll || token.with_party || plan.stays)) return [];
    const wayCalled = (key?: string) => plan.ways.find((way) => way.key === key);
    const way = wayCalled(chosen[token.id]) ?? wayCalled(plan.usual);
    return way ? [{ token, plan, way }] : [];
  });
  const lists: Record<string, string[]> = {};
  for (const { token, way } of rows) (lists[way.key] ??= []).push(token.id);

  function leaveStaysToTheBridge() {
    const passing = rows.filter(({ token, way }) => token.id in chosen && !way.lasts);
    setChosen(Object.fromEntries(passing.map(({ token, way }) => [token.id, way.key])));
  }

  return (
    <Form
      submit="Pass the time"
      request={() =>
        send([{ verb: "downtime", values: { ...only(values, keys), ...lists } }], "Downtime")}
      onDone={leaveStaysToTheBridge}
    >
      <Fields
        keys={keys}
        labels={{ by: "Tended by" }}
        choices={{ by: tokenChoices(tokens.filter((token) => token.party)) }}
        values={values}
        onChange={setValues}
      />
      <Switch label="List everyone" value={showsAll} onChange={setShowsAll} />
      <ul class="list">
        {rows.map(({ token, plan, way }) => (
          <li key={token.id}>
            <Patient token={token} />
            <OneOf
              label={token.name}
              choices={plan.ways.map(({ key, label }) => [key, label])}
              value={way.key}
              onChange={(key) => setChosen({ ...chosen, [token.id]: key })}
            />
          </li>
        ))}
      </ul>
      {rows.length === 0 && <Empty title="There is no party yet">Time can still pass.</Empty>}
    </Form>
  );
}

function Patient({ token }: { token: TokenView }) {
  return (
    <>
      <Face token={token} />
      <div class="patient">
        <div class="row">
          <b>{token.name}</b>
          <StatusIcons icons={token.icons} most={4} />
          <small>{token.injuries.map(({ name }) => name).join(", ")}</small>
        </div>
        <Bars token={token} />
      </div>
    </>
  );
}
