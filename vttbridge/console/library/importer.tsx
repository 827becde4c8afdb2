// Dropping, choosing or pasting stat blocks.

import { useState } from "preact/hooks";
import type { File as Upload, ImportReply, Result } from "vttbridge/client/protocol.ts";
import { DropZone } from "../forms/drop-zone.tsx";
import { Refusal, useSender } from "../forms/form.tsx";
import { TextArea } from "../forms/inputs.tsx";
import { replyOf, useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { abridged, counted } from "../ui/words.ts";

/** The bridge's limit. A larger message would cost the connection instead of being refused. */
const MOST_MEGABYTES = 16;

export function Importer({ onImported }: { onImported(): void }) {
  const { bridge } = useTable();
  const [pasted, setPasted] = useState("");
  const [report, setReport] = useState<ImportReply | null>(null);
  const [trouble, setTrouble] = useState("");
  const sender = useSender((result: Result) => {
    setReport(replyOf(result, "import"));
    onImported();
  });

  async function read(files: File[]) {
    setReport(null);
    setTrouble("");
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 1e6) {
      return setTrouble(`One import takes ${MOST_MEGABYTES} MB at most. Import these in parts.`);
    }
    const uploads: Upload[] = [];
    for (const file of files) {
      const bytes = await file.arrayBuffer().catch(() => null);
      if (!bytes) {
        return setTrouble(`${file.name} cannot be opened. If it is a folder, drop its files.`);
      }
      uploads.push({ name: file.name.slice(-100), data: new Uint8Array(bytes) });
    }
    await sender.attempt(() => bridge.ask({ type: "import", files: uploads }));
  }

  return (
    <div class="stack">
      <DropZone label="Choose stat block files" multiple onFiles={read}>
        Star Wars Adversaries JSON, OggDude XML, Hyperdrive characters, actors exported from a
        tabletop, or text from a book. Drop files of weapons and talents along with the entries.
      </DropZone>
      <TextArea label="Or paste a stat block" rows={4} value={pasted} onChange={setPasted} />
      <div class="row">
        <Button disabled={!pasted.trim()} onClick={() => read([new File([pasted], "Pasted text")])}>
          Import the text
        </Button>
      </div>
      <Refusal sender={sender} />
      {trouble && <p class="problem" role="alert">{trouble}</p>}
      {report && <Report report={report} />}
    </div>
  );
}

function Report({ report }: { report: ImportReply }) {
  const { names, problems, warnings } = report;
  return (
    <div class="stack" role="status">
      {names.length > 0 && (
        <p class="success">Imported {counted(names.length, "stat block")}: {abridged(names)}.</p>
      )}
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
