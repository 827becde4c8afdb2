import { useMemo } from "preact/hooks";
import type { Term } from "vttbridge/client/protocol.ts";
import { Button } from "../ui/buttons.tsx";
import { nearTerms, termNamed } from "./terms.ts";

interface NearProps {
  terms: Term[] | undefined;
  text: string;
  onPick(name: string): void;
}

/** Says that a name is unknown, as it is typed. It may stay, as it may be the table's own. */
export function NearMatches({ terms, text, onPick }: NearProps) {
  const near = useMemo(
    () => terms && text.trim() && !termNamed(terms, text) ? nearTerms(terms, text) : null,
    [terms, text],
  );
  if (!near) return null;
  return (
    <p class="near">
      Not in the rulebook.{near.length > 0 && " Did you mean"}
      {near.map(({ name }) => (
        <Button key={name} look="small" onClick={() => onPick(name)}>{name}</Button>
      ))}
    </p>
  );
}
