"""The keys that `strike` has besides those of `attack`."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import field_validator

from rules.base.errors import Refusal
from rules.base.model import Amount, AnyCase, Signed, Slug, slug
from rules.base.words import listed
from rules.d6.checks.actions import ActionCount, may_declare
from rules.d6.checks.arms import Arms, within_reach
from rules.d6.combat.command import Attack
from rules.d6.tokens.codes import STRENGTH, DiceCode
from rules.d6.tokens.distances import Meters, Range
from rules.d6.tokens.skills import GUNNERY, book_skill
from rules.d6.tokens.weapons import Weapon
from rules.engine import find
from rules.engine.play import Play

FULL_COVER = "full"
_BARE_HANDS = Weapon(name="", damage=STRENGTH, type="physical", skill="brawling")
_Cover = Literal["quarter", "half", "three-quarters", "full"]
_Visibility = Literal[
    "light-smoke", "thick-smoke", "very-thick-smoke", "poor-light", "moonlight", "darkness"
]
_Reaction = Literal["dodge", "melee-parry", "brawling-parry", "lightsaber"]


class Strike(Attack):
    """Rolls to hit and, on a hit, lands it as `attack` does."""

    VERB = "strike"
    EXAMPLE = "strike Guard by=Tirog weapon=pistol range=medium"
    OVERRULED_BY: ClassVar[dict[str, tuple[str, ...]]] = Attack.OVERRULED_BY | {
        "range": ("difficulty",),
        "distance": ("difficulty", "range"),
        "pool": ("total",),
    }

    range: Range | None = None
    distance: Meters | None = None
    """Gives the range, by the weapon's own."""
    difficulty: Amount | None = None
    """In place of the lowest number of the range's or the weapon's difficulty."""
    modifier: Signed = 0
    """Added to the difficulty."""
    cover: Annotated[_Cover, AnyCase] | None = None
    cover_strength: DiceCode | None = None
    """What the cover resists with, if the shot strikes it."""
    visibility: Annotated[_Visibility, AnyCase] | None = None
    called_shot: Annotated[Literal["small", "tiny", "minute"], AnyCase] | None = None
    skill: Slug = ""
    total: Amount | None = None
    """A roll to hit that was made elsewhere."""
    pool: DiceCode | None = None
    """The attacker's own dice, before fire control, scale and penalties."""
    actions: ActionCount | None = None
    """Declares that many for the round."""
    reaction: Annotated[_Reaction, AnyCase] | None = None
    """The bridge first rolls this for the target."""
    ask: bool = False
    """Offers the roll to the attacker's player, who may make it in the tabletop."""
    remember: bool = False
    """The weapon always has this `skill` or `difficulty`."""

    @field_validator("cover", "visibility", "called_shot", "reaction", mode="before")
    @classmethod
    def _may_be_taken_back(cls, value: object) -> object:
        """So that a correction can say `cover=none`."""
        return None if slug(str(value)) == "none" else value

    def arms(self, play: Play) -> Arms:
        if self.by is None:
            raise Refusal(f"Say who attacks, with `by`. For example: {self.EXAMPLE}")
        arms = super().arms(play)
        attacker = arms.attacker
        if attacker is None or arms.label or self.damage is not None:
            return arms
        if self._is_brawling:
            return Arms(attacker, attacker, weapon=_BARE_HANDS)
        if len(held := within_reach(play, attacker)) == 1:
            return held[0]
        labels = f" ({listed((each.label for each in held), 'or')})" if held else ""
        raise Refusal(f"Give {attacker}'s `weapon`{labels}, its `damage`, or skill=brawling.")

    @property
    def _is_brawling(self) -> bool:
        return book_skill(self.skill) == _BARE_HANDS.skill

    def _is_gunnery(self, play: Play) -> bool:
        return book_skill(self.skill) in GUNNERY if self.skill else super()._is_gunnery(play)

    def open_to_player(self, play: Play) -> bool:
        """The difficulty and the target's reaction are not the attacker's to say."""
        is_for_the_gm = (self.difficulty, self.cover_strength, self.reaction) != (None, None, None)
        if is_for_the_gm or self.modifier < 0 or self.remember or not super().open_to_player(play):
            return False
        hand = self.arms(play).hand(play)
        assert hand is not None
        is_declared = self.actions is None or may_declare(play, hand, self.actions)
        return is_declared and find.actor_controls(play, [hand.id])

    def is_believable(self, play: Play) -> bool:
        """An offer takes only its roll, and a skill's total is taken on trust."""
        return True

    def keeps_to_the_sheet(self, play: Play) -> bool:
        arms = self.arms(play)
        own = ("", arms.skill(), arms.skill(arms.hand(play)))
        if self.pool or self.skill not in own:
            return False
        if arms.weapon is _BARE_HANDS or arms.weapon.harmless:
            typed = (self.damage, self.scale, self.type, self.ion)
            return typed == (None, None, None, None) and not self.takes_several()
        return super().keeps_to_the_sheet(play)

    def pinned(self, play: Play) -> Self:
        """An attacker's only weapon need not be named."""
        attacker = self.attacker(play)
        is_unsaid = not self.weapon and self.damage is None and not self._is_brawling
        held = within_reach(play, attacker) if attacker and is_unsaid else []
        named = self.model_copy(update={"weapon": held[0].label}) if len(held) == 1 else self
        return super(Strike, named).pinned(play)
