// One token of the roster.

import { useEffect, useRef } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { useTable } from "../table/context.ts";
import { clicked, idsOf, isBlank, namesAboard, toggled } from "../table/tokens.ts";
import { GlyphButton } from "../ui/buttons.tsx";
import { Glyph } from "../ui/glyphs.tsx";
import { Effects } from "./effects.tsx";
import { figuresNow } from "./summaries.ts";
import { Traits, WeaponStates } from "./traits.tsx";
import { Bars, Face, StatusIcons } from "./vitals.tsx";

export function TokenCard({ token }: { token: TokenView }) {
  const { state: { table }, selected, select, isGm, run } = useTable();
  const isSelected = selected.includes(token);
  const hasTurn = table.turn === token.id;
  const hasActed = table.acted.includes(token.id) && !hasTurn;
  const card = useRef<HTMLLIElement>(null);
  const isAlone = isSelected && selected.length === 1;
  useEffect(() => {
    const isUnderPointer = card.current?.matches(":hover");
    if (isAlone && !isUnderPointer) card.current?.scrollIntoView({ block: "nearest" });
  }, [isAlone]);
  function click(event: MouseEvent) {
    const onControl = (event.target as Element).closest(".button, input, details, dialog");
    if (!onControl) select(clicked(selected, token.id, event));
  }
  return (
    <li
      ref={card}
      class={`card ${isSelected ? "selected" : ""} ${hasTurn ? "has-turn" : ""}`}
      aria-label={token.name}
      onClick={click}
    >
      <div class="card-head">
        <span class="pick">
          <Face token={token} />
          <input
            type="checkbox"
            aria-label={`Select ${token.name}`}
            checked={isSelected}
            onChange={() => select(toggled(idsOf(selected), token.id))}
          />
        </span>
        <div class="card-title">
          <button type="button" class="name" aria-pressed={isSelected}>{token.name}</button>
          <Figures token={token} />
        </div>
        <StatusIcons icons={token.icons.filter((icon) => !icon.ends)} most={3} />
        {hasTurn && <span class="badge accent">Turn</span>}
        {isGm && !hasTurn && (
          <GlyphButton
            glyph={hasActed ? "check" : "play"}
            look={hasActed ? "acted" : ""}
            label={`Start ${token.name}'s turn`}
            title={hasActed ? "Has acted this round. Start another turn" : "Start its turn"}
            onClick={() => run([{ verb: "turn", targets: [token.id] }])}
          />
        )}
      </div>
      <Bars token={token} />
      <Effects token={token} />
      <Traits token={token} />
      <WeaponStates token={token} />
    </li>
  );
}

function Figures({ token }: { token: TokenView }) {
  const { catalog } = useTable().rules;
  if (isBlank(token)) return <span class="figures">No statistics yet</span>;
  const aboard = namesAboard(token);
  return (
    <span class="figures">
      {token.hidden && (
        <em>
          <Glyph name="hidden" />
          {token.fogged ? "Under fog" : "Hidden"}
        </em>
      )}
      {figuresNow(token, catalog).map(({ label, value, base }) => (
        <span key={label} class={base && "changed"}>
          {label} <b>{value}</b>
          {base && ` from ${base}`}
        </span>
      ))}
      {aboard.length > 0 && (
        <span class="aboard">
          Crew <b>{aboard.join(", ")}</b>
        </span>
      )}
    </span>
  );
}
