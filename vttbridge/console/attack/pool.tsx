// An attack's dice before they are rolled, and where each comes from, as the rules work them out.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Call, Die } from "vttbridge/client/protocol.ts";
import { usePresentation, useTable } from "../table/context.ts";
import { Prose } from "../ui/prose.tsx";
import type { Declaration } from "./declarations.tsx";

export interface Preview {
  dice: string;
  /** The roller's own dice are known, and among them. */
  whole: boolean;
  basis: string;
  parts: { source: string; text: string }[];
  choices: Declaration[];
  /** Why the attack would be refused. */
  obstacle: string;
}

const NO_POOL = { dice: "", whole: true, basis: "", parts: [], choices: [] };

/** Asked again whenever the table changes. The last answer stands until the next has come. */
export function usePreview(query: Call | undefined): Preview | undefined {
  const { bridge, state } = useTable();
  const [preview, setPreview] = useState<Preview>();
  useEffect(() => {
    if (!query || !bridge.connected) return setPreview(undefined);
    let isCurrent = true;
    void bridge.command([query]).then(({ ok, result, error }) => {
      const answer = ok ? result as unknown as Preview : { ...NO_POOL, obstacle: error ?? "" };
      if (isCurrent) setPreview(answer);
    });
    return () => void (isCurrent = false);
  }, [bridge, bridge.connected, state.revision, JSON.stringify(query)]);
  return query && preview;
}

/** `children` stand below the dice. */
export function Pool({ preview, children }: { preview: Preview; children: ComponentChildren }) {
  const { dice, whole, basis, parts, obstacle } = preview;
  const bySource = Map.groupBy(parts, ({ source }) => source);
  return (
    <div class="pool" role="group" aria-label="Dice pool">
      <Dice pool={dice} />
      {dice && (
        <p class="hint">
          {basis && <span>{basis}</span>}
          {!whole && <span>Without the roller's own dice</span>}
          {[...bySource].map(([source, own]) => (
            <span key={source}>
              {source} <b>{own.map(({ text }) => text).join(", ")}</b>
            </span>
          ))}
        </p>
      )}
      {children}
      {obstacle && (
        <p class="obstacle">
          <Prose text={obstacle} />
        </p>
      )}
    </div>
  );
}

const OUTLINES: Record<Die["shape"], string> = {
  square: "M3 3h14v14H3z",
  diamond: "M10 1l8 9-8 9-8-9z",
  hexagon: "M10 1l8 4.5v9L10 19l-8-4.5v-9z",
};
const MOST_DRAWN = 6;

function Dice({ pool }: { pool: string }) {
  const { dice } = usePresentation().roll;
  const groups = [...pool.matchAll(/(\d+)(\p{L})/gu)].flatMap(([, count, letter]) => {
    const die = dice.find((each) => each.letter === letter);
    return die ? { die, count: Number(count) } : [];
  });
  if (groups.length === 0) return null;
  const said = groups.map(({ die, count }) => `${count} ${die.label}`).join(", ");
  return (
    <span class="dice" role="img" aria-label={said} title={said}>
      {groups.map(({ die, count }) => (
        <span key={die.letter}>
          {count > MOST_DRAWN && count}
          {Array.from(
            { length: count > MOST_DRAWN ? 1 : count },
            (_, place) => (
              <svg key={place} viewBox="0 0 20 20" fill={die.colour} aria-hidden="true">
                <path d={OUTLINES[die.shape]} />
              </svg>
            ),
          )}
        </span>
      ))}
      <code>{pool}</code>
    </span>
  );
}
