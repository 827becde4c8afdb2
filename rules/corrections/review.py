"""Telling the GM what a correction does to later entries, before or after it is made."""

from collections.abc import Iterator

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal, Remedy
from rules.base.words import counted
from rules.corrections.line import titles
from rules.corrections.rewriting import Rewrite, Unplayable
from rules.engine.play import Play
from rules.state.history import Entry
from rules.state.tokens import Token

_TOKENS_TOLD = 12


class NeedsReview(Refusal):
    """It says what would change. The engine adds the button that goes ahead."""


def review(play: Play, rewrite: Rewrite) -> None:
    if later := rewrite.later_commands:
        told = [f"This also changes {_named(play, later)}.", *_differences(play, rewrite)]
        if rewrite.rolls_anew:
            told.append("It needs dice that were never rolled, so it may turn out otherwise.")
        raise NeedsReview("\n".join(told))


def report(play: Play, rewrite: Rewrite) -> None:
    if later := rewrite.later_commands:
        public = "What followed is played again."
        play.log.say(None, f"Played again: {_named(play, later)}.", public=public)
        for told in _differences(play, rewrite):
            play.log.say(None, told, secret=True)


def cannot_follow(play: Play, problem: Unplayable, remedy: Remedy | None = None) -> Refusal:
    if not play.request.actor.is_gm:
        return Refusal("A later entry could then no longer be played. Ask the GM.")
    entry = problem.entry
    if remedy is None and entry.undone_at is None:
        remedy = undoing(entry)
    return Refusal(
        f"Nothing has changed, as entry {entry.number}, “{entry.title}”, could then no longer be "
        f"played. {problem.refusal.wording}",
        remedy=remedy,
    )


def undo_label(entry: Entry) -> str:
    return f"Undo “{entry.title[: limits.NAME_LENGTH]}”"


def undoing(entry: Entry) -> Remedy:
    call = Call(verb="undo", values={"entry": entry.number, "review": True})
    return Remedy("undo", undo_label(entry), call)


def _named(play: Play, later: list[Entry]) -> str:
    count = "a later entry" if len(later) == 1 else f"{len(later)} later entries"
    return f"{count}, {titles(play, later)}"


def _differences(play: Play, rewrite: Rewrite) -> list[str]:
    was, becomes, told = rewrite.was, rewrite.becomes, []
    for id, token in {**was.tokens, **becomes.tokens}.items():
        old, new = was.tokens.get(id), becomes.tokens.get(id)
        if old is None or new is None:
            told.append(f"{token} {'joins' if new else 'leaves'} the table.")
        elif old is not new and (changes := ", ".join(_of_token(play, old, new))):
            told.append(f"{token}: {changes}.")
    more = len(told) - _TOKENS_TOLD
    told = [*told[:_TOKENS_TOLD], *[f"And {counted(more, 'other token')}."] * (more > 0)]
    if was.clock.round != becomes.clock.round:
        told.append(f"Round: {was.clock.round} → {becomes.clock.round}.")
    if was.clock.turn != becomes.clock.turn:
        turns = (table.tokens.get(table.clock.turn or "") or "nobody" for table in (was, becomes))
        told.append(f"The turn: {' → '.join(map(str, turns))}.")
    for name in {**was.counters, **becomes.counters}:
        if (count := was.counters.get(name, 0)) != (then := becomes.counters.get(name, 0)):
            told.append(f"{name.capitalize()}: {count} → {then}.")
    return told


def _of_token(play: Play, old: Token, new: Token) -> Iterator[str]:
    rules, before, after = play.rules, old.tracks(), new.tracks()
    for track in new.TRACKS:
        if track in before and before[track] != after[track]:
            yield f"{track.replace('-', ' ')} {before[track]} → {after[track]}"
    had, has = (
        dict.fromkeys(
            [
                *(record.title for record in token.criticals),
                *(rules.status(status).name for status in token.statuses(rules)),
            ]
        )
        for token in (old, new)
    )
    yield from (f"loses {name}" for name in had if name not in has)
    yield from (f"gains {name}" for name in has if name not in had)
