"""People, creatures and droids."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.base import limits
from rules.base.calls import Call
from rules.base.model import Amount, AnyCase, Keys
from rules.base.words import counted
from rules.book.modifiers import Source
from rules.book.rulebook import Rulebook
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Report, D6Stats, D6Token
from rules.d6.tokens.marks import SeenRoll
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.skill_lists import SkillAttributes
from rules.d6.tokens.skills import ATTRIBUTES, parent_skill
from rules.state.offers import Button, Job, OpenRoll, Option
from rules.state.tokens import Condition, Health

WoundLevel = Literal[
    "healthy", "stunned", "wounded", "wounded-twice", "incapacitated", "mortally-wounded", "dead"
]
FORCE_POINT = "force-point"
LIGHTSABER_COMBAT = "lightsaber-combat"
ARMOR_DAMAGE = ("armor-scuffed", "armor-damaged", "armor-useless", "armor-destroyed")
_PIPS_LOST = dict(zip(ARMOR_DAMAGE, (1, 3, limits.AMOUNT, limits.AMOUNT), strict=True))


class CharacterStats(D6Stats):
    SITUATION = ("player",)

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
    skill_attributes: SkillAttributes = Field(default_factory=dict)
    """For skills that the book lacks."""


class CharacterReport(D6Report):
    stuns: int
    character_points: int
    force_points: int


class Character(D6Token):
    LEVELS = get_args(WoundLevel)
    HEALTH = ("unhurt", "hurt", "hurt", "badly-hurt", "down", "down", "down")
    SUPPLIES = ("character-points", "force-points")
    TRACKS = ("level", *SUPPLIES)
    TRACK_LABEL = "Wounds"
    DICE = (*ATTRIBUTES, "armor-physical", "armor-energy")

    stats: CharacterStats
    level: Annotated[WoundLevel, AnyCase] = "healthy"
    character_points: Amount = 0
    force_points: Amount = 0

    @property
    def in_party(self) -> bool:
        return self.stats.player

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
        can_be_rebuilt = job[0] == "repair" and self.is_broken
        return can_be_rebuilt or (is_needed.get(job[0], True) and super().needs(job))

    @property
    def is_broken(self) -> bool:
        """It is a droid with a wound."""
        return self.stats.droid and self.rank > self.LEVELS.index("stunned")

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
        return [self.strength(), (self.code(f"armor-{damage_type}"), "armor")]

    def strength(self) -> tuple[Code, str]:
        return self.own(self.code("strength")), self.own_label("Strength")

    def own(self, code: Code) -> Code:
        """Dice of its own, as against those of its gear."""
        return code.doubled() if self.has(FORCE_POINT) else code

    def own_label(self, label: str) -> str:
        return f"doubled {label}".strip() if self.has(FORCE_POINT) else label

    def attribute_for(self, skill: str) -> str:
        return self.stats.skill_attributes.get(skill) or super().attribute_for(skill)

    def skill_code(self, skill: str) -> Code:
        attribute, skills = self.attribute_for(skill), self.stats.skills
        if known := parent_skill(skill, skills):
            code = self.lessened(attribute, Code.read(skills[known]))
        else:
            code = self.code(attribute) if attribute in ATTRIBUTES else Code()
        code = self.own(code)
        if attribute == "dexterity" and (burden := Code.read(self.stats.armor_penalty)):
            return code.less_pips(burden.in_pips)
        return code

    @property
    def roll_entries(self) -> tuple[int, ...]:
        return tuple({roll.entry for roll in self.marks.seen if self.character_points})

    def open_rolls(self, rules: Rulebook) -> list[OpenRoll]:
        def button(roll: SeenRoll) -> Button:
            values: Keys = {"on": roll.id, "entry": roll.entry}
            call = Call(verb="character-point", targets=(self.id,), values=values)
            option = Option(id=roll.id, label=f"+1D {roll.label}", calls=(call,))
            return Button(option=option, owner=owner)

        seen = self.marks.seen
        owner = None if any(roll.blind for roll in seen) else self.id
        return [
            OpenRoll(
                entry=entry,
                rolled=", ".join(f"{roll.total} {roll.label}" for roll in seen),
                left=counted(self.character_points, "Character Point"),
                owner=owner,
                buttons=[*map(button, seen)],
            )
            for entry in self.roll_entries
        ]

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
