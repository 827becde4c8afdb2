// A token's criticals and timed statuses: what they do, and when they end.

import type { Icon, Injury, TokenView } from "vttbridge/client/protocol.ts";
import { useTable } from "../table/context.ts";
import { Button, GlyphButton } from "../ui/buttons.tsx";
import { Glyph } from "../ui/glyphs.tsx";
import { GameIcon } from "../ui/icons.tsx";
import { nextRoll } from "./summaries.ts";
import { describe } from "./vitals.tsx";

export function Effects({ token }: { token: TokenView }) {
  const rolls = nextRoll(token, useTable().rules.catalog);
  const isCriticals = (icon: Icon) => token.injuries.some(({ row }) => row === icon.id);
  const timed = token.icons.filter((icon) => icon.ends && !isCriticals(icon));
  if (timed.length + token.injuries.length + rolls.length === 0) return null;
  return (
    <ul class="effects">
      {token.injuries.map((it) => <Critical key={it.id} token={token} injury={it} />)}
      {timed.map((icon) => <Timed key={icon.id} token={token} icon={icon} />)}
      {rolls.map((text) => (
        <li key={text} class="next-roll">
          <Glyph name="dice" />
          <p>{text}</p>
        </li>
      ))}
    </ul>
  );
}

function Timed({ token, icon }: { token: TokenView; icon: Icon }) {
  const { isGm, run } = useTable();
  const end = { verb: "status", targets: [token.id], values: { remove: icon.id } };
  return (
    <li title={describe(icon)}>
      <GameIcon name={icon.icon} />
      <p>
        <b>{icon.name}</b> <small>{icon.ends}</small>
        {!isGm && <span>{icon.summary}</span>}
      </p>
      {isGm && <GlyphButton glyph="close" label={`End ${icon.name}`} onClick={() => run([end])} />}
    </li>
  );
}

function Critical({ token, injury }: { token: TokenView; injury: Injury }) {
  const { isGm, run, rules: { catalog } } = useTable();
  const play = (verb: string) =>
    run([{ verb, targets: [token.id], values: { critical: injury.id } }]);
  const canHeal = isGm && catalog.verbs.some(({ id }) => id === "heal");
  const iconOf = (status: string) => catalog.statuses.find(({ id }) => id === status)?.icon;
  const isOver = injury.active && !injury.ends;
  const state = isOver
    ? "on record, with no effect now"
    : injury.active
    ? injury.ends
    : "not in effect";
  const severity = injury.severity ? `Severity ${injury.severity}.` : "";
  return (
    <li class={`critical ${isOver ? "over" : ""}`} title={`${severity} ${injury.summary}`.trim()}>
      <GameIcon name={iconOf(injury.row) ?? iconOf(catalog.presentation.injury_status)} />
      <p>
        <b>{injury.name}</b> <small>{state}</small> {!isOver && <span>{injury.summary}</span>}
      </p>
      {isGm && !injury.active && (
        <Button
          look="small"
          onClick={() => play("activate")}
        >
          Switch on
        </Button>
      )}
      {canHeal && (
        <GlyphButton
          glyph="heal"
          label={`Heal ${injury.name}`}
          onClick={() => play("heal")}
        />
      )}
    </li>
  );
}
