// The GM's page: its top bar, and the view that the address names.

import { useLayoutEffect, useState } from "preact/hooks";
import { Library } from "../library/library.tsx";
import { MacroEditor } from "../settings/macros.tsx";
import { Settings } from "../settings/settings.tsx";
import { OfflineBanner } from "../table/connection.tsx";
import { useTable } from "../table/context.ts";
import { LastChange } from "../table/last-change.tsx";
import { useShortcuts } from "../table/shortcuts.ts";
import { GlyphButton } from "../ui/buttons.tsx";
import { Logo } from "../ui/glyphs.tsx";
import { labelOf } from "../ui/words.ts";
import { Downtime } from "./downtime.tsx";
import { Fight } from "./fight.tsx";
import { HelpDialog } from "./help.tsx";
import { Quit } from "./quit.tsx";

const VIEWS = ["fight", "library", "downtime", "macros", "settings"];
const WITH_A_LOG = ["fight", "downtime"];

function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash.slice(1).split("/");
}

export function ConsolePage() {
  const [wanted = "", ...rest] = useRoute();
  const view = VIEWS.includes(wanted) ? wanted : "fight";
  return (
    <div class="console">
      <TopBar view={view} />
      <OfflineBanner />
      <main class={view === "fight" ? "view" : "page scroll"}>
        {view === "fight" && <Fight />}
        {view === "library" && <Library />}
        {view === "downtime" && <Downtime />}
        {view === "macros" && <MacroEditor />}
        {view === "settings" && <Settings route={rest} />}
      </main>
      {!WITH_A_LOG.includes(view) && <LastChange key={[view, rest[0]].join()} />}
    </div>
  );
}

function TopBar({ view }: { view: string }) {
  const { state, rules } = useTable();
  const [showsHelp, setShowsHelp] = useState(false);
  useShortcuts({ "?": () => setShowsHelp(true) }, { yields: true });
  return (
    <header class="top-bar">
      <a class="campaign" href="#settings/campaigns" title="Switch campaign">
        <Logo />
        <h1>{state.campaign.name}</h1>
        <small>{rules.catalog.title}</small>
      </a>
      <nav class="tabs" aria-label="Pages">
        {VIEWS.map((id) => (
          <a key={id} href={`#${id}`} aria-current={id === view ? "page" : undefined}>
            {labelOf(id)}
            {id === "fight" && view !== id && state.offers.length > 0 && (
              <span class="badge accent" title="Offers waiting">{state.offers.length}</span>
            )}
          </a>
        ))}
      </nav>
      <div class="row">
        <TabletopLight />
        <GlyphButton
          glyph="help"
          label="Keys and credits"
          shortcut="?"
          onClick={() => setShowsHelp(true)}
        />
        {state.is_host && <Quit />}
      </div>
      {showsHelp && <HelpDialog onClose={() => setShowsHelp(false)} />}
    </header>
  );
}

function TabletopLight() {
  const { tabletop } = useTable().state;
  const problems = tabletop?.problems.length ?? 0;
  const look = !tabletop ? "" : tabletop.connected && !problems ? "on" : "off";
  return (
    <a class={`button quiet small light ${look}`} href="#settings/tabletop">
      {tabletop ? `${tabletop.title}${tabletop.connected ? "" : " is offline"}` : "Pair a tabletop"}
      {problems > 0 && (
        <span class="badge accent" title="Tokens that cannot be read">{problems}</span>
      )}
    </a>
  );
}
