// Who in the room plays each of the party. Owlbear itself makes whoever placed a token its owner.

import OBR, { type Image, type Player } from "@owlbear-rodeo/sdk";
import { useEffect, useState } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { ManyOf } from "vttbridge/console/forms/inputs.tsx";
import { useTable } from "vttbridge/console/table/context.ts";
import { owns } from "../seats.ts";

export function PlayedBy({ tokens }: { tokens: Image[] }) {
  const party = useTable().tokens.filter((token) => token.with_party);
  const players = usePlayers();
  if (party.length === 0) return <p class="hint">There are no player characters yet.</p>;
  if (players.length === 0) return <p class="hint">No player is in the room.</p>;
  return (
    <>
      {party.map((it) => (
        <Character
          key={it.id}
          character={it}
          players={players}
          tokens={tokens}
        />
      ))}
      <p class="hint">Their rolls and requests count for that character, in every scene.</p>
    </>
  );
}

function Character(props: { character: TokenView; players: Player[]; tokens: Image[] }) {
  const { character, players, tokens } = props, { run } = useTable();
  const owners = players.filter((player) => owns(player, character, tokens));
  function change(chosen: string[]) {
    const to = chosen.filter((id) => !character.players.includes(id));
    const without = character.players.filter((id) => !chosen.includes(id));
    void run([{ verb: "assign", targets: [character.id], values: { to, without } }]);
  }
  return (
    <ManyOf
      label={character.name}
      hint={owners.map(({ name }) => `${name} owns the token in Owlbear, so plays it too.`).join(
        " ",
      )}
      choices={players.filter((it) => !owners.includes(it)).map(({ id, name }) => [id, name])}
      value={character.players}
      onChange={change}
    />
  );
}

/** Once each, however many tabs they have open. */
function usePlayers(): Player[] {
  const [party, setParty] = useState<Player[]>([]);
  useEffect(() => {
    void OBR.party.getPlayers().then(setParty, () => {});
    return OBR.party.onChange(setParty);
  }, []);
  const players = party.filter(({ role }) => role === "PLAYER");
  return [...new Map(players.map((player) => [player.id, player])).values()];
}
