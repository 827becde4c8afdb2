// The one-click buttons of the token that has the turn, of its craft, or of another.

import { useState } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { useControls } from "../fight/actions.tsx";
import { usePresentation, useQuery, useTable } from "../table/context.ts";
import { craftsOf, isBlank } from "../table/tokens.ts";
import { type Listed, ListedActions } from "./listed-actions.tsx";

/** They follow the turn or the GM's selection, whichever moved last. A player has all their own. */
export function TokenActions() {
  const { state: { table }, tokens, selected, isGm } = useTable();
  const acting = tokens.find(({ id }) => id === table.turn);
  const picked = isGm && selected.length === 1 ? selected[0] : undefined;
  const [seen, setSeen] = useState({ acting: acting?.id, picked: picked?.id, shown: acting?.id });
  if (seen.acting !== acting?.id || seen.picked !== picked?.id) {
    const moved = seen.acting === acting?.id ? picked : acting;
    setSeen({ acting: acting?.id, picked: picked?.id, shown: moved?.id });
  }
  const near = isGm ? new Set([acting, ...acting ? craftsOf(acting, tokens) : [], picked]) : tokens;
  const subjects = [...near].filter((it): it is TokenView => !!it?.full && !isBlank(it));
  const token = subjects.find(({ id }) => id === seen.shown) ?? subjects[0];
  const answer = useQuery(token && { verb: "actions", targets: [token.id] });
  const [controls, { rare_actions }] = [useControls(), usePresentation()];
  // It keeps its room, so that the map does not move under a first click.
  if (!token) {
    return (
      <div class="panel token-actions idle">Start a turn, or select a token, for its actions.</div>
    );
  }
  return (
    <ListedActions
      token={token}
      listed={answer?.ok ? answer.result as unknown as Listed : undefined}
      isStale={answer?.query.targets?.[0] !== token.id}
      subjects={subjects}
      onSwitch={(shown) => setSeen({ ...seen, shown })}
      rare={rare_actions}
      controls={controls}
    />
  );
}
