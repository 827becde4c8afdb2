// What has been tapped or typed for the next attack. Only playing the attack clears it.

import type { TokenView } from "vttbridge/client/protocol.ts";
import { usePresentation, useTable, type Values } from "../table/context.ts";
import { useDraft, useKept } from "../table/kept.ts";
import type { Weapon } from "./weapons.ts";

/** An unlisted weapon stays with its attacker. All else stays as the attacker or weapon changes. */
export function useEntered(attacker: TokenView | undefined, weapon: Weapon | undefined) {
  const { campaign, table } = useTable().state;
  const { kept } = usePresentation().attack;
  const name = `attack: ${campaign.id} ${table.system}`;
  const [rest, setRest] = useDraft<Values>(name, {});
  const [unlisted, setUnlisted] = useKept<Values>(`${name} ${attacker?.id}`, {});
  const part = (values: Values, isKept: boolean) =>
    Object.fromEntries(Object.entries(values).filter(([id]) => kept.includes(id) === isKept));
  return {
    values: weapon ? rest : { ...rest, ...unlisted },
    onChange(values: Values) {
      setRest(weapon ? values : part(values, false));
      if (!weapon) setUnlisted(part(values, true));
    },
    clear: () => setRest({}),
  };
}
