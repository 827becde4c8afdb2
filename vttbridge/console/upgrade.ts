// A tab that stays open while the bridge is upgraded has a script that may not fit its messages.

import type { Bridge } from "vttbridge/client/bridge.ts";
import { VERSION } from "vttbridge/version";
import { hasDrafts, reloadWithoutAsking } from "./table/kept.ts";

const RELOADED = "vttbridge.reloaded";
const REASON =
  "vttbridge has been updated. Reloading this page loses what you have entered on it, " +
  "so note that down first.";

/** It reloads the page, or else leaves it as it stood until the person does. */
export function followUpgrades(bridge: Bridge): void {
  let fitting = bridge.state;
  bridge.listen((message) => {
    const change = message.type === "welcome" && message.version !== VERSION &&
      `${VERSION} to ${message.version}`;
    // If a reload brought the same script, as through a proxy's cache, another would too.
    if (!change || sessionStorage.getItem(RELOADED) === change) {
      fitting = bridge.state;
      return;
    }
    sessionStorage.setItem(RELOADED, change);
    bridge.close();
    bridge.state = fitting;
    if (holdsWork()) bridge.status = { state: "other-version", reason: REASON };
    else reloadWithoutAsking();
  });
}

function holdsWork(): boolean {
  const fields = document.querySelectorAll<HTMLInputElement>(
    "textarea, input:not([type=checkbox], [type=radio])",
  );
  const isAsking = document.querySelector("dialog[open]") !== null;
  return hasDrafts() || isAsking || [...fields].some(({ value }) => value !== "");
}
