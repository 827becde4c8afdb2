// An undo for the pages that have no log.

import { useState } from "preact/hooks";
import { Button, GlyphButton } from "../ui/buttons.tsx";
import { Prose } from "../ui/prose.tsx";
import { useTable } from "./context.ts";

/** The latest that was made from this page since it was opened. */
export function LastChange() {
  const { state, ownEntries, run } = useTable();
  const [since, setSince] = useState(state.revision);
  // A backup has been put back.
  if (state.revision < since) setSince(state.revision);
  const entry = state.entries.findLast(({ number, undone }) =>
    number > since && !undone && ownEntries.includes(number)
  );
  const undo = entry?.actions.find(({ id }) => id === "undo");
  if (!entry || !undo) return null;
  return (
    <section class="last-change" aria-label="Last change" aria-live="polite">
      <p tabIndex={0}>
        <Prose text={entry.lines.map(({ text }) => text).join(" ")} />
      </p>
      <Button look="small" glyph="undo" onClick={() => run([undo.call])}>Undo</Button>
      <GlyphButton glyph="close" label="Hide" onClick={() => setSince(state.revision)} />
    </section>
  );
}
