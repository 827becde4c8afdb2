"""The `attack` command."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, TypeAdapter, ValidationError

from rules.base.model import Amount, AnyCase, Keys, Name, Reference, References, Slug, Slugs
from rules.book.rulebook import Rulebook
from rules.engine import find
from rules.engine.commands import AttackCommand
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import CheckCommand
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.choices import Zone
from rules.ffg.tokens.common import Qualities, Scale
from rules.state.tokens import Token

Range = Annotated[Literal["engaged", "close", "short", "medium", "long", "extreme"], AnyCase]
_SWITCH = TypeAdapter(bool)


def _rating_or_switch(value: object) -> object:
    if not isinstance(value, str) or value.lstrip("+-").isdecimal():
        return value
    try:
        return _SWITCH.validate_python(value)
    except ValidationError:
        raise ValueError("give yes for stun damage, or the rating of Stun") from None


class Attack(CheckCommand, AttackCommand):
    """Applies an attack roll: damage, soak or armor, and what its symbols buy."""

    EXAMPLE = "attack Kira damage=7 successes=2 advantage=3 crit=3"
    ATTACKER_MAY_AMEND = frozenset({"spend", "set-to-stun"})

    weapon: Name | None = None
    skill: Slug | None = None
    gunner: Reference | None = None
    """Who fires a vehicle's weapon, if not its pilot."""
    range: Range | None = None
    damage: Amount | None = None
    crit: Amount | None = None
    scale: Scale | None = None
    zone: Zone | None = None
    component: Slug | None = None
    qualities: Qualities = Field(default_factory=dict)
    pierce: Amount | None = None
    breach: Amount | None = None
    vicious: Amount | None = None
    ion: bool | None = None
    stun: Annotated[StrictBool | Amount, BeforeValidator(_rating_or_switch)] | None = None
    """Yes for stun damage, or the rating of the active quality."""
    set_to_stun: bool | None = None
    """Uses the weapon's stun setting."""
    linked: Amount | None = None
    auto_fire: bool | None = None
    blast: Amount | None = None
    burn: Amount | None = None
    concussive: Amount | None = None
    disorient: Amount | None = None
    ensnare: Amount | None = None
    knockdown: bool | None = None
    engaged: References = ()
    """Who else a Blast catches."""
    also: References = ()
    """Where Auto-fire's extra hits go, in order. Any further ones go to the target."""
    parry: Amount | None = None
    reflect: Amount | None = None
    spend: Slugs | None = None
    """What the symbols buy: `none`, `critical`, or active qualities by name."""

    def open_to_player(self, play: Play) -> bool:
        # Parry and Reflect cost the defender strain, so they are not the attacker's to declare.
        others = [self.gunner] if self.gunner else []
        is_own = self.by is not None and find.actor_controls(play, [self.by, *others])
        return is_own and not (self.parry or self.reflect)

    def defender_may_amend(self, rules: Rulebook, defender: Token, keys: Keys) -> bool:
        """With no more ranks of Parry or Reflect than the sheet has."""
        if not (isinstance(defender, Character) and keys.keys() <= {"parry", "reflect"}):
            return False
        return all(
            (getattr(self, talent) or 0) <= defender.rank_of(rules, talent) for talent in keys
        )

    def pinned(self, play: Play) -> Self:
        ids: dict[str, object] = {}
        if gunner := self.gunner or self._own_crew(play):
            ids["gunner"] = find.named(play, gunner).id
        if self.engaged:
            ids["engaged"] = tuple(token.id for token in find.targets(play, self.engaged))
        if self.also:
            ids["also"] = tuple(
                token.id for name in self.also for token in find.targets(play, [name])
            )
        return super().pinned(play).model_copy(update=ids)

    def _own_crew(self, play: Play) -> str | None:
        """A player who fires a craft's weapon and names no gunner means their own character."""
        actor = play.request.actor
        aboard = (
            find.named(play, self.by).crew if self.by and not (actor.is_gm or play.approved) else ()
        )
        return next(filter(actor.controls, aboard), None)
