// What can be done to the selected tokens.

import { useState } from "preact/hooks";
import { VerbDialog } from "../forms/verb-dialog.tsx";
import { inFormWords } from "../forms/wording.ts";
import { GiveStatBlock } from "../library/give.tsx";
import { EditToken } from "../library/token-editor.tsx";
import { useTable } from "../table/context.ts";
import { useShortcuts } from "../table/shortcuts.ts";
import { anyFits, idsOf, isBlank } from "../table/tokens.ts";
import { Button, GlyphButton } from "../ui/buttons.tsx";
import { type Closable, Dialog } from "../ui/layout.tsx";
import { Prose } from "../ui/prose.tsx";
import { abridged, verbLabel } from "../ui/words.ts";
import { MacroBar } from "./macro-bar.tsx";
import { StatusDialog } from "./status-dialog.tsx";

/** These have controls of their own, concern the whole table, or only answer a question. */
const NOT_LISTED = [
  ...["attack", "amend", "add", "copy", "remove", "set", "status", "move", "edit", "activate"],
  ...["turn", "round", "end-encounter", "wait", "downtime", "table", "pack", "choose", "undo"],
  ...["redo", "show", "help", "reveal", "assign", "next", "actions", "downtime-ways"],
];

export function Selection() {
  const { selected, select, run } = useTable();
  const [open, setOpen] = useState<"edit" | "status" | "give" | "more" | null>(null);
  const close = () => setOpen(null);
  const play = (verb: string) => run([{ verb, targets: idsOf(selected) }]);
  const [first] = selected;
  const [none, notOne] = [selected.length === 0, selected.length !== 1];
  useShortcuts({
    Escape: () => select([]),
    T: () => notOne || play("turn"),
    E: () => notOne || setOpen("edit"),
    "Ctrl+Z": () => run([{ verb: "undo" }]),
    "Ctrl+Shift+Z": () => run([{ verb: "redo" }]),
  }, { yields: true });
  return (
    <section class="panel selection" aria-label="Selection">
      <div class="panel-head">
        <h2 class={none ? "" : "named"}>
          {none ? "Select a token" : abridged(selected.map(({ name }) => name), 2)}
        </h2>
        {selected.some(isBlank) && (
          <Button look="primary small" onClick={() => setOpen("give")}>Give stat block</Button>
        )}
        {selected.some((token) => token.fogged && token.hidden) && (
          <Button
            look="small"
            onClick={() => play("reveal")}
          >
            Reveal
          </Button>
        )}
        <Button look="quiet small" glyph="status" disabled={none} onClick={() => setOpen("status")}>
          Status
        </Button>
        <Button look="quiet small" glyph="more" disabled={none} onClick={() => setOpen("more")}>
          More
        </Button>
        <GlyphButton
          glyph="edit"
          label="Edit"
          shortcut="E"
          disabled={notOne}
          onClick={() => setOpen("edit")}
        />
        <GlyphButton glyph="copy" label="Duplicate" disabled={none} onClick={() => play("copy")} />
        <GlyphButton glyph="trash" label="Remove" disabled={none} onClick={() => play("remove")} />
      </div>
      <MacroBar />
      {first && open === "edit" && <EditToken key={first.id} token={first} onClose={close} />}
      {first && open === "status" && <StatusDialog onClose={close} />}
      {first && open === "give" && (
        <GiveStatBlock tokens={selected.filter(isBlank)} onClose={close} />
      )}
      {first && open === "more" && <MoreActions onClose={close} />}
    </section>
  );
}

function MoreActions({ onClose }: Closable) {
  const { rules, selected } = useTable();
  const [verb, setVerb] = useState("");
  const { unlisted_verbs, verbs_for } = rules.catalog.presentation;
  const unlisted = [...NOT_LISTED, ...unlisted_verbs];
  const verbs = rules.catalog.verbs
    .filter(({ id }) => !unlisted.includes(id) && anyFits(selected, verbs_for[id]))
    .sort((a, b) => a.id.localeCompare(b.id));
  if (verb === "give") return <GiveStatBlock tokens={selected} onClose={onClose} />;
  if (verb) return <VerbDialog verb={verb} tokens={selected} onClose={onClose} />;
  return (
    <Dialog title={abridged(selected.map(({ name }) => name))} wide onClose={onClose}>
      <div class="menu">
        {verbs.map(({ id, summary }) => (
          <button
            key={id}
            type="button"
            onClick={() => setVerb(id)}
          >
            <b>{verbLabel(id, rules.catalog)}</b>{" "}
            <small>
              <Prose text={inFormWords(summary, rules.catalog)} />
            </small>
          </button>
        ))}
        <button type="button" onClick={() => setVerb("give")}>
          <b>Stat block</b> <small>Replaces its statistics with an entry of the library.</small>
        </button>
      </div>
    </Dialog>
  );
}
