"""The FFG rulings that a table can change."""

from pydantic import Field

from rules.base.model import Amount
from rules.book.config import Settings
from rules.engine.play import Play


class FfgSettings(Settings):
    critical_while_down: bool = Field(
        default=False,
        description="Each further wounding of a character who is down rolls another critical.",
    )
    both_criticals: bool = Field(
        default=True,
        description="One hit can give both the weapon's critical and the wound threshold's.",
    )
    always_offer_critical: bool = Field(
        default=False,
        description="A weapon's critical is always offered, and never bought automatically.",
    )
    healing_stops_the_end: bool = Field(
        default=True, description="Healing The End is Nigh in time saves the character."
    )
    down_at_threshold: bool = Field(
        default=False,
        description="Reaching the wound threshold incapacitates, as well as passing it.",
    )
    defense_cap: Amount = Field(default=4, description="The most that any defense can come to.")
    blast_per_minion: bool = Field(
        default=False, description="Blast hits each member of a group, rather than the group once."
    )
    planetary_critical_bonus: Amount = Field(
        default=0, description="Added to the critical that a vehicle's weapon gives a character."
    )
    vicious_on_vehicles: bool = Field(
        default=False, description="Vicious adds to Critical Hits on vehicles too."
    )
    atmosphere: bool = Field(
        default=False,
        description="The scene is in an atmosphere, so Major Hull Breach becomes Destabilized.",
    )
    repair_credits: Amount = Field(
        default=500, description="What a dock charges for each point of hull trauma."
    )
    tools_difficulty: Amount = Field(
        default=1, description="Difficulty that poor or no tools add to Medicine."
    )
    poor_tools_setback: Amount = Field(
        default=0, description="Setback dice that poor tools add to Medicine."
    )
    no_tools_setback: Amount = Field(
        default=0, description="Setback dice that having no tools adds to Medicine."
    )
    stimpacks_from_first: bool = Field(
        default=False,
        description="The count of stimpacks resets 24 hours after the first, rather than the last.",
    )
    resilience_without_rest: bool = Field(
        default=False,
        description="Resilience may be tried weekly from a week after the injury, rested or not.",
    )
    one_first_aid: bool = Field(
        default=False,
        description="A patient gets one Medicine check an encounter, for wounds or for a critical "
        "from that encounter.",
    )
    first_aid_symbols: bool = Field(
        default=False,
        description="In Medicine, pass or fail, each Advantage heals 1 strain and each Threat "
        "costs 1. Each Triumph heals a critical, or 2 wounds if a critical was being treated. "
        "A Despair inflicts a critical.",
    )


def settings(play: Play) -> FfgSettings:
    return play.rules.settings_as(FfgSettings)
