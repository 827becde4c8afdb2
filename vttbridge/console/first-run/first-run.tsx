// What leads a new GM from an empty campaign to its first hit.

import { useEffect, useState } from "preact/hooks";
import { campaignLink } from "../access.ts";
import { useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { Panel } from "../ui/layout.tsx";
import { Checklist } from "./checklist.tsx";
import { keep, kept, type Stage } from "./stage.ts";
import { Welcome } from "./welcome.tsx";

export function FirstRun() {
  const { campaign, tabletop, tokens, entries } = useTable().state;
  const [stage, setStage] = useState(() => kept(campaign.id));
  const hasHit = entries.some((entry) => entry.hit !== null);
  // The ticked list stays until it is hidden, or the page is opened again.
  useEffect(() => void (hasHit && stage?.at === "list" && keep(campaign.id, { at: "end" })));
  function go(next: Stage | null) {
    keep(campaign.id, next);
    setStage(next);
  }
  const hide = <Button look="quiet small" onClick={() => go({ at: "end" })}>Hide</Button>;

  if (stage?.at === "sample") {
    const back = <a class="button small" href={campaignLink(stage.from)}>Back to my campaign</a>;
    return (
      <Panel
        title="This is a sample"
        name="padded first-run"
        tools={<span class="row">{back}{hide}</span>}
      >
        <p>Click a target, and roll in the Attack form. Undo in the log takes anything back.</p>
      </Panel>
    );
  }
  const isEmpty = !tabletop && tokens.length === 0 && !hasHit;
  if (stage?.at === "list") {
    const back = isEmpty && <Button look="quiet small" onClick={() => go(null)}>Back</Button>;
    return (
      <Panel
        title={hasHit ? "You are ready to play" : "Getting started"}
        name="padded first-run"
        tools={<span class="row">{back}{hide}</span>}
      >
        <Checklist platform={tabletop?.platform ?? stage.platform} hasHit={hasHit} />
      </Panel>
    );
  }
  if (stage || !isEmpty) return null;
  return (
    <Panel title="Welcome to vttbridge" name="padded first-run" tools={hide}>
      <Welcome onChosen={(platform) => go({ at: "list", platform })} />
    </Panel>
  );
}
