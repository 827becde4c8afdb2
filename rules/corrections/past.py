"""Tables of the past, on which an entry can be played again. Nothing here changes the present."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain, tee

from rules.base.actors import Request
from rules.base.dice import Dice
from rules.base.wording import secrets_in
from rules.corrections.carrying import carry_out
from rules.engine.play import Play, Rerun
from rules.engine.running import bind, reveal_picked, run, script_of
from rules.state.departures import out_of_play
from rules.state.formerly import as_at
from rules.state.history import Change, Entry, History
from rules.state.ids import Ids
from rules.state.table import Table


@dataclass(frozen=True, slots=True)
class _HistoryThen:
    earlier: Sequence[Entry]
    older: Iterator[Entry]
    present: History

    def standing(self) -> Iterator[Entry]:
        return chain(reversed(self.earlier), copy(self.older))

    def undone_last(self) -> Sequence[Entry]:
        return ()

    def find(self, number: int) -> Entry | None:
        return self.present.find(number)


class Past:
    def __init__(self, play: Play, entries: Sequence[Entry]) -> None:
        """`entries` are all that will be taken back or played."""
        self._play = play
        start = min(entry.order for entry in entries)
        origins = {entry.origin for entry in entries}
        older = (e for e in play.history.standing() if e.order < start and e.origin not in origins)
        (self._older,) = tee(older, 1)

        for id in {id for entry in entries for id in _tokens_of(entry)}:
            play.table.get(id)
        play.table.settle()
        table, self._away = play.table.base, {*play.table.recalled}
        departed = table.departed.updated(dict.fromkeys(self._away))
        self.now = replace(table, revision=play.table.revision - 1, departed=departed)
        """The present, with the departed tokens that those entries concern."""

    def carried(self, table: Table, changes: Sequence[Change]) -> Table:
        if not changes:
            return table
        play = self._play
        aside = Play(table, play.request, play.dice, play.history, play.shelf)
        carry_out(aside, changes, frees_names=False)
        aside.table.settle()
        return replace(aside.table.base, revision=table.revision)

    def played(
        self, entry: Entry, table: Table, earlier: Sequence[Entry], faces: Dice | None = None
    ) -> tuple[Entry, Play]:
        """The entry as it turns out on that table after those entries, or raises `Refusal`.

        `faces` has any that the GM typed for its amended attack.
        """
        script, present = entry.script, self._play
        assert script is not None
        request = Request(
            commands=script.calls,
            selected=script.selected,
            targeted=script.targeted,
            picked=script.picked,
            blind=entry.blind,
            from_tabletop=script.from_tabletop,
            library=present.request.library,
        )
        dice = present.dice.again([*entry.dice, *script.spare_dice], script.spare_faces)
        table, absent = self._as_it_was(table, entry)
        history = _HistoryThen(earlier, self._older, present.history)
        play = Play(table, request, dice, history, present.shelf)
        was_a_hit = entry.hit is not None
        play.rerun = Rerun(entry.number, script.amended, faces, was_a_hit, script.extras)
        play.attack.origin = entry.origin
        play.attack.named_now = present.attack.named_now if faces else frozenset()
        play.table.absent = absent
        play.table.ids = Ids(present.table.revision, present.table.ids.serial, script.ids)

        reveal_picked(play)
        for call in script.calls:
            play.approved = False
            run(play, bind(play, call))
        present.table.ids.serial = play.table.ids.serial
        outcome = {
            "blind": play.log.blind,
            "steps": tuple(play.log.steps),
            "dice": tuple(dice.rolled),
            "changes": tuple(play.table.changes),
            "hit": play.attack.hit,
            "buttons": tuple(play.log.buttons),
            "script": script_of(play, script.calls),
        }
        return entry.model_copy(update=outcome), play

    def _as_it_was(self, table: Table, entry: Entry) -> tuple[Table, frozenset[str]]:
        """Without what tabletops have changed since; and the ids of who was not there."""
        place, tokens = entry.order[0], dict(table.tokens)
        tokens |= {id: as_at(token, place) for id, token in tokens.items() if token.formerly}
        told = " ".join(step.text for step in entry.steps)
        for secret in secrets_in(told):
            # What was secret then stays secret in that entry.
            if token := tokens.get(secret["token"]):
                how = "hidden" if secret["secret"] == "all" else "name_hidden"
                tokens[token.id] = token.model_copy(update={how: True})
        absent = {token.id for token in out_of_play(tokens)}
        absent |= {id for id, token in tokens.items() if token.arrived > place}
        return replace(table, tokens=tokens), frozenset(absent - {*_tokens_of(entry)})


def _tokens_of(entry: Entry) -> Iterator[str]:
    """The ids of those that it changed, and all else in it that may be an id."""
    for change in entry.changes:
        whole = (change.before or {}) | (change.after or {})
        if change.part == "token":
            yield change.id
        elif change.part == "offer":
            yield from (id for key in ("token", "owner") if isinstance(id := whole.get(key), str))
    for call in entry.script.calls if entry.script else ():
        yield from call.texts()
    if entry.hit:
        yield from entry.hit.call.texts()
