// Searching the campaign's stat blocks.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Presentation, StatBlock } from "vttbridge/client/protocol.ts";
import { figuresOf } from "../fight/summaries.ts";
import { Refusal, useSender } from "../forms/form.tsx";
import { TextField } from "../forms/inputs.tsx";
import { useReply, useTable } from "../table/context.ts";
import { Button, ConfirmedButton } from "../ui/buttons.tsx";
import { Empty } from "../ui/layout.tsx";
import { abridged, counted, labelOf } from "../ui/words.ts";

interface PickerProps {
  /** The text of each entry's button. */
  verb: string;
  onPick(block: StatBlock): unknown;
  repeats?: boolean;
  /** Searches again when it changes, as after an import. */
  edition?: number;
  canForget?: boolean;
  /** Further controls, beside the search box. */
  children?: ComponentChildren;
}

export function LibraryPicker(
  { verb, onPick, repeats, edition, canForget, children }: PickerProps,
) {
  const { bridge, rules } = useTable();
  const [text, setText] = useState("");
  const [forgotten, setForgotten] = useState(0);
  const found = useReply(bridge, { type: "search-library", text }, "library", [edition, forgotten]);
  const sender = useSender(() => setForgotten((count) => count + 1));
  const forget = (name: string) =>
    sender.attempt(() => bridge.ask({ type: "forget-stat-block", name }));

  return (
    <div class="picker">
      <div class="columns">
        <TextField
          label="Search the library"
          placeholder="A name, or part of one"
          value={text}
          onChange={setText}
        />
        {children}
      </div>
      {found && found.matches > 0 && (
        <p class="hint" role="status">
          {found.matches < found.size && `${found.matches.toLocaleString("en")} of `}
          {counted(found.size, "stat block")}
          {found.blocks.length < found.matches && `. The first ${found.blocks.length} are shown.`}
        </p>
      )}
      {found?.size === 0 && (
        <Empty title="The library is empty">Import stat blocks to fill it.</Empty>
      )}
      {found && found.size > 0 && found.matches === 0 && (
        <Empty title="Nothing has that name">Try fewer words.</Empty>
      )}
      <Refusal sender={sender} />
      <ul class="list">
        {found?.blocks.map((block) => (
          <li key={block.name}>
            <p>
              <b>{block.name}</b> <small>{summaryOf(block, rules.catalog.presentation)}</small>
            </p>
            {canForget && (
              <ConfirmedButton
                look="square quiet"
                glyph="trash"
                label={`Forget ${block.name}`}
                confirm="Forget it"
                onClick={() => forget(block.name)}
              />
            )}
            <Button
              look="small"
              repeats={repeats}
              label={`${verb}: ${block.name}`}
              onClick={() => onPick(block)}
            >
              {verb}
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function summaryOf({ statistics }: StatBlock, game: Presentation): string {
  const figures = [
    ...figuresOf(statistics, game.thresholds),
    ...figuresOf(statistics, game.figures).slice(0, 3),
  ];
  const weapons = Array.isArray(statistics.weapons) ? statistics.weapons : [];
  return [
    labelOf(`${statistics.kind}`, game.labels),
    ...figures.map((figure) => figure.join(" ")),
    abridged(weapons.map((weapon) => weapon.name ?? weapon), 2),
  ].filter(Boolean).join(" · ");
}
