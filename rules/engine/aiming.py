"""Whom an attack lands on, in either game."""

from collections.abc import Sequence

from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.base.forms import CommandForm
from rules.engine import find
from rules.engine.commands import AttackCommand, Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.state.history import Hit
from rules.state.offers import Offer, Option
from rules.state.tokens import Token

_AIM = "aim"
_MOST_BUTTONS = 30
"""Each holds all the other targets, so a crowd is aimed at by picking alone."""


def aim(play: Play, command: AttackCommand) -> list[Token]:
    """Whom it lands on now, which is nobody if it has become an offer."""
    targets = find.targets(play, command.targets)
    if _needs_aiming(play, command, targets):
        _offer_targets(play, command, targets)
    elif not play.approved and (earlier := _attack_this_turn(play, command)):
        _offer_as_reroll(play, command, earlier)
    else:
        play.attack.is_aimed = True
        return targets
    return []


def wait_together(play: Play, commands: Sequence[Command]) -> bool:
    """If an attack among them must be aimed first, they all wait, and so stay one undo step."""
    for place, command in enumerate(commands):
        if isinstance(command, AttackCommand):
            try:
                targets = find.targets(play, command.targets)
            except Refusal:
                continue  # An earlier line may be about to add its target.
            if _needs_aiming(play, command, targets):
                calls = tuple(each.pinned(play).call() for each in commands)
                _offer_targets(
                    play, command.pinned(play), targets, calls[:place], calls[place + 1 :]
                )
                play.log.title = play.log.steps[-1].text
                play.table.settle()
                return True
    return False


def _waits_for_the_gm(play: Play) -> bool:
    return play.rules.settings.confirm_attacks and play.request.from_tabletop


def _needs_aiming(play: Play, command: AttackCommand, targets: list[Token]) -> bool:
    is_clear = len(targets) == 1 or (len(targets) > 1 and command.takes_several())
    return not is_clear or (_waits_for_the_gm(play) and not play.approved)


def waits_for_aim(offer: Offer) -> bool:
    return any(option.id == _AIM for option in offer.options)


def _offer_targets(
    play: Play,
    command: AttackCommand,
    targets: list[Token],
    before: tuple[Call, ...] = (),
    after: tuple[Call, ...] = (),
) -> None:
    def option(id: str, label: str, attack: CommandForm, *asks: str) -> Option:
        return Option(id=id, label=label, calls=(*before, attack.call(), *after), asks=asks)

    ids = [token.id for token in targets]
    options = [
        option(
            token.id, f"Hit {token}", command.aimed(token.id, [id for id in ids if id != token.id])
        )
        for token in (targets if len(targets) <= _MOST_BUTTONS else ())
    ]
    if len(targets) > 1 and (at_all := play.game.attack_on_all(play, command, targets)):
        options.append(option("all", *at_all))
    unaimed = command.model_copy(update={"targets": ()})
    options.append(option(_AIM, "Pick the target", unaimed, "target"))

    attacker = play.table.get(command.by)
    attack = f"{attacker}'s attack" if attacker else "The attack"
    problem = {0: "has no target", 1: "waits for the GM"}.get(len(targets), "has several targets")
    owner = None if _waits_for_the_gm(play) else command.by
    offer(play, None, f"{attack} {problem}.", options, owner=owner)
    play.log.say(attacker, f"{attack} {problem}.")


def _attack_this_turn(play: Play, command: AttackCommand) -> Hit | None:
    """A tabletop cannot tell a second attack from a reroll of the first."""
    if not (play.request.from_tabletop and command.by and play.table.clock.turn):
        return None
    hits = (entry.hit for entry in play.recent_entries() if entry.hit)
    own = (hit for hit in hits if hit.call.values.get("by") == command.by)
    return next((hit for hit in own if hit.clock == play.table.clock.without_order()), None)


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
