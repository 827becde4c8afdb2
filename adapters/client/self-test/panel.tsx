// The self-test's offer, button and result, for an add-on's own page to style.

import { useState } from "preact/hooks";
import type { SelfTestView } from "./self-test.ts";

const SIGNS = { passed: "✓", failed: "✗", skipped: "–" };

interface Props {
  view: SelfTestView;
  run(): void;
  dismiss(): void;
}

export function SelfTestPanel({ view, run, dismiss }: Props) {
  return (
    <section class="self-test" aria-label="Self-test">
      <p role="status">{view.isRunning ? "Testing…" : view.summary || view.offer}</p>
      {view.steps.length > 0 && (
        <ul>
          {view.steps.map(({ title, outcome, detail }) => (
            <li key={title} class={outcome}>
              <span role="img" aria-label={outcome}>{SIGNS[outcome]}</span> {title}
              {detail && <small>{detail}</small>}
            </li>
          ))}
        </ul>
      )}
      <div class="buttons">
        <button type="button" class="button" disabled={!view.canRun} onClick={run}>
          Run the self-test
        </button>
        {view.offer && <button type="button" class="button" onClick={dismiss}>Not now</button>}
        {view.report && <button type="button" class="button" onClick={dismiss}>Close</button>}
      </div>
      {view.report && <Report text={view.report} />}
    </section>
  );
}

/** A frame in another site's page may not use the clipboard, so the text is there to select. */
function Report({ text }: { text: string }) {
  const [note, setNote] = useState("");
  async function copy(button: HTMLElement) {
    button.parentElement?.querySelector("textarea")?.select();
    const written = navigator.clipboard?.writeText(text).then(() => true, () => false);
    setNote(await written ? "Copied." : "It is selected: press Ctrl+C, or ⌘C, to copy it.");
  }
  return (
    <div class="report">
      <textarea aria-label="Report" readOnly rows={4} value={text} />
      <button type="button" class="button" onClick={(event) => copy(event.currentTarget)}>
        Copy the report
      </button>{" "}
      <span aria-live="polite">{note}</span>
    </div>
  );
}
