// An empty campaign's two questions, and the way to the sample fight.

import type { Result } from "vttbridge/client/protocol.ts";
import { campaignLink } from "../access.ts";
import { Refusal, useSender } from "../forms/form.tsx";
import { GameInPlay } from "../settings/campaigns.tsx";
import { replyOf, useReply, useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { keep } from "./stage.ts";

export function Welcome({ onChosen }: { onChosen(platform: string): void }) {
  const { bridge } = useTable();
  const platforms = useReply(bridge, { type: "list-platforms" }, "platforms")?.platforms ?? [];
  return (
    <>
      <GameInPlay label="Which game do you play?" />
      <fieldset class="chips">
        <legend>On which tabletop?</legend>
        <div class="choices">
          {platforms.map(({ id, title }) => (
            <Button key={id} onClick={() => onChosen(id)}>{title}</Button>
          ))}
          <Button onClick={() => onChosen("")}>None, just this page</Button>
        </div>
      </fieldset>
      <Sample />
    </>
  );
}

/** It is a campaign of its own, so the GM's stays empty. */
function Sample() {
  const { bridge, state: { campaign, table: { system } }, rules } = useTable();
  const name = `Sample: ${rules.catalog.title}`;
  const sampleIn = (result: Result) =>
    replyOf(result, "campaigns")?.campaigns.find((each) => each.name === name);
  const sender = useSender((result) => {
    const { id } = sampleIn(result)!;
    keep(id, { at: "sample", from: campaign.id });
    location.assign(campaignLink(id));
  });
  async function findOrMake() {
    const listed = await bridge.ask({ type: "list-campaigns" });
    if (sampleIn(listed)) return listed;
    return bridge.ask({ type: "create-campaign", name, system, sample: true });
  }
  return (
    <div class="row">
      <Button glyph="play" onClick={() => sender.attempt(findOrMake)}>Try the sample fight</Button>
      <span class="hint">It needs no tabletop, and leaves this campaign as it is.</span>
      <Refusal sender={sender} />
    </div>
  );
}
