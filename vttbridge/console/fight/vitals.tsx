// A token's face, bars and status icons, wherever it is shown.

import type { Bar, Catalog, Icon, TokenView } from "vttbridge/client/protocol.ts";
import { keysOf } from "../forms/schema.ts";
import { usePresentation, useTable } from "../table/context.ts";
import { initials, isBlank, kindOf } from "../table/tokens.ts";
import { GameIcon } from "../ui/icons.tsx";
import { labelOf } from "../ui/words.ts";

export function Face({ token }: { token: TokenView }) {
  const side = token.with_party ? "party" : "foe";
  const looks = [side, token.health, token.craft && "craft", isBlank(token) && "blank"];
  return (
    <span class={`face ${looks.filter(Boolean).join(" ")}`} aria-hidden="true">
      {initials(token.name)}
      {token.standing !== null && <b>×{token.standing}</b>}
    </span>
  );
}

/** A track of levels has one box for each; points of damage fill a bar. */
export function Meter({ bar, labels }: { bar: Bar; labels?: string[] }) {
  const { levels } = usePresentation();
  if (bar.id === levels?.key && bar.text) {
    return (
      <span class="meter track" aria-hidden="true">
        {Array.from(
          { length: bar.limit },
          (_, step) => <i key={step} class={step < bar.value ? "filled" : ""}>{labels?.[step]}</i>,
        )}
      </span>
    );
  }
  const share = Math.min(1, bar.value / Math.max(1, bar.limit));
  return (
    <span class={`meter ${bar.id} ${bar.value > bar.limit ? "over" : ""}`} aria-hidden="true">
      <i class="filled" style={{ width: `${share * 100}%` }} />
    </span>
  );
}

/** The boxes of a wound track, as a character sheet prints them. */
function trackLabels(token: TokenView, bar: Bar, catalog: Catalog): string[] {
  const level = keysOf(kindOf(token, catalog)?.track_schema ?? {}).find(({ id }) => id === bar.id);
  const levels = level?.enum?.slice(1) ?? [];
  const { optional, short_labels } = catalog.presentation.levels ?? {};
  const inUse = levels.length > bar.limit ? levels.filter((id) => !optional?.includes(id)) : levels;
  return inUse.map((id) => labelOf(id, short_labels));
}

export function Bars({ token }: { token: TokenView }) {
  const { catalog } = useTable().rules;
  return (
    <div class="bars">
      {token.bars.map((bar) => (
        <div key={bar.id} class="bar">
          <span>{bar.label}</span> <b>{bar.text || token.health.replace("-", " ")}</b>
          <Meter bar={bar} labels={trackLabels(token, bar, catalog)} />
        </div>
      ))}
    </div>
  );
}

export function describe(icon: Icon): string {
  return `${icon.name}${icon.ends && `, ${icon.ends}`}. ${icon.summary}`;
}

export function StatusIcons({ icons, most = Infinity }: { icons: Icon[]; most?: number }) {
  // The latest are the ones that a glance should find.
  const shown = icons.length > most ? icons.slice(1 - most) : icons;
  return (
    <span class="status-icons">
      {shown.map((icon) => (
        <span key={icon.id} role="img" aria-label={icon.name} title={describe(icon)}>
          <GameIcon name={icon.icon} />
        </span>
      ))}
      {shown !== icons && <span>+{icons.length - shown.length}</span>}
    </span>
  );
}
