"""Character Points on a roll that has been seen.

A point is one of its entry's `extras`, so the entry is played again with it, on the same dice.
"""

from dataclasses import dataclass
from typing import Self

from rules.base.errors import Refusal
from rules.base.words import counted
from rules.d6.checks.actions import count
from rules.d6.checks.dice import roll_again_on_six
from rules.d6.tokens.characters import FORCE_POINT, Character
from rules.d6.tokens.marks import SeenRoll
from rules.d6.tokens.skills import ALWAYS_REACTIONS, RESISTANCE, book_skill, parent_skill
from rules.engine.play import Play
from rules.state.tokens import Token

_USUAL, _MOST = 2, 5


@dataclass(frozen=True, slots=True)
class Points:
    """Those on one roll."""

    play: Play
    roller: Character | None
    id: str
    """What is rolled, and after a colon whatever tells it from its entry's other rolls."""
    label: str
    most: int

    @classmethod
    def _of(cls, play: Play, roller: Token | None, id: str, label: str, most: int) -> Self:
        return cls(play, roller if isinstance(roller, Character) else None, id, label, most)

    @classmethod
    def on_skill(cls, play: Play, roller: Token | None, skill: str, about: str = "") -> Self:
        label = f"on {skill.replace('-', ' ') or 'the roll'}"
        return cls._of(play, roller, f"roll:{skill}:{about}", label, _limit(roller, skill))

    @classmethod
    def to_hit(cls, play: Play, roller: Token | None, skill: str) -> Self:
        return cls._of(play, roller, f"hit:{play.attack.count}", "to hit", _limit(roller, skill))

    @classmethod
    def on_reaction(cls, play: Play, roller: Token | None, what: str) -> Self:
        return cls._of(play, roller, f"{what}:", f"to {what}", _MOST)

    @classmethod
    def on_damage(cls, play: Play, roller: Token | None) -> Self:
        return cls._of(play, roller, f"damage:{play.attack.count}", "on damage", _USUAL)

    @classmethod
    def on_resistance(cls, play: Play, roller: Token | None) -> Self:
        return cls._of(play, roller, f"resist:{play.attack.count}", "to resist", _MOST)

    @property
    def _spent(self) -> int:
        rerun, roller = self.play.rerun, self.roller
        return rerun.extras.count(extra_for(roller, self.id)) if rerun and roller else 0

    def added_to(self, total: int) -> int:
        """Its roller's earlier rolls are closed by this one."""
        play, roller, spent = self.play, self.roller, self._spent
        if roller is None:
            return total
        kept = (each for each in roller.marks.seen if each.entry == play.number)
        roller.marks.seen = tuple(each for each in kept if each.id != self.id)
        if not spent:
            return total
        if roller.has(FORCE_POINT):
            raise Refusal(f"{roller} can spend no Character Point in a Force Point's round.")
        if spent > roller.character_points:
            raise Refusal(f"{roller} does not have {counted(spent, 'Character Point')} to spend.")
        roller.character_points -= spent
        count(play, roller, has_spent_points=True)
        purpose = f"character-point:{extra_for(roller, self.id)}"
        faces = [face for _ in range(spent) for face in roll_again_on_six(play, purpose)]
        told = f"{roller} spends {counted(spent, 'Character Point')} {self.label}"
        worked = " + ".join(map(str, (total, *faces)))
        play.log.say(roller, f"{told}: {worked} = {total + sum(faces)}.", public=f"{told}.")
        if self.id.startswith("damage"):
            play.log.remind(roller, "points on damage often earn a Dark Side Point.")
        return total + sum(faces)

    def leave_open(self, total: int) -> None:
        roller = self.roller
        can_spend = roller and roller.character_points and not roller.has(FORCE_POINT)
        if roller and can_spend and self._spent < self.most:
            entry, blind = self.play.number, self.play.log.blind
            seen = SeenRoll(id=self.id, entry=entry, label=self.label, total=total, blind=blind)
            roller.marks.seen += (seen,)


def extra_for(roller: Token, roll: str) -> str:
    return f"{roller.id}:{roll}"


def _limit(roller: Token | None, skill: str) -> int:
    known = parent_skill(skill, roller.stats.skills) if isinstance(roller, Character) else ""
    is_specialization = book_skill(known) not in ("", known)
    is_defense = skill == RESISTANCE or book_skill(skill) in ALWAYS_REACTIONS
    return _MOST if is_specialization or is_defense else _USUAL
