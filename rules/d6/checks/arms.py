"""The weapon that is used: who holds it, who works it, and with which skill."""

from dataclasses import dataclass, replace

from rules.base.errors import Refusal, suggest
from rules.base.model import slug
from rules.d6.tokens.characters import LIGHTSABER_COMBAT, Character
from rules.d6.tokens.codes import STRENGTH, Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft, Starship
from rules.d6.tokens.scales import Scale, is_capital
from rules.d6.tokens.skills import book_skill, skill_in_name
from rules.d6.tokens.weapons import Weapon
from rules.engine.play import Play

_NO_WEAPON = Weapon(name="")


@dataclass(frozen=True, slots=True)
class Arms:
    attacker: D6Token | None
    """Who was named."""
    holder: D6Token | None
    """Whose sheet has the weapon. A gunner's is on their craft."""
    label: str = ""
    """Empty for a weapon that is on no sheet."""
    weapon: Weapon = _NO_WEAPON

    @property
    def craft(self) -> Craft | None:
        return self.holder if isinstance(self.holder, Craft) else None

    @property
    def scale(self) -> Scale | None:
        return self.weapon.scale or (self.holder.stats.scale if self.holder else None)

    @property
    def fire_control(self) -> Code:
        code = Code.read(self.weapon.fire_control)
        return self.holder.lessened("fire-control", code) if self.holder else code

    @property
    def is_by_muscle(self) -> bool:
        return (self.weapon.damage or "").startswith(STRENGTH)

    @property
    def explodes(self) -> bool:
        """A gun whose shot has one blast radius is still aimed at its target."""
        return "/" in (self.weapon.damage or "") or book_skill(self.skill()) == "grenade"

    def on(self, craft: Craft) -> "Arms":
        return replace(self, holder=craft)

    def hand(self, play: Play) -> D6Token | None:
        """Whose skill is rolled. A craft that nobody is aboard stands for its own crew."""
        craft = self.attacker
        if not isinstance(craft, Craft):
            return craft
        gunner = play.table.get(craft.gunner_of(self.label) if self.label else craft.pilot)
        return gunner if isinstance(gunner, Character) else craft

    def answer(self, what: str) -> str:
        """What the GM has said of this weapon's skill or difficulty."""
        return self.holder.marks.answers.get(f"{what}:{self.label}", "") if self.holder else ""

    def remember(self, what: str, answer: str) -> None:
        if self.holder and self.label:
            self.holder.marks.answers = self.holder.marks.answers | {f"{what}:{self.label}": answer}

    def skill(self, hand: D6Token | None = None) -> str:
        """Empty if nothing says. A `hand` that specializes in this weapon uses that."""
        skill = self.weapon.skill or self.answer("skill") or self._skill_by_nature()
        own = f"{skill}-{slug(self.weapon.name)}"
        specializations = hand.stats.skills if hand and skill else {}
        return next((each for each in (own, f"{own}s") if each in specializations), skill)

    def _skill_by_nature(self) -> str:
        if isinstance(self.holder, Starship):
            is_big = is_capital(self.scale or "starfighter")
            return "capital-ship-gunnery" if is_big else "starship-gunnery"
        name = f"-{slug(self.weapon.name)}-".replace("s-", "-")
        if self.craft and ("-blaster-" in name or "-laser-" in name):
            return "vehicle-blasters"
        return skill_in_name(self.weapon.name)


def arms_of(play: Play, attacker: D6Token | None, name: str | None, *, needed: bool) -> Arms:
    """By a weapon's whole name, or a part that fits only one. Unless `needed`, none may fit."""
    if attacker is None or not name:
        return Arms(attacker, attacker)
    held, wanted = within_reach(play, attacker), slug(name)
    whole = [arms for arms in held if slug(arms.label) == wanted]
    matches = whole[:1] or [arms for arms in held if wanted in slug(arms.label)]
    if len(matches) == 1:
        return matches[0]
    if needed:
        labels = [arms.label for arms in held]
        raise Refusal(f"`{name}` is not one weapon of {attacker}. {suggest(wanted, labels)}")
    return Arms(attacker, attacker)


def within_reach(play: Play, attacker: D6Token) -> list[Arms]:
    crewed = play.table.where(lambda token: attacker.id in token.crew)
    return [
        Arms(attacker, holder, label, weapon)
        for holder in (attacker, *crewed)
        if isinstance(holder, D6Token)
        for label, weapon in holder.weapons().items()
    ]


def is_equipped_for(token: D6Token, reaction: str) -> bool:
    """Whether its sheet has what it would parry with."""
    held = [Arms(token, token, label, weapon) for label, weapon in token.weapons().items()]
    if reaction == "lightsaber":
        return any(book_skill(arms.skill()) == reaction for arms in held)
    if reaction == "melee-parry":
        return any(arms.is_by_muscle and book_skill(arms.skill()) != "brawling" for arms in held)
    return True


def is_guided_by_the_force(hand: D6Token | None, skill: str) -> bool:
    return bool(hand and hand.has(LIGHTSABER_COMBAT) and book_skill(skill) == "lightsaber")


def sense_dice(hand: D6Token, skill: str) -> tuple[Code, str]:
    """What lightsaber combat adds to an attack or a parry."""
    code = hand.skill_code("sense") if is_guided_by_the_force(hand, skill) else Code()
    return code, hand.own_label("sense")
