"""How a token should look in PlanarAlly, and what an edit of each of its trackers means.

Players are sent even a hidden tracker's updates, so a look is made from the public view alone.
"""

from collections.abc import Iterator

from adapters.core.platform import Context, Push
from adapters.core.sheets import Tracks
from adapters.planarally.marks import Bar, Look
from rules import rulebook_for
from rules.base import ONLOOKER, Frozen
from rules.d6 import D6Token
from rules.views import TokenView, token_view

_RED, _BLUE = "#d32f2f", "#1976d2"
_CROSSED_OUT = {"incapacitated", "mortally-wounded", "defeated", "dead", "destroyed"}


class Dial(Frozen):
    """A tracker as a control for one of the token's tracks."""

    track: str
    scale: tuple[int | str, ...] = ()
    """What each of its values stands for, where that is not the number itself."""
    exact: bool = True
    """It shows the track's whole value, and no mere share."""
    adds: bool = False
    """A change to it is added to the track, and the bridge then turns it back to 0."""

    def read(self, value: int) -> int | str:
        return self.scale[max(0, min(value, len(self.scale) - 1))] if self.scale else value


class Drawing(Frozen):
    look: Look = Look()
    label: tuple[str, ...] = ()
    """The words under the token."""
    dials: dict[str, Dial] = {}
    """By the tracker's name."""
    tracks: Tracks | None = None
    """None for a token that was removed from the table."""


def draw(push: Push, context: Context, *, hidden: bool) -> Drawing:
    """Marks are seen by whoever sees their shape, so `hidden` is the shape's, not the token's."""
    table, token = context.table, context.token(push.id)
    if push.view is None or token is None:
        return Drawing()
    tracks, rules = push.stamp.values.tracks, rulebook_for(table.config)
    public = token_view(table, rules, token.model_copy(update={"hidden": hidden}), ONLOOKER)
    if public is None:
        return Drawing(tracks=tracks)
    if isinstance(token, D6Token):
        controls = list(_level(push.view, token.track(rules)))
    else:
        controls = list(_party(public, tracks) if public.party else _foe(public, push.view))
    statuses = [icon.name for icon in public.icons]
    injuries = [injury.name for injury in public.injuries]
    return Drawing(
        look=Look(
            bars=tuple(bar for bar, _ in controls),
            statuses=(*statuses, *(f"Critical: {name}" for name in injuries)),
            crossed=not _CROSSED_OUT.isdisjoint(public.statuses),
        ),
        label=_label(public),
        dials={bar.name: dial for bar, dial in controls},
        tracks=tracks,
    )


_Controls = Iterator[tuple[Bar, Dial]]


def _level(view: TokenView, levels: tuple[str, ...]) -> _Controls:
    """A D6 level is public for everyone, as a status names it."""
    for bar in view.bars:
        yield Bar(bar.label, bar.value, bar.limit, _RED), Dial(track=bar.id, scale=levels)


def _party(public: TokenView, tracks: Tracks) -> _Controls:
    for bar in public.bars:
        colour = _BLUE if bar.id == "strain" else _RED
        yield Bar(bar.label, bar.value, bar.limit, colour), Dial(track=bar.id)
    if isinstance(used := tracks.get("stimpacks"), int):
        yield Bar("Stimpacks used", used), Dial(track="stimpacks")


def _foe(public: TokenView, view: TokenView) -> _Controls:
    for share, whole in zip(public.bars, view.bars, strict=False):
        steps = (whole.limit * step // share.limit for step in range(share.limit + 1))
        dial = Dial(track=share.id, scale=(*steps, whole.limit + 1), exact=False)
        yield Bar(f"{share.label} (quarters)", share.value, share.limit, _RED), dial
    for bar in view.bars:
        dial = Dial(track=bar.id, exact=False, adds=True)
        yield Bar(f"Add {bar.label.lower()}", 0, public=False), dial


def _label(public: TokenView) -> tuple[str, ...]:
    named = [injury.name for injury in public.injuries]
    icons = (i.name for i in public.icons if not (named and i.id == "critically-injured"))
    count = [f"{public.standing} standing"] if public.standing else []
    return tuple(dict.fromkeys([*count, *icons, *named]))
