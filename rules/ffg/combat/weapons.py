"""The weapon that an attack's keys and the attacker's sheet add up to."""

from rules.base.errors import LimitReached, Refusal, suggest
from rules.base.model import hyphenated
from rules.base.words import listed
from rules.book.rulebook import Rulebook
from rules.engine.play import Play
from rules.ffg.combat.keys import AttackKeys
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.choices import WEAPON
from rules.ffg.tokens.common import FfgToken, Weapon
from rules.ffg.tokens.craft import JURY_RIGGED, Vehicle
from rules.ffg.tokens.traits import Quality
from rules.state.names import folded

_UNARMED = Weapon(
    name="Unarmed",
    skill="brawl",
    adds_brawn=True,
    crit=5,
    range="engaged",
    qualities={"disorient": 1, "knockdown": 1, "stun-setting": 1},
)
_UNLISTED = Weapon(name="")
_TYPED = {
    hyphenated(key): key
    for key in (
        *("pierce", "breach", "vicious", "ion", "linked", "auto_fire", "blast", "burn"),
        *("concussive", "disorient", "ensnare", "knockdown"),
    )
}
"""The qualities that are keys of `attack`, each with its field."""


def carried_weapon(command: AttackKeys, attacker: FfgToken | None) -> Weapon | None:
    """The one that the command names, if the attacker's sheet has it."""
    name = command.weapon or ""
    carried = attacker.weapons if attacker else ()
    carried += (_UNARMED,) if isinstance(attacker, Character) and command.damage is None else ()
    found = next((weapon for weapon in carried if folded(weapon.name) == folded(name)), None)
    if found is None and command.damage is None:
        if attacker and name:
            names = [weapon.name for weapon in carried]
            raise Refusal(f"{attacker} has no weapon `{name}`. {suggest(name, names)}")
        raise Refusal(f"`damage` is missing. For example: {command.EXAMPLE}")
    return found


def weapon_of(
    rules: Rulebook, command: AttackKeys, attacker: FfgToken | None, target: FfgToken
) -> Weapon:
    """The attacker's weapon of that name, under whatever the command says itself."""
    carried = carried_weapon(command, attacker)
    base = carried or _UNLISTED
    brawn = attacker.statistic("brawn") if isinstance(attacker, Character) else 0
    is_mounted = isinstance(attacker if carried else target, Vehicle)
    return Weapon(
        name=base.name or command.weapon or "",
        skill=command.skill or base.skill or ("gunnery" if isinstance(attacker, Vehicle) else ""),
        damage=base.damage + brawn * base.adds_brawn if command.damage is None else command.damage,
        crit=base.crit if command.crit is None else command.crit,
        range=base.range,
        scale=command.scale or base.scale or ("planetary" if is_mounted else "personal"),
        qualities=_qualities(rules, command, base),
    )


def _qualities(rules: Rulebook, command: AttackKeys, base: Weapon) -> dict[str, int]:
    typed = {quality: getattr(command, key) for quality, key in _TYPED.items()}
    typed["stun-damage" if isinstance(command.stun, bool) else "stun"] = command.stun
    qualities = {
        (known.id if (known := rules.trait(Quality, id)) else id): rating
        for id, rating in (*base.qualities.items(), *command.qualities.items())
    }
    qualities |= {quality: int(rating) for quality, rating in typed.items() if rating is not None}
    if command.set_to_stun:
        if not qualities.get("stun-setting"):
            raise Refusal("That weapon has no stun setting. For stun damage, give `stun=yes`.")
        qualities["stun-damage"] = 1
    return {quality: rating for quality, rating in qualities.items() if rating}


def report_unknown_qualities(play: Play, weapon: Weapon, attacker: FfgToken | None) -> None:
    if unknown := [f"`{id}`" for id in weapon.qualities if not play.rules.trait(Quality, id)]:
        play.log.say(
            attacker, f"Not applied, as the bridge knows no such quality: {listed(unknown)}."
        )


def check_it_can_fire(play: Play, craft: Vehicle, weapon: Weapon) -> None:
    statuses = craft.statuses(play.rules)
    for status in ("adrift", "shut-down", JURY_RIGGED):
        if status in statuses:
            state = play.rules.status(status).name.lower()
            raise LimitReached(f"{craft} has no weapons while it is {state}.")
    offline = [held for held in craft.conditions if WEAPON.of(held.cause) == weapon.name]
    mounted = [each for each in craft.weapons if each.name == weapon.name]
    if offline and len(offline) >= len(mounted):
        raise LimitReached(f"{craft}'s {weapon.name} is offline until it is back or repaired.")
