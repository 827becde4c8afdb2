"""Taking in what a tabletop shows of its tokens. None of it is history."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random

from rules.base.actors import Request
from rules.base.dice import Dice
from rules.base.model import Keys
from rules.engine.play import Play
from rules.engine.statistics import put_restated, restated
from rules.playing import Outcome
from rules.registry import SHELF
from rules.returning import catch_up
from rules.state.clock import Clock
from rules.state.formerly import note_change
from rules.state.history import Entry, History
from rules.state.table import Table
from rules.state.tokens import BLANK, Token
from rules.verbs.edit import FoundCritical, adopt_critical


@dataclass(frozen=True, slots=True, kw_only=True)
class Sighting:
    """A token on the map, under the table's id for it."""

    id: str
    name: str | None
    """None keeps the one that it has."""
    statistics: Keys | None = None
    """`kind` and the keys of `add`. None leaves them as they are."""
    tracks: Mapping[str, int | str] = field(default_factory=dict)
    """Taken only with its first statistics, as are `criticals`."""
    criticals: tuple[FoundCritical, ...] = ()
    hidden: bool = False
    name_hidden: bool = False
    fogged: bool = False
    players: tuple[str, ...] = ()


class Observation:
    """One look at a tabletop. The tokens that it returns are to be read, and never changed."""

    def __init__(self, table: Table, history: History, random: Random) -> None:
        """Dice are rolled only for what befell a token while it was off the map."""
        self._random = random
        self._before = table
        self._play = Play(table, Request(commands=()), Dice(random), history, SHELF)

    def token(self, id: str | None) -> Token | None:
        return self._play.table.get(id)

    def named(self, name: str) -> list[Token]:
        return self._play.table.named(name)

    def last_to_leave(self, name: str) -> Token | None:
        """Of the departed tokens with that name."""
        return self.token(self._before.departed.last_named(name))

    def see(self, sighting: Sighting, id_of: Callable[[str], str]) -> Token:
        """Adds the token or brings it up to date, or raises `Refusal` and does neither.

        `id_of` gives the table's id for a token that the statistics refer to, such as a pilot.
        """
        play = self._play
        before = self.token(sighting.id) or Token(id=sighting.id, name="", kind=BLANK)
        token = before.model_copy(update=self._appearance(before, sighting))
        if sighting.statistics is not None:
            # A stat block may hold a track's starting value, which no later look puts back.
            keys = {k: value for k, value in sighting.statistics.items() if k not in before.TRACKS}
            token = restated(play.game, token, keys, id_of, whole=True)
        if before.kind == BLANK and token.kind != BLANK:
            tracks: Keys = {k: value for k, value in sighting.tracks.items() if k in token.TRACKS}
            token = restated(play.game, token, tracks)
            for found in sighting.criticals:
                adopt_critical(play, token, found)
        note_change(before, token, play.table.revision)
        put_restated(play, before, token)
        return token

    def _appearance(self, token: Token, sighting: Sighting) -> dict[str, object]:
        name = token.name if sighting.name is None else sighting.name
        if sighting.name is not None or not token.on_map:
            name = self._play.table.names.free(name, own=token)
        return {
            "name": name,
            "hidden": sighting.hidden or (sighting.fogged and (token.hidden or not token.fogged)),
            "fogged": sighting.fogged and not sighting.hidden,
            "name_hidden": sighting.name_hidden,
            "players": sighting.players,
            "on_map": True,
        }

    def give_statistics(self, token: Token, statistics: Keys) -> None:
        self._put(token, restated(self._play.game, token, statistics))

    def lose_sight_of(self, token: Token) -> None:
        """It may only be on another map, or deleted by mistake, so what it has suffered is kept."""
        if token.kind == BLANK:
            self._play.table.remove(token.id)
        else:
            self._put(token, token.model_copy(update={"on_map": False}))

    def _put(self, before: Token, token: Token) -> None:
        note_change(before, token, self._play.table.revision)
        self._play.table.put(token)

    def outcome(self) -> Outcome:
        draft = self._play.table
        draft.settle()
        changed = tuple(draft.finish())
        table = draft.base if changed else self._before
        entries: list[Entry] = []
        back: defaultdict[Clock, list[str]] = defaultdict(list)
        for id, departure in draft.recalled.items():
            if id in table.tokens:
                back[departure.left_at].append(id)
        for left_at, ids in back.items():
            passed = catch_up(table, ids, left_at, Dice(self._random), self._play.history)
            table = passed.table
            entries += passed.entries
        return Outcome(table, tuple(entries), changed)
