"""The one door into the rules."""

from dataclasses import dataclass, field

from pydantic import JsonValue

from rules.base import limits
from rules.base.actors import Request
from rules.base.calls import Call
from rules.base.dice import Dice
from rules.base.errors import LimitReached, Refusal, Remedy
from rules.base.wording import worded
from rules.corrections.review import NeedsReview
from rules.engine.aiming import wait_together
from rules.engine.commands import Command
from rules.engine.permission import may_play
from rules.engine.play import Play
from rules.engine.running import bind, reveal_picked, run, script_of
from rules.registry import SHELF
from rules.state.history import Entry, History
from rules.state.steps import Step
from rules.state.table import Table
from rules.verbs.asking import ask_the_gm, shortened
from rules.verbs.describing import Describer


@dataclass(frozen=True, slots=True)
class Outcome:
    table: Table
    entries: tuple[Entry, ...] = ()
    """To be stored: the request's own entry last, after any that it undid, redid or changed."""
    tokens: tuple[str, ...] = ()
    """The ids of the tokens that were added or removed, or whose view may have changed."""
    steps: tuple[Step, ...] = ()
    figures: dict[str, JsonValue] = field(default_factory=dict)
    blind: bool = False


def apply(table: Table, request: Request, dice: Dice, history: History) -> Outcome:
    """Plays a request, or raises `Refusal`. Neither `table` nor `history` is changed."""
    if not 1 <= len(request.commands) <= limits.COMMANDS_A_REQUEST:
        raise Refusal(f"Send between 1 and {limits.COMMANDS_A_REQUEST} commands at a time.")
    play = Play(table, request, dice, history, SHELF)
    reveal_picked(play)
    try:
        commands, calls = _play_or_ask(play)
    except Refusal as refusal:
        if isinstance(refusal, LimitReached):
            refusal.remedy = _allow_anyway(Play(table, request, dice, history, SHELF))
        elif isinstance(refusal, NeedsReview):
            refusal.remedy = _go_ahead(Play(table, request, dice, history, SHELF))
        refusal.audience = request.actor
        raise
    if not request.actor.is_gm and _only_adds_to_the_queue(table, play):
        raise Refusal("Too many offers are waiting. The GM must answer or dismiss some first.")

    records = {command.RECORD for command in commands} or {"entry"}
    entries = play.revised
    if play.own_entry is not None or (not entries and "entry" in records):
        title, verb = request.title or worded(play.log.title), ""
        if not title:
            call = calls[0] if calls else commands[0].call()
            title, verb = shortened(Describer(play, table).as_title(call)), call.verb
        entries = [*entries, _entry(play, title, verb, calls)]
    tokens = _looking_different(table, play.table.finish(), play.table.base)
    return Outcome(
        table=table if records == {"query"} else play.table.base,
        entries=tuple(entries),
        tokens=tokens,
        steps=tuple(play.log.steps),
        figures=play.log.figures,
        blind=play.log.blind,
    )


def preview(table: Table, request: Request, dice: Dice, history: History) -> list[Call]:
    """Tries commands that are to be played later among others, or raises `Refusal`.

    Returns them in a form that will mean then what they mean now.
    """
    play = Play(table, request, dice, history, SHELF)
    pinned = [bind(play, line).pinned(play) for line in request.commands]
    for command in pinned:
        command.check_it_can_be_combined()
        run(play, command)
    return [command.call() for command in pinned]


def _play_or_ask(play: Play) -> tuple[list[Command], list[Call]]:
    """Returns the commands that were played, which is none if they wait, and each as it is kept."""
    request = play.request
    if request.ask_first or not request.actor.is_gm:
        asked = [_bound(play, line) for line in request.commands]
        permitted = [may_play(play, command) for command in asked]
        if not all(permitted) or (request.ask_first and asked[0].RECORD != "query"):
            ask_the_gm(play, asked)
            return [], []

    if len(request.commands) > 1 and _waits_for_aim(play):
        return [], []

    played: list[Command] = []
    calls: list[Call] = []
    for line in request.commands:
        # What an earlier command was allowed, by an offer or an amendment, is not this one's.
        play.approved, play.attack.origin = False, play.table.revision
        play.dice.supply(())
        command = _bound(play, line)
        if played and not may_play(play, command):
            raise Refusal(f"`{command.VERB}` needs the GM's word. Send it on its own.")
        is_kept = command.RECORD != "query" and not command.REREADS_HISTORY
        calls += [command.pinned(play).call()] if is_kept else []
        run(play, command)
        if play.kept_as and play.kept_as.verb == command.VERB:
            calls[-1] = play.kept_as
        played.append(command)
    if play.revised and len(played) > 1:
        raise Refusal("An undo cannot be combined with other commands.")
    return played, calls


def _waits_for_aim(play: Play) -> bool:
    try:
        commands = [_bound(play, line) for line in play.request.commands]
    except Refusal:
        return False  # An earlier line may change the game, and with it the verbs.
    return wait_together(play, commands)


def _bound(play: Play, line: str | Call) -> Command:
    command = bind(play, line)
    if len(play.request.commands) > 1:
        command.check_it_can_be_combined()
    return command


def _allow_anyway(play: Play) -> Remedy | None:
    """A button holds one command that anyone may read of, so other requests get none."""
    if len(play.request.commands) > 1 or play.request.blind:
        return None
    call = bind(play, play.request.commands[0]).pinned(play).call()
    return Remedy("force", "Allow anyway", call.with_values({"force": True}))


def _go_ahead(play: Play) -> Remedy:
    call = bind(play, play.request.commands[0]).pinned(play).call()
    return Remedy("review", "Go ahead", call.with_values({"review": False}))


def _only_adds_to_the_queue(before: Table, play: Play) -> bool:
    """While many offers wait. A hit is never held up, whatever it offers."""
    if len(before.offers) < limits.OFFERS_BEFORE_PLAYERS_WAIT or play.attack.hit:
        return False
    changes = play.table.changes
    is_longer = len(play.table.offers) >= min(len(before.offers) + 1, limits.OFFERS)
    return is_longer and bool(changes) and all(change.part == "offer" for change in changes)


def _looking_different(before: Table, changed: list[str], after: Table) -> tuple[str, ...]:
    if after.config != before.config:
        changed += after.tokens
    elif after.clock.minute != before.clock.minute:
        timed = (t for t in after.tokens.values() if any(c.ends.minute for c in t.conditions))
        changed += [token.id for token in timed]
    return tuple(dict.fromkeys(changed))


def _entry(play: Play, title: str, verb: str, calls: list[Call]) -> Entry:
    entry = Entry(
        number=play.table.revision,
        kind=play.log.kind,
        title=title,
        verb=verb,
        author=play.request.actor.name,
        blind=play.log.blind,
        steps=tuple(play.log.steps),
        dice=tuple(play.dice.rolled),
        changes=tuple(play.table.changes),
        hit=play.attack.hit,
        buttons=tuple(play.log.buttons),
        script=script_of(play, calls) if calls else None,
    )
    return entry.model_copy(update=play.own_entry) if play.own_entry else entry
