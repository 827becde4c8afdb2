"""Each skill's id, and the characteristic that the book pairs it with."""

_BY_CHARACTERISTIC = {
    "brawn": "athletics brawl lightsaber melee resilience",
    "agility": "coordination gunnery piloting-planetary piloting-space ranged-heavy ranged-light "
    "stealth",
    "intellect": "astrogation computers mechanics medicine core-worlds education lore outer-rim "
    "underworld warfare xenology",
    "cunning": "deception perception skulduggery streetwise survival",
    "willpower": "coercion discipline vigilance",
    "presence": "charm cool leadership negotiation",
}

CHARACTERISTICS = tuple(_BY_CHARACTERISTIC)
SKILLS = dict(
    sorted(
        (skill, characteristic)
        for characteristic, skills in _BY_CHARACTERISTIC.items()
        for skill in skills.split()
    )
)

PILOTING = ("piloting-space", "piloting-planetary")
CRAFT_SKILLS = {
    "flying": (*PILOTING, "gunnery"),
    "crew": (*PILOTING, "gunnery", "computers", "mechanics"),
}


def plain_skill(id: str) -> str:
    """Sheets and books write `Knowledge (Lore)` as often as `Lore`."""
    return id.removeprefix("knowledge-")
