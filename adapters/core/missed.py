"""What was rolled while the bridge was off, as one question to the GM."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules import History, Table, preview
from rules.base import GM, Call, Dice, Refusal, Request, counted, limits


def is_tracker_move(request: Request) -> bool:
    verbs = (call.verb if isinstance(call, Call) else "" for call in request.commands)
    return request.actor.is_gm and all(v in ("turn", "round", "end-encounter") for v in verbs)


def summary_of(requests: Sequence[Request], table: Table, history: History) -> Request | None:
    """The table has probably dealt with them by hand, so none is applied unasked."""
    commands: list[Call] = []
    unusable = 0
    for request in requests:
        if len(commands) + len(request.commands) > limits.COMMANDS_A_REQUEST:
            unusable += 1
            continue
        # The summary is all or nothing, so a trial run weeds out what would be refused.
        try:
            commands += preview(table, replace(request, actor=GM), Dice(Random()), history)
        except Refusal:
            unusable += 1
    if not commands and not unusable:
        return None
    lost = f" ({counted(unusable, 'other')} no longer fit the table)" if unusable else ""
    if not commands:
        raise Refusal(f"No roll made while the bridge was off can be applied{lost}.")
    rolls = counted(len(requests) - unusable, "roll")
    return Request(
        commands=commands,
        blind=any(request.blind for request in requests),
        ask_first=f"{rolls} made while the bridge was off{lost}. Apply now?",
    )
