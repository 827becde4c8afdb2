// The paired tabletop and its problems, or the first step toward one.

import type { PlatformInfo, TabletopStatus } from "vttbridge/client/protocol.ts";
import { Refusal, useSender } from "../forms/form.tsx";
import { OneOf } from "../forms/inputs.tsx";
import { useReply, useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { ConfirmedButton } from "../ui/buttons.tsx";
import { Panel } from "../ui/layout.tsx";
import { GameInPlay, NewCampaign } from "./campaigns.tsx";
import { Pairing } from "./pairing.tsx";

const HERE = "settings/tabletop";

/** `pairing` is the platform whose second step is open. */
export function Tabletop({ pairing = "" }: { pairing?: string }) {
  const { bridge, state: { tabletop } } = useTable();
  const platforms = useReply(bridge, { type: "list-platforms" }, "platforms")?.platforms;
  if (!platforms) return null;
  const [paired, opened] = [tabletop?.platform, pairing].map((wanted) =>
    platforms.find(({ id }) => id === wanted)
  );
  return (
    <>
      {tabletop && <Paired tabletop={tabletop} hasAddon={Boolean(paired?.addon)} />}
      {opened
        ? <Pairing platform={opened} onClose={() => location.hash = HERE} />
        : <FirstStep platforms={platforms} />}
    </>
  );
}

function Paired({ tabletop, hasAddon }: { tabletop: TabletopStatus; hasAddon: boolean }) {
  const { bridge } = useTable();
  const sender = useSender();
  const { platform, title, world_name: world, connected, message, problems } = tabletop;
  return (
    <Panel
      title={[title, world].filter(Boolean).join(": ")}
      name="padded"
      tools={
        <span class={`badge ${connected ? "good" : ""}`}>
          {connected ? "Connected" : "Offline"}
        </span>
      }
    >
      {message && <p class={connected ? "hint" : "warning"} role="status">{message}</p>}
      {!connected && !message && (
        <p class="hint">
          {hasAddon
            ? "Open the game as its GM, and it connects by itself."
            : "If this lasts, connect again: a backup or an export leaves out the bridge's account."}
        </p>
      )}
      {problems.length > 0 && (
        <div class="problem">
          <b>These tokens cannot be read</b>
          <ul>{problems.map((problem) => <li key={problem}>{problem}</li>)}</ul>
        </div>
      )}
      <div class="row">
        <a class="button" href={`#${HERE}/${platform}`}>
          {hasAddon ? "Pair another browser" : "Connect again"}
        </a>
        <ConfirmedButton
          confirm="Unpair, and keep the tokens"
          onClick={() => sender.attempt(() => bridge.ask({ type: "unpair" }))}
        >
          Unpair
        </ConfirmedButton>
      </div>
      <Refusal sender={sender} />
    </Panel>
  );
}

function FirstStep({ platforms }: { platforms: PlatformInfo[] }) {
  const { campaign, tabletop } = useTable().state;
  const [platform, setPlatform] = useKept("pairing: platform", platforms[0]?.id ?? "");
  const [wantsNew, setNew] = useKept("pairing: new campaign", false);
  const isNew = wantsNew || tabletop !== null;
  const next = `${HERE}/${platform}`;
  return (
    <Panel title={tabletop ? "Pair another tabletop" : "Pair a tabletop"} name="padded">
      <p class="hint">A campaign has one tabletop. The console also works with none.</p>
      <OneOf
        label="Tabletop"
        choices={platforms.map(({ id, title }) => [id, title])}
        value={platform}
        onChange={setPlatform}
      />
      {!tabletop && (
        <OneOf
          label="Campaign"
          choices={[["this", `This one: ${campaign.name}`], ["new", "A new campaign"]]}
          value={isNew ? "new" : "this"}
          onChange={(which) => setNew(which === "new")}
        />
      )}
      {isNew ? <NewCampaign submit="Continue" route={next} /> : (
        <>
          <GameInPlay />
          <div class="form-foot">
            <a class="button primary" href={`#${next}`}>Continue</a>
          </div>
        </>
      )}
    </Panel>
  );
}
