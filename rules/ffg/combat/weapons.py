"""The weapon that an attack's keys and the attacker's sheet add up to."""

from collections.abc import Sequence

from rules.base.errors import Refusal, suggest
from rules.base.model import hyphenated
from rules.book.rulebook import Rulebook
from rules.ffg.combat.keys import AttackKeys
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import ONE_HANDED_SKILLS
from rules.ffg.tokens.traits import Quality
from rules.ffg.tokens.weapons import Weapon
from rules.state.names import folded

UNARMED = Weapon(
    name="Unarmed",
    skill="brawl",
    adds_brawn=True,
    crit=5,
    range="engaged",
    qualities={"disorient": 1, "knockdown": 1, "stun-setting": 1},
)
_UNLISTED = Weapon(name="")
TYPED_QUALITIES = {
    hyphenated(key): key
    for key in (
        *("pierce", "breach", "vicious", "ion", "linked", "auto_fire", "blast", "burn"),
        *("concussive", "disorient", "ensnare", "knockdown"),
    )
}
"""The qualities that are keys of `attack`, each with its field."""


def weapon_named(name: str, weapons: Sequence[Weapon]) -> Weapon | None:
    """By its whole name, or any part of it that fits no other."""
    by_name = {folded(weapon.name): weapon for weapon in reversed(weapons)}
    fitting = [weapon for whole, weapon in by_name.items() if name and folded(name) in whole]
    return by_name.get(folded(name)) or (fitting[0] if len(fitting) == 1 else None)


def no_such_weapon(holder: FfgToken, name: str, weapons: Sequence[Weapon]) -> Refusal:
    names = [weapon.name for weapon in weapons]
    count = sum(folded(name) in folded(each) for each in set(names))
    problem = "several weapons like" if count > 1 else "no weapon"
    return Refusal(f"{holder} has {problem} `{name}`. {suggest(name, names)}")


def carried_weapon(command: AttackKeys, attacker: FfgToken | None) -> Weapon | None:
    """The one that the command names, if the attacker's sheet has it."""
    name = command.weapon or ""
    carried = attacker.weapons if attacker else ()
    carried += (UNARMED,) if isinstance(attacker, Character) and command.damage is None else ()
    found = weapon_named(name, carried)
    if found is None and command.damage is None:
        if attacker and name:
            raise no_such_weapon(attacker, name, carried)
        raise Refusal(f"`damage` is missing. For example: {command.EXAMPLE}")
    return found


def weapon_of(
    rules: Rulebook, command: AttackKeys, attacker: FfgToken | None, target: FfgToken
) -> Weapon:
    """The attacker's weapon of that name, under whatever the command says itself."""
    carried = carried_weapon(command, attacker)
    base = carried or _UNLISTED
    brawn = attacker.statistic("brawn") if isinstance(attacker, Character) else 0
    is_mounted = isinstance(attacker or target, Vehicle)
    return Weapon(
        name=base.name or command.weapon or "",
        skill=command.skill or base.skill or ("gunnery" if isinstance(attacker, Vehicle) else ""),
        damage=base.damage + brawn * base.adds_brawn if command.damage is None else command.damage,
        crit=base.crit if command.crit is None else command.crit,
        range=base.range,
        scale=command.scale or base.scale or ("planetary" if is_mounted else "personal"),
        qualities=_qualities(rules, command, base),
        totalled=base.totalled and command.damage in (None, base.damage),
        carried=base.carried,
    )


def second_weapons(holder: FfgToken | None, first: Weapon | None = None) -> list[str]:
    """The names of those that could go with `first`, or with any other."""
    if holder is None or holder.is_craft or (first and first.skill not in ONE_HANDED_SKILLS):
        return []
    light = [each for each in holder.weapons if each.skill in ONE_HANDED_SKILLS]
    light = [each for each in light if not each.is_used_up and each.skill != "brawl"]
    counts = {each.name: holder.mounts_of(each) for each in light}
    if first:
        return [name for name, count in counts.items() if count > (name == first.name)]
    return [*counts] if sum(counts.values()) > 1 else []


def second_weapon(
    rules: Rulebook, command: AttackKeys, attacker: FfgToken | None, target: FfgToken
) -> Weapon | None:
    if command.second is None or folded(command.second) == "none":
        return None
    if attacker is None:
        raise Refusal("`second` is one of the attacker's weapons, so give `by` too.")
    return weapon_of(rules, AttackKeys(weapon=command.second), attacker, target)


def _qualities(rules: Rulebook, command: AttackKeys, base: Weapon) -> dict[str, int]:
    typed = {quality: getattr(command, key) for quality, key in TYPED_QUALITIES.items()}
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
