// Choosing a player's characters, who then belong in the party.

import { useState } from "preact/hooks";
import type { Result } from "vttbridge/client/protocol.ts";
import { ManyOf, Switch, tokenChoices } from "../forms/inputs.tsx";
import { useTable } from "../table/context.ts";
import { idsOf, isBlank } from "../table/tokens.ts";
import { abridged } from "../ui/words.ts";

const PARTY = "The overlay shows the party, and Downtime lists it.";

export function useCharacters(ids: string[], onChange: (ids: string[]) => void) {
  const { tokens, rules, send } = useTable();
  const [joins, setJoins] = useState(true);
  const { party_key } = rules.catalog.presentation;
  const chosen = tokens.filter(({ id }) => ids.includes(id));
  const outsiders = chosen.filter((token) => !token.party && !token.craft && !isBlank(token));
  const names = abridged(outsiders.map(({ name }) => name));
  const partyFirst = tokens.toSorted((a, b) => +b.with_party - +a.with_party);
  return {
    fields: (
      <>
        <ManyOf label="Plays" choices={tokenChoices(partyFirst)} value={ids} onChange={onChange} />
        {names && party_key && (
          <Switch
            label={`Put ${names} in the party`}
            hint={PARTY}
            value={joins}
            onChange={setJoins}
          />
        )}
        {names && !party_key && (
          <p class="hint">Not in the party, which is the player characters: {names}. {PARTY}</p>
        )}
      </>
    ),

    /** Gives their ids to `request`, once those who join the party have. */
    async hand(request: (ids: string[]) => Promise<Result>): Promise<Result> {
      if (names && party_key && joins) {
        const values = { [party_key]: true };
        const joined = await send([{ verb: "set", targets: idsOf(outsiders), values }], "Party");
        if (!joined.ok) return joined;
      }
      return request(idsOf(chosen));
    },
  };
}
