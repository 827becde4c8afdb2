"""The parts of reading an event that are the same on every platform."""

from rules import Clock, Table, Token
from rules.base import Call, Keys, Request

_MOST_ROUNDS_SKIPPED = 100


def tracker_moved(
    table: Table,
    token: str | None,
    round_number: int | None = None,
    *,
    starts: bool = False,
    unseen: bool = False,
) -> Request | None:
    """Follows a turn tracker, which people step back and forth, so that nothing ticks twice.

    `round_number` counts from 1. `starts` says that this is a new combat's first turn, and
    `unseen` that the tracker keeps this token's entry from the players.
    """
    clock, calls = table.clock, []
    if starts and (clock.round > 1 or clock.acted):
        clock = Clock(between_encounters=True)
        calls.append(Call(verb="end-encounter"))
    rounds = 0 if round_number is None else round_number - clock.round
    # Between encounters, the first `round` only begins round 1.
    opening = clock.between_encounters and rounds > 0
    calls += [Call(verb="round")] * (opening + min(rounds, _MOST_ROUNDS_SKIPPED))
    is_new_turn = rounds > 0 or (rounds == 0 and token not in clock.acted)
    if is_new_turn and token is not None and token in table.tokens:
        values: Keys = {"unseen": True} if unseen and table.tokens[token].fogged else {}
        values |= {"force": True} if clock.slots else {}  # The tabletop's tracker leads.
        calls.append(Call(verb="turn", targets=(token,), values=values))
    return Request(commands=calls) if calls else None


def skill_rolled(table: Table, roller: str, skill: str, result: Keys) -> Call:
    """The answer to the roller's oldest offer that waits for this skill, or else a plain check.

    `result` is the net symbols, or a D6 `total`.
    """
    for offer in table.offers.values():
        if offer.owner == roller and skill in offer.skills:
            for option in offer.options:
                if asked := {key: result[key] for key in result if key in option.asks}:
                    values = {"offer": offer.id, **asked}
                    return Call(verb="choose", targets=(option.id,), values=values)
    return Call(verb="roll", targets=(roller,), values={"skill": skill, **result})


def token_picked(token: Token | None) -> Request | None:
    """A player has selected or targeted it on the map, so no fog hides it from them."""
    if token and token.fogged and token.hidden:
        return Request(commands=[Call(verb="reveal", targets=(token.id,))])
    return None
