"""Whom an attack lands on, in either game."""

from itertools import islice

from rules.base.calls import Call
from rules.engine import find
from rules.engine.commands import AttackCommand
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.state.history import Hit
from rules.state.offers import Offer, Option
from rules.state.tokens import Token

_ENTRIES_SEARCHED = 20
_AIM = "aim"


def aim(play: Play, command: AttackCommand) -> Token | None:
    """The one target to hit now, or None if the attack has become an offer."""
    targets = find.targets(play, command.targets)
    waits = play.rules.settings.confirm_attacks and play.request.from_tabletop
    if len(targets) != 1 or (waits and not play.approved):
        _offer_targets(play, command, targets, waits=waits)
    elif not play.approved and (earlier := _attack_this_turn(play, command)):
        _offer_as_reroll(play, command, earlier)
    else:
        play.attack.is_aimed = True
        return targets[0]
    return None


def waits_for_aim(offer: Offer) -> bool:
    return any(option.id == _AIM for option in offer.options)


def _offer_targets(
    play: Play, command: AttackCommand, targets: list[Token], *, waits: bool
) -> None:
    calls = [command.model_copy(update={"targets": (token.id,)}).call() for token in targets]
    options = [
        Option(id=token.id, label=f"Hit {token}", calls=(call,))
        for token, call in zip(targets, calls, strict=True)
    ]
    if len(targets) > 1:
        options.append(Option(id="all", label="Hit them all", calls=tuple(calls)))
    unaimed = command.model_copy(update={"targets": ()}).call()
    options.append(Option(id=_AIM, label="Pick the target", calls=(unaimed,), asks=("target",)))

    attacker = play.table.get(command.by)
    attack = f"{attacker}'s attack" if attacker else "The attack"
    problem = {0: "has no target", 1: "waits for the GM"}.get(len(targets), "has several targets")
    offer(play, None, f"{attack} {problem}.", options, owner=None if waits else command.by)
    play.log.say(attacker, f"{attack} {problem}.")


def _attack_this_turn(play: Play, command: AttackCommand) -> Hit | None:
    """A tabletop cannot tell a second attack from a reroll of the first."""
    if not (play.request.from_tabletop and command.by and play.table.clock.turn):
        return None
    hits = (entry.hit for entry in islice(play.history.standing(), _ENTRIES_SEARCHED) if entry.hit)
    own = (hit for hit in hits if hit.call.values.get("by") == command.by)
    return next((hit for hit in own if hit.clock == play.table.clock), None)


def _offer_as_reroll(play: Play, command: AttackCommand, earlier: Hit) -> None:
    call = command.call()
    amend = Call(verb="amend", targets=call.targets, values=call.values | {"entry": earlier.origin})
    attacker = play.table.get(command.by)
    prompt = f"{attacker or 'It'} has already attacked this turn."
    options = (
        Option(id="again", label="It is another attack", calls=(call,)),
        Option(id="replace", label="It replaces the first", calls=(amend,)),
    )
    offer(play, attacker, prompt, options)
    play.log.say(attacker, f"{prompt} The GM decides whether this replaces the first.")
