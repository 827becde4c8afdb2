import { useMemo, useState } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";

/** In the order first seen, so that one who comes back, as by an undo, is where it was. */
export function useSteadyOrder(tokens: TokenView[] | undefined): TokenView[] {
  const [places] = useState(new Map<string, number>());
  return useMemo(() => {
    for (const { id } of tokens ?? []) places.set(id, places.get(id) ?? places.size);
    const placeOf = ({ id }: TokenView) => places.get(id) ?? 0;
    return (tokens ?? []).toSorted((a, b) => placeOf(a) - placeOf(b));
  }, [tokens]);
}
