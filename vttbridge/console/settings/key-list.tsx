// Who holds a key to this campaign, and revoking any of them.

import type { KeyInfo, KeysReply } from "vttbridge/client/protocol.ts";
import { Refusal, useSender } from "../forms/form.tsx";
import { useTable } from "../table/context.ts";
import { Button, ConfirmedButton } from "../ui/buttons.tsx";
import { Panel } from "../ui/layout.tsx";
import { counted } from "../ui/words.ts";

interface KeyListProps {
  reply: KeysReply;
  onAssign(key: KeyInfo): void;
  onRevoked(): void;
}

export function KeyList({ reply, onAssign, onRevoked }: KeyListProps) {
  const { bridge, state } = useTable();
  const sender = useSender(onRevoked);
  const all = [...reply.creators, ...reply.keys];
  const otherLinks = all.filter((key) => key.use === "host" && !key.yours);

  function describe(key: KeyInfo): string {
    if (key.use === "host") return lastOpened(key);
    if (key.use === "addon") return "Paired add-on";
    if (key.use === "service") return "The bridge's own connection";
    if (key.role === "viewer") return "Stream overlay";
    if (key.role === "gm") return reply.creators.includes(key) ? "Created this campaign" : "GM";
    const names = state.tokens.filter(({ id }) => key.tokens.includes(id)).map(({ name }) => name);
    return `Plays ${names.join(", ") || "nobody yet"}`;
  }

  function row(key: KeyInfo) {
    const isHosts = key.use === "host";
    const [label, verb] = isHosts ? ["The host's link", "Retire"] : [key.label, "Revoke"];
    const maker = all.find(({ id, use, yours }) => id === key.made_by && use !== "host" && !yours);
    return (
      <li key={key.id}>
        <p>
          <b>{label}</b>
          <small>{describe(key)}{maker && ` · Link made by ${maker.label}`}</small>
        </p>
        {key.yours && <span class="badge good">You</span>}
        {key.connected && !key.yours && <span class="badge good">Connected</span>}
        {key.role === "player" && (
          <Button
            look="small"
            label={`Characters of ${label}`}
            onClick={() => onAssign(key)}
          >
            Characters
          </Button>
        )}
        {key.revocable && (
          <ConfirmedButton
            look="quiet small"
            label={`${verb} ${label}`}
            confirm={confirmation(key, verb)}
            onClick={() => sender.attempt(() => bridge.ask({ type: "revoke-key", key: key.id }))}
          >
            {verb}
          </ConfirmedButton>
        )}
      </li>
    );
  }

  return (
    <Panel title="Who has a key" name="padded">
      <p class="hint">Revoking a GM also ends every link and pairing that they made.</p>
      <ul class="list">{all.filter((key) => !otherLinks.includes(key)).map(row)}</ul>
      {otherLinks.length > 0 && (
        <details>
          <summary>{counted(otherLinks.length, "other link")} that the bridge has printed</summary>
          <div class="stack">
            <p class="hint">Each opens every campaign. Retiring one ends nothing else.</p>
            <ul class="list">{otherLinks.map(row)}</ul>
          </div>
        </details>
      )}
      <Refusal sender={sender} />
    </Panel>
  );
}

function lastOpened({ used_at, yours }: KeyInfo): string {
  if (yours) return "Opens every campaign";
  if (used_at === null) return "All those that have not been opened";
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return `Last opened ${new Date(used_at * 1000).toLocaleString(undefined, style)}`;
}

function confirmation(key: KeyInfo, verb: string): string {
  if (key.yours) return "Shut myself out";
  const isGm = key.role === "gm" && key.use === "person";
  return isGm ? "Revoke, with all they made" : `${verb} for good`;
}
