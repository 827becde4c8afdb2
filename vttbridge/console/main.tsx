// The entry point of the console, the player page and the overlay.

import { render } from "preact";
import { useEffect } from "preact/hooks";
import { Bridge } from "vttbridge/client/bridge.ts";
import {
  campaignInLink,
  dropOwnKey,
  keepAccess,
  keyFor,
  keyInLink,
  linkFor,
  type Role,
  roleOfPage,
} from "./access.ts";
import { ConsolePage } from "./pages/console.tsx";
import { OverlayPage } from "./pages/overlay.tsx";
import { PlayerPage } from "./pages/player.tsx";
import { Gate } from "./table/connection.tsx";
import { useBridge } from "./table/context.ts";
import { askBeforeLeaving } from "./table/kept.ts";
import { TableProvider } from "./table/provider.tsx";
import { followUpgrades } from "./upgrade.ts";

const PAGES = {
  gm: {
    Page: ConsolePage,
    name: "the GM's console",
    advice: "Start vttbridge again, which opens the console, or use the link that it printed.",
  },
  player: { Page: PlayerPage, name: "the player page", advice: "Ask your GM for a link." },
  viewer: {
    Page: OverlayPage,
    name: "the stream overlay",
    advice: "Make an overlay link in the console, under Settings.",
  },
};

function App({ bridge, role, secret }: { bridge: Bridge; role: Role; secret: string }) {
  const { state, status } = useBridge(bridge);
  const { Page, advice } = PAGES[role];
  const fits = state?.role === role;
  useEffect(() => void (fits && keepAccess(role, secret, state.campaign.id)), [fits]);
  useEffect(() => void (status.state === "refused" && dropOwnKey(secret)), [status.state]);
  useEffect(() => void (document.title = `${state?.campaign.name ?? "Connecting"} · vttbridge`));

  if (status.state === "refused") {
    const mayHaveOthers = role === "gm" && Boolean(state ?? campaignInLink());
    return (
      <Gate title="This link does not work">
        <p>{status.reason} {advice}</p>
        {mayHaveOthers && <a href="/?">Open another campaign</a>}
      </Gate>
    );
  }
  // Above all, a GM's key must never put the GM's view on a stream.
  if (state && !fits) {
    return (
      <Gate title="This key is for another page">
        <p>
          {advice} Or go to <a href={linkFor(state.role, secret)}>{PAGES[state.role].name}</a>.
        </p>
      </Gate>
    );
  }
  return (
    <TableProvider bridge={bridge} iconsUrl="icons.json">
      <Page />
    </TableProvider>
  );
}

function start(role: Role) {
  const key = keyFor(role);
  if (!key) {
    return (
      <Gate title="This page needs its link">
        <p>{PAGES[role].advice}</p>
      </Gate>
    );
  }
  const bridge = new Bridge(location.origin, { key, campaign: campaignInLink() });
  followUpgrades(bridge);
  return <App bridge={bridge} role={role} secret={key} />;
}

document.documentElement.dataset.role = roleOfPage();
render(start(roleOfPage()), document.body);

// A link pasted into an open page changes only the hash.
addEventListener("hashchange", () => keyInLink() && location.reload());
addEventListener("beforeunload", askBeforeLeaving);
// A file that misses its drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
