"""A token, as each audience may see it."""

from collections.abc import Iterable
from math import ceil

from pydantic import ConfigDict, Field, JsonValue

from rules.base.actors import Actor
from rules.base.model import Keys
from rules.base.sharing import remembered
from rules.book.rulebook import Rulebook
from rules.book.vocabulary import Event
from rules.state.clock import spell_minutes
from rules.state.table import Table
from rules.state.tokens import (
    GONE,
    Bar,
    Condition,
    Critical,
    Health,
    PoolView,
    Stats,
    Token,
    may_see,
)
from rules.views.common import View
from rules.views.rolls import RollView, roll_views

_COARSE_STEPS = 4
_EVENTS: dict[Event, str] = {
    "check": "its next check",
    "attack": "its next attack",
    "maneuver": "its next maneuver",
    "move": "it moves",
    "harm": "it is hurt",
    "down": "it is down",
    "melee": "the next melee attack on it",
}


class Icon(View):
    id: str
    name: str
    icon: str
    summary: str
    ends: str = ""


class Injury(View):
    id: str
    row: str
    name: str
    severity: int
    summary: str
    active: bool
    ends: str
    """When its effect ends. Empty once only the record is left."""
    rolls: tuple[int, ...] = ()


class TokenView(View):
    """Where `full`, it also has each statistic and track under its own key, at effective value."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: Keys = Field(init=False)

    id: str
    name: str
    party: bool
    with_party: bool
    """A party member, or a craft with one aboard."""
    craft: bool
    health: Health
    standing: int | None
    position: tuple[float, float] | None
    on_map: bool
    statuses: list[str]
    icons: list[Icon]
    bars: list[Bar]
    full: bool = False
    hidden: bool = False
    fogged: bool = False
    """If it is `hidden`, fog is the cause, and `reveal` ends that."""
    players: list[str] = []
    """For the GM: the tabletop's ids of those who play it."""
    kind: str = ""
    criticals: list[str] = []
    injuries: list[Injury] = []
    pools: dict[str, PoolView] = {}
    rolls: list[RollView] = []
    base: Keys = {}
    """The statistics before any effect, as `set` takes them. Defaults are left out."""


def sides_with_party(table: Table, token: Token) -> bool:
    aboard = (table.tokens[id] for id in token.crew if id in table.tokens)
    return token.in_party or any(member.in_party for member in aboard)


def token_view(table: Table, rules: Rulebook, token: Token, audience: Actor) -> TokenView | None:
    """None for a token that the audience may not know of."""
    if not may_see(token, audience):
        return None
    full = audience.controls(token.id)
    statuses, with_party = token.statuses(rules), sides_with_party(table, token)
    # What the whole table looks at shows the party's bars and injuries, which are no GM's secret.
    open_sheet = full or (audience.role == "viewer" and with_party)
    bars = token.bars(rules)
    records = token.criticals if open_sheet else ()
    report = _sheet(table, rules, token, audience) if full else {}
    return TokenView(
        id=token.id,
        name=token.name_for(audience),
        party=token.in_party,
        with_party=with_party,
        craft=token.is_craft,
        health=token.health(rules),
        standing=token.members_standing(),
        position=token.position,
        on_map=token.on_map,
        statuses=statuses,
        icons=[_icon(table, rules, token, status, audience) for status in statuses],
        bars=bars if open_sheet else [_coarse(bar) for bar in bars[:1]],
        criticals=[record.row for record in records],
        injuries=[_injury(table, rules, token, record, audience) for record in records],
        full=full,
        hidden=full and token.hidden,
        fogged=full and token.fogged,
        players=[*token.players] if audience.is_gm else [],
        kind=token.kind if full else "",
        pools=token.pools(rules) if full else {},
        rolls=roll_views(token, rules, audience),
    ).model_copy(update=report)


def _sheet(table: Table, rules: Rulebook, token: Token, audience: Actor) -> Keys:
    """It is plain data already, so the view need not check it again."""
    base = _named(table, token, {**_as_typed(token.stats)}, audience)
    return _named(table, token, token.report(rules).flat(), audience) | {"base": base}


@remembered
def _as_typed(stats: Stats) -> Keys:
    return stats.as_typed()


def _coarse(bar: Bar) -> Bar:
    share = min(_COARSE_STEPS, ceil(_COARSE_STEPS * bar.value / max(1, bar.limit)))
    return Bar(id=bar.id, label=bar.label, value=share, limit=_COARSE_STEPS, text="")


def _named(table: Table, token: Token, keys: Keys, audience: Actor) -> Keys:
    """With names in place of the ids of those aboard."""

    def names(ids: Iterable[JsonValue]) -> list[JsonValue]:
        aboard = (table.tokens[id] for id in ids if isinstance(id, str) and id in table.tokens)
        seen = (other for other in aboard if may_see(other, audience))
        return [other.name_for(audience) for other in seen]

    for key in keys.keys() & token.stats.REFERENCES:
        value = keys[key]
        keys[key] = names(value) if isinstance(value, list) else next(iter(names([value])), "")
    return keys


def _icon(table: Table, rules: Rulebook, token: Token, id: str, audience: Actor) -> Icon:
    status = rules.status(id)
    held = [condition for condition in token.conditions if condition.status == id]
    ends = _ends(table, token, held, audience) if audience.controls(token.id) else ""
    return Icon(id=id, name=status.name, icon=status.icon, summary=status.summary, ends=ends)


def _injury(
    table: Table, rules: Rulebook, token: Token, record: Critical, audience: Actor
) -> Injury:
    held = [condition for condition in token.conditions if condition.cause.critical == record.id]
    chart = rules.charts.get(token.CRITICAL_TABLE or "")
    row = next((row for row in chart.rows if row.id == record.row), None) if chart else None
    return Injury(
        id=record.id,
        row=record.row,
        name=record.title,
        severity=record.severity,
        summary=record.summary,
        active=record.active,
        ends=_ends(table, token, held, audience),
        rolls=row.rolls if row else (),
    )


def _ends(table: Table, token: Token, conditions: Iterable[Condition], audience: Actor) -> str:
    return "; ".join(dict.fromkeys(_end_of(table, token, each, audience) for each in conditions))


def _end_of(table: Table, token: Token, condition: Condition, audience: Actor) -> str:
    ends, until, lost_on = condition.ends, condition.cause.until, condition.effect.lost_on
    if lost_on and until == "encounter":
        return f"until {_EVENTS[lost_on[0]]}"
    if condition.cause.share and token.pilot:
        return "until its crew’s next check"
    if until == "this-turn":
        return "for this turn"
    if until in ("givers-next-turn", "before-givers-next-turn"):
        giver = table.tokens.get(ends.turn_of or "")
        whose = (
            f"{giver.name_for(audience)}’s" if giver and may_see(giver, audience) else "another’s"
        )
        whose = "its" if ends.turn_of == token.id else whose
        return f"until {whose} next turn {'starts' if ends.at_start else 'ends'}"
    if ends.round is not None and ends.turn_of:
        return f"through its turn in round {min(ends.turn_round, ends.round)}"
    if ends.round is not None:
        return f"until the end of round {ends.round}"
    if ends.turn_of is not None:
        return f"through {'its' if ends.turn_of == token.id else 'the pilot’s'} next turn"
    if ends.minute is not None:
        return f"for {spell_minutes(ends.minute - table.clock.minute)} more"
    if ends.encounter or ends.check:
        return "until the encounter ends" if ends.encounter else "until its next check"
    if condition.cause.until == "forever" or condition.status in GONE:
        return "for good"
    heals = condition.critical or (condition.cause.level and condition.cause.until == "healed")
    mended = "repaired" if token.is_craft else "healed"
    return f"until {mended if heals else 'removed'}"
