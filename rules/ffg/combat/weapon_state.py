"""Whether a weapon can fire: its range, its ammunition, its pace and its damage."""

from typing import Annotated

from rules.base.errors import LimitReached, Refusal
from rules.base.model import AnyCase, Name
from rules.base.words import counted, listed
from rules.book.rulebook import titled
from rules.engine import find
from rules.engine.commands import Command, OwnTokenCommand
from rules.engine.play import Play
from rules.ffg.combat.strike import Strike
from rules.ffg.combat.two_weapons import second_of
from rules.ffg.combat.weapons import no_such_weapon, weapon_named
from rules.ffg.harm.effort import ManeuverCommand, take_maneuver
from rules.ffg.tokens.choices import WEAPON
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import ONE_HANDED_SKILLS
from rules.ffg.tokens.marks import WEAPON_DAMAGE, WeaponDamage
from rules.ffg.tokens.weapons import Weapon

_REACH = {"engaged": 0, "close": 0, "short": 1, "medium": 2, "long": 3, "extreme": 4}
_STUN_REACH = "short"


def check_it_can_fire(play: Play, strike: Strike) -> None:
    attacker, weapon = strike.attacker, strike.weapon
    if strike.command.force or strike.command.homing:
        return
    _check_range(strike)
    if strike.second:
        _check_range(second_of(strike))
    if isinstance(attacker, Vehicle):
        _check_craft_can_fire(attacker, weapon)
    if attacker is None or all(each.name != weapon.name for each in attacker.weapons):
        return
    state, whose = attacker.state_of(weapon), f"{attacker}'s {weapon.name}"
    if state.damage in ("major", "destroyed"):
        harm = "is destroyed" if state.damage == "destroyed" else "has major damage"
        raise LimitReached(f"{whose} {harm}, and cannot be used. To repair it: `damage-weapon`.")
    if state.is_dry:
        raise LimitReached(f"{whose} is out of ammunition this encounter. To end that: `reload`.")
    if attacker.shots_left(weapon) == 0:
        raise LimitReached(f"{whose} has no shots left. To restore them: `reload`.")
    idle = weapon.qualities.get("slow-firing", 0)
    cooling = [fired for fired in state.fired_in if play.table.clock.round <= fired + idle]
    if idle and len(cooling) >= max(1, attacker.mounts_of(weapon)):
        raise LimitReached(
            f"{whose} is Slow-Firing: it is ready in round {min(cooling) + idle + 1}."
        )


def _check_range(strike: Strike) -> None:
    command, weapon = strike.command, strike.weapon
    is_mounted = isinstance(strike.attacker, Vehicle)
    if strike.is_engaged and weapon.skill == "gunnery" and not is_mounted:
        raise LimitReached("Gunnery cannot be used while engaged.")
    for each in (weapon, strike.second) if strike.second else ():
        if each.skill not in ("", *ONE_HANDED_SKILLS):
            raise LimitReached(
                f"The {each.name or 'weapon'} is too large to be one of two weapons."
            )
    if command.range is None or _has_other_bands(strike):
        return
    if _REACH[command.range] > _reach_of(weapon):
        raise LimitReached(f"{weapon.name} reaches {weapon.range} range, not {command.range}.")
    if command.set_to_stun and _REACH[command.range] > _REACH[_STUN_REACH]:
        raise LimitReached(f"A stun setting reaches {_STUN_REACH} range, not {command.range}.")


def _reach_of(weapon: Weapon) -> int:
    return _REACH.get(weapon.range, _REACH["extreme"])


def _has_other_bands(strike: Strike) -> bool:
    """The bands of a planetary weapon are not those in which people stand."""
    return strike.weapon.scale == "planetary" and not strike.target.is_craft


def assumed_range(strike: Strike) -> str:
    """For an attack that names none: medium, unless it could not reach that far."""
    falls_short = _reach_of(strike.weapon) < _REACH["medium"]
    is_near = strike.command.set_to_stun or (falls_short and not _has_other_bands(strike))
    return "short" if is_near else "medium"


def _check_craft_can_fire(craft: Vehicle, weapon: Weapon) -> None:
    offline = [held for held in craft.conditions if WEAPON.of(held.cause) == weapon.name]
    mounted = [each for each in craft.weapons if each.name == weapon.name]
    if offline and len(offline) >= len(mounted):
        raise LimitReached(f"{craft}'s {weapon.name} is offline until it is back or repaired.")


def note_shot(play: Play, strike: Strike) -> None:
    attacker, weapon = strike.attacker, strike.weapon
    if attacker is None or strike.command.homing or not weapon.name:
        return
    state, ratings = attacker.state_of(weapon), weapon.qualities
    if (owed := ratings.get("prepare", 0) - state.prepared) > 0:
        play.log.remind(attacker, f"{weapon.name} takes {counted(owed, 'maneuver')} to prepare.")
        attacker.set_state(weapon, prepared=ratings["prepare"])
    if idle := ratings.get("slow-firing"):
        now = play.table.clock.round
        attacker.set_state(weapon, fired_in=(*(r for r in state.fired_in if now <= r + idle), now))
    if attacker.shots_left(weapon) is not None and attacker.mounts_of(weapon):
        attacker.set_state(weapon, shots_fired=state.shots_fired + 1)
        left = counted(attacker.shots_left(weapon) or 0, "shot")
        play.log.say(attacker, f"{attacker}'s {weapon.name} has {left} left.")
    elif "limited-ammo" in ratings:
        play.log.remind(attacker, f"{weapon.name} has Limited Ammo, which is not counted for it.")


def ready_weapons(play: Play) -> None:
    """After an encounter. A craft's ammunition waits for the GM, and what is used up stays so."""
    for token in play.table.where(lambda t: isinstance(t, FfgToken) and t.marks.weapons):
        assert isinstance(token, FfgToken)
        for weapon in token.weapons:
            stays = token.is_craft or weapon.is_used_up
            shots = token.state_of(weapon).shots_fired if stays else 0
            token.set_state(weapon, shots_fired=shots, fired_in=(), prepared=0, is_dry=False)


def damage_one_step(play: Play, holder: FfgToken, weapon: Weapon) -> None:
    step = WEAPON_DAMAGE.index(holder.state_of(weapon).damage) + 1
    _set_damage(play, holder, weapon, WEAPON_DAMAGE[min(step, len(WEAPON_DAMAGE) - 1)])


def _set_damage(play: Play, holder: FfgToken, weapon: Weapon, damage: WeaponDamage) -> None:
    holder.set_state(weapon, damage=damage)
    told = {"none": "is undamaged", "destroyed": "is destroyed"}.get(damage, f"has {damage} damage")
    play.log.announce(holder, f"{holder}'s {weapon.name} {told}.")


class WeaponCommand(Command):
    weapon: Name | None = None

    def weapons_of(self, holder: FfgToken, quality: str | None) -> list[Weapon]:
        """The one named, or else all that have the quality."""
        if self.weapon:
            if (named := weapon_named(self.weapon, holder.weapons)) is None:
                raise no_such_weapon(holder, self.weapon, holder.weapons)
            return [named]
        by_name = {w.name: w for w in holder.weapons if quality is None or quality in w.qualities}
        if not by_name:
            raise Refusal(f"{holder} has no weapon{f' with {titled(quality)}' if quality else ''}.")
        return [*by_name.values()]

    def the_weapon(self, holder: FfgToken, quality: str | None = None) -> Weapon:
        weapons = self.weapons_of(holder, quality)
        if len(weapons) > 1:
            raise Refusal(f"Say which `weapon`: {listed((each.name for each in weapons), 'or')}.")
        return weapons[0]


class Reload(WeaponCommand, ManeuverCommand):
    """Restores the shots of a weapon with Limited Ammo, or of all of a token's."""

    VERB = "reload"
    EXAMPLE = "reload Kira weapon=tube"

    def open_to_player(self, play: Play) -> bool:
        """More grenades or torpedoes are the GM's to give."""
        holders = find.each(play, self, FfgToken)
        return find.actor_controls(play, self.targets) and not any(
            holder.is_craft or weapon.is_used_up or holder.state_of(weapon).is_dry
            for holder in holders
            for weapon in self.weapons_to_fill(holder)
        )

    def weapons_to_fill(self, holder: FfgToken) -> list[Weapon]:
        dry = [weapon for weapon in holder.weapons if holder.state_of(weapon).is_dry]
        return dry if dry and not self.weapon else self.weapons_of(holder, "limited-ammo")


def reload(play: Play, command: Reload) -> None:
    for holder in find.each(play, command, FfgToken):
        # A craft's is restocked, which is no maneuver of its own.
        if not (holder.is_craft or take_maneuver(play, command, holder)):
            return
        for weapon in command.weapons_to_fill(holder):
            holder.set_state(weapon, shots_fired=0, is_dry=False)
            play.log.announce(holder, f"{holder} reloads the {weapon.name}.")


class Prepare(WeaponCommand, OwnTokenCommand, ManeuverCommand):
    """Spends one maneuver on a weapon with Prepare."""

    VERB = "prepare"
    EXAMPLE = "prepare Kira weapon=tube"


def prepare(play: Play, command: Prepare) -> None:
    holder = find.one(play, command, FfgToken)
    weapon = command.the_weapon(holder, "prepare")
    needed, done = weapon.qualities.get("prepare", 0), holder.state_of(weapon).prepared + 1
    if done > needed:
        raise Refusal(f"{holder}'s {weapon.name} needs no more preparing.")
    if not take_maneuver(play, command, holder):
        return
    holder.set_state(weapon, prepared=done)
    told = f"{holder} prepares the {weapon.name}"
    play.log.say(holder, f"{told} ({done} of {needed}).", public=f"{told}.")


class DamageWeapon(WeaponCommand):
    """Damages a weapon one step, or sets its damage. `to=none` repairs it."""

    VERB = "damage-weapon"
    EXAMPLE = "damage-weapon Kira weapon=rifle to=minor"

    to: Annotated[WeaponDamage, AnyCase] | None = None


def damage_weapon(play: Play, command: DamageWeapon) -> None:
    holder = find.one(play, command, FfgToken)
    if command.to is None:
        damage_one_step(play, holder, command.the_weapon(holder))
    else:
        _set_damage(play, holder, command.the_weapon(holder), command.to)
