"""Reads an actor's statistics, under the names that the bridge's commands use."""

from adapters.foundry.document import Document
from adapters.notation.d6 import code_of_pips, scale_of_pips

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


def read_statistics(actor: Document) -> dict[str, str | int | bool]:
    if read_kind(actor) == "character":
        strength = actor.number("system.attributes.str.score")
        # A resistance score is Strength with the armor, its damage and any modifier in it.
        return {
            "strength": code_of_pips(strength),
            "armor-physical": code_of_pips(actor.number("system.pr.score") - strength),
            "armor-energy": code_of_pips(actor.number("system.er.score") - strength),
            "scale": scale_of_pips(actor.number("system.scale.score")),
        }
    return {
        **{key: code_of_pips(actor.base(path)) for key, path in CRAFT_DICE_PATHS.items()},
        "space": actor.base("system.move.value"),
        "scale": scale_of_pips(actor.number("system.scale.score")),
    }
