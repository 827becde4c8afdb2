"""A hit with a weapon, on a character or a craft."""

from collections.abc import Sequence
from dataclasses import replace

from rules.base.errors import Refusal
from rules.base.model import Amount, Reference
from rules.base.words import listed
from rules.d6.checks.arms import Arms
from rules.d6.checks.dice import Pool
from rules.d6.checks.questions import answer, ask
from rules.d6.combat import blasts
from rules.d6.combat.aimed_shots import aimed_at
from rules.d6.combat.command import Attack
from rules.d6.combat.damage import damage_bands
from rules.d6.combat.readiness import may_attack
from rules.d6.harm.landing import land
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.tokens.characters import Character
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import ARCS, Craft
from rules.d6.tokens.scales import Scale
from rules.d6.tokens.weapons import DamageType
from rules.engine import find
from rules.engine.aiming import aim
from rules.engine.commands import Command
from rules.engine.play import Play
from rules.engine.running import run
from rules.state.tokens import Token


def attack(play: Play, command: Attack) -> None:
    arms = command.arms(play)
    damage_bands(arms, command.damage)
    if waiting := command.awaited(play):
        del play.table.offers[waiting.id]
        play.approved = play.approved or play.request.from_tabletop
    if not (may_attack(play, command, arms) and (targets := aimed(play, command))):
        return
    if (bands := blasts.bands_of(command, arms, targets)) is None:
        blasts.ask_for_bands(play, command, arms, targets)
    elif not asks_for_arc(play, command, arms, targets):
        named = listed(map(str, targets))
        play.log.title = f"{arms.attacker} hits {named}" if arms.attacker else f"Attack on {named}"
        land_hit(play, command, arms, targets, bands)
        return
    play.attack.is_aimed = False


def aimed(play: Play, command: Attack) -> list[D6Token]:
    """Nobody, if it has become an offer."""
    targets = [find.fitting(token, D6Token, command.VERB) for token in aim(play, command)]
    if len(targets) > 1 and (command.resist is not None or command.aim):
        raise Refusal(
            "`resist` and `aim` are for one target. Each victim of a blast resists alone."
        )
    return targets


def asks_for_arc(play: Play, command: Attack, arms: Arms, targets: list[D6Token]) -> bool:
    is_ion = arms.weapon.ion if command.ion is None else command.ion
    is_harmless = arms.weapon.harmless and command.damage is None
    is_said = (command.arc, command.shields, command.resist) != (None, None, None)
    if is_ion or is_harmless or is_said or not (angled := [*filter(_has_arcs, targets)]):
        return False
    answers = (answer(command, arc, {"arc": arc}) for arc in ARCS)
    ask(play, f"Which arc of {listed(map(str, angled))} is the attack from?", answers, angled[0])
    return True


def _has_arcs(target: D6Token) -> bool:
    return isinstance(target, Craft) and any(map(target.shields_in, ARCS))


def incoming_from(play: Play, command: Attack, arms: Arms, target: D6Token) -> IncomingDamage:
    """As it is at the centre of any blast."""
    weapon = arms.weapon
    incoming = IncomingDamage(
        damage=damage_bands(arms, command.damage)[0],
        scale=command.scale or arms.scale or target.stats.scale,
        type=command.type
        or ("physical" if command.is_by_muscle and not arms.label else weapon.type),
        stun=weapon.stun if command.stun is None else command.stun,
        ion=weapon.ion if command.ion is None else command.ion,
        resist=command.resist,
        shields=None if command.shields is None else Code.read(command.shields),
        arc=command.arc,
        by=command.by,
        dealer=None if command.is_final else arms.hand(play),
        aim=command.aim and aimed_at(play, target, command.aim),
        player_resists=bool(command.player_resists),
    )
    is_droid = isinstance(target, Character) and target.stats.droid
    if incoming.stun and incoming.ion and not is_droid:
        raise Refusal("A hit is either stun or ion. Give one of `stun=yes` and `ion=yes`.")
    return incoming


def land_hit(
    play: Play, command: Attack, arms: Arms, targets: list[D6Token], bands: list[int]
) -> None:
    """`bands` has each target's."""
    damages, incoming = (
        damage_bands(arms, command.damage),
        incoming_from(play, command, arms, targets[0]),
    )
    if _scale_is_a_guess(play, command, arms, incoming.scale):
        guess = f"The roll names no weapon, so it is taken as {incoming.scale} scale."
        play.log.remind(targets[0], f"{guess} Adjust changes that.")
    for band in sorted({*bands} - {blasts.OUT_OF_REACH}):
        victims = [target for target, own in zip(targets, bands, strict=True) if own == band]
        incoming = replace(incoming, damage=(damage := damages[band - 1]))
        if len(targets) > 1:
            lacks_scale = isinstance(damage, Pool) or bool(command.dice_only)
            purpose = "damage" if band == 1 else f"damage:{band}"
            rolled = blasts.blast(play, victims, incoming, purpose, lacks_scale=lacks_scale)
            play.log.figures.setdefault("damage", rolled)
        else:
            land_on_one(play, command, targets[0], incoming)
            blasts.offer_other_bands(play, command, arms, targets[0])
    for target, band in zip(targets, bands, strict=True):
        if band == blasts.OUT_OF_REACH:
            play.log.announce(target, f"{target} is out of the blast's reach.")


def _scale_is_a_guess(play: Play, command: Attack, arms: Arms, scale: Scale) -> bool:
    """A tabletop's bare dice, which something of another scale may have fired."""
    if not command.dice_only or command.scale or command.weapon or arms.craft:
        return False
    crewed = arms.attacker and find.craft_of(play, arms.attacker)
    suspects = [crewed] if arms.attacker else play.table.where(lambda token: token.on_map)
    return any(isinstance(each, D6Token) and each.stats.scale != scale for each in suspects)


def land_on_one(play: Play, command: Attack, target: D6Token, incoming: IncomingDamage) -> None:
    if command.dice_only and isinstance(damage := incoming.damage, int):
        incoming = replace(incoming, damage=damage + blasts.scale_dice(play, target, incoming))
    land(play, target, incoming)


def attack_on_all(
    play: Play, command: Attack, targets: Sequence[Token]
) -> tuple[str, Attack] | None:
    if command.resist is not None or command.aim:
        return None
    return "Hit them all with this one roll", command.model_copy(update={"blast": True})


class Resist(Command):
    """Takes a hit whose damage is known. `total` is the resistance roll; else it is rolled."""

    VERB = "resist"
    EXAMPLE = "resist Tirog damage=15 total=11"

    damage: Amount
    total: Amount | None = None
    scale: Scale | None = None
    type: DamageType | None = None
    stun: bool | None = None
    ion: bool | None = None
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
        "is-final": True,
    }
    run(play, Attack.model_validate(keys | {"player-resists": False}))
