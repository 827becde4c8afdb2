// Dropping, choosing or pasting stat blocks. Nothing is stored before its preview is accepted.

import { useRef, useState } from "preact/hooks";
import type { File as Upload, ImportReply } from "vttbridge/client/protocol.ts";
import { DropZone } from "../forms/drop-zone.tsx";
import { TextArea } from "../forms/inputs.tsx";
import { replyOf, useTable } from "../table/context.ts";
import { useDraft } from "../table/kept.ts";
import { Button } from "../ui/buttons.tsx";
import { Preview, Report } from "./import-report.tsx";

/** The bridge's limit. A larger message would cost the connection instead of being refused. */
const MOST_MEGABYTES = 16;
const PASTED = "Pasted text";

type Stage =
  | { is: "idle" | "busy" }
  | { is: "refused"; error: string }
  | { is: "previewed"; reply: ImportReply; files: Upload[] }
  | { is: "stored"; reply: ImportReply };

export function Importer({ onImported }: { onImported(): void }) {
  const { bridge } = useTable();
  const [pasted, setPasted] = useDraft("pasted stat block", "");
  const [stage, setStage] = useState<Stage>({ is: "idle" });
  const latest = useRef<Promise<Stage> | null>(null);

  /** An answer is dropped if the text was edited, or other files were chosen, meanwhile. */
  async function moveTo(next: Promise<Stage>) {
    latest.current = next;
    setStage({ is: "busy" });
    const reached = await next;
    if (latest.current === next) setStage(reached);
  }

  function dismiss() {
    latest.current = null;
    setStage({ is: "idle" });
  }

  async function ask(files: Upload[], preview: boolean): Promise<Stage> {
    const result = await bridge.ask({ type: "import", files, preview });
    const reply = replyOf(result, "import");
    if (!reply) return { is: "refused", error: result.error ?? "" };
    if (preview) return { is: "previewed", reply, files };
    onImported();
    if (files[0]?.name === PASTED && reply.problems.length === 0) setPasted("");
    return { is: "stored", reply };
  }

  async function previewOf(files: File[]): Promise<Stage> {
    const uploads = await uploadsOf(files);
    return typeof uploads === "string" ? { is: "refused", error: uploads } : ask(uploads, true);
  }

  const read = (files: File[]) => moveTo(previewOf(files));
  return (
    <div class="stack">
      <DropZone label="Choose stat block files" multiple onFiles={read}>
        Star Wars Adversaries JSON, OggDude XML, Hyperdrive characters, actors exported from a
        tabletop, or text from a book. Drop files of weapons and talents along with the entries.
      </DropZone>
      <TextArea
        label="Or paste a stat block"
        rows={4}
        value={pasted}
        onChange={(text) => (setPasted(text), dismiss())}
      />
      <div class="row">
        <Button disabled={!pasted.trim()} onClick={() => read([new File([pasted], PASTED)])}>
          Read the text
        </Button>
        {stage.is === "busy" && <span class="hint" role="status">Working…</span>}
      </div>
      {stage.is === "refused" && <p class="problem" role="alert">{stage.error}</p>}
      {stage.is === "previewed" && (
        <Preview
          reply={stage.reply}
          onAccept={() => moveTo(ask(stage.files, false))}
          onCancel={dismiss}
        />
      )}
      {stage.is === "stored" && <Report reply={stage.reply} />}
    </div>
  );
}

/** Or else why they cannot be sent. */
async function uploadsOf(files: File[]): Promise<Upload[] | string> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 1e6) {
    return `One import takes ${MOST_MEGABYTES} MB at most. Import these in parts.`;
  }
  const uploads: Upload[] = [];
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return `${file.name} cannot be opened. If it is a folder, drop its files.`;
    uploads.push({ name: file.name.slice(-100), data: new Uint8Array(bytes) });
  }
  return uploads;
}
