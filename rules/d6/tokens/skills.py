"""The attributes, and the skills that each governs."""

from collections.abc import Iterable

from rules.base.model import slug

RESISTANCE = "resistance"
"""The roll against damage, which no injury lessens."""
DRIVING = (
    *("repulsorlift-operation", "ground-vehicle-operation", "hover-vehicle-operation"),
    *("swoop-operation", "walker-operation"),
)
PILOTING = (
    *("starfighter-piloting", "space-transports"),
    *("capital-ship-piloting", "archaic-starship-piloting"),
)
OPERATION = (*DRIVING, *PILOTING)
MELEE = ("melee-combat", "brawling", "lightsaber")
RANGED = (
    *("blaster", "firearms", "thrown-weapons", "grenade", "missile-weapons", "bows", "bowcaster"),
    *("archaic-guns", "blaster-artillery"),
)
GUNNERY = ("vehicle-blasters", "starship-gunnery", "capital-ship-gunnery")
PARRIES = ("melee-parry", "brawling-parry", "lightsaber")
ALWAYS_REACTIONS = ("dodge", "melee-parry", "brawling-parry")
"""A lightsaber or a piloting roll may be one, or may be an action."""
OF_A_CRAFT = (
    *("astrogation", "communications", "sensors", "vehicle-blasters", "starship-gunnery"),
    *("starship-shields", "capital-ship-gunnery", "capital-ship-shields", *OPERATION),
)
"""The skills that are used through a craft's own systems."""
REPAIR = (
    *("repulsorlift-repair", "ground-vehicle-repair", "hover-vehicle-repair", "walker-repair"),
    *("starfighter-repair", "space-transports-repair", "capital-ship-repair"),
    *("starship-weapon-repair", "capital-ship-weapon-repair", "armor-repair"),
)

_BY_ATTRIBUTE = {
    "dexterity": (
        *("archaic-guns", "blaster", "blaster-artillery", "bowcaster", "bows", "brawling-parry"),
        *("dodge", "firearms", "grenade", "lightsaber", "melee-combat", "melee-parry"),
        *("missile-weapons", "pick-pocket", "running", "thrown-weapons", "vehicle-blasters"),
    ),
    "knowledge": (
        *("alien-species", "bureaucracy", "business", "cultures", "intimidation", "languages"),
        *("law-enforcement", "planetary-systems", "scholar", "streetwise", "survival", "tactics"),
        *("value", "willpower"),
    ),
    "mechanical": (
        *("astrogation", "beast-riding", "capital-ship-gunnery", "capital-ship-shields"),
        *("communications", "jet-pack-operation", "powersuit-operation", "rocket-pack-operation"),
        *("sensors", "starship-gunnery", "starship-shields", *OPERATION),
    ),
    "perception": (
        *("bargain", "command", "con", "forgery", "gambling", "hide", "investigation"),
        *("persuasion", "search", "sneak"),
    ),
    "strength": ("brawling", "climbing-jumping", "lifting", "stamina", "swimming", RESISTANCE),
    "technical": (
        *("blaster-repair", "computer-programming-repair", "demolitions", "droid-programming"),
        *("droid-repair", "first-aid", "medicine", "security", *REPAIR),
    ),
}
ATTRIBUTES = tuple(_BY_ATTRIBUTE)
SKILLS = {
    skill: attribute
    for attribute, skills in _BY_ATTRIBUTE.items()
    for skill in (attribute, *skills)
}
"""An attribute can be rolled like a skill."""
_SKILL_BY_WORD = {
    **{skill.removesuffix("s"): skill for skill in (*RANGED, *MELEE)},
    **dict.fromkeys(("grenade-launcher", "missile"), "missile-weapons"),
    "detonator": "grenade",
}


def parent_skill(skill: str, known: Iterable[str]) -> str:
    """The skill itself, or the one that it specializes: `blaster` for `blaster-heavy-pistol`."""
    if skill in SKILLS:
        return skill if skill in known else ""
    return max((id for id in known if f"{skill}-".startswith(f"{id}-")), key=len, default="")


def book_skill(skill: str) -> str:
    return parent_skill(skill, SKILLS)


def skill_in_name(weapon: str) -> str:
    """`blaster` for a blaster pistol. Empty if the name holds none."""
    name = f"-{slug(weapon)}-".replace("s-", "-")
    held = [word for word in _SKILL_BY_WORD if f"-{word}-" in name]
    return _SKILL_BY_WORD.get(max(held, key=len, default=""), "")
