"""The D6 rulings that a table can change."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base.model import AnyCase
from rules.book.config import Settings
from rules.engine.play import Play


class D6Settings(Settings):
    wild_one: Annotated[Literal["complication", "drop"], AnyCase] = Field(
        default="complication",
        description="A first 1 on the wild die counts and is flagged as a complication, "
        "or is dropped along with the highest other die.",
    )
    tie_stuns: bool = Field(
        default=True, description="Damage that only equals the resistance roll stuns a character."
    )
    armor_wears: bool = Field(
        default=True, description="A hit that wounds a character also damages their armor."
    )
    mortal_roll: bool = Field(
        default=True, description="The mortally wounded roll to survive at the end of each round."
    )
    incapacitated_act: bool = Field(
        default=False, description="The incapacitated and mortally wounded use skills while awake."
    )
    starship_kills: bool = Field(
        default=False,
        description="A destroyed starship kills everyone aboard, instead of dealing them 12D.",
    )
    starship_escalation: bool = Field(
        default=True,
        description="More damage makes a heavily damaged starship severely damaged, "
        "and destroys a severely damaged one.",
    )
    shields_need_arcs: bool = Field(
        default=False,
        description="A craft's shields count only once its crew has placed them on arcs. "
        "Otherwise they cover every arc until then.",
    )
    initiative_by: Annotated[Literal["side", "character"], AnyCase] = Field(
        default="side",
        description="Each side's best Perception rolls for initiative, or every character does.",
    )
    aimed_shots: bool = Field(
        default=False, description="A harder shot at a starship may pick the system that it hits."
    )


def settings(play: Play) -> D6Settings:
    return play.rules.settings_as(D6Settings)
