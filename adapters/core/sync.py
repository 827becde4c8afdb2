"""Keeping a tabletop and its table in step, so that neither a hit nor a hand edit is lost.

Each write stamps the token with the values written, and each report returns the stamp. A hand
edit is then the reported values less the newer of that stamp and the previous report, and is
applied as a difference, on top of any hit that has not reached the sheet yet. The add-on skips
a push unless it was built on the token's latest report, and that report brings a new push.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from hashlib import blake2s
from random import Random
from typing import cast

from pydantic import JsonValue

from adapters.core.arrivals import Arrivals, Library
from adapters.core.claims import question_about
from adapters.core.platform import Context, Link, Push
from adapters.core.sheets import Sheet, Stamp, Tracks, Values
from rules import (
    BLANK,
    Entry,
    History,
    Observation,
    Outcome,
    Table,
    apply,
    game_named,
    rulebook_for,
)
from rules.base import GM, ONLOOKER, Actor, Call, Dice, Keys, Refusal, Request, listed
from rules.views import token_view

_NEVER_ROLLED = Random(0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    sheets: Mapping[str, Sheet]
    gone: Collection[str] = ()
    first: Collection[str] = ()
    """The ids that this connection reports for the first time."""


@dataclass(slots=True)
class Synced:
    table: Table
    links: dict[str, Link]
    entries: list[Entry] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    """The ids of the table's tokens that changed."""
    problems: dict[str, str] = field(default_factory=dict)
    """By the tabletop's id, why a sheet was not taken. The others still were."""


def take_report(
    context: Context,
    report: Report,
    history: History,
    library: Library,
    random: Random | None = None,
) -> Synced:
    seen = Observation(context.table, history, random or Random())
    synced = _take_statistics(context, report, seen, library)
    for id, sheet in report.sheets.items():
        if id not in synced.problems:
            try:
                _take_edit(synced, id, sheet, history, first=id in report.first)
                link, old = synced.links[id], context.link(id)
                is_new_claim = link.claim and not (old and old.claim == link.claim)
                if is_new_claim and (question := question_about(synced.table, link, sheet)):
                    _apply(synced, question, history)
            except Refusal as refusal:
                synced.problems[id] = f"{sheet.name}: {refusal}"
    return synced


def take_stat_blocks(context: Context, history: History, library: Library) -> Synced:
    """Looks each blank token up again, as the library has grown."""
    seen = Observation(context.table, history, _NEVER_ROLLED)
    arrivals = Arrivals(context, seen, library)
    for token in context.table.tokens.values():
        if token.kind == BLANK and (statistics := arrivals.statistics_by_name(token.name)):
            seen.give_statistics(token, statistics)
    return _synced(seen.outcome(), arrivals.links, {})


def _take_statistics(
    context: Context, report: Report, seen: Observation, library: Library
) -> Synced:
    arrivals = Arrivals(context, seen, library)
    counters, problems = counters_id(context.table), {}
    for id in report.gone:
        if id in context.links and id != counters:
            arrivals.leave(id)
    for id, sheet in report.sheets.items():
        try:
            if id != counters:
                arrivals.arrive(id, sheet)
        except Refusal as refusal:
            problems[id] = str(refusal)
    return _synced(seen.outcome(), arrivals.links, problems)


def _synced(outcome: Outcome, links: dict[str, Link], problems: dict[str, str]) -> Synced:
    return Synced(outcome.table, links, [*outcome.entries], [*outcome.tokens], problems)


def _take_edit(synced: Synced, id: str, sheet: Sheet, history: History, *, first: bool) -> None:
    # Counters have no arrival, so their first report is an edit of whatever the table holds.
    link = synced.links.get(id) or Link(token=id, reported=held_values(synced.table, id))
    held, reported = held_values(synced.table, link.token), sheet.values
    base = _before_the_edit(synced.table, link, sheet)
    edit = _differences(base.tracks, reported.tracks, held.tracks)
    missed = _differences(base.tracks, held.tracks, reported.tracks) if first and edit else {}
    if missed:
        # The game went on by hand, and may or may not have counted what the sheet never got.
        edit = _differences(held.tracks, reported.tracks, held.tracks)

    edit |= _differences(held.tracks, reported.tracks, _new_supplies(synced.table, link))
    edit |= _criticals(base, sheet, held)
    if edit:
        _apply(synced, _hand_edit(synced.table, link.token, edit), history)
    if missed and id != counters_id(synced.table):
        prompt = (
            f"{sheet.name}'s sheet was edited before a change to its {listed(missed)} "
            "had reached it. Apply that change too?"
        )
        call = Call(verb="edit", targets=(link.token,), values=missed)
        _apply(synced, Request(commands=[call], ask_first=prompt), history)
    synced.links[id] = link.model_copy(
        update={"reported": reported, "stamp": sheet.stamp, "restored": False}
    )


def _new_supplies(table: Table, link: Link) -> list[str]:
    """Those that this sheet has never reported, and so has never been given either."""
    token = table.tokens.get(link.token)
    return [key for key in token.SUPPLIES if key not in link.reported.tracks] if token else []


def _before_the_edit(table: Table, link: Link, sheet: Sheet) -> Values:
    """Reports come in order, so a stamp that differs from the last one is newer than that report.

    After a restore, or from the future, it is of a write that the table has forgotten.
    """
    stamp = sheet.stamp
    if stamp is None or link.restored or stamp.revision > table.revision:
        return link.reported
    if link.stamp and (stamp.revision, stamp.values) == (link.stamp.revision, link.stamp.values):
        return link.reported
    return stamp.values


def _differences(old: Tracks, new: Tracks, among: Collection[str]) -> Keys:
    """A count's difference, or a level's new value, for each track that changed."""
    pairs = {key: (old[key], new[key]) for key in among if key in old and key in new}
    return {
        key: now - was if isinstance(was, int) and isinstance(now, int) else now
        for key, (was, now) in pairs.items()
        if now != was
    }


def _criticals(base: Values, sheet: Sheet, held: Values) -> Keys:
    if sheet.criticals is None:
        return {}
    known, on_sheet = {*base.criticals, *held.criticals}, {c.id for c in sheet.criticals}
    changes: Keys = {
        "added": [found.keys() for found in sheet.criticals if found.id not in known],
        "removed": [id for id in held.criticals if id in base.criticals and id not in on_sheet],
    }
    return {key: value for key, value in changes.items() if value}


def _hand_edit(table: Table, token: str, edit: Keys) -> Request:
    if token == counters_id(table):
        pairs = ((name, table.counters.get(name, 0), cast("int", by)) for name, by in edit.items())
        call = Call(verb=token, values={name: max(0, held + by) for name, held, by in pairs})
    else:
        call = Call(verb="edit", targets=(token,), values=edit)
    return Request(commands=[call.with_values({"on-sheet": True})], actor=Actor("gm"))


def _apply(synced: Synced, request: Request, history: History) -> None:
    outcome = apply(synced.table, request, Dice(_NEVER_ROLLED), history)
    synced.table = outcome.table
    synced.entries += outcome.entries
    synced.tokens += outcome.tokens


def counters_id(table: Table) -> str | None:
    """The id under which the game's table-wide counters are reported, as a sheet's tracks."""
    counters = game_named(table.config.system).counters
    return counters.verb if counters else None


def held_values(table: Table, token_id: str) -> Values:
    counters = game_named(table.config.system).counters
    if counters and token_id == counters.verb:
        return Values(tracks={**counters.read(table.counters)})
    token = table.tokens.get(token_id)
    if token is None:
        return Values()
    return Values(tracks=token.tracks(), criticals=tuple(record.id for record in token.criticals))


def push_for(
    context: Context, id: str, *, stale: bool = False, reading: JsonValue = None
) -> Push | None:
    """What the tabletop's token should become, or None if its last report shows that it is so."""
    table, link = context.table, context.links[id]
    token, values = table.tokens.get(link.token), held_values(table, link.token)
    rules = rulebook_for(table.config)
    view = token_view(table, rules, token, GM) if token else None
    shown = view.model_dump_json(exclude={"position"}) if view else ""
    digest = blake2s(f"{shown}{token and token.name_hidden}".encode(), digest_size=8).hexdigest()

    holds_values = not _differences(link.reported.tracks, values.tracks, values.tracks)
    if not stale and holds_values and link.stamp and link.stamp.digest == digest:
        return None
    holds_values = holds_values and set(link.reported.criticals) == set(values.criticals)
    is_plain = not (token and token.conditions)
    if token and token.fogged:
        token = token.model_copy(update={"hidden": False})
    return Push(
        id=id,
        stamp=Stamp(revision=table.revision, values=values, digest=digest),
        view=view,
        public=token_view(table, rules, token, ONLOOKER) if token else None,
        reading=reading,
        untouched=link.stamp is None and not stale and holds_values and is_plain,
    )
