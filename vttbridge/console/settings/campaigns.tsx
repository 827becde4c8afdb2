import { useState } from "preact/hooks";
import type { Campaign, ListedCampaign, Result } from "vttbridge/client/protocol.ts";
import { campaignLink } from "../access.ts";
import { DropZone } from "../forms/drop-zone.tsx";
import { Form, Refusal, useSender } from "../forms/form.tsx";
import { type Choice, OneOf, TextField } from "../forms/inputs.tsx";
import { replyOf, useReply, useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { Button, Copyable } from "../ui/buttons.tsx";
import { type Closable, Dialog, Panel, Question } from "../ui/layout.tsx";
import { counted } from "../ui/words.ts";
import { exportCampaign, importCampaign, SUFFIX } from "./campaign-files.ts";

const GAMES: Choice[] = [["ffg", "Star Wars FFG"], ["d6", "Star Wars D6"]];

export function GameInPlay({ label }: { label?: string }) {
  const { state, rules, run } = useTable();
  const [wanted, setWanted] = useState("");
  const change = (system: string) => run([{ verb: "table", values: { system } }], "Game");
  const atStake = [[Object.keys(rules.own_settings), "ruling"], [rules.packs, "pack"]] as const;
  const lost = atStake.flatMap(([all, word]) => all.length ? counted(all.length, word) : []);
  return (
    <>
      <OneOf
        label={label ?? `${state.campaign.name} plays`}
        choices={GAMES}
        value={state.table.system}
        onChange={lost.length ? setWanted : change}
      />
      {wanted && (
        <Question
          title="Change the game?"
          yes="Change it"
          onYes={() => change(wanted)}
          onClose={() => setWanted("")}
        >
          This switches off the campaign's {lost.join(" and ")}. Your own packs keep their text.
        </Question>
      )}
    </>
  );
}

/** Once it is made, the page opens it at `route`. */
export function NewCampaign({ submit, route = "" }: { submit: string; route?: string }) {
  const { bridge, state } = useTable();
  const [name, setName] = useKept("new campaign", "");
  const [system, setSystem] = useKept("new campaign: game", state.table.system);
  function open(result: Result) {
    const created = replyOf(result, "campaigns")?.created;
    if (created) location.assign(campaignLink(created.id, route));
  }
  return (
    <Form
      submit={submit}
      request={() => bridge.ask({ type: "create-campaign", name, system })}
      onDone={open}
    >
      <TextField
        name="name"
        label="Name of the campaign"
        required
        value={name}
        onChange={setName}
      />
      <OneOf label="Game" choices={GAMES} value={system} onChange={setSystem} />
    </Form>
  );
}

export function Campaigns() {
  const { bridge } = useTable();
  const [edition, setEdition] = useState(0);
  const [deleted, setDeleted] = useKept<{ name: string; backup: string } | null>("deleted", null);
  const refresh = () => setEdition((before) => before + 1);
  const reply = useReply(bridge, { type: "list-campaigns" }, "campaigns", [edition]);
  return (
    <>
      <Panel title="Campaigns" name="padded">
        <p class="hint">
          Each has its own tokens, log, library, macros, rules and links. To delete the one that is
          open, open another first.
        </p>
        <ul class="list">
          {reply?.campaigns.map((campaign) => (
            <CampaignRow
              key={campaign.id}
              campaign={campaign}
              onRenamed={refresh}
              onDeleted={(backup) => (setDeleted({ name: campaign.name, backup }), refresh())}
            />
          ))}
        </ul>
        {deleted && (
          <div class="stack" role="status">
            <p class="success">
              {deleted.name} is deleted. Whoever runs the bridge can bring it back with this:
            </p>
            <Copyable label="The command" text={`vttbridge restore "${deleted.backup}"`} />
          </div>
        )}
        <GameInPlay />
      </Panel>
      <Panel title="New campaign" name="padded">
        <NewCampaign submit="Create and open" />
      </Panel>
      <Import onImported={refresh} />
    </>
  );
}

interface RowProps {
  campaign: ListedCampaign;
  onRenamed(): void;
  onDeleted(backup: string): void;
}

function CampaignRow({ campaign, onRenamed, onDeleted }: RowProps) {
  const { bridge, state } = useTable();
  const [asking, setAsking] = useState<"rename" | "delete" | null>(null);
  const [isExporting, setExporting] = useState(false);
  const sender = useSender();
  const { id, name, guest } = campaign;
  const isOpen = id === state.campaign.id;
  const close = () => setAsking(null);

  async function save() {
    setExporting(true);
    await sender.attempt(() => exportCampaign(bridge, campaign));
    setExporting(false);
  }

  return (
    <li>
      <p>
        <b>{name}</b>
        {guest && <small>You are a guest here</small>}
      </p>
      <Refusal sender={sender} />
      {!guest && !isOpen && (
        <Button
          look="quiet small"
          label={`Delete ${name}`}
          onClick={() => setAsking("delete")}
        >
          Delete
        </Button>
      )}
      {isOpen && <span class="badge good">Open now</span>}
      {!guest && (
        <Button
          look="quiet small"
          label={`Rename ${name}`}
          onClick={() => setAsking("rename")}
        >
          Rename
        </Button>
      )}
      <Button look="quiet small" label={`Export ${name}`} disabled={isExporting} onClick={save}>
        {isExporting ? "Exporting…" : "Export"}
      </Button>
      {!isOpen && (
        <a class="button small" aria-label={`Open ${name}`} href={campaignLink(id)}>Open</a>
      )}
      {asking === "rename" && <Rename campaign={campaign} onClose={() => (close(), onRenamed())} />}
      {asking === "delete" && (
        <Dialog title={`Delete ${name}?`} onClose={close}>
          <Form
            submit="Delete it"
            request={() => bridge.ask({ type: "delete-campaign", campaign: id })}
            onDone={(result) => onDeleted(replyOf(result, "deleted")?.backup ?? "")}
            aside={<Button look="quiet" onClick={close}>Keep it</Button>}
          >
            <p>
              Its tokens, log and library go, and its links stop working. The bridge first makes a
              backup of it, from which whoever runs the bridge can bring it back.
            </p>
          </Form>
        </Dialog>
      )}
    </li>
  );
}

function Rename({ campaign, onClose }: { campaign: Campaign } & Closable) {
  const { bridge } = useTable();
  const [name, setName] = useState(campaign.name);
  return (
    <Dialog title={`Rename ${campaign.name}`} isEdited={name !== campaign.name} onClose={onClose}>
      <Form
        submit="Save"
        request={() =>
          bridge.ask({ type: "rename-campaign", campaign: campaign.id, name })}
        onDone={onClose}
      >
        <TextField name="name" label="New name" required value={name} onChange={setName} />
      </Form>
    </Dialog>
  );
}

function Import({ onImported }: { onImported(): void }) {
  const { bridge } = useTable();
  const [isBusy, setBusy] = useState(false);
  const [created, setCreated] = useState<Campaign | null>(null);
  const sender = useSender((result) => {
    setCreated(replyOf(result, "campaigns")?.created ?? null);
    onImported();
  });

  async function send([file]: File[]) {
    if (!file || isBusy) return;
    setCreated(null);
    setBusy(true);
    await sender.attempt(() => importCampaign(bridge, file)).finally(() => setBusy(false));
  }

  return (
    <Panel title="Import a campaign" name="padded">
      <DropZone label="Choose a campaign file" onFiles={send}>
        A {SUFFIX} file from Export, on this bridge or another. It becomes a new campaign.
      </DropZone>
      {isBusy ? <p role="status">Importing…</p> : <Refusal sender={sender} />}
      {created && (
        <p class="success" role="status">
          {created.name} is imported. Make its players new links, and pair its tabletop again.
        </p>
      )}
    </Panel>
  );
}
