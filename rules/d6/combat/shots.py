"""One attack before its roll: what is known of it, and the questions about the rest."""

from dataclasses import dataclass
from typing import Self

from rules.base.errors import LimitReached, Refusal, suggest
from rules.d6.checks.actions import DODGING, PARRYING
from rules.d6.checks.arms import Arms
from rules.d6.checks.questions import answer, ask
from rules.d6.checks.skill_checks import difficulty_of
from rules.d6.combat.strike_command import Strike
from rules.d6.tokens import choices
from rules.d6.tokens.characters import LIGHTSABER_COMBAT
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.distances import RANGES, range_at
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.skills import GUNNERY, MELEE, RANGED, book_skill
from rules.engine.play import Play
from rules.state.tokens import Condition

_USUAL_DIFFICULTY = {"brawling": "very-easy", "lightsaber": "difficult"}


@dataclass(frozen=True, slots=True)
class Shot:
    play: Play
    command: Strike
    arms: Arms
    hand: D6Token
    targets: list[D6Token]
    skill: str
    """Empty if nobody has said."""

    @classmethod
    def of(cls, play: Play, command: Strike, arms: Arms, targets: list[D6Token]) -> Self:
        hand = arms.hand(play)
        assert hand is not None
        known = hand.skill_ids()
        if command.skill and not (book_skill(command.skill) or command.skill in known):
            raise Refusal(f"There is no skill `{command.skill}`. {suggest(command.skill, known)}")
        return cls(play, command, arms, hand, targets, command.skill or arms.skill(hand))

    @property
    def target(self) -> D6Token:
        return self.targets[0]

    @property
    def scale(self) -> Scale:
        return self.command.scale or self.arms.scale or self.hand.stats.scale

    @property
    def is_blast(self) -> bool:
        """It is aimed at a spot, and not at anyone."""
        return self.command.takes_several()

    @property
    def is_close(self) -> bool:
        if skill := book_skill(self.skill):
            return skill in MELEE
        is_at_range = self.command.range or self.command.distance is not None
        is_swung = (
            self.arms.weapon.difficulty or self.arms.is_by_muscle or self.command.is_by_muscle
        )
        return bool(is_swung) and not is_at_range

    @property
    def is_unarmed(self) -> bool:
        """Claws and fangs, which add to Strength, count as weapons."""
        damage = self.command.damage or self.arms.weapon.damage
        return book_skill(self.skill) == "brawling" and damage == "STR+0D"

    @property
    def can_be_deflected(self) -> bool:
        """By a Jedi's lightsaber."""
        is_energy = (self.command.type or self.arms.weapon.type) == "energy"
        return is_energy and self.scale == "character" and not self.is_blast

    def reaction_of(self, target: D6Token) -> Condition | None:
        """The latest of this round that answers it, while the target is still able to react."""
        is_adrift = isinstance(target, Craft) and target.steering_problem(self.play.rules)
        if is_adrift or target.is_gone or target.has("unconscious"):
            return None

        def answers(held: Condition) -> bool:
            if choices.TOTAL.of(held.cause) is None:
                return False  # The status was given by hand.
            if self.is_close or held.status == DODGING:
                return self.is_close == (held.status == PARRYING)
            is_saber = choices.SKILL.of(held.cause) == "lightsaber"
            return is_saber and target.has(LIGHTSABER_COMBAT) and self.can_be_deflected

        return next(filter(answers, reversed(target.held(DODGING, PARRYING))), None)

    def range(self) -> str | None:
        command, ranges = self.command, self.arms.weapon.ranges
        if command.range or command.distance is None or not ranges:
            return command.range
        band = range_at(ranges, command.distance)
        if band is None and not command.force:
            raise LimitReached(
                f"{self.arms.label} does not reach that far. Its ranges are {ranges}."
            )
        return band or RANGES[-1]

    def base_difficulty(self) -> tuple[int, str] | None:
        """With what sets it. None if nobody has said."""
        play, arms, band = self.play, self.arms, self.range()
        if self.command.difficulty is not None:
            return self.command.difficulty, "as given"
        if not self.is_close:
            level = play.rules.chart("range").row(band).severity if band else None
            return (difficulty_of(play, level)[0], f"for {band} range") if level else None
        if said := arms.answer("difficulty"):
            return int(said), "for the weapon"
        name = arms.weapon.difficulty or _USUAL_DIFFICULTY.get(book_skill(self.skill))
        return (
            (play.rules.chart("difficulty").row(name).rolls[0], "for the weapon") if name else None
        )

    def asks_first(self) -> bool:
        """Asks for the first thing that the roll needs and nobody has said, if there is one."""
        command = self.command
        if not self.skill and command.total is None and command.pool is None:
            self._ask_for_skill()
            return True
        held = None if self.is_blast else self.reaction_of(self.target)
        is_replaced = not choices.FULL.of(held.cause) if held else bool(command.reaction)
        is_needed = self.is_blast or not is_replaced
        if (is_needed and self.base_difficulty() is None) or (self.is_blast and not self.range()):
            if self.is_close and not self.is_blast:
                self._ask_for_difficulty()
            else:
                self._ask_for_range()
            return True
        return False

    def _weapon(self) -> str:
        return f"{self.arms.attacker}'s {self.arms.label or 'attack'}"

    def _ask_for_skill(self) -> None:
        held = (*MELEE, "thrown-weapons") if self.is_close else (*RANGED, *MELEE)
        skills = (*GUNNERY, "missile-weapons", "blaster-artillery") if self.arms.craft else held
        answers = (answer(self.command, each, {"skill": each, "remember": True}) for each in skills)
        ask(self.play, f"Which skill does {self._weapon()} use?", answers, self.target)

    def _ask_for_difficulty(self) -> None:
        answers = (
            answer(self.command, row.id, {"difficulty": row.rolls[0], "remember": True}, row.name)
            for row in self.play.rules.chart("difficulty").rows
        )
        ask(self.play, f"How hard is it to hit with {self._weapon()}?", answers, self.target)

    def _ask_for_range(self) -> None:
        answers = (answer(self.command, band, {"range": band}) for band in RANGES)
        ask(self.play, f"At what range is {self._weapon()}?", answers, self.target, owner=self.hand)

    def remember_answers(self) -> None:
        command = self.command
        if command.remember and command.skill:
            self.arms.remember("skill", command.skill)
        if command.remember and command.difficulty is not None and self.is_close:
            self.arms.remember("difficulty", str(command.difficulty))
