"""Turning a line into a command, and playing it."""

from collections.abc import Iterable

from rules.base.calls import Call
from rules.base.dice import Rolled
from rules.base.language import parse
from rules.engine.commands import AttackCommand, Command
from rules.engine.play import Play
from rules.state.history import Hit


def bind(play: Play, line: str | Call) -> Command:
    command = play.game.bind(parse(line) if isinstance(line, str) else line)
    assert isinstance(command, Command)
    return command


def run(play: Play, command: Command, *, replaying: Iterable[Rolled] = ()) -> None:
    """Plays a command with no check of permission. Drafts taken before it go stale."""
    if command.dice:
        play.dice.supply(command.dice)
    if isinstance(command, AttackCommand):
        _run_attack(play, command.pinned(play), replaying)
    else:
        play.game.verb(command.VERB).play(play, command)
        play.table.settle()


def _run_attack(play: Play, command: AttackCommand, replaying: Iterable[Rolled]) -> None:
    if (attacker := play.table.get(command.by)) and not play.log.blind:
        attacker.reveal()
    if play.table.is_changed:
        play.table.settle()
    first_change, first_die, clock = (
        len(play.table.changes),
        len(play.dice.rolled),
        play.table.clock,
    )
    play.dice.replay(replaying)
    play.attack.is_aimed = False
    # An entry keeps only its last hit, so an earlier one's buttons would amend the wrong one.
    play.log.buttons.clear()
    play.game.verb(command.VERB).play(play, command)
    play.table.settle()
    if not play.attack.is_aimed:
        return
    call = command.call()
    call.values.pop("dice", None)
    play.attack.hit = Hit(
        origin=play.attack.origin,
        call=call,
        dice=(*play.dice.rolled[first_die:], *play.dice.stop_replaying()),
        clock=clock,
        changes=(first_change, len(play.table.changes)),
    )
