// One form for what the whole party does between fights.

import { useState } from "preact/hooks";
import type { Line, Pastime, TokenView } from "vttbridge/client/protocol.ts";
import { Lines } from "../fight/log.tsx";
import { Offers } from "../fight/offers.tsx";
import { Bars, Face } from "../fight/vitals.tsx";
import { Form } from "../forms/form.tsx";
import { type Choice, NumberField, OneOf, Switch } from "../forms/inputs.tsx";
import { useTable } from "../table/context.ts";
import { idsOf, isBlank } from "../table/tokens.ts";
import { Empty, Panel } from "../ui/layout.tsx";
import { counted } from "../ui/words.ts";

function isOpenTo({ craft, when }: Pastime, token: TokenView): boolean {
  return craft === token.craft &&
    Object.entries(when).every(([key, wanted]) => Boolean(token[key]) === wanted);
}

export function Downtime() {
  const { tokens, rules, state, send } = useTable();
  const [days, setDays] = useState<number | undefined>(1);
  const [hours, setHours] = useState<number>();
  const [showsAll, setShowsAll] = useState(false);
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const [outcome, setOutcome] = useState<Line[]>([]);

  const ways = rules.catalog.presentation.downtime;
  const stayOf = (token: TokenView) => ways.find(({ status }) => token.statuses.includes(status));
  const listed = tokens.filter((token) =>
    !isBlank(token) && (showsAll || token.with_party || stayOf(token))
  );
  // A dock costs credits, so nothing is sent there unasked.
  const wayOf = (token: TokenView) =>
    chosen[token.id] ?? stayOf(token)?.key ?? (token.party && ways[0]?.key || "");
  const lists = ways.map(({ key }) => [key, idsOf(listed.filter((token) => wayOf(token) === key))]);
  const choicesFor = (token: TokenView) =>
    ways.filter((way) => isOpenTo(way, token)).map(({ key, label }): Choice => [key, label]);
  const values = { days, hours, ...Object.fromEntries(lists) };
  // Whoever is left in a tank or a dock stays there, unless the GM has made them busy.
  const leaving = listed.flatMap((token) => {
    const stay = wayOf(token) ? undefined : stayOf(token);
    return stay ? [{ verb: "status", targets: [token.id], values: { remove: stay.status } }] : [];
  });
  const elapsed = Math.floor(state.table.minute / 60);

  return (
    <div class="downtime">
      <Panel
        title="Downtime"
        name="padded"
        tools={
          <small>
            Game time: {counted(Math.floor(elapsed / 24), "day")}, {counted(elapsed % 24, "hour")}
          </small>
        }
      >
        <Form
          submit="Pass the time"
          request={() => send([...leaving, { verb: "downtime", values }], "Downtime")}
          onDone={({ lines }) => setOutcome(lines)}
        >
          <div class="columns">
            <NumberField label="Days" min={0} placeholder="0" value={days} onChange={setDays} />
            <NumberField label="Hours" min={0} placeholder="0" value={hours} onChange={setHours} />
            <Switch label="List everyone" value={showsAll} onChange={setShowsAll} />
          </div>
          <ul class="list">
            {listed.map((token) => (
              <li key={token.id}>
                <Face token={token} />
                <div class="patient">
                  <p>
                    <b>{token.name}</b>{" "}
                    <small>{token.injuries.map(({ name }) => name).join(", ")}</small>
                  </p>
                  <Bars token={token} />
                </div>
                <OneOf
                  label={token.name}
                  choices={[...choicesFor(token), ["", "Busy"]]}
                  value={wayOf(token)}
                  onChange={(way) => setChosen({ ...chosen, [token.id]: way })}
                />
              </li>
            ))}
          </ul>
          {listed.length === 0 && <Empty title="There is no party yet">Time can still pass.</Empty>}
        </Form>
      </Panel>
      <div class="stack">
        <Panel title="What came of it" name="padded">
          <div role="status">
            <Lines lines={outcome} />
          </div>
          {outcome.length === 0 && (
            <p class="hint">The recovery appears here, and below it the checks that are now due.</p>
          )}
        </Panel>
        <Offers />
      </div>
    </div>
  );
}
