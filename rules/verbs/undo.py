"""Taking entries back, and putting them back."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Self

from pydantic import Field

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal, Remedy
from rules.corrections.carrying import backwards, carry_out
from rules.corrections.line import building_on, line_of, newest, standing_since, titles
from rules.corrections.review import cannot_follow, report, review, undoing
from rules.corrections.rewriting import Rewrite, Unplayable, bring_about, can_rewrite, rewritten
from rules.engine.commands import TableCommand
from rules.engine.play import Play
from rules.state.history import Entry
from rules.state.steps import Step

EntryNumber = Annotated[int, Field(ge=1, lt=2**63)]


class Undo(TableCommand):
    """Takes back the last entry, or an older one. `force=yes` takes what builds on it too."""

    VERB = EXAMPLE = "undo"
    REREADS_HISTORY = True

    entry: EntryNumber | None = None
    review: bool = False
    """If later entries would change, it says how and waits."""

    def pinned(self, play: Play) -> Self:
        keys: dict[str, object] = {"entry": _entry_to_undo(play, self.entry).number}
        return self.model_copy(update=keys | ({} if play.request.actor.is_gm else {"review": True}))


class Redo(TableCommand):
    """Puts back what the last undo took."""

    VERB = EXAMPLE = "redo"
    REREADS_HISTORY = True


class _Swap:
    """Entries that are undone and redone in one step, and the line before and after."""

    def __init__(self, play: Play, out: Sequence[Entry] = (), back: Sequence[Entry] = ()) -> None:
        self.out, self.back = [*out], [*back]
        # An undo that has an entry of its own goes and comes with what it took, the other way.
        for entry in (*out, *back):
            if entry.takes_back and (taken := play.history.find(entry.takes_back)):
                is_undone = taken.undone_at is not None
                if is_undone == (entry.undone_at is None):
                    (self.back if is_undone else self.out).append(taken)
        start = min(entry.origin for entry in (*self.out, *self.back))
        gone = {entry.number for entry in self.out}
        self.standing = [*standing_since(play, start)][::-1]
        self.others = [entry for entry in self.standing if entry.number not in gone]
        self.old = line_of(self.standing, start)
        self.new = line_of([*self.others, *self.back], start)
        was, becomes = ({entry.order for entry in line} for line in (self.old, self.new))
        self.leaving = [entry for entry in self.old if entry.order not in becomes]
        self.entering = [entry for entry in self.new if entry.order not in was]

    def builders(self) -> list[Entry]:
        """What touched the same things since, with every version of a hit among them."""
        moved = [*self.leaving, *self.entering]
        numbers = {entry.number for entry in building_on(moved, self.old)}
        origins = {entry.origin for entry in self.others if entry.number in numbers}
        return [entry for entry in self.others if entry.origin in origins]

    def amendments(self) -> list[Entry]:
        """The later versions of a hit that it moves."""
        moved = {entry.origin: entry.number for entry in (*self.out, *self.back)}
        return [e for e in self.others if e.number > moved.get(e.origin, e.number)]

    def needs_playing(self) -> bool:
        return bool(self.others) and can_rewrite(self.old, self.new)


def undo(play: Play, command: Undo) -> None:
    entry = _entry_to_undo(play, command.entry)
    swap = _Swap(play, out=[entry])
    amendments = swap.amendments()
    builders = _Swap(play, out=[*amendments, entry]).builders() if amendments else swap.builders()
    builders = [*amendments, *builders]
    if command.force:
        _undo_all(play, _Swap(play, out=[*builders, entry]))
    elif swap.needs_playing() and not amendments:
        _undo_and_replay(play, command, entry, swap)
    elif amendments and len(builders) > len(amendments) and swap.needs_playing():
        # One version at a time keeps what followed, where all at once would take that too.
        latest = max(amendments, key=lambda each: each.number)
        raise Refusal(
            f"That has been corrected since, by entry {latest.number}. Undo that first. "
            f"By command, with all that builds on both: undo entry={entry.number} force=yes",
            remedy=undoing(latest),
        )
    elif builders:
        raise Refusal(
            f"Later entries build on that one: {titles(play, builders)}. "
            f"By command, to undo them together: undo entry={entry.number} force=yes",
            remedy=_undo_together(play, entry, builders),
        )
    else:
        _carry(play, swap)


def _undo_all(play: Play, swap: _Swap) -> None:
    """It is never refused: if what is left cannot be played again, it stays as it was."""
    if swap.needs_playing():
        with suppress(Unplayable):
            _replay(play, swap, rewritten(play, swap.old, swap.new))
            return
    _carry(play, swap)


def _undo_and_replay(play: Play, command: Undo, entry: Entry, swap: _Swap) -> None:
    try:
        rewrite = rewritten(play, swap.old, swap.new)
    except Unplayable as problem:
        builders = swap.builders()
        is_among = any(each.number == problem.entry.number for each in builders)
        together = _undo_together(play, entry, builders) if is_among else None
        raise cannot_follow(play, problem, together) from None
    is_last = all(e.number < entry.number or e.kind != "command" for e in swap.others)
    if command.review and not is_last:
        review(play, rewrite)
    _replay(play, swap, rewrite)
    if rewrite.later_commands and not is_last and entry.takes_back is None:
        undone, *rest = play.log.steps
        play.log.title = undone.text[: limits.TEXT_LENGTH]
        play.log.blind = play.log.blind or entry.blind
        play.own_entry = {
            "takes_back": entry.number,
            "steps": (*rest,),
            "changes": (),
            "script": None,
        }


def _entry_to_undo(play: Play, number: int | None) -> Entry:
    if number is None:
        found = newest(play, lambda entry: entry.kind == "command", None)
    else:
        found = newest(play, lambda entry: entry.number == number, number)
    if found is None:
        too_old = f"is already undone, or is not among the last {limits.UNDO_DEPTH}"
        raise Refusal(
            "There is nothing to undo." if number is None else f"Entry {number} {too_old}."
        )
    return found


def _undo_together(play: Play, entry: Entry, builders: Sequence[Entry]) -> Remedy:
    call = Call(verb="undo", values={"entry": entry.number, "force": True})
    return Remedy("undo", f"Undo it with {titles(play, builders)}", call)


def redo(play: Play, command: Redo) -> None:
    entries = play.history.undone_last()
    if not entries:
        raise Refusal("There is nothing to redo.")
    swap = _Swap(play, back=entries)
    undone_at, is_played = entries[0].undone_at or 0, swap.needs_playing()
    builders = [e for e in swap.builders() if e.number > undone_at or not is_played]
    in_the_way = swap.amendments() or builders
    if in_the_way:
        raise Refusal(f"It cannot be redone, as play has moved on: {titles(play, in_the_way)}.")
    if is_played:
        try:
            _replay(play, swap, rewritten(play, swap.old, swap.new))
        except Unplayable as problem:
            raise cannot_follow(play, problem) from None
    else:
        _carry(play, swap)


def _carry(play: Play, swap: _Swap) -> None:
    for entry in reversed(swap.leaving):
        carry_out(play, backwards(entry.changes))
    for entry in swap.entering:
        carry_out(play, entry.changes)
    _record(play, swap, swap.back)


def _replay(play: Play, swap: _Swap, rewrite: Rewrite) -> None:
    bring_about(play, rewrite)
    played = {entry.number: entry for entry in rewrite.entered}
    back = [played.pop(entry.number, entry) for entry in swap.back]
    play.revised += played.values()
    _record(play, swap, back)
    report(play, rewrite)


def _record(play: Play, swap: _Swap, back: Sequence[Entry]) -> None:
    for entry in sorted(swap.out, key=lambda entry: entry.number, reverse=True):
        play.revised.append(entry.model_copy(update={"undone_at": play.table.revision}))
        if entry.takes_back is None:
            play.log.say(None, f"Undone: {entry.title}")
    numbers = {entry.number for entry in back}
    for entry in swap.others:
        if entry.takes_back in numbers:
            steps = (*entry.steps, Step(text="It has since been redone."))
            spent = {"kind": "note", "takes_back": None, "steps": steps}
            play.revised.append(entry.model_copy(update=spent))
    for entry in back:
        play.revised.append(entry.model_copy(update={"undone_at": None}))
        if entry.takes_back is None:
            play.log.say(None, f"Redone: {entry.title}")
