// The roster's order, which this browser remembers.

import { useMemo } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import type { TableState } from "vttbridge/client/state.ts";
import { idsOf } from "./tokens.ts";

/** So many tokens that have left keep their places. */
const MOST_ABSENT = 100;

/** In the order first seen, so that one who comes back, as by an undo, is where it was. */
export function useSteadyOrder(state: TableState | null): TokenView[] {
  const name = `vttbridge.order.${state?.role}.${state?.campaign.id}`;
  const known = useMemo(() => recalled(name), [name]);
  return useMemo(() => {
    const present = new Map(state?.tokens.map((token) => [token.id, token]));
    const newcomers = idsOf(state?.tokens ?? []).filter((id) => !known.has(id));
    if (newcomers.length > 0) {
      const absent = [...known].filter((id) => !present.has(id));
      for (const id of absent.slice(0, -MOST_ABSENT)) known.delete(id);
      for (const id of newcomers) known.add(id);
      remember(name, known);
    }
    return [...known].flatMap((id) => present.get(id) ?? []);
  }, [state?.tokens, known]);
}

// A page inside a tabletop may be denied its storage. The order then lasts until it is reloaded.

function recalled(name: string): Set<string> {
  try {
    return new Set(JSON.parse(localStorage.getItem(name) ?? "[]"));
  } catch {
    return new Set();
  }
}

function remember(name: string, ids: Set<string>): void {
  try {
    localStorage.setItem(name, JSON.stringify([...ids]));
  } catch {
    return;
  }
}
