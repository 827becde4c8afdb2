// The party, its ships and their new injuries, on a transparent page for a stream.

import { useEffect } from "preact/hooks";
import { Bars, Face, StatusIcons } from "../fight/vitals.tsx";
import { useTable } from "../table/context.ts";
import { type News, useInjuryNews } from "../table/injuries.ts";

const SHOWN_MS = 12_000;
/** Any more wait their turn. */
const SHOWN_AT_ONCE = 2;

export function OverlayPage() {
  const { state, tokens } = useTable();
  const [news, dismiss] = useInjuryNews();
  const party = tokens.filter((token) => token.with_party).toSorted((a, b) => +a.craft - +b.craft);
  return (
    <main class="overlay">
      <h1 class="unseen">The party</h1>
      <div class="news" role="status">
        {news.slice(0, SHOWN_AT_ONCE).map((each) => (
          <Banner
            key={each.id}
            news={each}
            onOver={() => dismiss(each)}
          />
        ))}
      </div>
      <ul>
        {party.map((token) => (
          <li
            key={token.id}
            class={state.table.turn === token.id ? "has-turn" : ""}
            aria-label={token.name}
          >
            <Face token={token} />
            <b>{token.name}</b>
            <StatusIcons icons={token.icons} most={3} />
            <Bars token={token} />
          </li>
        ))}
      </ul>
    </main>
  );
}

function Banner({ news, onOver }: { news: News; onOver(): void }) {
  useEffect(() => {
    const timer = setTimeout(onOver, SHOWN_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="new-injury">
      <small>{news.heading}</small>
      <b>{news.name}</b>
      <p>{news.summary}</p>
    </div>
  );
}
