"""People, creatures and droids."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from rules.base import limits
from rules.base.model import Amount, AnyCase, Keys, Slug
from rules.book.modifiers import Source
from rules.book.rulebook import Rulebook
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Report, D6Stats, D6Token
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.skills import ATTRIBUTES, parent_skill
from rules.state.offers import Job
from rules.state.tokens import Condition, Health

WoundLevel = Literal[
    "healthy", "stunned", "wounded", "wounded-twice", "incapacitated", "mortally-wounded", "dead"
]
POINTS = ("character-points", "force-points")
ARMOR_DAMAGE = ("armor-scuffed", "armor-damaged", "armor-useless", "armor-destroyed")
_PIPS_LOST = dict(zip(ARMOR_DAMAGE, (1, 3, limits.AMOUNT, limits.AMOUNT), strict=True))
_SKILL = re.compile(r"(.*?)[\s:]*(\d+\s*d.*)", re.IGNORECASE)


def _typed_skills(given: object) -> object:
    """Typed as a stat block lists them: `blaster 4D, dodge 3D+1`."""
    if not isinstance(given, str | list):
        return given
    items = [given] if isinstance(given, str) else given
    matches = [_SKILL.fullmatch(str(item)[: limits.NAME_LENGTH]) for item in items if item]
    if not all(match and match[1] for match in matches):
        raise ValueError("give each skill with its dice, like skills=blaster 4D,dodge 3D+1")
    return {match[1]: match[2] for match in matches if match}


_Listed = Field(max_length=limits.RECORDS_A_TOKEN)
_Skills = Annotated[dict[Slug, DiceCode], _Listed, BeforeValidator(_typed_skills)]


class CharacterStats(D6Stats):
    strength: DiceCode
    dexterity: DiceCode = "0D"
    knowledge: DiceCode = "0D"
    mechanical: DiceCode = "0D"
    perception: DiceCode = "0D"
    technical: DiceCode = "0D"
    armor_physical: DiceCode = "0D"
    armor_energy: DiceCode = "0D"
    armor_penalty: DiceCode = "0D"
    """What the armor takes off Dexterity and its skills."""
    move: Amount = 0
    scale: Scale = "character"
    player: bool = False
    droid: bool = False
    skills: _Skills = Field(default_factory=dict)
    """Whole codes, with the attribute in them."""
    skill_attributes: Annotated[dict[Slug, Slug], _Listed] = Field(default_factory=dict)
    """For skills that the book lacks."""


class CharacterReport(D6Report):
    stuns: int
    character_points: int
    force_points: int


class Character(D6Token):
    LEVELS = get_args(WoundLevel)
    HEALTH = ("unhurt", "hurt", "hurt", "badly-hurt", "down", "down", "down")
    TRACKS = ("level", *POINTS)
    TRACK_LABEL = "Wounds"
    DICE = (*ATTRIBUTES, "armor-physical", "armor-energy")

    stats: CharacterStats
    level: Annotated[WoundLevel, AnyCase] = "healthy"
    character_points: Amount = 0
    force_points: Amount = 0

    @property
    def in_party(self) -> bool:
        return self.stats.player

    def stat_block(self) -> Keys:
        points = {key: held for key, held in self.tracks().items() if key in POINTS and held}
        return super().stat_block() | points

    def drop_what_is_healed(self) -> None:
        super().drop_what_is_healed()
        if self.level != "mortally-wounded":
            self.marks.rounds_dying = 0
        if self.marks.resting_at != self.rank:
            self.stop_resting()

    def needs(self, job: Job) -> bool:
        is_needed = {
            "rest": self.marks.minutes_rested > 0,
            "bacta": self.rank > self.LEVELS.index("stunned"),
            "medpac": self.rank > 0 or bool(self.held("stunned", "shaken", "unconscious")),
            "first-aid": self.rank >= self.LEVELS.index("incapacitated") or self.has("unconscious"),
            "repair": bool(self.held(*ARMOR_DAMAGE)),
        }
        return is_needed.get(job[0], True) and super().needs(job)

    def stop_resting(self) -> None:
        self.marks.resting_at = None
        self.marks.minutes_rested = self.marks.bacta_minutes_left = 0

    def is_healed(self, condition: Condition) -> bool:
        """What a house rule's stun leaves behind may outlast the stun."""
        outlasts = condition.cause.level == "stunned" and condition.status != "stunned"
        return not outlasts and super().is_healed(condition)

    def conditions_ended(self, ended: Sequence[Condition]) -> None:
        last_stun = any(held.status == "stunned" for held in ended) and not self.has("stunned")
        if last_stun and self.level == "stunned":
            self.level = "healthy"

    @property
    def shown_level(self) -> str:
        level = super().shown_level
        return "stunned" if level == "healthy" and self.has("stunned") else level

    def code(self, key: str) -> Code:
        code = super().code(key)
        lost = [_PIPS_LOST[held.status] for held in self.held(*ARMOR_DAMAGE)]
        return code.less_pips(max(lost)) if lost and key.startswith("armor-") else code

    def resistance(self, damage_type: str) -> list[tuple[Code, str]]:
        return [(self.code("strength"), "Strength"), (self.code(f"armor-{damage_type}"), "armor")]

    def attribute_for(self, skill: str) -> str:
        return self.stats.skill_attributes.get(skill) or super().attribute_for(skill)

    def skill_code(self, skill: str) -> Code:
        """Before any injury's penalty. 0D where the sheet gives neither skill nor attribute."""
        attribute, skills = self.attribute_for(skill), self.stats.skills
        if known := parent_skill(skill, skills):
            code = self.lessened(attribute, Code.read(skills[known]))
        else:
            code = self.code(attribute) if attribute in ATTRIBUTES else Code()
        if attribute == "dexterity" and (burden := Code.read(self.stats.armor_penalty)):
            return code.less_pips(burden.in_pips)
        return code

    def skill_ids(self) -> list[str]:
        return [*super().skill_ids(), *self.stats.skills]

    def condition_sources(self, rules: Rulebook) -> list[Source]:
        """Unlike other statuses, each stun counts."""
        further = len(self.held("stunned")[1:])
        return super().condition_sources(rules) + [rules.status("stunned").source()] * further

    def derived_statuses(self, rules: Rulebook) -> list[str]:
        if self.level == "wounded-twice":
            return ["wounded", "wounded-twice"]
        return [self.level] if self.rank else []

    def health(self, rules: Rulebook) -> Health:
        return "down" if self.has("unconscious") else super().health(rules)

    def report(self, rules: Rulebook) -> CharacterReport:
        shared = super().report(rules)
        stats = shared.stats.model_copy(update={"move": self.effective("move", self.stats.move)})
        shared = shared.model_copy(update={"stats": stats})
        return CharacterReport(
            **vars(shared),
            stuns=len(self.held("shaken")),
            character_points=self.character_points,
            force_points=self.force_points,
        )
