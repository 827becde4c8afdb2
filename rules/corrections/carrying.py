"""Making stored changes on a table that may have moved on, without playing anything."""

from collections.abc import Iterable, Sequence
from typing import cast

from pydantic import ValidationError

from rules.base.errors import Refusal
from rules.base.model import Keys
from rules.book.config import Config
from rules.engine.configuring import switch_config
from rules.engine.play import Play
from rules.state.changes import carry
from rules.state.clock import Clock
from rules.state.counters import Counts, with_counts
from rules.state.history import Change
from rules.state.offers import Offer
from rules.state.tokens import BLANK


def backwards(changes: Sequence[Change]) -> list[Change]:
    return [change.reversed() for change in reversed(changes)]


def carry_out(play: Play, changes: Iterable[Change], *, frees_names: bool = True) -> None:
    """With `frees_names`, a token that comes back to find its name taken is numbered."""
    for change in changes:
        old, new = change.before or {}, change.after or {}
        if change.part == "offer":
            # One about a departed token is kept with that token.
            play.table.get(cast("str | None", (old | new).get("token") or (old | new).get("owner")))
        match change.part:
            case "token":
                _carry_token(play, change, frees_names)
            case "offer" if change.after is None:
                play.table.offers.pop(change.id, None)
            case "offer":
                held = play.table.offers[change.id].keys() if change.id in play.table.offers else {}
                if held or change.before is None:
                    play.table.offers[change.id] = Offer.model_validate(carry(held, old, new))
            case "clock":
                play.table.clock = Clock.model_validate(carry(play.table.clock.keys(), old, new))
            case "counters":
                counts = carry(dict(play.table.counters), old, new, counts={*old, *new})
                play.table.counters = with_counts({}, cast("Counts", counts))
            case "config":
                switch_config(
                    play, Config.model_validate(carry(play.table.config.keys(), old, new))
                )


def _carry_token(play: Play, change: Change, frees_names: bool) -> None:
    held = play.table.get(change.id)
    keys: Keys
    stats = None
    if change.after is None:
        play.table.remove(change.id)
        return
    # A tabletop shows a removed token again as a blank, which its return replaces.
    if held and not (held.kind == BLANK and change.before is None):
        old, new = change.before or {}, change.after
        stats = None if {"kind", "stats"} & {*old, *new} else held.stats
        now = held.model_dump(
            mode="json", exclude_defaults=True, exclude={"stats"} if stats else None
        )
        keys = carry(now, old, new, counts=held.TRACKS)
    elif change.before is None:
        keys = change.after
    else:
        return  # It has left the tabletop since.
    try:
        token = play.game.load_token(keys, stats)
    except ValidationError:
        raise Refusal(
            f"{keys['name']}'s sheet has been edited since, in a way that it could not keep as a "
            f"{keys['kind']}. Undo that edit in the log first."
        ) from None
    if frees_names and token.on_map and (held is None or held.name != token.name):
        token.name = play.table.names.free(token.name, own=token)
    play.table.put(token)
