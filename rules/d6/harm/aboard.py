"""A craft's damage reaching the people in it."""

from rules.base.calls import Call
from rules.base.model import Slug
from rules.d6.checks.dice import Pool
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.harm.wounds import strike_character
from rules.d6.tokens.characters import Character
from rules.d6.tokens.codes import Code
from rules.d6.tokens.craft import Craft
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.offering import leave_to_gm
from rules.engine.play import Play
from rules.state.offers import Option
from rules.state.tokens import Token

PASSENGERS = "passenger-damage"


def _dice_for(play: Play, level: str) -> int:
    row = play.rules.chart(PASSENGERS).find(level)
    return row.severity if row else 0


def hurt_aboard(play: Play, member: Token, level: str) -> None:
    dice = _dice_for(play, level)
    if dice and isinstance(member, Character) and not member.is_gone:
        play.log.announce(member, f"{member} takes {dice}D aboard.")
        incoming = IncomingDamage(
            damage=Pool.of(Code(dice)),
            scale="character",
            player_resists=play.request.from_tabletop,
            is_aboard=True,
        )
        strike_character(play, member, incoming)


def offer_passenger_damage(play: Play, craft: Craft, level: str) -> None:
    aboard = [m for m in find.crew_of(play, craft) if isinstance(m, Character) and not m.is_gone]
    dice = _dice_for(play, level)
    if not (dice and aboard) or craft.has("abandoned"):
        return

    def option(id: str, label: str, members: list[Character], *asks: str) -> Option:
        targets = tuple(member.id for member in members)
        call = Call(verb=HurtPassengers.VERB, targets=targets, values={"level": level})
        return Option(id=id, label=label, calls=(call,), asks=asks)

    options = [option(member.id, str(member), [member]) for member in aboard]
    if len(aboard) > 1:
        some = option("some", "Some", [], "target")
        ids = tuple(member.id for member in aboard)
        options += [option("all", "All aboard", aboard), some.model_copy(update={"tokens": ids})]
    prompt = f"Passengers of {craft} may take {dice}D. Who was near the hit?"
    leave_to_gm(play, craft, prompt, *options)


class HurtPassengers(Command):
    """Deals characters the damage of being aboard a craft that took this level of damage."""

    VERB = "passenger-damage"
    EXAMPLE = "passenger-damage Tirog,Rhen level=heavy"

    level: Slug


def hurt_passengers(play: Play, command: HurtPassengers) -> None:
    level = play.rules.chart(PASSENGERS).row(command.level).id
    for member in find.each(play, command, Character):
        hurt_aboard(play, member, level)
