// The attack form above the log, for a page of one column.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Log } from "../fight/log.tsx";
import { useTable } from "../table/context.ts";
import { AttackForm } from "./attack-form.tsx";

/** It stays mounted while hidden, so that a half-entered attack survives a look elsewhere. */
export function AttackView({ hidden }: { hidden: boolean }) {
  const latest = useTable().state.entries.at(-1)?.number;
  const view = useRef<HTMLDivElement>(null);
  const isAwaited = useRef(false);
  // The result and its buttons would otherwise lie below the fold.
  useLayoutEffect(() => {
    if (isAwaited.current) {
      view.current?.querySelector(".entry")?.scrollIntoView({ block: "nearest" });
    }
    isAwaited.current = false;
  }, [latest]);
  return (
    <div
      ref={view}
      class="view attack-view"
      hidden={hidden}
      onSubmit={() => isAwaited.current = true}
    >
      <AttackForm />
      {!hidden && <Log />}
    </div>
  );
}
