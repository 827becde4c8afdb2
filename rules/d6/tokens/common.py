"""What all D6 tokens share: a level on a track, dice codes and weapons."""

from typing import ClassVar, Self

from pydantic import JsonValue, model_validator

from rules.base.model import Keys
from rules.book.rulebook import Rulebook
from rules.d6.tokens.codes import Code
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.skills import RESISTANCE, SKILLS, parent_skill
from rules.d6.tokens.weapons import Weapon, Weapons, by_label
from rules.state.tokens import Bar, Condition, Health, Stats, Token


class D6Stats(Stats):
    scale: Scale
    weapons: Weapons = ()


class D6Token(Token):
    TRACKS = ("level",)
    LEVELS: ClassVar[tuple[str, ...]]
    """From unharmed to gone."""
    HEALTH: ClassVar[tuple[Health, ...]]
    """What each level looks like to a stranger."""
    TRACK_LABEL: ClassVar[str]
    DICE: ClassVar[tuple[str, ...]]
    """The statistics that are dice codes. A row's `lower` and `cap` count whole dice of them."""

    stats: D6Stats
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
        lost = base.dice - self.effective(key, base.dice)
        return base.plus_dice(-lost) if lost else base

    def resistance(self, damage_type: str) -> list[tuple[Code, str]]:
        """The codes that it adds up against damage, each with its name."""
        raise NotImplementedError

    def attribute_for(self, skill: str) -> str:
        return SKILLS.get(parent_skill(skill, SKILLS), "")

    def modifiers(self, rules: Rulebook, skill: str = "") -> list[tuple[int, str]]:
        """The dice added to a roll, with their sources. With no skill, those for every action."""
        if skill == RESISTANCE:
            return []
        attribute, parent = self.attribute_for(skill), parent_skill(skill, SKILLS)
        changes = self.pool_changes(rules)
        return [(c.dice, source) for source, c in changes if c.dice and c.covers(parent, attribute)]

    def penalty(self, rules: Rulebook, skill: str = "") -> int:
        return -sum(dice for dice, _ in self.modifiers(rules, skill))

    # Weapons

    def weapons(self) -> dict[str, Weapon]:
        """By label, as they are on the sheet."""
        return by_label(self.stats.weapons)

    def weapon_state(self, label: str) -> str:
        return "working"

    def _armament(self) -> Keys:
        """`weapons` is what still works, in the form in which it was given."""
        now = {label: self._as_it_is(weapon) for label, weapon in self.weapons().items()}
        working = [
            w.as_given() for label, w in now.items() if self.weapon_state(label) == "working"
        ]
        armament: list[JsonValue] = [
            weapon.model_dump(mode="json") | {"name": label, "state": self.weapon_state(label)}
            for label, weapon in now.items()
        ]
        is_count = isinstance(self.stats.weapons, int)
        return {"weapons": len(working) if is_count else working, "armament": armament}

    def _as_it_is(self, weapon: Weapon) -> Weapon:
        now = {"fire_control": str(self.lessened("fire-control", Code.read(weapon.fire_control)))}
        if weapon.damage and weapon.damage[0].isdigit():
            now["damage"] = str(self.lessened("weapon-damage", Code.read(weapon.damage)))
        return weapon.model_copy(update=now)

    # What it shows

    def report(self, rules: Rulebook) -> Keys:
        codes: Keys = {key: str(self.code(key)) for key in self.DICE}
        state: Keys = {"level": self.shown_level, "penalty": self.penalty(rules)}
        return self.stats.model_dump(mode="json") | codes | self._armament() | state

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
        return [*SKILLS]

    def pools(self, rules: Rulebook) -> dict[str, Keys]:
        changes = [change for _, change in self.pool_changes(rules) if change.dice]
        pools: dict[str, Keys] = {}
        for skill in self.skill_ids() if changes else ():
            covered = parent_skill(skill, SKILLS), self.attribute_for(skill)
            dice = sum(change.dice for change in changes if change.covers(*covered))
            if dice and skill != RESISTANCE:
                pools[skill] = {"dice": dice, "text": signed_dice(dice)}
        return pools


def signed_dice(dice: int) -> str:
    return f"{'−' if dice < 0 else '+'}{abs(dice)}D"
