// Pairing a tabletop as its platform declares: with an add-on and a code, or with an account.

import { useEffect, useState } from "preact/hooks";
import type { Question } from "vttbridge/client/bridge.ts";
import type {
  AccountForm,
  AddonGuide,
  PairingReply,
  PlatformInfo,
} from "vttbridge/client/protocol.ts";
import { codeWithAddress } from "vttbridge/client/wire.ts";
import { Form, Refusal, useSender } from "../forms/form.tsx";
import { OneOf, TextField } from "../forms/inputs.tsx";
import { replyOf, useReply, useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { usePolling } from "../table/polling.ts";
import { Button, Copyable } from "../ui/buttons.tsx";
import { type Closable, Panel } from "../ui/layout.tsx";
import { Prose } from "../ui/prose.tsx";

export function Pairing({ platform, onClose }: { platform: PlatformInfo } & Closable) {
  // It stays open once the code is accepted, as some of its steps come after that.
  const isPaired = useTable().state.tabletop?.platform === platform.id;
  return (
    <Panel
      title={`Pair ${platform.title}`}
      name="padded"
      tools={<Button look="quiet small" onClick={onClose}>{isPaired ? "Done" : "Back"}</Button>}
    >
      <PairingSteps platform={platform} onClose={onClose} />
    </Panel>
  );
}

export function PairingSteps(
  { platform, onClose = () => {} }: { platform: PlatformInfo } & Partial<Closable>,
) {
  return platform.addon
    ? <AddonSteps id={platform.id} addon={platform.addon} />
    : <Account platform={platform} onClose={onClose} />;
}

function AddonSteps({ id, addon }: { id: string; addon: AddonGuide }) {
  return (
    <ol class="steps">
      <li>
        <h3>Install the add-on</h3>
        <p>
          <Prose text={addon.install} />
        </p>
        {addon.manifest && (
          <Copyable label="Manifest address" text={`${location.origin}${addon.manifest}`} />
        )}
        {addon.archive && (
          <div class="row">
            <a class="button small" href={addon.archive} download={`vttbridge-${id}.zip`}>
              Download the add-on
            </a>
          </div>
        )}
      </li>
      <li>
        <h3>Paste the code</h3>
        <p>
          <Prose text={addon.enter_code} />
        </p>
        <PairingCode />
      </li>
    </ol>
  );
}

function PairingCode() {
  const { bridge } = useTable();
  const [issued, setIssued] = useState<PairingReply & { at: number }>();
  const [now, setNow] = useState(Date.now());
  const sender = useSender((result) => {
    const reply = replyOf(result, "pairing");
    if (reply) setIssued({ ...reply, at: Date.now() });
    setNow(Date.now());
  });
  const renew = () => sender.attempt(() => bridge.ask({ type: "start-pairing" }));
  useEffect(() => {
    void renew();
    const ticker = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(ticker);
  }, []);

  const left = issued ? Math.ceil(issued.seconds - (now - issued.at) / 1000) : 0;
  const isGone = useIsGone(issued?.code) && left > 0;
  // Installing an add-on can take longer than a code lasts.
  useEffect(() => {
    if (!issued || left > 0) return;
    addEventListener("focus", renew);
    return () => removeEventListener("focus", renew);
  }, [issued, left > 0]);
  return (
    <>
      {issued && left > 0 && !isGone && (
        <Copyable label="Pairing code" text={codeWithAddress(issued.code, location.origin)} />
      )}
      <div class="row">
        {issued && (
          <small>
            {isGone
              ? "That code has been used, or no longer works."
              : left > 0
              ? `Works once, for ${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")} more.`
              : "The code has run out."}
          </small>
        )}
        <Button look="small" onClick={renew}>New code</Button>
        <Refusal sender={sender} />
      </div>
    </>
  );
}

/** An add-on has used it, another tab has replaced it, or the bridge has restarted. */
function useIsGone(code = ""): boolean {
  const { bridge, state } = useTable();
  const changes = [usePolling(), state.tabletop];
  const reply = useReply(bridge, { type: "check-pairing", code }, "pairing", changes);
  return reply?.code === code && reply.seconds === 0;
}

function Account({ platform: { id, forms }, onClose }: { platform: PlatformInfo } & Closable) {
  const [chosen, choose] = useKept(`${id}: form`, forms[0]?.title ?? "");
  const form = forms.find(({ title }) => title === chosen);
  return (
    <>
      {forms.length > 1 && (
        <OneOf
          label="How to connect"
          choices={forms.map(({ title }) => [title, title])}
          value={chosen}
          onChange={choose}
        />
      )}
      {form && <AccountFields key={chosen} platform={id} form={form} onClose={onClose} />}
    </>
  );
}

type FieldsProps = { platform: string; form: AccountForm } & Closable;

function AccountFields({ platform, form, onClose }: FieldsProps) {
  const { bridge } = useTable();
  const [account, setAccount] = useKept<Record<string, string>>(`${platform}: ${form.title}`, {});
  const [trying, setTrying] = useState("");
  const sender = useSender(() => (setAccount({}), onClose()), { overlap: true });
  // The bridge made both this message and its form from the same model.
  const message = { type: `connect-${platform}`, account } as unknown as Question;

  function connect() {
    const sent = JSON.stringify(account);
    sender.clear();
    setTrying(sent);
    return bridge.ask(message).finally(() => setTrying((latest) => latest === sent ? "" : latest));
  }

  return (
    <Form
      submit="Connect"
      disabled={trying === JSON.stringify(account)}
      request={connect}
      sender={sender}
      aside={trying && (
        <p class="hint" role="status">
          Connecting… If something here is wrong, correct it and press Connect again.
        </p>
      )}
    >
      <p>{form.text}</p>
      {form.fields.map(({ key, example, ...field }) => (
        <TextField
          key={key}
          name={key}
          {...field}
          placeholder={example}
          value={account[key] ?? ""}
          onChange={(value) => setAccount({ ...account, [key]: value })}
        />
      ))}
    </Form>
  );
}
