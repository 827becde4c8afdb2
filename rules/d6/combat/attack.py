"""A hit with a weapon, on a character or a craft."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from rules.base.errors import Refusal, suggest
from rules.base.model import Amount, Name, Reference, Slug, slug
from rules.base.words import listed
from rules.d6.checks.dice import Pool, roll_pool
from rules.d6.combat.readiness import may_attack
from rules.d6.harm.craft_damage import strike_craft
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.harm.wounds import strike_character
from rules.d6.settings import settings
from rules.d6.tokens.characters import Character
from rules.d6.tokens.choices import AIM
from rules.d6.tokens.codes import STRENGTH, Code, Damage, DiceCode
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Craft, Starship
from rules.d6.tokens.scales import SCALE_DICE, Scale, dice_above
from rules.d6.tokens.weapons import DamageType, Weapon
from rules.engine import find
from rules.engine.aiming import aim
from rules.engine.commands import AttackCommand, Command
from rules.engine.effects import rolled
from rules.engine.play import Play
from rules.engine.running import run
from rules.state.tokens import Token

_AIM_AT_CAPITAL = 20
_AIM_A_SCALE = 10
_WILD_SIXES_BELIEVED = 3


class Attack(AttackCommand):
    """Lands a hit: its damage, a dice code or a total, against the target's resistance roll."""

    EXAMPLE = "attack Tirog damage=4D+2"

    damage: Damage | None = None
    resist: Amount | None = None
    scale: Scale | None = None
    type: DamageType | None = None
    stun: bool | None = None
    ion: bool | None = None
    weapon: Name | None = None
    shields: DiceCode | None = None
    """Those in the arc that is hit."""
    aim: Slug = ""
    player_resists: bool | None = None
    """Offers a player character the resistance roll. By default, a tabletop's hit does."""
    blast: bool = False
    """Its one damage roll lands on every target, each of whom resists it."""

    def takes_several(self) -> bool:
        return self.blast

    def open_to_player(self, play: Play) -> bool:
        """What the target does about the hit is not the attacker's to say."""
        speaks_for_target = (self.resist, self.shields, self.player_resists) != (None, None, None)
        return not speaks_for_target and super().open_to_player(play)

    def keeps_to_the_sheet(self, play: Play) -> bool:
        attacker = find.fitting(find.named(play, self.by or ""), D6Token, self.VERB)
        wielder, label, weapon = _weapon_of(play, self, attacker)
        if wielder is None or not label or weapon.damage is None:
            return False
        scale = weapon.scale or wielder.stats.scale
        typed = ((self.scale, scale), (self.type, weapon.type), (self.ion, weapon.ion))
        if any(given not in (None, own) for given, own in typed):
            return False
        if not isinstance(self.damage, int):
            return self.damage in (None, weapon.damage)
        pool = _damage(self.model_copy(update={"damage": None}), wielder, weapon)
        assert isinstance(pool, Pool)
        dice = pool.code.dice + SCALE_DICE[scale] + _WILD_SIXES_BELIEVED
        return self.damage <= 6 * dice + pool.code.pips

    def pinned(self, play: Play) -> Self:
        command = super().pinned(play)
        if self.player_resists is None and play.request.from_tabletop:
            return command.model_copy(update={"player_resists": True})
        return command


def strike(play: Play, target: D6Token, incoming: IncomingDamage) -> None:
    if isinstance(target, Character):
        strike_character(play, target, incoming)
    elif isinstance(target, Craft):
        strike_craft(play, target, incoming)


def attack(play: Play, command: Attack) -> None:
    attacker = find.fitting(find.named(play, command.by), D6Token, "attack") if command.by else None
    wielder, label, weapon = _weapon_of(play, command, attacker)
    if not label:
        wielder = _craft_fired(play, command, attacker) or attacker
    damage = _damage(command, wielder, weapon)
    if not may_attack(play, command, attacker, wielder, label):
        return
    if not (targets := [find.fitting(token, D6Token, "attack") for token in aim(play, command)]):
        return
    if len(targets) > 1 and (command.resist is not None or command.aim):
        raise Refusal(
            "`resist` and `aim` are for one target. Each victim of a blast resists alone."
        )
    target, named = targets[0], listed(map(str, targets))
    play.log.title = f"{attacker} hits {named}" if attacker else f"Attack on {named}"
    incoming = IncomingDamage(
        damage=damage,
        scale=command.scale or weapon.scale or (wielder or target).stats.scale,
        type=command.type or ("physical" if _is_by_muscle(command) and not label else weapon.type),
        stun=weapon.stun if command.stun is None else command.stun,
        ion=weapon.ion if command.ion is None else command.ion,
        resist=command.resist,
        shields=None if command.shields is None else Code.read(command.shields),
        by=command.by,
        aim=command.aim and _aimed(play, target, command.aim),
        player_resists=bool(command.player_resists),
    )
    if incoming.stun and incoming.ion:
        raise Refusal("A hit is either stun or ion. Give one of `stun=yes` and `ion=yes`.")
    if len(targets) > 1:
        _blast(
            play, targets, incoming, lacks_scale=isinstance(damage, Pool) or bool(command.dice_only)
        )
    elif command.dice_only and isinstance(damage, int):
        strike(play, target, replace(incoming, damage=damage + _for_scale(play, target, incoming)))
    else:
        strike(play, target, incoming)


def attack_on_all(
    play: Play, command: Attack, targets: Sequence[Token]
) -> tuple[str, Attack] | None:
    if command.resist is not None or command.aim:
        return None
    return "Hit them all with this one roll", command.model_copy(update={"blast": True})


def _blast(
    play: Play, victims: list[D6Token], incoming: IncomingDamage, *, lacks_scale: bool
) -> None:
    amount = incoming.damage
    if isinstance(amount, Pool):
        roll = roll_pool(play, amount, "damage")
        play.log.say(play.table.get(incoming.by), f"Damage is {roll}.")
        amount = roll.total
    play.log.figures["damage"] = amount
    by_scale = {victim.stats.scale: victim for victim in victims if lacks_scale and amount}
    added = {scale: _for_scale(play, victim, incoming) for scale, victim in by_scale.items()}
    for victim in victims:
        damage = amount + added.get(victim.stats.scale, 0)
        strike(play, victim, replace(incoming, damage=damage, is_shared=True))


def _for_scale(play: Play, target: D6Token, incoming: IncomingDamage) -> int:
    """Plain dice, as the roll that they join has had its wild die."""
    dice = dice_above(incoming.scale, target.stats.scale)
    if not dice:
        return 0
    added = rolled(play, f"{dice}D", f"scale-dice:{target.stats.scale}")
    play.log.say(play.table.get(incoming.by), f"{dice}D for scale add {added} against {target}.")
    return added


def _weapon_of(
    play: Play, command: Attack, attacker: D6Token | None
) -> tuple[D6Token | None, str, Weapon]:
    """Who holds the weapon, and its label there. A gunner's is on their craft."""
    if attacker is None or not command.weapon:
        return attacker, "", Weapon(name="")
    crewed = play.table.where(lambda token: attacker.id in token.crew)
    held = [
        (holder, label, weapon)
        for holder in (attacker, *crewed)
        if isinstance(holder, D6Token)
        for label, weapon in holder.weapons().items()
    ]
    wanted = slug(command.weapon)
    matches = [found for found in held if slug(found[1]) == wanted]
    matches = matches or [found for found in held if wanted in slug(found[1])]
    if len(matches) == 1 or (matches and slug(matches[0][1]) == wanted):
        return matches[0]
    if command.damage is None:
        labels = [label for _, label, _ in held]
        raise Refusal(
            f"`{command.weapon}` is not one weapon of {attacker}. {suggest(wanted, labels)}"
        )
    return attacker, "", Weapon(name="")


def _is_by_muscle(command: Attack) -> bool:
    return str(command.damage).startswith(STRENGTH)


def _craft_fired(play: Play, command: Attack, attacker: D6Token | None) -> Craft | None:
    """Someone aboard a craft who hits another, with no weapon of their own, fires the craft's."""
    targets = find.targets(play, command.targets)
    is_at_craft = targets and all(isinstance(target, Craft) for target in targets)
    if not (isinstance(attacker, Character) and is_at_craft) or _is_by_muscle(command):
        return None
    for craft in play.table.peek():
        if isinstance(craft, Craft) and attacker.id in craft.crew and craft not in targets:
            is_manned = not (craft.is_gone or craft.has("abandoned"))
            if is_manned and command.scale in (None, craft.stats.scale):
                return craft
    return None


def _damage(command: Attack, wielder: D6Token | None, weapon: Weapon) -> Pool | int:
    damage = weapon.damage if command.damage is None else command.damage
    if command.damage is None and weapon.harmless:
        raise Refusal(f"{weapon.name} does no damage.")
    if damage is None:
        raise Refusal(
            "Give `damage`, as a dice code or a total, or `by` and a `weapon` that has its damage. "
            f"For example: {command.EXAMPLE}"
        )
    if isinstance(damage, int):
        return damage
    if damage.startswith(STRENGTH):
        if not isinstance(wielder, Character):
            raise Refusal(f"{damage} needs `by`, the character whose Strength it adds to.")
        pool, change = Pool.of(wielder.code("strength"), "Strength"), damage.removeprefix(STRENGTH)
        code = Code.read(change[1:])
        pool = pool.plus(code, "weapon") if change[0] == "+" else pool.less(code, "weapon")
        return pool.capped(Code.read(weapon.max_damage)) if weapon.max_damage else pool
    code = Code.read(damage.partition("/")[0])
    left = wielder.lessened("weapon-damage", code) if wielder else code
    # The pips go with one die more.
    lost = code.dice - left.dice + (code.pips > 0 and not left)
    return Pool.of(code).modified([(-lost, "ionized")])


# Aimed shots


def _aim_difficulty(play: Play, target: D6Token) -> int:
    if not settings(play).aimed_shots:
        raise Refusal("Aimed shots are off. Use `table packs=episode-d6`, or `aimed-shots=yes`.")
    if not isinstance(target, Starship):
        raise Refusal(f"Only a starship's systems can be aimed at, and {target} is not one.")
    scales = [*SCALE_DICE]
    below_capital = max(0, scales.index("capital") - scales.index(target.stats.scale))
    return _AIM_AT_CAPITAL + _AIM_A_SCALE * below_capital


def _systems(play: Play) -> list[str]:
    charts = (chart for chart in play.rules.charts.values() if chart.head.key == AIM.key)
    return list(dict.fromkeys(row.id for chart in charts for row in chart.rows))


def _aimed(play: Play, target: D6Token, system: str) -> str:
    difficulty, systems = _aim_difficulty(play, target), _systems(play)
    if system not in systems:
        raise Refusal(f"A starship has no `{system}` to aim at. {suggest(system, systems)}")
    play.log.figures["aim-difficulty"] = difficulty
    play.log.announce(target, f"Aimed at the {system}, which was {difficulty} harder to hit.")
    return system


class ShowAim(Command):
    """Shows how much harder it is to aim at one system of a starship, and changes nothing."""

    VERB = "aim"
    EXAMPLE = "aim Cutter"
    RECORD = "query"


def show_aim(play: Play, command: ShowAim) -> None:
    target = find.one(play, command, D6Token)
    play.log.figures["aim-difficulty"] = difficulty = _aim_difficulty(play, target)
    systems = ", ".join(_systems(play))
    play.log.announce(target, f"Aiming at a system of {target} adds {difficulty}: {systems}.")


class Resist(Command):
    """Takes a hit whose damage is known. `total` is the resistance roll; else it is rolled."""

    VERB = "resist"
    EXAMPLE = "resist Tirog damage=15 total=11"

    damage: Amount
    total: Amount | None = None
    scale: Scale | None = None
    type: DamageType | None = None
    stun: bool | None = None
    by: Reference | None = None

    def open_to_player(self, play: Play) -> bool:
        """Being aboard a craft is no leave to damage it."""
        tokens = find.targets(play, self.targets)
        return bool(tokens) and all(play.request.actor.controls(token.id) for token in tokens)


def resist(play: Play, command: Resist) -> None:
    keys = command.model_dump(exclude={"total", "dice"}, exclude_none=True)
    keys |= {"targets": [find.one(play, command, D6Token).id], "resist": command.total}
    # The hit has landed, whatever has become of the attacker since.
    keys |= {
        "by": command.by if play.table.get(command.by) else None,
        "force": True,
        "dice-only": False,
    }
    run(play, Attack.model_validate(keys | {"player-resists": False}))
