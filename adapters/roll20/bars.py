"""Which of a token's bars shows which track. A bar that the GM uses for something else is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adapters.roll20.pieces import Bar, Graphic, KeptBar
from rules import Rulebook, Token
from rules.base import Keys, slug
from rules.base.reading import whole
from rules.d6 import D6Token
from rules.ffg import FfgToken

_NUMBERS = (1, 2, 3)


@dataclass(frozen=True, slots=True)
class Track:
    id: str
    value: int
    limit: int
    own_limit: int
    """One member's, in a group."""
    levels: tuple[str, ...] = ()
    """Where the bar's number is a place on a list."""

    def read(self, text: str, what: str) -> int | str:
        if slug(text) in self.levels:
            return slug(text)
        number = max(0, whole(text, what, 0))
        if self.levels and number > self.limit:
            raise ValueError(f"{what} is {number}, and the levels run from 0 to {self.limit}")
        return self.levels[number] if self.levels else number


def tracks_of(token: Token, rules: Rulebook) -> list[Track]:
    levels = token.track(rules) if isinstance(token, D6Token) else ()
    member = token.member_threshold if isinstance(token, FfgToken) and token.is_group else None
    return [
        Track(bar.id, bar.value, bar.limit, member or bar.limit, levels)
        for bar in token.bars(rules)
    ]


def place_tracks(
    graphic: Graphic, tracks: Sequence[Track], attributes: Mapping[str, str]
) -> dict[str, int]:
    """The number of each track's bar, for those to which no bar is linked."""
    if "bars" in graphic.lacks:
        return {}
    linked = {bar.link.casefold() for bar in graphic.bars if bar.link}
    waiting = [track for track in tracks if attributes.get(track.id, "").casefold() not in linked]
    free = {number: graphic.bars[number - 1] for number in _NUMBERS}
    free = {number: bar for number, bar in free.items() if not bar.link}
    kept = graphic.memory.bars if graphic.memory else {}

    def was_ours(track: Track, number: int) -> bool:
        return track.id in kept and kept[track.id].number == number

    def was_set_up_for_it(track: Track, number: int) -> bool:
        # A full bar counts down, as hit points do.
        bar = free[number]
        return bar.max in (str(track.limit), str(track.own_limit)) and bar.value != bar.max

    def is_empty(track: Track, number: int) -> bool:
        return free[number] == Bar()

    placed: dict[str, int] = {}
    for fits in (was_ours, was_set_up_for_it, is_empty):
        for track in waiting:
            number = next((number for number in free if fits(track, number)), None)
            if track.id not in placed and number:
                placed[track.id] = number
                del free[number]
    return placed


def is_edited(graphic: Graphic, track: str, number: int) -> bool:
    kept = graphic.memory.bars.get(track) if graphic.memory else None
    return (
        kept is not None and kept.number == number and kept.value != graphic.bars[number - 1].value
    )


def write_bars(
    graphic: Graphic,
    tracks: Sequence[Track],
    placed: Mapping[str, int],
    *,
    gently: bool,
    secret: bool,
) -> tuple[Keys, dict[str, KeptBar]]:
    """The properties to set, and what to remember. `gently` fills only a bar that would mislead."""
    changes: Keys = {}
    kept = {}
    for track in tracks:
        if number := placed.get(track.id):
            value = graphic.bars[number - 1].value
            if not gently or (track.value and not value):
                value = str(track.value)
                changes |= {f"bar{number}_value": value, f"bar{number}_max": str(track.limit)}
                # A game's defaults may show a bar that nobody meant to hold a foe's numbers.
                if secret and graphic.bars[number - 1] == Bar():
                    changes[f"showplayers_bar{number}"] = False
            kept[track.id] = KeptBar(number=number, value=value)
    return changes, kept
