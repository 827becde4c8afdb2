// What the page says while the bridge is out of reach.

import type { ComponentChildren } from "preact";
import type { Status } from "vttbridge/client/bridge.ts";
import { Button } from "../ui/buttons.tsx";
import { Logo } from "../ui/glyphs.tsx";
import { useTable } from "./context.ts";
import { reloadWithoutAsking } from "./kept.ts";

const HEADLINES: Record<Status["state"], string> = {
  connecting: "Connecting to the bridge",
  connected: "Loading the table",
  offline: "The bridge is out of reach",
  refused: "The bridge refused this link",
  "other-version": "The versions differ",
};

export function Gate({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <main class="gate">
      <Logo />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

export function Connecting({ status }: { status: Status }) {
  return (
    <Gate title={HEADLINES[status.state]}>
      <p role="status">{status.reason}</p>
    </Gate>
  );
}

/** The last state stays readable beneath it, so that the game can go on by hand. */
export function OfflineBanner() {
  const { status, connected, hello } = useTable().bridge;
  if (connected) return null;
  // An add-on's page is updated with the add-on, and keeps trying meanwhile.
  const isOutdated = status.state === "other-version" && !hello.addon;
  return (
    <p class="banner" role="alert">
      <strong>{HEADLINES[status.state]}.</strong> {status.reason}
      {isOutdated
        ? <Button look="small" onClick={reloadWithoutAsking}>Reload</Button>
        : status.state !== "refused" && " This page reconnects by itself."}
    </p>
  );
}
