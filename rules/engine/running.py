"""Turning a line into a command, and playing it."""

from collections.abc import Sequence

from rules.base.calls import Call
from rules.base.dice import Rolled
from rules.base.language import parse
from rules.engine.commands import AttackCommand, Command
from rules.engine.play import Play
from rules.state.history import Amended, Hit, Script


def bind(play: Play, line: str | Call) -> Command:
    command = play.game.bind(parse(line) if isinstance(line, str) else line)
    assert isinstance(command, Command)
    return command


def reveal_picked(play: Play) -> None:
    for token in filter(None, map(play.table.get, play.request.picked)):
        token.reveal()


def run(play: Play, command: Command, *, replaying: Sequence[Rolled] | None = None) -> None:
    """Plays a command with no check of permission. Drafts taken before it go stale."""
    if command.dice and not play.rerun:
        play.dice.supply(command.dice)
    if isinstance(command, AttackCommand):
        _run_attack(play, _as_amended(play, command).pinned(play), replaying)
    else:
        play.game.verb(command.VERB).play(play, command)
        play.table.settle()


def _as_amended(play: Play, command: AttackCommand) -> AttackCommand:
    rerun = play.rerun
    if not (rerun and rerun.amended and rerun.amended.attack == play.attack.count):
        return command
    play.approved = True
    if rerun.faces:
        play.dice.take_supplied(rerun.faces)
    amended = bind(play, rerun.amended.call)
    assert isinstance(amended, AttackCommand)
    return amended


def _run_attack(play: Play, command: AttackCommand, replaying: Sequence[Rolled] | None) -> None:
    if (attacker := play.table.get(command.by)) and not play.log.blind:
        attacker.reveal()
    if play.table.is_changed:
        play.table.settle()
    first_change, first_die = len(play.table.changes), len(play.dice.rolled)
    if replaying is not None:
        play.dice.replay(replaying)
    place = play.attack.count
    play.attack.count, play.attack.is_aimed = place + 1, False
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
        dice=(*play.dice.rolled[first_die:], *play.dice.unused),
        clock=play.table.clock.without_order(),
        changes=(first_change, len(play.table.changes)),
        attack=place,
    )


def script_of(play: Play, calls: Sequence[Call]) -> Script:
    """Once `calls` have been played."""
    request, ids, hit = play.request, play.table.ids, play.attack.hit
    amended = play.rerun.amended if play.rerun else None
    if amended and hit and hit.attack == amended.attack:
        amended = Amended(attack=hit.attack, call=hit.call)
    played = (*calls, amended.call) if amended else calls
    names_a_group = any(text.startswith("@") for call in played for text in call.texts())
    return Script(
        calls=tuple(calls),
        selected=request.selected if names_a_group else (),
        targeted=request.targeted if names_a_group else (),
        picked=request.picked,
        from_tabletop=request.from_tabletop,
        amended=amended,
        extras=play.rerun.extras if play.rerun else (),
        ids=(*ids.issued, *ids.unused),
        spare_dice=play.dice.unused,
        spare_faces=play.dice.left_over,
    )
