"""Reads an actor's statistics, under the names that the bridge's commands use."""

from adapters.foundry.document import Document
from rules.d6 import SCALE_DICE

KINDS = {
    "character": "character",
    "npc": "character",
    "creature": "character",
    "vehicle": "vehicle",
    "starship": "starship",
}

CRAFT_DICE_PATHS = {
    "body": "system.toughness.score",
    "shields": "system.shields.value",
    "maneuver": "system.maneuverability.score",
}


def read_kind(actor: Document) -> str:
    return actor.kind_among(KINDS)


def dice_code(pips: int) -> str:
    dice, rest = divmod(max(pips, 0), 3)
    return f"{dice}D+{rest}" if rest else f"{dice}D"


def scale_at(pips: int) -> str:
    """The system keeps a scale as its modifier, in pips like all its dice."""
    return min(SCALE_DICE, key=lambda scale: abs(3 * SCALE_DICE[scale] - pips))


def read_statistics(actor: Document) -> dict[str, str | int | bool]:
    if read_kind(actor) == "character":
        strength = actor.number("system.attributes.str.score")
        # A resistance score is Strength with the armor, its damage and any modifier in it.
        return {
            "strength": dice_code(strength),
            "armor-physical": dice_code(actor.number("system.pr.score") - strength),
            "armor-energy": dice_code(actor.number("system.er.score") - strength),
            "scale": scale_at(actor.number("system.scale.score")),
        }
    return {
        **{key: dice_code(actor.base(path)) for key, path in CRAFT_DICE_PATHS.items()},
        "space": actor.base("system.move.value"),
        "scale": scale_at(actor.number("system.scale.score")),
    }
