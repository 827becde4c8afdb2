"""The keys of `attack`, and which of them are a player's to give."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from rules.base import limits
from rules.base.model import Amount, Name, OneOrMany, Slug
from rules.d6.checks.arms import Arms, arms_of
from rules.d6.checks.dice import Pool
from rules.d6.combat.damage import damage_bands
from rules.d6.combat.waiting import awaiting_damage
from rules.d6.tokens.characters import Character
from rules.d6.tokens.codes import STRENGTH, Damage, DiceCode
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Arc, Craft
from rules.d6.tokens.distances import MOST_BANDS, Meters
from rules.d6.tokens.scales import SCALE_DICE, Scale
from rules.d6.tokens.weapons import DamageType
from rules.engine import find
from rules.engine.commands import AttackCommand
from rules.engine.play import Play
from rules.state.offers import Offer

_WILD_SIXES_BELIEVED = 3
_EACH_VICTIM = Field(max_length=limits.TOKENS)
_Band = Annotated[int, Field(ge=0, le=MOST_BANDS)]


class Attack(AttackCommand):
    """Lands a hit: its damage, a dice code or a total, against the target's resistance roll."""

    EXAMPLE = "attack Tirog damage=4D+2"
    OVERRULED_BY: ClassVar[dict[str, tuple[str, ...]]] = {
        "bands": ("meters",),
        "arc": ("shields",),
    }
    """The keys that would outrank each of these, and so go when a correction gives it."""

    damage: Damage | None = None
    resist: Amount | None = None
    scale: Scale | None = None
    type: DamageType | None = None
    stun: bool | None = None
    ion: bool | None = None
    weapon: Name | None = None
    shields: DiceCode | None = None
    """Those in the arc that is hit."""
    arc: Arc | None = None
    """The one that is hit, where the target's shields have been placed."""
    aim: Slug = ""
    player_resists: bool | None = None
    """Offers a player character the resistance roll. By default, a tabletop's hit does."""
    blast: bool = False
    """Its one damage roll lands on every target, each of whom resists it."""
    meters: Annotated[tuple[Meters, ...], _EACH_VICTIM, OneOrMany] = ()
    """How far each target is from a blast."""
    bands: Annotated[tuple[_Band, ...], _EACH_VICTIM, OneOrMany] = ()
    """Or which of its damage codes each takes: 1 for the first, and 0 for none."""
    is_final: bool = False
    """Its damage has been seen already, and takes no more Character Points."""

    def takes_several(self) -> bool:
        return self.blast or bool(self.meters or self.bands) or "/" in str(self.damage)

    def attacker(self, play: Play) -> D6Token | None:
        return find.fitting(find.named(play, self.by), D6Token, self.VERB) if self.by else None

    def arms(self, play: Play) -> Arms:
        attacker = self.attacker(play)
        arms = arms_of(play, attacker, self.weapon, needed=self.damage is None)
        craft = None if arms.label else self._craft_fired(play, attacker)
        return arms.on(craft) if craft else arms

    @property
    def is_by_muscle(self) -> bool:
        return str(self.damage).startswith(STRENGTH)

    def _craft_fired(self, play: Play, attacker: D6Token | None) -> Craft | None:
        """Someone aboard a craft who hits another, with no weapon of their own, fires its guns."""
        targets = find.targets(play, self.targets)
        if not isinstance(attacker, Character) or self.is_by_muscle or not self._is_gunnery(play):
            return None
        for craft in play.table.peek():
            if isinstance(craft, Craft) and attacker.id in craft.crew and craft not in targets:
                is_manned = not (craft.is_gone or craft.has("abandoned"))
                if is_manned and self.scale in (None, craft.stats.scale):
                    return craft
        return None

    def _is_gunnery(self, play: Play) -> bool:
        targets = find.targets(play, self.targets)
        return bool(targets) and all(isinstance(target, Craft) for target in targets)

    def open_to_player(self, play: Play) -> bool:
        """What the target does about the hit is not the attacker's to say."""
        speaks_for_target = (self.resist, self.shields, self.player_resists) != (None, None, None)
        return not speaks_for_target and super().open_to_player(play)

    def is_believable(self, play: Play) -> bool:
        return self.damage is None or self.keeps_to_the_sheet(play)

    def keeps_to_the_sheet(self, play: Play) -> bool:
        arms = self.arms(play)
        weapon, scale = arms.weapon, arms.scale
        if scale is None or not arms.label or weapon.damage is None or weapon.harmless:
            return False
        if self.takes_several() and not (arms.explodes or weapon.blast_radius):
            return False
        typed = ((self.scale, scale), (self.type, weapon.type), (self.ion, weapon.ion))
        if any(given not in (None, own) for given, own in typed):
            return False
        if not isinstance(self.damage, int):
            return self.damage in (None, weapon.damage)
        pool = damage_bands(arms, None)[0]
        assert isinstance(pool, Pool)
        dice = pool.code.dice + SCALE_DICE[scale] + _WILD_SIXES_BELIEVED
        return self.damage <= 6 * dice + pool.code.pips

    def awaited(self, play: Play) -> Offer | None:
        """The offer that waits for this damage roll. An offer's own answer is forced."""
        if self.by is None or self.VERB != Attack.VERB:
            return None
        targets = {token.id for token in find.targets(play, self.targets)}
        if not play.request.from_tabletop and (self.force or not targets):
            return None
        return awaiting_damage(play, find.named(play, self.by), targets)

    def pinned(self, play: Play) -> Self:
        if self.bands and play.approved and (left := self._without_the_removed(play)):
            return left.pinned(play)
        command = super().pinned(play)._as_corrected(play.attack.named_now)
        if play.request.from_tabletop and (waiting := self.awaited(play)):
            # The roll to hit knew the weapon and the target, and this one only brings the dice.
            call = waiting.options[0].calls[0]
            rolled = command.model_dump(include={"damage", "dice_only"})
            command = command.model_validate({**call.values, **rolled, "targets": call.targets})
        if command.player_resists is None and play.request.from_tabletop:
            command = command.model_copy(update={"player_resists": True})
        # It may be a player's request about a foe, whose weapons a refusal would list.
        is_grenade = arms_of(play, command.attacker(play), command.weapon, needed=False).explodes
        return command.model_copy(update={"blast": True}) if is_grenade else command

    def _without_the_removed(self, play: Play) -> Self | None:
        """A blast's victims are asked about one by one, and one may leave the table meanwhile."""
        kept = [place for place, id in enumerate(self.targets) if play.table.get(id)]
        if len(kept) in (0, len(self.targets)):
            return None
        targets = tuple(self.targets[place] for place in kept)
        bands = tuple(band for place, band in enumerate(self.bands) if place in kept)
        return self.model_copy(update={"targets": targets, "bands": bands})

    def _as_corrected(self, named_now: frozenset[str]) -> Self:
        stale = {old for key in named_now for old in self.OVERRULED_BY.get(key, ())} - named_now
        if not stale:
            return self
        return self.model_validate(self.model_dump(exclude=stale, exclude_unset=True))

    def as_attack(self) -> "Attack":
        """The hit alone, whatever has become of the attacker since it was made."""
        keys = self.model_dump(include={*Attack.model_fields} - {"dice"}, exclude_unset=True)
        return Attack.model_validate(keys | {"force": True})
