"""Taking entries back, putting them back, and playing a hit again."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import Annotated, Self, cast

from pydantic import Field, ValidationError

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal, Remedy
from rules.base.model import Keys
from rules.base.words import listed
from rules.book.config import Config
from rules.engine import find
from rules.engine.aiming import waits_for_aim
from rules.engine.commands import AttackCommand, OpenCommand, TableCommand
from rules.engine.play import Play
from rules.engine.running import bind, run
from rules.engine.timeline import expire_overdue
from rules.state.changes import carry
from rules.state.clock import Clock
from rules.state.counters import Counts, with_counts
from rules.state.history import Change, Entry, Hit, Touched
from rules.state.offers import Offer
from rules.verbs.configure import switch_config

_ENTRIES_NAMED = 5
EntryNumber = Annotated[int, Field(ge=1, lt=2**63)]


class Undo(TableCommand):
    """Takes back the last entry, or an older one. `force=yes` takes what depends on it too."""

    VERB = EXAMPLE = "undo"
    REREADS_HISTORY = True

    entry: EntryNumber | None = None

    def pinned(self, play: Play) -> Self:
        return self.model_copy(update={"entry": _entry_to_undo(play, self.entry).number})


def undo(play: Play, command: Undo) -> None:
    entry = _entry_to_undo(play, command.entry)
    later = _dependants(play, {entry.number: entry.changes})
    if later and not command.force:
        raise Refusal(
            f"Later entries build on that one: {_titles(play, later)}. "
            f"To undo them together: undo entry={entry.number} force=yes",
            remedy=_undo_together([entry], "Undo them together"),
        )
    for undone in [*reversed(later), entry]:
        _revert(play, undone.changes)
        play.revised.append(undone.model_copy(update={"undone_at": play.table.revision}))
        play.log.say(None, f"Undone: {undone.title}")


def _standing(play: Play) -> Iterator[Entry]:
    return islice(play.history.standing(), limits.UNDO_DEPTH)


def _newest(play: Play, test: Callable[[Entry], bool], since: int | None) -> Entry | None:
    recent = takewhile(lambda entry: entry.number >= (since or 0), _standing(play))
    return next(filter(test, recent), None)


def _entry_to_undo(play: Play, number: int | None) -> Entry:
    if number is None:
        found = _newest(play, lambda entry: entry.kind == "command", None)
    else:
        found = _newest(play, lambda entry: entry.number == number, number)
    if found is None:
        too_old = f"is already undone, or is not among the last {limits.UNDO_DEPTH}"
        raise Refusal(
            "There is nothing to undo." if number is None else f"Entry {number} {too_old}."
        )
    return found


def _dependants(play: Play, sources: Mapping[int, Sequence[Change]]) -> list[Entry]:
    """The later entries that touched the same things, directly or through each other.

    `sources` has some entries' changes, by their numbers.
    """
    pending, touched, found = sorted(sources, reverse=True), Touched(), []
    later = list(takewhile(lambda entry: entry.number > pending[-1], _standing(play)))
    for entry in reversed(later):
        while pending and pending[-1] < entry.number:
            touched.add(sources[pending.pop()])
        amends_it = entry.hit is not None and entry.hit.origin in sources
        if amends_it or (entry.kind != "hand-edit" and touched.overlaps(entry.changes)):
            found.append(entry)
            touched.add(entry.changes)
    return found


def _titles(play: Play, entries: Sequence[Entry]) -> str:
    """A title is the GM's own line, numbers and all."""
    if not play.request.actor.is_gm:
        return "ask the GM"
    titles = [f"`{entry.title}`" for entry in entries[:_ENTRIES_NAMED]]
    more = len(entries) - len(titles)
    return listed([*titles, f"{more} more"] if more else titles)


def _undo_together(entries: Sequence[Entry], label: str) -> Remedy:
    call = Call(verb="undo", values={"entry": entries[0].number, "force": True})
    return Remedy("undo", label, call)


class Redo(TableCommand):
    """Puts back what the last undo took."""

    VERB = EXAMPLE = "redo"
    REREADS_HISTORY = True


def redo(play: Play, command: Redo) -> None:
    entries = play.history.undone_last()
    if not entries:
        raise Refusal("There is nothing to redo.")
    if later := _dependants(play, {entry.number: entry.changes for entry in entries}):
        raise Refusal(f"It cannot be redone, as play has moved on: {_titles(play, later)}.")
    for entry in entries:
        _carry_out(play, entry.changes)
        play.revised.append(entry.model_copy(update={"undone_at": None}))
        play.log.say(None, f"Redone: {entry.title}")


class Amend(OpenCommand):
    """Plays the last hit again on the same dice, with another target or other keys of `attack`."""

    VERB = "amend"
    EXAMPLE = "amend Rex"
    REREADS_HISTORY = True

    entry: EntryNumber | None = None

    def open_to_player(self, play: Play) -> bool:
        entry, hit = _hit_to_amend(play, self.entry)
        attack = bind(play, hit.call.with_values(self.other_keys))
        assert isinstance(attack, AttackCommand)
        actor, keys = play.request.actor, self.other_keys.keys()
        if self.targets or not keys or entry.blind:
            return False
        pressed = (Call(verb=self.VERB, values={"entry": hit.origin, **self.other_keys}),)
        if any(b.option.calls == pressed and actor.controls(b.owner) for b in entry.buttons):
            return True
        if keys <= attack.ATTACKER_MAY_AMEND:
            return actor.controls(attack.by)
        defender = play.table.get(attack.targets[0])
        if defender is None or not actor.controls(defender.id):
            return False
        return attack.defender_may_amend(play.rules, defender, self.other_keys)

    def pinned(self, play: Play) -> Self:
        origin = _hit_to_amend(play, self.entry)[1].origin
        return super().pinned(play).model_copy(update={"entry": origin})


def amend(play: Play, command: Amend) -> None:
    if play.attack.hit or play.revised:
        raise Refusal("A hit is amended on its own, not among other commands.")
    entry, hit = _hit_to_amend(play, command.entry)
    if not (command.targets or command.other_keys or command.dice):
        raise Refusal(f"Say what was different. For example: {command.EXAMPLE}")
    changes = entry.changes[slice(*hit.changes)]
    if later := _dependants(play, {entry.number: changes}):
        raise Refusal(
            f"Later entries build on that hit: {_titles(play, later)}. Undo them first.",
            remedy=_undo_together(later, f"Undo {later[0].title}"[: limits.NAME_LENGTH]),
        )
    targets = tuple(token.id for token in find.targets(play, command.targets))
    if command.targets and not targets:
        raise Refusal(f"{command.targets[0]} is empty: select or name the new target.")
    call = hit.call.with_values(command.other_keys | ({"force": True} if command.force else {}))
    attack = bind(play, call.model_copy(update={"targets": targets or call.targets}))

    _revert(play, changes)
    play.approved, play.attack.origin, play.log.blind = (
        True,
        hit.origin,
        play.log.blind or entry.blind,
    )
    play.log.announce(None, "The hit is played again.")
    # Its effects run from the moment of the hit, not from that of the correction.
    now = play.table.clock
    with play.table.at_time(hit.clock if hit.clock.encounter == now.encounter else now):
        run(play, attack, replaying=hit.dice)
    expire_overdue(play)


def can_amend(play: Play, origin: int) -> bool:
    """Whether that hit still stands, with nothing built on it."""
    try:
        entry, hit = _hit_to_amend(play, origin)
    except Refusal:
        return False
    return not _dependants(play, {entry.number: entry.changes[slice(*hit.changes)]})


def _hit_to_amend(play: Play, number: int | None) -> tuple[Entry, Hit]:
    def is_wanted(entry: Entry) -> bool:
        return entry.hit is not None and number in (None, entry.number, entry.hit.origin)

    entry = _newest(play, is_wanted, number)
    waiting = (offer for offer in play.table.offers.values() if waits_for_aim(offer))
    if number is None and any(offer.entry > (entry.number if entry else 0) for offer in waiting):
        raise Refusal("The last attack has not landed yet. Aim it: choose aim target=NAME")
    if entry is None or entry.hit is None:
        raise Refusal("There is no such hit to amend. It may have been undone.")
    return entry, entry.hit


def _revert(play: Play, changes: Sequence[Change]) -> None:
    _carry_out(play, [change.reversed() for change in reversed(changes)])


def _carry_out(play: Play, changes: Iterable[Change]) -> None:
    for change in changes:
        old, new = change.before or {}, change.after or {}
        if change.part == "offer":
            # One about a departed token is kept with that token.
            play.table.get(cast("str | None", (old | new).get("token") or (old | new).get("owner")))
        match change.part:
            case "token":
                _carry_token(play, change)
            case "offer" if change.after is None:
                play.table.offers.pop(change.id, None)
            case "offer":
                held = play.table.offers[change.id].keys() if change.id in play.table.offers else {}
                if held or change.before is None:
                    play.table.offers[change.id] = Offer.model_validate(carry(held, old, new))
            case "clock":
                play.table.clock = Clock.model_validate(carry(play.table.clock.keys(), old, new))
            case "counters":
                counts = carry(dict(play.table.counters), old, new, counts={*old, *new})
                play.table.counters = with_counts({}, cast("Counts", counts))
            case "config":
                switch_config(
                    play, Config.model_validate(carry(play.table.config.keys(), old, new))
                )


def _carry_token(play: Play, change: Change) -> None:
    held = play.table.get(change.id)
    keys: Keys
    if change.after is None:
        play.table.remove(change.id)
        return
    if held:
        keys = carry(held.keys(), change.before or {}, change.after, counts=held.TRACKS)
    elif change.before is None:
        keys = change.after
    else:
        return  # It has left the tabletop since.
    try:
        token = play.game.load_token(keys)
    except ValidationError:
        raise Refusal(
            f"{keys['name']}'s sheet has been edited since, in a way that it could not keep as a "
            f"{keys['kind']}. Undo that edit in the log first."
        ) from None
    if token.on_map and (held is None or held.name != token.name):
        token.name = play.table.names.free(token.name, own=token)
    play.table.put(token)
