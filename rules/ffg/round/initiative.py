"""Rolling for the turn order."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from rules.base.errors import Refusal
from rules.base.model import AnyCase, References
from rules.engine import find, slots
from rules.engine.offering import withdraw
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import Check, CheckCommand, make_check, offer_check, own_check
from rules.ffg.tokens.common import FfgToken
from rules.state.clock import Side
from rules.state.offers import Job

_SKILLS = ("vigilance", "cool")


class Initiative(CheckCommand):
    """Rolls for the turn order: for these tokens, or for all who have no slot yet."""

    VERB = EXAMPLE = "initiative"

    skill: Annotated[Literal["vigilance", "cool"], AnyCase] | None = None
    """Cool for those who are ready. By default the bridge rolls Vigilance."""
    cool: References = ()
    """Of several, those who are ready."""
    ask: bool = False
    """The party's rolls are left to their players."""
    side: Annotated[Side, AnyCase] | None = None
    """For an ally or a traitor: whose slots it shares, and whose boosts it gets."""
    remove: bool = False
    """Takes them out of the order."""

    def job(self) -> Job:
        return (self.VERB,)

    def pinned(self, play: Play) -> Self:
        ready = tuple(token.id for token in find.targets(play, self.cool))
        return super().pinned(play).model_copy(update={"cool": ready} if ready else {})

    def open_to_player(self, play: Play) -> bool:
        """Once, for their own."""
        rolled = {slot.id for slot in play.table.clock.slots}
        is_first = all(token.id not in rolled for token in find.targets(play, self.targets))
        is_plain = not (self.side or self.remove or self.pool)
        return is_plain and is_first and find.actor_controls(play, self.targets)


def initiative(play: Play, command: Initiative) -> None:
    tokens = _rollers(play, command)
    if command.symbols_given() and len(tokens) > 1:
        raise Refusal(
            "Symbols are one token's roll. Select or name it. "
            "For example: initiative Kira successes=2"
        )
    play.log.title = "Initiative"
    for token in tokens:
        if command.remove:
            withdraw(play, token, command.job())
            slots.leave(play, token)
            play.log.announce(token, f"{token} leaves the turn order.")
        else:
            _roll(play, command, token)
    if play.table.clock.slots or command.remove:
        slots.tell_order(play)


def _rollers(play: Play, command: Initiative) -> list[FfgToken]:
    if command.targets or command.remove:
        return find.each(play, command, FfgToken)
    if waiting := [token for token in slots.without_slot(play) if isinstance(token, FfgToken)]:
        return waiting
    raise Refusal("Nobody is without a slot. To roll again for someone, name or select them.")


def _roll(play: Play, command: Initiative, token: FfgToken) -> None:
    open_encounter(play)
    is_ready = any(each.id == token.id for each in find.targets(play, command.cool))
    skill = "cool" if is_ready else command.skill
    own = command.model_copy(update={"ask": False, "cool": (), "skill": skill})
    check = _check(own, token)
    if command.ask and token.in_party and not command.symbols_given():
        offer_check(play, own, check)
    elif symbols := make_check(play, own, check):
        if command.symbols_given():
            play.log.say(token, f"{token} has {symbols}.")
        score = (symbols.successes, symbols.advantage)
        slots.enter(play, token, score, shown=str(Symbols(*score)), side=command.side)


def _check(command: Initiative, token: FfgToken) -> Check:
    check = own_check("Initiative", token, "", is_asked=True)
    return replace(check, skills=(command.skill,) if command.skill else _SKILLS)
