"""What all D6 tokens share: a level on a track, dice codes and weapons."""

from typing import ClassVar, Self

from pydantic import Field, JsonValue, model_validator

from rules.base.arithmetic import Term, total
from rules.base.model import Frozen
from rules.book.modifiers import Moment
from rules.book.rulebook import Rulebook
from rules.d6.tokens.codes import Code
from rules.d6.tokens.figures import DICE
from rules.d6.tokens.marks import D6Marks
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.skill_lists import Skills
from rules.d6.tokens.skills import RESISTANCE, SKILLS, parent_skill
from rules.d6.tokens.weapons import Weapon, Weapons, by_label
from rules.state.tokens import Bar, Condition, Health, PoolView, Report, Stats, Token


class D6Stats(Stats):
    scale: Scale
    weapons: Weapons = ()
    skills: Skills = Field(default_factory=dict)
    """Whole codes, with the attribute in them. A craft's are those of a crew that has no tokens."""


class Armament(Weapon):
    """A weapon as it now is, under its label."""

    state: str


class WeaponReport(Frozen):
    name: str
    text: str


class D6Report(Report):
    level: str
    penalty: int
    weapons: int | list[JsonValue]
    """Those that still work, in the form in which they were given."""
    armament: list[Armament]
    weapon_states: list[WeaponReport]
    """Of those that no longer work."""


class D6Token(Token):
    TRACKS: ClassVar[tuple[str, ...]] = ("level",)
    LEVELS: ClassVar[tuple[str, ...]]
    """From unharmed to gone."""
    HEALTH: ClassVar[tuple[Health, ...]]
    """What each level looks like to a stranger."""
    TRACK_LABEL: ClassVar[str]
    DICE: ClassVar[tuple[str, ...]]
    """The statistics that are dice codes. A row's `lower` and `cap` count whole dice of them."""

    stats: D6Stats
    marks: D6Marks = Field(default_factory=D6Marks)
    level: str

    # The level

    @model_validator(mode="after")
    def _follows_its_level(self) -> Self:
        """`set` and a sheet write the level with no rule played."""
        self.drop_what_is_healed()
        return self

    def drop_what_is_healed(self) -> None:
        self.conditions = tuple(held for held in self.conditions if not self.is_healed(held))

    def is_healed(self, condition: Condition) -> bool:
        level = condition.cause.level
        if level not in self.LEVELS or condition.cause.until in ("removed", "forever"):
            return False
        return not condition.effect.outlasts_healing and self.LEVELS.index(level) > self.rank

    def move_to(self, level: str) -> None:
        self.level = level
        self.drop_what_is_healed()

    @property
    def rank(self) -> int:
        return self.LEVELS.index(self.level)

    @property
    def shown_level(self) -> str:
        """`level`, unless a status that was given by hand says worse."""
        return self.LEVELS[-1] if self.is_gone else self.level

    @property
    def is_gone(self) -> bool:
        return self.level == self.LEVELS[-1] or super().is_gone

    def held(self, *statuses: str) -> list[Condition]:
        return [condition for condition in self.conditions if condition.status in statuses]

    # Dice

    def code(self, key: str) -> Code:
        """A statistic at its effective value."""
        return self.lessened(key, Code.read(getattr(self.stats, key.replace("-", "_"))))

    def lessened(self, key: str, base: Code) -> Code:
        left = self.effective(key, base.dice)
        # With no die left, the pips stand as one more would.
        is_spent = not left and not self.effective(key, base.dice + 1)
        return Code() if is_spent else base.plus_dice(left - base.dice)

    def resistance(self, damage_type: str) -> list[tuple[Code, str]]:
        """The codes that it adds up against damage, each with its name."""
        raise NotImplementedError

    def attribute_for(self, skill: str) -> str:
        return SKILLS.get(parent_skill(skill, SKILLS), "")

    def skill_code(self, skill: str) -> Code:
        """Before any injury's penalty. 0D where it is not known."""
        return Code.read(self.stats.skills.get(parent_skill(skill, self.stats.skills), "0D"))

    def own_label(self, label: str) -> str:
        """What the arithmetic calls dice of its own."""
        return label

    def modifiers(self, rules: Rulebook, skill: str = "") -> list[tuple[int, str]]:
        """The dice added to a roll, with their sources. With no skill, those for every action."""
        if skill == RESISTANCE:
            return []
        return [(term.amount, term.label) for term in self._dice(self._moment(rules), skill)]

    def _moment(self, rules: Rulebook) -> Moment:
        return Moment(rules.switches_on | self.tags(rules, "actor"), self.condition_sources(rules))

    def skill_tags(self, skill: str) -> tuple[str, str]:
        return f"skill:{parent_skill(skill, SKILLS)}", f"characteristic:{self.attribute_for(skill)}"

    def _dice(self, moment: Moment, skill: str) -> list[Term]:
        return moment.with_tags(*self.skill_tags(skill)).terms(DICE)

    def penalty_depends_on_skill(self, rules: Rulebook) -> bool:
        asked = self._moment(rules).tags_asked([DICE])
        return any(tag.startswith(("skill:", "characteristic:")) for tag in asked)

    def penalty(self, rules: Rulebook, skill: str = "") -> int:
        return -sum(dice for dice, _ in self.modifiers(rules, skill))

    # Weapons

    def weapons(self) -> dict[str, Weapon]:
        """By label, as they are on the sheet."""
        return by_label(self.stats.weapons)

    def weapon_state(self, label: str) -> str:
        return "working"

    def _as_it_is(self, weapon: Weapon) -> Weapon:
        now = {"fire_control": str(self.lessened("fire-control", Code.read(weapon.fire_control)))}
        if weapon.damage and weapon.damage[0].isdigit():
            bands = (self.lessened("weapon-damage", Code.read(b)) for b in weapon.damage.split("/"))
            now["damage"] = "/".join(map(str, bands))
        return weapon.model_copy(update=now)

    # What it shows

    def report(self, rules: Rulebook) -> D6Report:
        codes = {key.replace("-", "_"): str(self.code(key)) for key in self.DICE}
        now = {label: self._as_it_is(weapon) for label, weapon in self.weapons().items()}
        states = {label: self.weapon_state(label) for label in now}
        working = [weapon.as_given() for label, weapon in now.items() if states[label] == "working"]
        return D6Report(
            stats=self.stats.model_copy(update=codes),
            level=self.shown_level,
            penalty=self.penalty(rules),
            weapons=len(working) if isinstance(self.stats.weapons, int) else working,
            armament=[
                Armament.model_validate(vars(weapon) | {"name": label, "state": states[label]})
                for label, weapon in now.items()
            ],
            weapon_states=[
                WeaponReport(name=label, text=state)
                for label, state in states.items()
                if state != "working"
            ],
        )

    def track(self, rules: Rulebook) -> tuple[str, ...]:
        """The levels that the table's rules use."""
        return self.LEVELS

    def bars(self, rules: Rulebook) -> list[Bar]:
        track, level = self.track(rules), self.shown_level
        text = level.replace("-", " ").capitalize()
        value, limit = track.index(level), len(track) - 1
        return [Bar(id="level", label=self.TRACK_LABEL, value=value, limit=limit, text=text)]

    def health(self, rules: Rulebook) -> Health:
        return self.HEALTH[self.LEVELS.index(self.shown_level)]

    def skill_ids(self) -> list[str]:
        return [*SKILLS, *self.stats.skills]

    def pools(self, rules: Rulebook) -> dict[str, PoolView]:
        moment = self._moment(rules)
        skills = (
            [skill for skill in self.skill_ids() if skill != RESISTANCE] if moment.actor else []
        )
        changes = {skill: total(self._dice(moment, skill)) for skill in skills}
        return {
            skill: PoolView.model_validate({DICE.id: dice, "text": signed_dice(dice)})
            for skill, dice in changes.items()
            if dice
        }


def signed_dice(dice: int) -> str:
    return f"{'−' if dice < 0 else '+'}{abs(dice)}D"
