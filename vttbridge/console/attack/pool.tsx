// An attack's dice before they are rolled, and where each comes from, as the rules work them out.

import type { ComponentChildren } from "preact";
import type { Call, Die, Result } from "vttbridge/client/protocol.ts";
import { inFormWords } from "../forms/wording.ts";
import { useQuery, useTable } from "../table/context.ts";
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

export function previewOf({ ok, result, error }: Pick<Result, "ok" | "result" | "error">): Preview {
  return ok ? result as unknown as Preview : { ...NO_POOL, obstacle: error ?? "" };
}

export function usePreview(query: Call | undefined): Preview | undefined {
  const answer = useQuery(query);
  return answer && previewOf(answer);
}

interface PoolProps {
  preview: Preview;
  /** These stand below the dice. */
  children: ComponentChildren;
}

export function Pool(props: PoolProps) {
  const { catalog } = useTable().rules;
  const preview = { ...props.preview, obstacle: inFormWords(props.preview.obstacle, catalog) };
  return <DrawnPool {...props} preview={preview} kinds={catalog.presentation.roll.dice} />;
}

export function DrawnPool({ preview, kinds, children }: PoolProps & { kinds: Die[] }) {
  const { dice, whole, basis, parts, obstacle } = preview;
  const bySource = Map.groupBy(parts, ({ source }) => source);
  return (
    <div class="pool" role="group" aria-label="Dice pool">
      <Dice pool={dice} kinds={kinds} />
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

function Dice({ pool, kinds }: { pool: string; kinds: Die[] }) {
  const groups = [...pool.matchAll(/(\d+)(\p{L})/gu)].flatMap(([, count, letter]) => {
    const die = kinds.find((each) => each.letter === letter);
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
