"""Putting one line of entries in the place of another, and playing what follows again.

The table is wound back, and then forwards twice: as it went, and as it should have gone. The
difference between the two is carried onto the present, so all that is in neither line is kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.corrections.carrying import backwards, carry_out
from rules.corrections.past import Past
from rules.engine.play import Play
from rules.state.changes import change_between
from rules.state.history import Change, Entry, Touched
from rules.state.offers import DISMISS
from rules.state.steps import Step
from rules.state.table import Table

PLAYED_AGAIN = Step(text="The hit is played again.", public="The hit is played again.")


class Unplayable(Exception):
    def __init__(self, entry: Entry, refusal: Refusal) -> None:
        self.entry = entry
        self.refusal = refusal


@dataclass(slots=True)
class Rewrite:
    was: Table
    becomes: Table
    entered: list[Entry] = field(default_factory=list)
    """Those that are new to the line, as they turned out."""
    changed: list[Entry] = field(default_factory=list)
    """The later entries that turned out differently."""
    later_commands: list[Entry] = field(default_factory=list)
    """The commands among them that now read differently, and so are worth telling of."""
    amendment: Play | None = None
    """The playing of the request's own entry."""
    rolls_anew: bool = False


def can_rewrite(old: Sequence[Entry], new: Sequence[Entry]) -> bool:
    def can_be_replayed(entry: Entry) -> bool:
        is_played = entry.kind == "command" and entry.takes_back is None
        switches_game = any(change.switches_game for change in entry.changes)
        return (entry.script is not None or not is_played) and not switches_game

    return len(old) <= limits.REPLAY_DEPTH and all(map(can_be_replayed, (*old, *new)))


def rewritten(play: Play, old: Sequence[Entry], new: Sequence[Entry]) -> Rewrite:
    """Changes nothing yet. Raises `Unplayable`, or the `Refusal` of the request's own entry."""
    past = Past(play, [*old, *new])
    table = past.now
    for entry in reversed(old):
        table = past.carried(table, backwards(entry.changes))

    result = Rewrite(was=table, becomes=table)
    went: list[Entry] = []
    goes: list[Entry] = []
    differences = Touched()
    in_old, in_new = ({entry.order: entry for entry in line} for line in (old, new))
    for key in sorted(in_old.keys() | in_new.keys()):
        before, after = in_old.get(key), in_new.get(key)
        if before and after:
            after = _later(past, before, result, went, goes, differences)
        elif after:
            after = _entering(play, past, after, result, goes)
        if before is not after:
            differences.add([c for entry in (before, after) if entry for c in entry.changes])
        if before:
            result.was = past.carried(result.was, before.changes)
            went.append(before)
        if after:
            result.becomes = past.carried(result.becomes, after.changes)
            goes.append(after)
    return result


def _entering(play: Play, past: Past, entry: Entry, result: Rewrite, goes: list[Entry]) -> Entry:
    if entry.number == play.table.revision:
        given = entry
        entry, result.amendment = past.played(entry, result.becomes, goes, play.dice)
        result.rolls_anew |= _rolls_anew(given, entry)
    elif entry.script:
        again = _attempt(past, entry, result.becomes, goes)
        if isinstance(again, Refusal):
            if _only_dismisses(entry):
                entry = entry.model_copy(update={"changes": ()})
            elif not _needs_no_playing(entry):
                raise Unplayable(entry, again)
        elif not _alike(again, entry):
            entry = _as_stored(again)
    else:
        return entry
    result.entered.append(entry)
    return entry


def _later(
    past: Past,
    entry: Entry,
    result: Rewrite,
    went: list[Entry],
    goes: list[Entry],
    differences: Touched,
) -> Entry:
    """Itself, unless the correction makes it turn out differently."""
    if entry.script is None or not differences or _moves_counters_by_hand(entry):
        return entry
    again = _attempt(past, entry, result.becomes, goes)
    if isinstance(again, Entry):
        if _alike(again, entry):
            return entry
        # Something else may be the cause, such as a newer rule, and that rewrites no campaign.
        control = _attempt(past, again, result.was, went)
        if isinstance(control, Entry) and _alike(again, control):
            return entry
        result.rolls_anew |= _rolls_anew(entry, again)
        again = _as_stored(again)
    elif _only_dismisses(entry):
        again = entry.model_copy(update={"changes": ()})
    elif _needs_no_playing(entry) or (
        isinstance(_attempt(past, entry, result.was, went), Refusal)
        and not differences.overlaps(entry.changes)
    ):
        return entry
    else:
        raise Unplayable(entry, again)
    result.changed.append(again)
    if entry.kind == "command" and _own_steps(again) != _own_steps(entry):
        result.later_commands.append(again)
    return again


def _attempt(past: Past, entry: Entry, table: Table, earlier: list[Entry]) -> Entry | Refusal:
    try:
        return past.played(entry, table, earlier)[0]
    except Refusal as refusal:
        return refusal


def _alike(one: Entry, other: Entry) -> bool:
    return (one.changes, _own_steps(one)) == (other.changes, _own_steps(other))


def _own_steps(entry: Entry) -> tuple[Step, ...]:
    return tuple(step for step in entry.steps if step != PLAYED_AGAIN)


def _as_stored(entry: Entry) -> Entry:
    is_of_a_hit = entry.hit or (entry.script and entry.script.amended)
    lead = (PLAYED_AGAIN,) if entry.amends and is_of_a_hit else ()
    return entry.model_copy(update={"steps": (*lead, *entry.steps)})


def _rolls_anew(before: Entry, after: Entry) -> bool:
    def held(entry: Entry) -> int:
        script = entry.script
        return len(entry.dice) + (len(script.spare_dice) + len(script.spare_faces) if script else 0)

    return held(after) > held(before)


def _needs_no_playing(entry: Entry) -> bool:
    """A sheet's edit stands whatever came before it, and so does a new token."""
    is_addition = all(c.part == "token" and c.before is None for c in entry.changes)
    return entry.kind == "hand-edit" or (bool(entry.changes) and is_addition)


def _moves_counters_by_hand(entry: Entry) -> bool:
    """Its call names the new totals, but the person meant the difference."""
    return entry.kind == "hand-edit" and {c.part for c in entry.changes} == {"counters"}


def _only_dismisses(entry: Entry) -> bool:
    calls: Sequence[Call] = entry.script.calls if entry.script else ()
    return all((call.verb, call.targets) == ("choose", (DISMISS,)) for call in calls)


def bring_about(play: Play, rewrite: Rewrite) -> None:
    carry_out(play, _difference(rewrite.was, rewrite.becomes))
    play.revised += rewrite.changed


def tell_as_own(play: Play, rewrite: Rewrite) -> Entry:
    """Makes the amendment, as it was played in the past, this request's own entry."""
    (entry,), played = rewrite.entered, rewrite.amendment
    assert played is not None
    play.log.title = played.log.title or play.log.title
    play.log.steps += _as_stored(entry).steps
    play.log.figures |= played.log.figures
    play.attack.hit = entry.hit
    kept = ("amends", "place", "answered", "dice", "changes", "buttons", "script")
    play.own_entry = {name: getattr(entry, name) for name in kept}
    return entry


def _difference(was: Table, becomes: Table) -> Iterator[Change]:
    if was.config != becomes.config:
        yield change_between("config", "", was.config, becomes.config)
    for id in {**was.tokens, **becomes.tokens}:
        old, new = was.tokens.get(id), becomes.tokens.get(id)
        if old is not new and old != new:
            yield change_between("token", id, old, new)
    for id in {**was.offers, **becomes.offers}:
        if was.offers.get(id) != becomes.offers.get(id):
            yield change_between("offer", id, was.offers.get(id), becomes.offers.get(id))
    if was.clock != becomes.clock:
        yield change_between("clock", "", was.clock, becomes.clock)
    if was.counters != becomes.counters:
        yield Change(part="counters", before={**was.counters}, after={**becomes.counters})
