// What a token could do now in one click, as the query `actions` lists it.

import type { TokenAction } from "vttbridge/client/protocol.ts";
import { OneOf } from "../forms/inputs.tsx";
import { ActionButtons, priced } from "./action-buttons.tsx";
import type { Controls, Known } from "./controls.ts";

/** So many buttons with one price read better with it told once. */
const MANY = 4;

export interface Listed {
  note: string;
  actions: TokenAction[];
}

interface ListedProps {
  token: Known;
  listed?: Listed;
  /** It is still another token's, and only keeps the panel's size until this one's has come. */
  isStale?: boolean;
  /** The tokens to switch between. */
  subjects?: Known[];
  onSwitch?(id: string): void;
  /** How the ids start of those that stand last, where a low window scrolls to them. */
  rare?: string[];
  controls: Controls;
}

export function ListedActions(props: ListedProps) {
  const { token, listed, isStale, subjects = [], onSwitch, rare = [], controls } = props;
  const isRare = ({ id }: TokenAction) => rare.some((start) => id.startsWith(start));
  const actions = (listed?.actions ?? []).toSorted((a, b) => +isRare(a) - +isRare(b));
  const alike = withOnePrice(actions), price = alike[0] && priced(alike[0]).price;
  return (
    <section class="panel token-actions" aria-label={`${token.name}'s actions`}>
      <div class="subjects">
        {onSwitch && subjects.length > 1
          ? (
            <OneOf
              label="Actions of"
              choices={subjects.map(({ id, name }) => [id, name])}
              value={token.id}
              onChange={onSwitch}
            />
          )
          : <h2>{token.name}</h2>}
        {!isStale && <small>{listed?.note} {price && <b class="costs">{price}</b>}</small>}
      </div>
      <div class="scroll" inert={isStale}>
        <ActionButtons
          key={token.id}
          actions={actions}
          alike={alike}
          actor={token}
          controls={controls}
        />
      </div>
    </section>
  );
}

/** Of one group only: a talent's buttons may differ in nothing but their price. */
function withOnePrice(actions: TokenAction[]): TokenAction[] {
  const costly = actions.filter((action) => priced(action).price);
  const byPrice = Map.groupBy(costly, (action) => `${action.group} ${priced(action).price}`);
  return [...byPrice.values()].find((alike) => alike.length >= MANY) ?? [];
}
