"""What an FFG rule may modify, what it may add, and what it may ask of the moment."""

from collections.abc import Iterator

from rules.book.modifiers import Figure
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.skills import CHARACTERISTICS, SKILLS

DIFFICULTY = Figure("difficulty", "actor", "Difficulty dice")
UPGRADES = Figure("upgrades", "actor", "Upgrades of the difficulty")
SETBACK = Figure("setback", "actor", "Setback dice")
BOOST = Figure("boost", "actor", "Boost dice")
ABILITY_UPGRADES = Figure("ability-upgrades", "actor", "Upgrades of the ability dice")
NO_BOOST = Figure("no-boost", "actor", "If above 0, the check has no boost dice")
POOL = (DIFFICULTY, UPGRADES, SETBACK, BOOST, ABILITY_UPGRADES, NO_BOOST)

DAMAGE = Figure("damage", "actor", "The damage of each hit")
FIRST_HIT = Figure("first-hit", "actor", "The damage of the first hit only")
AS_STRAIN = Figure("as-strain", "actor", "If above 0, the damage is dealt as strain")
HARMLESS = Figure("harmless", "actor", "If above 0, the hit does nothing")
DEFLECTED = Figure("deflected", "target", "Damage that is turned aside, before soak")
SOAK = Figure("soak", "target", "Soak or armor against a hit")
SOAK_IGNORED = Figure("soak-ignored", "actor", "Soak or armor that the hit passes through")
SOAK_HOLDS = Figure("soak-holds", "target", "If above 0, no soak is ignored")
PRICE = Figure("price", "actor", "The Advantage that a quality costs, which stays at least 1")
CRITICAL_INFLICTED = Figure("critical-inflicted", "actor", "The roll of a weapon's critical")
CRITICAL_SUFFERED = Figure("critical-suffered", "target", "The roll of any critical")

FIGURES = (
    *POOL,
    *(DAMAGE, FIRST_HIT, AS_STRAIN, HARMLESS, DEFLECTED, SOAK, SOAK_IGNORED, SOAK_HOLDS, PRICE),
    *(CRITICAL_INFLICTED, CRITICAL_SUFFERED),
)

MEASURES = {
    **dict.fromkeys(CHARACTERISTICS, "The holder's characteristic"),
    "skill-ranks": "The holder's ranks in the skill that is used",
    "target-size": "How far the target's silhouette is above 1",
}

MELEE_SKILLS = ("brawl", "lightsaber", "melee")
RANGES = ("engaged", "close", "short", "medium", "long", "extreme")
_FACTS = ("pc", "nemesis", "rival", "minion", "vehicle", "character", "droid")


def skill_tags(skill: str, characteristic: str) -> list[str]:
    groups = ["skill:ranged"] if skill.startswith("ranged-") else []
    return [f"skill:{skill}", f"characteristic:{characteristic}", *groups]


def known_tags(rules: Rulebook) -> Iterator[str]:
    yield from ("attack", "attack:melee", "attack:ranged", "auto-fire", "limb", "skill:ranged")
    yield from (f"skill:{skill}" for skill in SKILLS)
    yield from (f"characteristic:{each}" for each in CHARACTERISTICS)
    yield from (f"range:{band}" for band in RANGES)
    for side in ("actor", "target"):
        yield from (f"{side}:{fact}" for fact in (*_FACTS, *rules.statuses))
    for trait in rules.traits:
        yield from (f"{what}:{trait.id}" for what in ("quality", "buying", "using"))
