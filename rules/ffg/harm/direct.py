"""The verbs that hurt or heal with no attack and no check."""

from rules.base.arithmetic import Term
from rules.base.errors import Refusal
from rules.base.model import Amount, Name, Reference, Slug
from rules.base.words import listed
from rules.engine import find
from rules.engine.commands import Command, OwnTokenCommand
from rules.engine.play import Play
from rules.ffg.harm.craft_state import note_crew
from rules.ffg.harm.criticals import heal_critical, hit_choices, roll_critical
from rules.ffg.harm.wounds import hurt, restore, strain_modifiers
from rules.ffg.tokens.choices import LIMB, Zone
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.verbs.edit import critical_named


class Damage(OwnTokenCommand):
    """Deals wounds or strain that soak and armor do not reduce."""

    VERB = "damage"
    EXAMPLE = "damage Kira wounds=3"

    wounds: Amount | None = None
    strain: Amount | None = None
    involuntary: bool = False
    """The strain was not chosen, so Resolve lowers it."""


def damage(play: Play, command: Damage) -> None:
    if command.wounds is None and command.strain is None:
        raise Refusal(f"Give `wounds` or `strain`. For example: {command.EXAMPLE}")
    for token in find.each(play, command, FfgToken):
        wounds, strain, is_chosen = (
            command.wounds or 0,
            command.strain or 0,
            not command.involuntary,
        )
        hurt(play, token, wounds=wounds, strain=strain, chosen=is_chosen)
        if strain and is_chosen and (less := strain_modifiers(play, token)):
            names = listed(term.label for term in less)
            play.log.remind(token, f"{names} would lower strain that is `involuntary=yes`.")


class Heal(Command):
    """Removes wounds, strain or a critical, with no check and no limit."""

    VERB = "heal"
    EXAMPLE = "heal Kira wounds=3"

    wounds: Amount | None = None
    strain: Amount | None = None
    critical: Reference | None = None


def heal(play: Play, command: Heal) -> None:
    if command.wounds is None and command.strain is None and not command.critical:
        raise Refusal(f"Give `wounds`, `strain` or `critical`. For example: {command.EXAMPLE}")
    for token in find.each(play, command, FfgToken):
        if command.critical:
            heal_critical(play, token, critical_named(token, command.critical))
        if command.wounds is not None or command.strain is not None:
            restore(play, token, wounds=command.wounds or 0, strain=command.strain or 0)


class Crit(Command):
    """Rolls a critical. `limb`, `zone` and `component` answer in advance what it may ask."""

    VERB = "crit"
    EXAMPLE = "crit Kira bonus=20"

    bonus: Amount = 0
    limb: Name | None = None
    zone: Zone | None = None
    component: Slug | None = None


def crit(play: Play, command: Crit) -> None:
    for token in find.each(play, command, FfgToken):
        if isinstance(token, Vehicle):
            if command.limb:
                raise Refusal(f"{token} is a vehicle: it takes `component`, not `limb`.")
            choices = hit_choices(play, token, command.zone, command.component)
            note_crew(play, token)
        else:
            if command.zone or command.component:
                raise Refusal(f"{token} is no vehicle, and has no `zone` or `component`.")
            choices = LIMB.given(command.limb or None)
        roll_critical(
            play, token, "critical", [Term(amount=command.bonus, label="bonus")], choices=choices
        )
