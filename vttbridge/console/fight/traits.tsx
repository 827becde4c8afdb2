// A token's traits and the state of its weapons, with their buttons.

import { useState } from "preact/hooks";
import type { TokenView, TraitLayout } from "vttbridge/client/protocol.ts";
import { VerbDialog } from "../forms/verb-dialog.tsx";
import { usePresentation, useTable } from "../table/context.ts";
import { weaponStatesOf } from "../table/tokens.ts";
import { Button } from "../ui/buttons.tsx";
import { Prose } from "../ui/prose.tsx";
import { verbLabel } from "../ui/words.ts";

interface Held {
  id: string;
  title: string;
  summary: string;
  text: string;
  handling: string;
  usable: boolean;
  /** The keys that using it asks for. */
  asks: string[];
  /** Using it takes a check. */
  rolls: boolean;
}

/** More that are marked would crowd the others out of a card's two lines. */
const MOST_MARKED = 2;

export function Traits({ token }: { token: TokenView }) {
  const { traits: layout } = usePresentation();
  const given = (layout && token[layout.key] || []) as Held[];
  if (!layout || given.length === 0) return null;
  const order = Object.keys(layout.handlings);
  const held = given.toSorted((a, b) => order.indexOf(a.handling) - order.indexOf(b.handling));
  const look = ({ handling }: Held) => layout.marked.includes(handling) ? "marked" : "";
  const usable = held.filter((trait) => trait.usable);
  const marked = held.filter(look);
  const isCrowded = marked.length > MOST_MARKED;
  const named = [...isCrowded ? [] : marked, ...held.filter((trait) => !look(trait))];
  return (
    <>
      <details class="traits">
        <summary>
          <span>
            {isCrowded && <span class="marked">{marked.length} not applied</span>}
            {named.map((trait) => (
              <span key={trait.id} class={look(trait)} title={layout.handlings[trait.handling]}>
                {trait.title}
              </span>
            ))}
          </span>
          <span class="unseen">Traits</span>
        </summary>
        <dl>
          {held.map((trait) => (
            <div key={trait.id}>
              <dt>
                <b>{trait.title}</b>{" "}
                <small class={look(trait)}>{layout.handlings[trait.handling]}</small>
              </dt>
              {trait.summary && (
                <dd>
                  <Prose text={trait.summary} />
                </dd>
              )}
              {trait.text && <dd class={trait.summary && "source"}>{trait.text}</dd>}
            </div>
          ))}
        </dl>
      </details>
      {usable.length > 0 && (
        <div class="row">
          {usable.map((it) => <Use key={it.id} token={token} trait={it} layout={layout} />)}
        </div>
      )}
    </>
  );
}

function Use({ token, trait, layout }: { token: TokenView; trait: Held; layout: TraitLayout }) {
  const { run } = useTable();
  const [isAsking, setAsking] = useState(false);
  const { verb } = layout;
  const values = { [layout.verb_key]: trait.id };
  return (
    <>
      <Button
        look="small"
        label={`Use ${trait.title}`}
        title={trait.summary}
        onClick={() =>
          trait.asks.length || trait.rolls
            ? setAsking(true)
            : run([{ verb, targets: [token.id], values }])}
      >
        {trait.title}
      </Button>
      {isAsking && (
        <VerbDialog
          verb={verb}
          tokens={[token]}
          initial={values}
          about={trait}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

export function WeaponStates({ token }: { token: TokenView }) {
  const { run, rules } = useTable();
  const states = weaponStatesOf(token, usePresentation());
  if (states.length === 0) return null;
  return (
    <ul class="weapon-states">
      {states.map(({ name, text, verbs = [] }) => (
        <li key={name}>
          <p>
            {name} <b>{text}</b>
          </p>
          {verbs.map((verb) => (
            <Button
              key={verb}
              look="small"
              label={`${verbLabel(verb, rules.catalog)} ${name}`}
              onClick={() => run([{ verb, targets: [token.id], values: { weapon: name } }])}
            >
              {verbLabel(verb, rules.catalog)}
            </Button>
          ))}
        </li>
      ))}
    </ul>
  );
}
