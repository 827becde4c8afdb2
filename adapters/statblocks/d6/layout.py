"""The labels that give a stat block its shape, each under the id by which the readers know it."""

import re

from rules.d6 import DICE

ATTRIBUTE_SPELLINGS = {
    "dexterity": "dexterity|dex",
    "knowledge": "knowledge|know?",
    "mechanical": "mechanical|mech?",
    "perception": "perception|perc?",
    "strength": "strength|str",
    "technical": "technical|tech?",
}
ATTRIBUTE = "|".join(ATTRIBUTE_SPELLINGS.values())
ALL_STATS = "all-stats"
RATINGS = {*ATTRIBUTE_SPELLINGS, ALL_STATS}
"""The labels that make a block a character's."""
OF_A_CRAFT = {"craft", "hull", "body", "maneuverability"}
"""Likewise a craft's."""

LISTS = {
    "skills": "(?:Force )?Skills|Attributes(?: (?:and|&) Skills)?|Stats",
    "gear": "Equipment|Gear",
    "fittings": "Equipped With",
    "weapons": "Weapons?|Armament|Attacks?",
    "armor": "Armou?r",
    "abilities": "(?:Special |Natural )?Abilities",
    "sensors": "Sensors",
    "description": (
        "Capsule|Description|Background|Personality|Objectives?|(?:A )?Quote|Story Factors?"
        "|(?:Game )?Notes?|Force Powers|Special Skills|Connection With(?: Other)? Characters"
        "|Wound Status"
    ),
}
"""These may also be a heading, with no colon."""
LABELS = LISTS | {
    "name": "(?:Character )?Name",
    "type": "(?:Template )?Type|Template",
    "model": "Model",
    "species": "(?:Gender/)?Species|Race",
    "craft": "Craft",
    "scale": "Scale",
    "size": "Size",
    "move": "Move",
    "character-points": "Character Points|CP",
    "force-points": "Force Points|FP",
    "skill": "Skill",
    "crew": "Crew",
    "crew-skills": "Crew Skills?",
    "maneuverability": "Man(?:eu|oeu)vr?e?r?ability",
    "space": "Space",
    "hull": "Hull",
    "body": "Body(?: Strength)?",
    "shields": "Shields",
    "arc": "Fire Arc",
    "fire-control": "Fire Control",
    "ranges": "Range",
    "space-range": "Space Range",
    "air-range": "Atmospher(?:e|ic) Range",
    "blast-radius": "Blast Radius",
    "difficulty": "Difficulty",
    "damage": "Damage",
    "rate": "Fire Rate|Rate of Fire|Ammo",
    "detail": (
        "Gender|Sex|Age|Height|Weight|Physical Description|Home ?(?:world|planet)|Affiliation|Era"
        "|Source|Cost|Availability|Orneriness|Dark Side Points|Force[ -]Sensitive|Attribute Dice"
        "|Length|Passengers|Cargo Capacity|Cover|Altitude Range|Consumables|Atmosphere"
        "|Hyperdrive(?: Multiplier| Backup)?|Nav Computer|Back-?up Shields"
    ),
}
OF_A_WEAPON = {
    *("arc", "fire-control", "ranges", "space-range", "air-range", "blast-radius", "difficulty"),
    *("damage", "rate"),
}
"""A weapon may also have a scale, a skill and a crew, as its craft has."""
BODIES = {"hull", "body"}
OPENING = {"name", "type", "model", "craft"}
"""These come before any figure."""
CLOSING = {
    *("move", "gear", "fittings", "weapons", "armor", "abilities"),
    *("character-points", "force-points"),
}
"""These come after a character's attributes."""
FIGURES = CLOSING | BODIES | RATINGS | OF_A_WEAPON

_CODE = re.compile(rf"(?i)(?<![a-z])(?:(?<![a-z]-)|(?<=str-)|(?<=gth-)){DICE}(?!-\d*[a-z])")
_BRACKETS = re.compile(r"[(\[](?:(?!\n\n)[^()\[\]]){0,600}[)\]]")
_DEEPEST_BRACKETS = 3


def has_dice(text: str) -> bool:
    """A model's number, such as `3D-4X`, is none."""
    return bool(_CODE.search(text))


def masked(text: str) -> str:
    """As long as the text, with `‹___›` for each pair of brackets and what it holds."""
    for _ in range(_DEEPEST_BRACKETS):
        text = _BRACKETS.sub(lambda found: f"‹{'_' * (len(found[0]) - 2)}›", text)
    return text
