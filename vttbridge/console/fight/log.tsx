// The history, newest first, with its arithmetic.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Catalog, EntryView, Line } from "vttbridge/client/protocol.ts";
import { mergedEntries, type TableState } from "vttbridge/client/state.ts";
import { AdjustDialog } from "../attack/adjust.tsx";
import { withMarkedLabels } from "../forms/wording.ts";
import { OpenRoll } from "../round/open-roll.tsx";
import { type HeldRoll, rollsOf } from "../round/rolls.ts";
import { replyOf, useTable } from "../table/context.ts";
import { Button, GlyphButton } from "../ui/buttons.tsx";
import { Empty, Panel } from "../ui/layout.tsx";
import { Prose } from "../ui/prose.tsx";
import { verbLabel } from "../ui/words.ts";
import { Actions, useControls } from "./actions.tsx";

/** The size of the bridge's first page. A shorter log has no older entries. */
const FULL_PAGE = 50;
/** More, as between two nemeses, would push the rest of the log out of view. */
const MOST_UNAPPLIED = 3;

export function Log() {
  const { bridge, state, isGm, run } = useTable();
  const [older, setOlder] = useState<{ entries: EntryView[]; before: number | null }>();
  // While the bridge was away they may have been undone, or a backup put back.
  useLayoutEffect(
    () => bridge.listen(({ type }) => type === "welcome" && setOlder(undefined)),
    [bridge],
  );
  const entries = mergedEntries(older?.entries ?? [], state.entries);
  const rolls = rollsOf(state.tokens);
  const mayHaveOlder = entries.length >= FULL_PAGE || (!isGm && state.revision > FULL_PAGE);
  const before = older ? older.before : mayHaveOlder ? entries[0]?.number ?? state.revision : null;

  async function loadOlder(before: number) {
    const page = replyOf(await bridge.ask({ type: "get-log", before }), "log");
    if (page) setOlder({ entries: mergedEntries(page.entries, entries), before: page.next_before });
  }

  const redo = (
    <Button
      look="quiet small"
      glyph="redo"
      shortcut="Ctrl+Shift+Z"
      title="Redo"
      onClick={() => run([{ verb: "redo" }])}
    >
      Redo
    </Button>
  );
  return (
    <Panel title="Log" name="log" tools={isGm && entries.some(({ undone }) => undone) && redo}>
      <div class="scroll" role="log" aria-label="Entries" tabIndex={0}>
        {asTheyStand(entries, state).toReversed().map((entry) => (
          <Entry
            key={entry.number}
            entry={entry}
            rolls={rolls}
            isReplaced={entries.some((later) => replaces(later, entry))}
          />
        ))}
        {entries.length === 0 && (
          <Empty title="Nothing has happened yet">Each hit appears here with its arithmetic.</Empty>
        )}
        {before !== null && (
          <Button look="quiet small" onClick={() => loadOlder(before)}>Show older</Button>
        )}
      </div>
    </Panel>
  );
}

const originOf = ({ hit, amends, number }: EntryView) => hit ?? amends ?? number;

/** It is a later playing of the same hit or roll. */
const replaces = (later: EntryView, entry: EntryView) =>
  later.number > entry.number && !later.undone && originOf(later) === originOf(entry);

/** To a player, a request's last line says that it waits. That goes once it no longer does. */
function asTheyStand(entries: EntryView[], { role, table }: TableState): EntryView[] {
  return entries.flatMap((entry) => {
    if (role === "gm" || entry.kind !== "request" || table.requests.includes(entry.number)) {
      return entry;
    }
    return entry.lines.length > 1 ? { ...entry, lines: entry.lines.slice(0, -1) } : [];
  });
}

/** For a view with no room for the log. */
export function LatestEntry() {
  const { state, tokens } = useTable();
  const entry = asTheyStand(state.entries, state).findLast(({ undone }) => !undone);
  return (
    <div class="panel latest" role="status" aria-label="Latest entry" tabIndex={0} hidden={!entry}>
      {entry && (
        <Entry key={entry.number} entry={entry} rolls={rollsOf(tokens)} isReplaced={false} />
      )}
    </div>
  );
}

/** An entry's first sentence makes a better heading than a description of its command. */
function layoutOf(
  entry: EntryView,
  catalog: Catalog,
): { heading: string; lead: Line[]; body: Line[] } {
  const { title } = entry;
  const lines = entry.lines.map((it) => ({ ...it, text: withMarkedLabels(it.text, catalog) }));
  const [first, ...rest] = lines;
  const verb = catalog.verbs.find(({ id }) => id === entry.verb)?.id;
  const speaksForItself = first && first.kind !== "arithmetic" && (verb || rest.length === 0);
  if (!title || speaksForItself) return { heading: "", lead: lines.slice(0, 1), body: rest };
  return {
    heading: verb && first ? verbLabel(verb, catalog) : title,
    lead: [],
    body: lines,
  };
}

interface EntryProps {
  entry: EntryView;
  /** All that are open, of any entry. */
  rolls: HeldRoll[];
  isReplaced: boolean;
}

function Entry({ entry, rolls, isReplaced }: EntryProps) {
  const { run, rules, isGm } = useTable();
  const controls = useControls();
  const [isAdjusting, setAdjusting] = useState(false);
  const stands = !entry.undone && !isReplaced;
  const undo = entry.actions.find(({ id }) => id === "undo");
  const adjust = stands && entry.attack ? () => setAdjusting(true) : undefined;
  const { heading, lead, body } = layoutOf(entry, rules.catalog);
  const told = body.filter((line) => !line.unapplied && line.kind !== "unspent");
  const unapplied = body.filter((line) => line.unapplied);
  const open = stands ? rolls.filter(({ roll }) => roll.entry === entry.number) : [];
  return (
    <article class={`entry ${stands ? "" : "void"}`}>
      <div class="entry-head">
        {heading ? <h3>{heading}</h3> : <Lines lines={lead} />}
        {entry.author && entry.author !== "GM" && <span class="badge">{entry.author}</span>}
        {!stands && <span class="badge">{entry.undone ? "Undone" : "Adjusted"}</span>}
        {adjust && <Button look="quiet small" onClick={adjust}>Adjust</Button>}
        {stands && undo && (
          <GlyphButton
            glyph="undo"
            look="small"
            label="Undo"
            onClick={() => run([undo.call])}
          />
        )}
      </div>
      {(stands || isGm) && told.length > 0 && <Lines lines={told} />}
      {stands && <Actions actions={entry.actions.filter((action) => action !== undo)} />}
      {open.map((held) => (
        <OpenRoll
          key={held.roller.id}
          {...held}
          controls={controls}
          isFolded={held.roll.entry !== rolls[0]?.roll.entry}
          isTold={entry.lines.some(({ text }) => text.includes(held.roll.rolled))}
        />
      ))}
      {stands && unapplied.length > 0 && <Unapplied lines={unapplied} onAdjust={adjust} />}
      {isAdjusting && <AdjustDialog entry={entry} onClose={() => setAdjusting(false)} />}
    </article>
  );
}

interface LinesProps {
  lines: Line[];
  onAdjust?(): void;
}

function Unapplied(props: LinesProps) {
  if (props.lines.length <= MOST_UNAPPLIED) return <Lines {...props} />;
  return (
    <details class="unapplied">
      <summary>Not applied: {props.lines.length} notes on traits</summary>
      <Lines {...props} />
    </details>
  );
}

export function Lines({ lines, onAdjust }: LinesProps) {
  return (
    <div class="lines">
      {lines.map((line, at) => (
        <p key={at} class={line.kind}>
          <Prose text={line.text} />
          {onAdjust && at === lines.length - 1 && (
            <Button look="small" label="Adjust the hit for this" onClick={onAdjust}>Adjust</Button>
          )}
        </p>
      ))}
    </div>
  );
}
