"""The six sizes of thing, and the dice between them."""

from typing import Annotated, Literal

from rules.base.model import AnyCase

Scale = Annotated[
    Literal["character", "speeder", "walker", "starfighter", "capital", "death-star"], AnyCase
]
SCALE_DICE = {
    "character": 0,
    "speeder": 2,
    "walker": 4,
    "starfighter": 6,
    "capital": 12,
    "death-star": 24,
}


def dice_above(scale: str, other: str) -> int:
    """By how many dice `scale` is the bigger, or 0."""
    return max(0, SCALE_DICE[scale] - SCALE_DICE[other])


def is_capital(scale: str) -> bool:
    """Or bigger."""
    return not dice_above("capital", scale)
