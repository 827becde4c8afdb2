"""A weapon's ranges and a blast's radii, as the books print them: `3-10/30/120`."""

import re
from decimal import Decimal
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from rules.base.model import AnyCase

_Band = Literal["point-blank", "short", "medium", "long"]
Range = Annotated[_Band, AnyCase]
RANGES: tuple[_Band, ...] = get_args(_Band)
MOST_BANDS = 6
_FIGURE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,3})?)(km|m|meters?)?")
_METERS_A_KM = 1000


def _in_meters(figure: re.Match[str]) -> Decimal:
    return Decimal(figure[1]) * (_METERS_A_KM if figure[2] == "km" else 1)


def _without_unit(given: object) -> object:
    figure = _FIGURE.fullmatch("".join(str(given).casefold().split()))
    return float(_in_meters(figure)) if figure else given


Meters = Annotated[float, Field(ge=0, le=10**9), BeforeValidator(_without_unit)]
"""Or, between starships, space units."""


def _edges(text: object, like: str) -> tuple[Decimal | None, list[Decimal]]:
    """Where the first band begins, if that is given, and where each ends."""
    compact = re.sub(r"\s", "", str(text).casefold().replace("–", "-"))
    start, dash, ends = compact.rpartition("-")
    found = [_FIGURE.fullmatch(each) for each in [*[start] * bool(dash), *ends.split("/")]]
    figures = [_in_meters(each) for each in found if each]
    if not all(found) or figures != sorted(figures) or len(figures) > MOST_BANDS + 1:
        raise ValueError(f"{str(text)[:40]!r} is not a rising list of distances, like {like}")
    return (figures[0], figures[1:]) if dash else (None, figures)


def _printed(figures: list[Decimal]) -> str:
    return "/".join(f"{figure.normalize():f}" for figure in figures)


def _tidy_ranges(text: object) -> str:
    if not text:
        return ""
    start, ends = _edges(text, "3-10/30/120")
    if len(ends) >= len(RANGES):
        raise ValueError("a weapon has three ranges at most, like 3-10/30/120")
    return _printed(ends) if start is None else f"{_printed([start])}-{_printed(ends)}"


def _tidy_radii(text: object) -> str:
    return _printed(_edges(text, "2/4/6/10")[1]) if text else ""


Ranges = Annotated[str, BeforeValidator(_tidy_ranges)]
"""Where short range begins, and where short, medium and long end. Empty if they are unknown."""
Radii = Annotated[str, BeforeValidator(_tidy_radii)]
"""The outer edge of each band of a blast."""


def band_at(edges: str, distance: float) -> int | None:
    """The place of the first band that reaches so far."""
    ends = map(float, edges.rpartition("-")[2].split("/"))
    return next((place for place, end in enumerate(ends) if distance <= end), None)


def range_at(ranges: str, distance: float) -> _Band | None:
    """None beyond the longest."""
    if distance < float(ranges.rpartition("-")[0] or 0):
        return "point-blank"
    place = band_at(ranges, distance)
    return None if place is None else RANGES[place + 1]
