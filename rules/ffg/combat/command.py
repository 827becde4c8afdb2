"""The `attack` command: who may send it, and how it is kept."""

from collections.abc import Sequence
from typing import Self

from rules.base.calls import Call
from rules.base.model import Keys
from rules.book.rulebook import Rulebook
from rules.engine import find
from rules.engine.commands import AttackCommand
from rules.engine.play import Play
from rules.ffg.checks.leftovers import spends_bad_symbols
from rules.ffg.combat.keys import AttackKeys
from rules.ffg.combat.weapons import UNARMED, carried_weapon, weapon_named, weapon_of
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.state.tokens import Token

_DEFENDERS_KEYS = {"parry", "reflect", "deflect-hits", "react", "facts"}


class Attack(AttackKeys, AttackCommand):
    """Applies an attack roll: damage, soak or armor, and what its symbols buy."""

    EXAMPLE = "attack Kira damage=7 successes=2 advantage=3 crit=3"

    ATTACKER_MAY_AMEND = frozenset({"spend", "set-to-stun", "use", "facts", "range", "items"})

    def open_to_player(self, play: Play) -> bool:
        # What the defender pays for is not the attacker's to declare.
        if (
            self.parry
            or self.reflect
            or self.react
            or self.homing
            or spends_bad_symbols(play.rules, self.spend or ())
            or (self.gunner and not find.actor_controls(play, [self.gunner]))
        ):
            return False
        return super().open_to_player(play)

    def keeps_to_the_sheet(self, play: Play) -> bool:
        pinned = self.pinned(play)
        attacker = find.fitting(find.named(play, pinned.by or ""), FfgToken, self.VERB)
        if carried_weapon(self, attacker) is None or self.difficulty is not None or self.bonus:
            return False
        roller = play.table.get(pinned.gunner) or attacker
        if self.pool and isinstance(roller, Character) and roller.stats.skills is not None:
            return False
        plain = AttackKeys(weapon=self.weapon, set_to_stun=self.set_to_stun)
        typed, own = (weapon_of(play.rules, keys, attacker, attacker) for keys in (self, plain))
        # A weapon may have no skill on the sheet, and its Auto-fire may go undeclared.
        is_the_same = typed.qualities.items() <= own.qualities.items()
        same = {"skill": own.skill or typed.skill, "qualities": typed.qualities}
        return is_the_same and typed == own.model_copy(update=same)

    def attacker_may_amend(self, rules: Rulebook, before: Call, keys: Keys) -> bool:
        """Threat and Despair stay as the GM spent them."""
        was = Attack.model_validate(before.values).spend
        is_alike = spends_bad_symbols(rules, was or ()) == spends_bad_symbols(
            rules, self.spend or ()
        )
        return is_alike and super().attacker_may_amend(rules, before, keys)

    def defender_may_amend(self, rules: Rulebook, defender: Token, keys: Keys) -> bool:
        """With no more ranks of Parry or Reflect than the sheet has."""
        if not (isinstance(defender, FfgToken) and keys.keys() <= _DEFENDERS_KEYS):
            return False
        typed = {"parry": self.parry, "reflect": self.reflect}
        return all((typed[id] or 0) <= defender.rank_of(rules, id) for id in keys.keys() & typed)

    def aimed(self, target: str, others: Sequence[str]) -> Self:
        near = {
            key: tuple(others) for key in ("also", "engaged") if others and not getattr(self, key)
        }
        return self.model_copy(update={"targets": (target,), "others": tuple(others), **near})

    def pinned(self, play: Play) -> Self:
        command = self
        if self.by and not self.gunner and (craft := self._craft_fired(play)):
            command = self.model_copy(update={"by": craft.id, "gunner": self.by})
        singles = {"gunner": command.gunner or self._own_crew(play), "deflector": self.deflector}
        ids: dict[str, object] = {
            k: find.named(play, name).id for k, name in singles.items() if name
        }
        for key in ("engaged", "others"):
            if names := getattr(self, key):
                ids[key] = tuple(token.id for token in find.targets(play, names))
        # These may name a token twice.
        for key in ("also", "crit_on"):
            if names := getattr(self, key):
                ids[key] = tuple(token.id for name in names for token in find.targets(play, [name]))
        return AttackCommand.pinned(command, play).model_copy(update=ids)

    def _craft_fired(self, play: Play) -> Vehicle | None:
        """The one that the attacker is aboard, if the attack is made with its guns."""
        attacker = find.named(play, self.by or "")
        if not isinstance(attacker, Character) or self.scale == "personal":
            return None
        if weapon_named(name := self.weapon or "", (*attacker.weapons, UNARMED)):
            return None
        targets = find.targets(play, self.targets)
        is_at_craft = bool(targets) and all(target.is_craft for target in targets)
        uses_guns = self.skill == "gunnery" or (is_at_craft and not self.skill)
        for craft in play.table.where(lambda token: attacker.id in token.crew and token.on_map):
            if not isinstance(craft, Vehicle) or craft.is_gone or craft in targets:
                continue
            if uses_guns or weapon_named(name, craft.weapons):
                return craft
        return None

    def _own_crew(self, play: Play) -> str | None:
        """A player who fires a craft's weapon and names no gunner means their own character."""
        actor = play.request.actor
        aboard = (
            find.named(play, self.by).crew if self.by and not (actor.is_gm or play.approved) else ()
        )
        return next(filter(actor.controls, aboard), None)
