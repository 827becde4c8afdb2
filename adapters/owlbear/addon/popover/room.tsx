// What belongs to this Owlbear room rather than to the game.

import type { Image } from "@owlbear-rodeo/sdk";
import { retrying } from "../retrying.ts";
import { forgetPairing } from "../room.ts";
import { bridgeId, nameOf, writeTags } from "../tokens.ts";
import { SelectField, tokenChoices } from "vttbridge/console/forms/inputs.tsx";
import { useTable } from "vttbridge/console/table/context.ts";
import { ConfirmedButton } from "vttbridge/console/ui/buttons.tsx";
import { Panel } from "vttbridge/console/ui/layout.tsx";
import { type HealthLine, SelfTest } from "./health.tsx";
import { PlayedBy } from "./played-by.tsx";
import type { Selection } from "./selection.ts";

export function RoomTab({ tokens, selected, health }: Selection & { health: HealthLine | null }) {
  const { state: { campaign, tabletop } } = useTable();
  const [token] = selected;
  const problems = [...health?.notices ?? [], ...tabletop?.problems ?? []];
  return (
    <div class="owlbear stack">
      {problems.map((problem) => <p key={problem} class="problem">{problem}</p>)}
      <Panel title="Played by">
        <PlayedBy tokens={tokens} />
      </Panel>
      <Panel title="Same character">
        {token && selected.length === 1
          ? <SameCharacter token={token} />
          : <p class="hint">Select one token on the map, to say which of the party it is.</p>}
      </Panel>
      {health && !health.selfTest.offer && (
        <Panel title="Does it all work here?">
          <SelfTest health={health} />
        </Panel>
      )}
      <Panel title="Pairing">
        <p>
          This room plays the campaign <b>{campaign.name}</b>.
        </p>
        <div class="row">
          <ConfirmedButton confirm="Disconnect" onClick={forgetPairing}>
            Disconnect this browser
          </ConfirmedButton>
        </div>
        <p class="hint">The campaign keeps its tokens and its log.</p>
      </Panel>
    </div>
  );
}

function SameCharacter({ token }: { token: Image }) {
  const { tokens } = useTable().state;
  const others = tokens.filter((it) => it.with_party && it.id !== token.id);
  const choose = (id: string) =>
    retrying(() =>
      writeTags([token.id], () => ({ item: token.id, token: id || token.id, chosen: true }))
    );
  return (
    <SelectField
      label={`The token “${nameOf(token)}” is`}
      hint="A party member keeps their wounds and criticals in every scene."
      none="A character of its own"
      choices={tokenChoices(others)}
      value={others.find(({ id }) => id === bridgeId(token))?.id ?? ""}
      onChange={choose}
    />
  );
}
