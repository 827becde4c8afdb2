"""What a token wears: bars along its foot, and badges around its rim. All of it is public.

Nothing leaves the token's own square, so neighbours and Owlbear's label stay clear.
"""

from dataclasses import dataclass
from math import cos, radians, sin

from adapters.owlbear.marks import SIZE, Box, Mark, icon, pills, text
from rules import Bar
from rules.views import Icon, TokenView

_RIM, _PLATE, _TRACK, _FILL, _FACE = range(5)

_WHITE, _DARK, _GREY = "#ffffff", "#14171d", "#4b5261"
_RED, _AMBER, _BLUE = "#cf2f36", "#a86400", "#2470c2"
_DIM_RED, _DIM_BLUE = "#54333a", "#2a4160"
_HARM = {"badly-hurt": _RED, "down": _RED}

_BAR_WIDTH, _BAR_HEIGHT, _BAR_BORDER = 126, 24, 2
_PIPS_WIDTH, _PIPS_HEIGHT, _PIP_GAP = 108, 20, 3
_BAR_TEXT = 19
_LETTERS_A_BAR = 11

_BADGE_RADIUS, _BADGE_RIM, _ICON_MARGIN, _BADGE_TEXT = 21, 1.5, 5.5, 26
_BADGE_ANGLES = (178, 224, 270, 316, 362)
"""Clockwise from the left, over the top."""

_CRITICAL = "critically-injured"
_OUT_OF_THE_FIGHT = ("dead", "destroyed", "defeated", "incapacitated", "mortally-wounded")


@dataclass(frozen=True, slots=True)
class _Badge:
    part: str
    name: str
    colour: str
    icon: str = ""
    text: str = ""


def draw(view: TokenView) -> list[Mark]:
    return [*_bars(view), *_badges(view)]


def _bars(view: TokenView) -> list[Mark]:
    harm = _HARM.get(view.health, _AMBER)
    if not any(bar.text for bar in view.bars):
        # An unhurt foe wears none, so that a bystander and an ambusher look alike.
        return [mark for bar in view.bars if bar.value for mark in _pips(bar, harm)]
    marks = []
    pitch = _BAR_HEIGHT - _BAR_BORDER
    top = SIZE / 2 - _BAR_BORDER - pitch * len(view.bars)
    for row, bar in enumerate(view.bars):
        box = Box(-_BAR_WIDTH / 2, top + row * pitch, _BAR_WIDTH, _BAR_HEIGHT)
        marks += _bar(bar, box, *((_BLUE, _DIM_BLUE) if row else (harm, _DIM_RED)))
    return marks


def _bar(bar: Bar, box: Box, colour: str, unfilled: str) -> list[Mark]:
    """It fills as the damage rises, like the number on it."""
    part, name = f"bar/{bar.id}", f"{bar.label}: {bar.text}"
    size = round(_BAR_TEXT * min(1, _LETTERS_A_BAR / len(bar.text)), 1)
    track = box.inset(_BAR_BORDER)
    # Owlbear would wrap the words if its font ran wider than their box.
    line = box._replace(x=-SIZE / 2, width=SIZE)
    marks = [
        Mark(f"{part}/plate", bar.label, _PLATE, _DARK, pills([box])),
        Mark(f"{part}/track", bar.label, _TRACK, unfilled, pills([track])),
        Mark(f"{part}/text", name, _FACE, _WHITE, text(bar.text, line, size)),
    ]
    if bar.value:
        share = min(1, bar.value / max(1, bar.limit))
        filled = track._replace(width=max(track.height, track.width * share))
        marks.append(Mark(f"{part}/fill", bar.label, _FILL, colour, pills([filled])))
    return marks


def _pips(bar: Bar, colour: str) -> list[Mark]:
    """A foe's coarse bar, in steps, so that nobody takes it for a measurement."""
    plate = Box(-_PIPS_WIDTH / 2, SIZE / 2 - _PIPS_HEIGHT - _PIP_GAP, _PIPS_WIDTH, _PIPS_HEIGHT)
    track = plate.inset(_PIP_GAP)
    step = (track.width + _PIP_GAP) / bar.limit
    pips = [track._replace(x=track.x + n * step, width=step - _PIP_GAP) for n in range(bar.limit)]
    part = f"pips/{bar.id}"
    marks = [
        Mark(f"{part}/plate", bar.label, _PLATE, _DARK, pills([plate])),
        Mark(f"{part}/full", bar.label, _FILL, colour, pills(pips[: bar.value])),
    ]
    if empty := pips[bar.value :]:
        marks.append(Mark(f"{part}/empty", bar.label, _FILL, _GREY, pills(empty)))
    return marks


def _badges(view: TokenView) -> list[Mark]:
    angles = list(_BADGE_ANGLES)
    placed = []
    if view.standing:
        count = _Badge("standing", f"{view.standing} standing", _BLUE, text=str(view.standing))
        placed.append((count, angles.pop()))
    badges = [_status_badge(status, view) for status in _statuses(view)]
    if len(badges) > len(angles):
        badges, rest = badges[: len(angles) - 1], badges[len(angles) - 1 :]
        names = ", ".join(badge.name for badge in rest)
        badges.append(_Badge("more", names, _GREY, text=f"+{len(rest)}"))
    placed += zip(badges, angles, strict=False)
    if not placed:
        return []
    discs = [_disc_at(angle) for _, angle in placed]
    return [
        Mark("badges/rim", "Badges", _RIM, _WHITE, pills(discs)),
        *(m for (badge, _), disc in zip(placed, discs, strict=True) for m in _badge(badge, disc)),
    ]


def _statuses(view: TokenView) -> list[Icon]:
    """The gravest first. A bar of wounds, or a second wound, already says `wounded`."""
    is_said = "wounded-twice" in view.statuses or any(bar.id == "wounds" for bar in view.bars)
    shown = (status for status in view.icons if not (is_said and status.id == "wounded"))
    return sorted(shown, key=lambda status: status.id not in _OUT_OF_THE_FIGHT)


def _status_badge(status: Icon, view: TokenView) -> _Badge:
    name = status.name
    if status.id == _CRITICAL and view.injuries:
        name += f": {', '.join(injury.name for injury in view.injuries)}"
    colour = _RED if status.id in _OUT_OF_THE_FIGHT else _AMBER if status.id == _CRITICAL else _DARK
    return _Badge(f"status/{status.id}", name, colour, icon=status.icon)


def _disc_at(angle: float) -> Box:
    orbit = SIZE / 2 - _BADGE_RADIUS
    return Box.around(orbit * cos(radians(angle)), orbit * sin(radians(angle)), _BADGE_RADIUS)


def _badge(badge: _Badge, disc: Box) -> list[Mark]:
    if badge.icon:
        face = icon(badge.icon, disc.inset(_ICON_MARGIN))
    else:
        face = text(badge.text, disc, round(_BADGE_TEXT * min(1, 2 / len(badge.text)), 1))
    plate = pills([disc.inset(_BADGE_RIM)])
    return [
        Mark(f"{badge.part}/plate", "Badge", _PLATE, badge.colour, plate),
        Mark(f"{badge.part}/face", badge.name, _FACE, _WHITE, face),
    ]
