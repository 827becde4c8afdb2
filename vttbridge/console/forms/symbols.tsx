// Drawing the narrative dice's symbols, and tapping in those that they show.

import { usePresentation, type Values } from "../table/context.ts";
import { Glyph } from "../ui/glyphs.tsx";
import { type Key, withValue } from "./schema.ts";

const SYMBOLS = {
  successes: ["Success", "M12 1l2.6 8.4L23 12l-8.4 2.6L12 23l-2.6-8.4L1 12l8.4-2.6z"],
  advantage: ["Advantage", "M12 2l10 10v4L12 7 2 16v-4zM12 11l7 7v4l-7-6-7 6v-4z"],
  triumph: ["Triumph", "M2 6l5.5 6L12 3l4.5 9L22 6l-2 15H4z"],
  failures: ["Failure", "M6 2l6 6 6-6 4 4-6 6 6 6-4 4-6-6-6 6-4-4 6-6-6-6z"],
  threat: ["Threat", "M12 22L2 12V8l10 9 10-9v4zM12 13L5 6V2l7 6 7-6v4z"],
  despair: ["Despair", "M1 3h22L12 23zM8 7l4 8 4-8z"],
} as const;

export const isSymbol = (id: string) => Object.hasOwn(SYMBOLS, id);
export const hasSymbols = (values: Values) => Object.keys(values).some(isSymbol);
export const besideSymbols = (keys: Key[]) => keys.filter(({ id }) => !isSymbol(id));

/** By symbol, the one that it also adds to, as the game declares. */
export type CountedIn = Record<string, string>;

export const SYMBOL_IDS = Object.keys(SYMBOLS);

export function stepped(values: Values, id: string, by: number, countedIn: CountedIn): Values {
  const moved = [id, countedIn[id] ?? []].flat();
  return {
    ...values,
    ...Object.fromEntries(moved.map((key) => [key, Math.max(0, Number(values[key] ?? 0) + by)])),
  };
}

const COUNTED = new RegExp(`(\\d+) (${Object.values(SYMBOLS).map(([name]) => name).join("|")})\\b`);

/** A text in which each "2 Advantage" is drawn, in place of its word unless it `keepsWords`. */
export function WithSymbols({ text, keepsWords }: { text: string; keepsWords?: boolean }) {
  const pieces = text.split(COUNTED).map((piece, at) => {
    const symbol = at % 3 === 2 && Object.entries(SYMBOLS).find(([, [name]]) => name === piece);
    if (!symbol) return piece;
    const [id, [name, path]] = symbol;
    return (
      <span key={at}>
        <svg class={`drawn ${id}`} viewBox="0 0 24 24" aria-hidden="true">
          <path d={path} />
        </svg>
        {keepsWords && ` ${name}`}
      </span>
    );
  });
  return <>{pieces}</>;
}

interface PadProps {
  values: Values;
  onChange(values: Values): void;
}

export function SymbolPad(props: PadProps) {
  return <Pad {...props} countedIn={usePresentation().roll.counted_in} />;
}

/** A symbol brought back to 0 stays given, as "no successes" differs from "not rolled". */
export function Pad({ values, onChange, countedIn }: PadProps & { countedIn: CountedIn }) {
  return (
    <div class="symbols" role="group" aria-label="Symbols rolled">
      {Object.entries(SYMBOLS).map(([id, [name, path]]) => {
        const count = Number(values[id] ?? 0);
        return (
          <div key={id} class={`symbol ${id} ${count ? "counted" : ""}`}>
            <button
              type="button"
              title="Add one"
              onClick={() => onChange(stepped(values, id, 1, countedIn))}
            >
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d={path} />
              </svg>
              <span>{name}</span> {values[id] !== undefined && <b>{count}</b>}
            </button>
            {values[id] !== undefined && (
              <button
                type="button"
                class="fewer"
                aria-label={count ? `One ${name} fewer` : `Clear ${name}`}
                onClick={() =>
                  onChange(
                    count ? stepped(values, id, -1, countedIn) : withValue(values, id, undefined),
                  )}
              >
                <Glyph name={count ? "minus" : "close"} />
              </button>
            )}
          </div>
        );
      })}
    </div>
  );
}
