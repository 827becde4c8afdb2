import { useState } from "preact/hooks";
import { withMarkedLabels } from "../forms/wording.ts";
import { useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { Panel } from "../ui/layout.tsx";
import { Prose } from "../ui/prose.tsx";
import { Actions } from "./actions.tsx";

/** Takes no room while nothing waits. Folded away, it opens again for a new offer. */
export function Offers() {
  const { state: { offers }, rules } = useTable();
  const [foldedAway, setFoldedAway] = useState<string[]>([]);
  if (offers.length === 0) return null;
  const isFolded = offers.every(({ id }) => foldedAway.includes(id));
  const tools = (
    <>
      <span class="badge accent">{offers.length} waiting</span>
      <Button
        look="quiet small"
        onClick={() => setFoldedAway(isFolded ? [] : offers.map(({ id }) => id))}
      >
        {isFolded ? "Show" : "Hide"}
      </Button>
    </>
  );
  return (
    <Panel
      title="Offers"
      name="offers"
      tools={tools}
    >
      <ul class="scroll" aria-live="polite" hidden={isFolded}>
        {offers.toReversed().map((offer) => (
          <li key={offer.id} class="offer">
            <p>
              <Prose text={withMarkedLabels(offer.prompt, rules.catalog)} />
            </p>
            <Actions actions={offer.options} prompt={offer.prompt} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}
