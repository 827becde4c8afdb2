// What an import would do, and what it did.

import { useEffect, useRef } from "preact/hooks";
import type { ImportReply, Previewed } from "vttbridge/client/protocol.ts";
import { Disclosure } from "../forms/inputs.tsx";
import { useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { abridged, counted } from "../ui/words.ts";
import { changesBetween, wordsFor } from "./block-words.ts";

/** More blocks than this start folded. */
const MOST_OPEN = 5;

interface PreviewProps {
  reply: ImportReply;
  onAccept(): unknown;
  onCancel(): unknown;
}

export function Preview({ reply, onAccept, onCancel }: PreviewProps) {
  const { names, replaced, previewed, passed_over } = reply;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView();
  }, [reply]);
  const blocks = counted(names.length, "stat block");
  return (
    <section class="stack import-preview" aria-label="Preview">
      <h3 ref={heading} tabIndex={-1}>Read {blocks}. Nothing is stored yet.</h3>
      <Findings look="problem" title="Cannot be imported" lines={reply.problems} />
      <Findings look="warning" title="Left out or assumed" lines={reply.warnings} />
      {replaced.length > 0 && (
        <p class="warning">
          This replaces {counted(replaced.length, "stat block")} in the library:{" "}
          {abridged(replaced, 20)}.
        </p>
      )}
      <div class="row">
        {names.length > 0 && <Button look="primary" onClick={onAccept}>Import {blocks}</Button>}
        <Button look="quiet" onClick={onCancel}>Cancel</Button>
      </div>
      <ul>
        {previewed.map((entry) => (
          <Block key={entry.block.name} entry={entry} isOpen={names.length <= MOST_OPEN} />
        ))}
      </ul>
      {previewed.length < names.length && (
        <p class="hint">And {counted(names.length - previewed.length, "more", "more")}.</p>
      )}
      {passed_over.length > 0 && (
        <Disclosure title="Text that is not used">
          <Findings look="hint" title="Passed over" lines={passed_over} />
        </Disclosure>
      )}
    </section>
  );
}

function Block({ entry: { block, replaces }, isOpen }: { entry: Previewed; isOpen: boolean }) {
  const { catalog } = useTable().rules;
  const words = wordsFor(block.statistics, catalog);
  const changes = replaces ? changesBetween(wordsFor(replaces.statistics, catalog), words) : [];
  const isSame = JSON.stringify(replaces?.statistics) === JSON.stringify(block.statistics);
  const effect = isSame ? "Unchanged" : replaces ? "Replaces" : "New";
  return (
    <li aria-label={block.name}>
      <details open={isOpen}>
        <summary>
          <b>{block.name}</b>{" "}
          <span class={`badge ${effect === "Replaces" ? "accent" : ""}`}>{effect}</span>
        </summary>
        {changes.length > 0 && (
          <ul class="warning" aria-label="Changes">
            {changes.map((change) => <li key={change}>{change}</li>)}
          </ul>
        )}
        <dl>
          {[...words].map(([label, value]) => (
            <div key={label} class={Array.isArray(value) ? "listed" : ""}>
              <dt>{label}</dt>
              {[value].flat().map((each, index) => <dd key={index}>{each}</dd>)}
            </div>
          ))}
        </dl>
      </details>
    </li>
  );
}

export function Report({ reply: { names, problems, warnings } }: { reply: ImportReply }) {
  return (
    <div class="stack" role="status">
      <p class={problems.length ? "warning" : "success"}>
        Imported {counted(names.length, "stat block")}: {abridged(names)}.
      </p>
      <Findings look="problem" title="Not imported" lines={problems} />
      <Findings look="warning" title="Left out, assumed or replaced" lines={warnings} />
    </div>
  );
}

function Findings({ look, title, lines }: { look: string; title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <div class={`findings ${look}`} role="group" aria-label={title} tabIndex={0}>
      <b>{title}</b>
      <ul>{lines.map((line, index) => <li key={index}>{line}</li>)}</ul>
    </div>
  );
}
