"""What an FFG rule may modify, what it may add, and what it may ask of the moment."""

from collections.abc import Iterator
from typing import Literal, get_args

from rules.book.bars import BARS, LAST_SLOT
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
POOL_IDS = frozenset(figure.id for figure in POOL)
DEFENSE = Figure("defense", "target", "Defense, on top of the sheet's")
COVER = Figure("cover", "target", "Defense that stands in for armor's, where it is the best")
DEFENSE_HELD = Figure(
    "defense-held", "target", "The part of the sheet's defense that adds to cover"
)
NO_DEFENSE = Figure("no-defense", "target", "If above 0, it has no defense")
LARGER = Figure("larger", "actor", "The silhouettes by which a craft's target counts as larger")
LINKED = Figure("linked", "actor", "A rating of Linked that the weapon has for this attack")
ADVANTAGE = Figure("advantage", "actor", "Advantage, or if negative Threat, added to the dice")
REROLL = Figure("reroll", "actor", "If above 0, the pool is rolled a second time, which stands")

DAMAGE = Figure("damage", "actor", "The damage of each hit")
FIRST_HIT = Figure("first-hit", "actor", "The damage of the first hit only")
BLAST = Figure("blast", "actor", "The damage of a Blast")
AS_STRAIN = Figure("as-strain", "actor", "If above 0, the damage is dealt as strain")
HARMLESS = Figure("harmless", "actor", "If above 0, the hit does nothing")
DEFLECTED = Figure("deflected", "target", "Damage that is turned aside, before soak")
DEFLECT_COST = Figure("deflect-cost", "target", "The strain for that, which stays at least 1")
SOAK = Figure("soak", "target", "Soak or armor against a hit")
SOAK_IGNORED = Figure("soak-ignored", "actor", "Soak or armor that the hit passes through")
SOAK_HOLDS = Figure("soak-holds", "target", "If above 0, no soak is ignored")
PRICE = Figure("price", "actor", "The symbols that a purchase costs, which stays at least 1")
CRITICAL_INFLICTED = Figure("critical-inflicted", "actor", "The roll of a weapon's critical")
CRITICAL_SUFFERED = Figure("critical-suffered", "target", "The roll of any critical")
SHRUGS_OFF = Figure("shrugs-off", "target", "A critical that totals no more than this is none")
STRAIN_SUFFERED = Figure("strain-suffered", "target", "Strain not chosen, which stays at least 1")

WOUNDS_HEALED = Figure("wounds-healed", "actor", "Wounds or hull trauma that are healed")
STRAIN_HEALED = Figure("strain-healed", "actor", "Strain or system strain that is healed")

NO_FREE_MANEUVER = Figure("no-free-maneuver", "actor", "If above 0, the first maneuver is paid for")
ONE_MANEUVER = Figure("one-maneuver", "actor", "If above 0, a second maneuver meets a limit")
NO_EFFORT = Figure("no-effort", "actor", "If above 0, spending strain meets a limit")
NO_MOVE = Figure("no-move", "actor", "If above 0, a maneuver that moves meets a limit")
MOVE_STRAIN = Figure("move-strain", "actor", "The strain that each move costs")
ASSISTANCE = Figure("assistance", "actor", "The further boosts that assisting gives")

FIGURES = (
    *(*POOL, DEFENSE, ADVANTAGE, REROLL, DAMAGE, FIRST_HIT, BLAST, AS_STRAIN, HARMLESS),
    *(DEFLECTED, DEFLECT_COST, SOAK, SOAK_IGNORED, SOAK_HOLDS, PRICE, CRITICAL_INFLICTED),
    *(CRITICAL_SUFFERED, SHRUGS_OFF, STRAIN_SUFFERED, WOUNDS_HEALED, STRAIN_HEALED),
    *(COVER, DEFENSE_HELD, NO_DEFENSE, LARGER, LINKED, NO_FREE_MANEUVER, ONE_MANEUVER, NO_EFFORT),
    *(NO_MOVE, MOVE_STRAIN, ASSISTANCE, LAST_SLOT, *BARS),
)

MEASURES = (
    *CHARACTERISTICS,
    *(f"half-{each}" for each in CHARACTERISTICS),
    *(f"{skill}-ranks" for skill in ("skill", *SKILLS)),
    *("soak", "melee-defense", "ranged-defense", "silhouette", "target-soak", "target-silhouette"),
    "target-size",
)
"""Each is the holder's, unless it says otherwise. `target-size` is its silhouette above 1."""

MELEE_SKILLS = ("brawl", "lightsaber", "melee")
COMBAT_SKILLS = ("ranged-light", "ranged-heavy", "gunnery", *MELEE_SKILLS)
ONE_HANDED_SKILLS = ("ranged-light", *MELEE_SKILLS)
RANGES = ("engaged", "close", "short", "medium", "long", "extreme")
_FACTS = (
    "pc",
    "nemesis",
    "rival",
    "minion",
    "vehicle",
    "character",
    "droid",
    "unarmed",
    "strained",
)
Healing = Literal["first-aid", "stimpack", "patch", "rest", "bacta", "oil", "recovery", "repair"]


def skill_tags(skill: str, characteristic: str) -> list[str]:
    groups = ["skill:ranged"] if skill.startswith("ranged-") else []
    if skill in COMBAT_SKILLS:
        groups += ["attack", "attack:melee" if skill in MELEE_SKILLS else "attack:ranged"]
    return [f"skill:{skill}", f"characteristic:{characteristic}", *groups]


def known_tags(rules: Rulebook) -> Iterator[str]:
    yield from ("attack", "attack:melee", "attack:ranged", "auto-fire", "limb", "skill:ranged")
    yield from (f"skill:{skill}" for skill in SKILLS)
    yield from (f"characteristic:{each}" for each in CHARACTERISTICS)
    yield from ("weapon:personal", "weapon:vehicle", "weapon:unarmed", "weapon:totalled")
    yield from ("target:yet-to-act", "no-tracker", "chosen-skill", "no-choice", "critical")
    yield from ("two-weapons", "two-weapons:alike", "has-the-advantage", "weapon:listed")
    yield from ("crewing", "piloting", "success", "hit", "damage", "target:standing")
    yield from ("has-an-ally", "maneuver-left")
    yield from (f"healing:{way}" for way in get_args(Healing))
    yield from (f"range:{band}" for band in RANGES)
    for side in ("actor", "target"):
        yield from (f"{side}:{fact}" for fact in (*_FACTS, *rules.statuses))
    for trait in rules.traits:
        yield from (f"{what}:{trait.id}" for what in ("quality", "buying", "using"))
