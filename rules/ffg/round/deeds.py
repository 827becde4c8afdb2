"""What a maneuver's or a result's `do` can name."""

from collections.abc import Callable

from rules.book.vocabulary import Cause, Effect
from rules.engine import find, slots
from rules.engine.effects import end_conditions, inflict
from rules.engine.play import Play
from rules.ffg.combat.command import Attack
from rules.ffg.combat.hits import finish, hit
from rules.ffg.combat.leftovers import STRIKE_BACK
from rules.ffg.combat.strike import Strike
from rules.ffg.combat.weapon_state import damage_one_step
from rules.ffg.combat.weapons import weapon_named
from rules.ffg.tokens.choices import MANEUVER, RATING, WEAPON, WEAPON_USED
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.maneuvers import Maneuver
from rules.ffg.tokens.weapons import Weapon
from rules.ffg.vehicles.piloting import crash
from rules.state.tokens import Token

Deed = Callable[[Play, Token, Cause, int], None]


def _to_the_weapon(harm: Callable[[Play, FfgToken, Weapon], None]) -> Deed:
    def deed(play: Play, token: Token, cause: Cause, amount: int) -> None:
        holder = find.fitting(token, FfgToken, "buy")
        if weapon := weapon_named(WEAPON_USED.of(cause) or "", holder.weapons):
            harm(play, holder, weapon)
        else:
            play.log.remind(holder, f"that weapon is not on its sheet, so note it: {cause.label}.")

    return deed


def _run_dry(play: Play, holder: FfgToken, weapon: Weapon) -> None:
    holder.set_state(weapon, is_dry=True)
    play.log.announce(holder, f"{holder}'s {weapon.name} is out of ammunition.")


def _go_offline(play: Play, craft: FfgToken, weapon: Weapon) -> None:
    play.log.announce(craft, f"{craft}: {weapon.name} is offline.")
    cause = Cause(label="Component Hit", choices=WEAPON.given(weapon.name))
    inflict(play, craft, [Effect(status="weapon-offline", until="next-round")], cause)


def _changing_speed(sign: int) -> Deed:
    def deed(play: Play, token: Token, cause: Cause, amount: int) -> None:
        craft = find.fitting(token, Vehicle, "maneuver")
        speed = craft.statistic("current-speed") + sign * amount
        speed = max(0, min(speed, craft.statistic("speed")))
        craft.stats = craft.stats.model_copy(update={"current_speed": speed})
        play.log.announce(craft, f"{craft} is at speed {speed}.")

    return deed


def _colliding(severity: str) -> Deed:
    return lambda play, token, cause, amount: crash(
        play, find.fitting(token, Vehicle, "collide"), severity
    )


def _lose_maneuvers(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """What its latest maneuver gave. A situation, or lying prone, is no benefit."""
    real = {each.id for each in play.rules.all_of(Maneuver) if each.takes == "maneuver"}
    holders = filter(None, (find.craft_of(play, token), token))
    held = [
        (holder, each.status)
        for holder in holders
        for each in holder.conditions
        if MANEUVER.of(each.cause) in real and each.cause.by == token.id and each.status != "prone"
    ]
    if not held:
        play.log.say(token, f"The bridge knows of no maneuver that {token} still benefits from.")
        return
    holder, status = held[-1]
    end_conditions(holder, lambda each: each.status == status)
    play.log.announce(holder, f"{holder}: {play.rules.status(status).name} ends.")


def _drop_slot(play: Play, token: Token, cause: Cause, amount: int) -> None:
    if slots.drop_to_last(play, token):
        slots.tell_order(play)
    else:
        play.log.remind(token, "move its slot to the end of the tabletop's tracker.")


def _strike_back(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """One hit with no roll, by whoever parried."""
    if (weapon := WEAPON_USED.of(cause)) is None:
        play.log.remind(token, "the bridge knows no melee weapon to hit it with. Use `attack`.")
        return
    _hit(play, token, Attack(by=cause.by, weapon=weapon))


def _send_back(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """The damage of the hit that was reflected, and nothing of the reflector's."""
    _hit(play, token, Attack(damage=RATING.of(cause) or 0, scale="personal"))


def _hit(play: Play, token: Token, attack: Attack) -> None:
    with play.as_approved():
        strike = Strike.of(play, attack, find.fitting(token, FfgToken, "attack"))
    hit(strike, strike.target)
    finish(strike)


DEEDS: dict[str, Deed] = {
    "run-dry": _to_the_weapon(_run_dry),
    "damage-own-weapon": _to_the_weapon(damage_one_step),
    "own-weapon-offline": _to_the_weapon(_go_offline),
    "speed-up": _changing_speed(1),
    "slow-down": _changing_speed(-1),
    "minor-collision": _colliding("minor"),
    "major-collision": _colliding("major"),
    "lose-maneuver": _lose_maneuvers,
    "drop-slot": _drop_slot,
    STRIKE_BACK: _strike_back,
    "send-back": _send_back,
}
