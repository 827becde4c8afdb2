// Refusals that have no form to appear in.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Bridge } from "vttbridge/client/bridge.ts";
import type { Notice, Result } from "vttbridge/client/protocol.ts";
import { inFormWords } from "../forms/wording.ts";
import { Button, GlyphButton } from "../ui/buttons.tsx";
import { Prose } from "../ui/prose.tsx";
import { useTable } from "./context.ts";

type Shown = Pick<Notice, "text" | "remedy"> & { source: "tabletop" | "refusal" | "answer" };

const MOST_SHOWN = 3;

export function useNotices(bridge: Bridge) {
  const [shown, setShown] = useState<Shown[]>([]);
  /** A refusal or an answer is of its moment. What the tabletop reports waits to be read. */
  const moveOn = () => setShown((held) => held.filter((it) => it.source === "tabletop"));
  useLayoutEffect(() => {
    addEventListener("hashchange", moveOn);
    return () => removeEventListener("hashchange", moveOn);
  }, []);
  useLayoutEffect(() =>
    bridge.listen((message) => {
      if (message.type === "welcome") moveOn();
      if (message.type !== "notice") return;
      const notice: Shown = { text: message.text, remedy: message.remedy, source: "tabletop" };
      setShown((held) => [...held.filter(({ text }) => text !== notice.text), notice]);
    }), [bridge]);
  return {
    shown: shown.slice(-MOST_SHOWN),
    dismiss: (notice: Shown) => setShown((held) => held.filter((other) => other !== notice)),
    moveOn,
    showResult: (result: Result) => setShown((held) => [...held, ...noticeOf(result)]),
  };
}

/** What has an entry is read in the log. */
function noticeOf({ error, remedy, lines, entry }: Result): Shown[] {
  if (error) return [{ text: error, remedy, source: "refusal" }];
  if (entry !== null || lines.length === 0) return [];
  return [{ text: lines.map((line) => line.text).join("\n"), remedy, source: "answer" }];
}

export function Notices({ notices }: { notices: ReturnType<typeof useNotices> }) {
  const { run, rules } = useTable();
  return (
    <div class="notices" role="alert">
      {notices.shown.map((notice) => (
        <div
          key={notice.text}
          class={`notice ${notice.remedy?.id === "review" ? "answer" : notice.source}`}
        >
          <p>
            <Prose
              text={notice.source === "refusal"
                ? inFormWords(notice.text, rules.catalog)
                : notice.text}
            />
          </p>
          {notice.remedy && (
            <Button
              onClick={() => {
                notices.dismiss(notice);
                return notice.remedy && run([notice.remedy.call]);
              }}
            >
              {notice.remedy.label}
            </Button>
          )}
          <GlyphButton glyph="close" label="Dismiss" onClick={() => notices.dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
