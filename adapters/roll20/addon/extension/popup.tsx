// The extension's popup: pairing, and the state of each open game.

/// <reference types="@types/chrome" />

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SelfTestPanel } from "vttbridge/client/self-test/panel.tsx";
import { SECRET_PATTERN, SECRET_PLACE } from "../link.ts";
import type { FromPopup, GameStatus, ModState, ToPopup } from "./messages.ts";

const REFRESH_MS = 500;
const PASTE = "Paste it under the game's Settings, Mod (API) Scripts.";
const MOD_STATES: Record<ModState, [tone: string, title: string, detail: string]> = {
  "looking": ["", "Looking for the Mod…", ""],
  "linked": ["good", "The Mod is running", "Tokens and sheets are kept in step."],
  "absent": [
    "",
    "No Mod answers",
    "Rolls become offers in the console, and results go to the chat. " +
    `With Roll20 Pro, the Mod also keeps tokens in step. ${PASTE}`,
  ],
  "failing": ["bad", "The Mod cannot read this game", "It writes nothing until it can."],
  "other-version": ["bad", "The Mod is of another version", `Copy this one. ${PASTE}`],
  "other-secret": [
    "bad",
    "The Mod was not copied from this browser",
    `Copy this one. ${PASTE} If another GM set it up, use their secret below instead.`,
  ],
};

const NO_CHAT = [
  "bad",
  "The chat cannot be found",
  "Put it back in the sidebar, or reload the game.",
] as const;

function ask(request: FromPopup): Promise<ToPopup> {
  return chrome.runtime.sendMessage(request);
}

function State({ tone, title, detail }: { tone: string; title: string; detail: string }) {
  return (
    <p class={`state ${tone}`}>
      <strong>{title}</strong> <span>{detail}</span>
    </p>
  );
}

function PairingForm({ status }: { status: GameStatus }) {
  const [error, setError] = useState("");
  const pair = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const code = String(form.get("code"));
    setError((await ask({ type: "pair", game: status.game.id, code })).error);
  };
  return (
    <form onSubmit={pair}>
      <State tone="" title="Not paired" detail={status.bridge.reason} />
      <label>
        Pairing code
        <input name="code" autocomplete="off" required />
      </label>
      <div role="alert">
        {error && <State tone="bad" title="That did not work" detail={error} />}
      </div>
      <button type="submit">Pair</button>
    </form>
  );
}

function CopyMod({ secret }: { secret: string }) {
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    const script = await (await fetch("vttbridge-mod.js")).text();
    await navigator.clipboard.writeText(script.replace(SECRET_PLACE, secret));
    setCopied(true);
  };
  return <button type="button" onClick={copy}>{copied ? "Copied" : "Copy the Mod script"}</button>;
}

function SecretForm({ status: { game, secret } }: { status: GameStatus }) {
  const save = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get("secret"));
    void ask({ type: "secret", game: game.id, secret: typed.trim() });
  };
  return (
    <details>
      <summary>A second GM or browser</summary>
      <form onSubmit={save}>
        <p>
          Each needs the secret of the browser from which the Mod was copied. Keep it from players,
          and out of Roll20's chat.
        </p>
        <label>
          The Mod's secret
          <input
            name="secret"
            defaultValue={secret}
            pattern={`\\s*${SECRET_PATTERN}\\s*`}
            title="16 to 64 small letters and digits"
            autocomplete="off"
            required
          />
        </label>
        <button type="submit">Use this secret</button>
      </form>
    </details>
  );
}

function BridgeState({ status: { bridge, campaign, address, writing } }: { status: GameStatus }) {
  if (bridge.state === "connecting") return <State tone="" title="Connecting…" detail={address} />;
  if (bridge.state !== "connected") {
    return <State tone="bad" title="Not connected" detail={bridge.reason} />;
  }
  const detail = writing ? address : "Another GM's tab writes to the game, and this one stands by.";
  return <State tone="good" title={`Connected to ${campaign}`} detail={detail} />;
}

function Paired({ status }: { status: GameStatus }) {
  const game = status.game.id;
  const [tone, title, detail] = status.mod ? MOD_STATES[status.mod] : NO_CHAT;
  return (
    <>
      <div role="status">
        <BridgeState status={status} />
        <State tone={tone} title={title} detail={detail} />
        {status.problems.map((problem) => (
          <State key={problem} tone="bad" title="Needs your attention" detail={problem} />
        ))}
      </div>
      <SelfTestPanel
        view={status.selfTest}
        run={() => ask({ type: "self-test", game })}
        dismiss={() => ask({ type: "dismiss", game })}
      />
      {status.mod && status.mod !== "linked" && (
        <CopyMod key={status.secret} secret={status.secret} />
      )}
      <button type="button" onClick={() => ask({ type: "forget", game })}>
        Forget this pairing
      </button>
      <SecretForm status={status} />
    </>
  );
}

function Popup() {
  const [{ games, notices }, setAnswer] = useState<Partial<ToPopup>>({});
  useEffect(() => {
    const refresh = async () => setAnswer(await ask({ type: "status" }));
    void refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <main>
      <h1>vttbridge for Roll20</h1>
      {games?.length === 0 && (
        <p>Open your Roll20 game as its GM. If it is open already, reload its tab.</p>
      )}
      {notices?.map((notice) => (
        <State key={notice} tone="bad" title="If the game has finished loading" detail={notice} />
      ))}
      {games?.map((status) => (
        <section key={status.game.id}>
          <h2>{status.game.name}</h2>
          {["unpaired", "refused"].includes(status.bridge.state)
            ? <PairingForm status={status} />
            : <Paired status={status} />}
        </section>
      ))}
    </main>
  );
}

render(<Popup />, document.body);
