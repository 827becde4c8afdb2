// Making links for players, the stream and a second GM.

import { useState } from "preact/hooks";
import type { KeyInfo, Result } from "vttbridge/client/protocol.ts";
import type { Role } from "../access.ts";
import { Form } from "../forms/form.tsx";
import { OneOf, TextField } from "../forms/inputs.tsx";
import { replyOf, useReply, useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { usePolling } from "../table/polling.ts";
import { Dialog, Panel } from "../ui/layout.tsx";
import { useCharacters } from "./characters.tsx";
import { KeyList } from "./key-list.tsx";
import { type Made, MadeLink } from "./made-link.tsx";

const ROLES: Record<Role, { title: string; gives: string }> = {
  player: {
    title: "Player",
    gives: "Their own characters in full, and only icons and rough health of the rest.",
  },
  viewer: {
    title: "Stream overlay",
    gives: "A transparent, read-only page. Add it to OBS as a browser source.",
  },
  gm: {
    title: "Another GM",
    gives: "All that you see and do in this campaign, and none of your other campaigns.",
  },
};

export function Keys() {
  const { bridge } = useTable();
  const [edition, setEdition] = useState(0);
  const [assigning, setAssigning] = useState<KeyInfo | null>(null);
  const refresh = () => setEdition((before) => before + 1);
  const reply = useReply(bridge, { type: "list-keys" }, "keys", [edition, usePolling()]);
  return (
    <>
      <NewLink onMade={refresh} />
      {reply && <KeyList reply={reply} onAssign={setAssigning} onRevoked={refresh} />}
      {assigning && <Assign held={assigning} onClose={() => (setAssigning(null), refresh())} />}
    </>
  );
}

function NewLink({ onMade }: { onMade(): void }) {
  const { bridge } = useTable();
  const [role, setRole] = useKept<Role>("link: role", "player");
  const [label, setLabel] = useKept("link: name", "");
  const [tokens, setTokens] = useKept<string[]>("link: tokens", []);
  const [made, setMade] = useKept<Made | null>("link: made", null);
  const characters = useCharacters(role === "player" ? tokens : [], setTokens);
  const named = label.trim() || ROLES[role].title;

  function show(result: Result) {
    const reply = replyOf(result, "keys");
    setMade({ label: named, role, secret: reply?.secret ?? "", address: reply?.address ?? null });
    setLabel("");
    setTokens([]);
    onMade();
  }

  return (
    <Panel title="New link" name="padded">
      <Form
        submit="Make the link"
        request={() =>
          characters.hand((tokens) => bridge.ask({ type: "make-key", role, label: named, tokens }))}
        onDone={show}
        aside={<p class="hint">{ROLES[role].gives}</p>}
      >
        <OneOf
          label="For"
          choices={Object.entries(ROLES).map(([id, { title }]) => [id, title])}
          value={role}
          onChange={(id) => setRole(id as Role)}
        />
        <TextField
          name="label"
          label="Name"
          placeholder={ROLES[role].title}
          value={label}
          onChange={setLabel}
        />
        {role === "player" && characters.fields}
      </Form>
      {made && <MadeLink {...made} onHide={() => setMade(null)} />}
    </Panel>
  );
}

function Assign({ held, onClose }: { held: KeyInfo; onClose(): void }) {
  const { bridge } = useTable();
  const [tokens, setTokens] = useState(held.tokens);
  const characters = useCharacters(tokens, setTokens);
  return (
    <Dialog
      title={`Characters of ${held.label}`}
      isEdited={tokens !== held.tokens}
      onClose={onClose}
    >
      <Form
        submit="Save"
        request={() =>
          characters.hand((tokens) => bridge.ask({ type: "assign-tokens", key: held.id, tokens }))}
        onDone={onClose}
      >
        {characters.fields}
      </Form>
    </Dialog>
  );
}
