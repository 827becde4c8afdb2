"""Rolling the Destiny pool, and spending a point on a check or on the story."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base import limits
from rules.base.errors import LimitReached, Refusal
from rules.base.model import AnyCase, Text, tidy_name
from rules.book.vocabulary import Cause
from rules.engine import find
from rules.engine.commands import Command, TableCommand
from rules.engine.play import Play
from rules.ffg.checks.carrying import give
from rules.ffg.checks.dice import Pool
from rules.ffg.destiny import POOL, Colour, flip_point, opposite, side_for, tell_pool
from rules.ffg.tokens.common import FfgToken
from rules.state.counters import with_counts

Upgrade = Literal["ability", "difficulty"]
STATUSES: dict[Upgrade, str] = {"ability": "destined", "difficulty": "ill-fated"}


class RollDestiny(TableCommand):
    """Rolls a new Destiny pool: one Force die for each player character."""

    VERB = EXAMPLE = "roll-destiny"

    players: Annotated[int, Field(ge=1, le=limits.DICE)] | None = None
    """How many dice, if not one for each of the party."""


def roll_destiny(play: Play, command: RollDestiny) -> None:
    party = [token for token in play.table.peek() if token.in_party and not token.is_gone]
    if not (count := command.players or len(party)):
        raise Refusal(
            "There is no player character. Add one, or type the pool. "
            "By command: roll-destiny players=4"
        )
    rolled = Pool(force=count).roll(play.dice)
    pool = {"light": rolled.light, "dark": rolled.dark}
    play.table.counters = with_counts(play.table.counters, pool)
    play.log.figures |= pool
    tell_pool(play)


class Flip(Command):
    """Spends a Destiny Point: on a token's next check, or with no token on the story."""

    VERB = "flip"
    EXAMPLE = "flip Kira upgrade=ability"

    upgrade: Annotated[Upgrade, AnyCase] = "ability"
    """Its own side pays to upgrade its ability, and the other to upgrade its difficulty."""
    side: Annotated[Colour, AnyCase] | None = None
    """Whose point is spent on the story. By default a player's is light, and the GM's dark."""
    note: Text = ""

    def open_to_player(self, play: Play) -> bool:
        if not self.targets:
            return self.side != "dark"
        token = find.one(play, self, FfgToken)
        is_theirs = self.upgrade == "difficulty" or find.actor_controls(play, [token.id])
        return is_theirs and payer(play, token, self.upgrade) == "light"

    def pinned(self, play: Play) -> "Flip":
        side = self.side or ("dark" if play.request.actor.is_gm else "light")
        command = super().pinned(play)
        return command if self.targets else command.model_copy(update={"side": side})


def payer(play: Play, token: FfgToken, upgrade: Upgrade) -> Colour:
    own = side_for(play, token)
    return own if upgrade == "ability" else opposite(own)


def flip_problem(play: Play, token: FfgToken, upgrade: Upgrade) -> str:
    """Why no point can be spent on this, if none can."""
    if token.has(STATUSES[upgrade]):
        return f"{token}'s next check already has a Destiny Point on its {upgrade}."
    # A point changes sides only after the check, so the other side's cannot be spent back on it.
    in_use = any(map(token.has, STATUSES.values()))
    return _lack(play, payer(play, token, upgrade), in_use=in_use)


def _lack(play: Play, colour: Colour, *, in_use: bool = False) -> str:
    pool = POOL.read(play.table.counters)
    if not any(pool.values()):
        return "The Destiny pool is empty. Roll it with `roll-destiny`, or set it with `destiny`."
    if pool[colour] > in_use:
        return ""
    return f"There is no {colour} Destiny Point{' but the one on this check' * bool(pool[colour])}."


def flip(play: Play, command: Flip) -> None:
    if command.targets:
        _flip_for_a_check(play, command)
    else:
        _flip_for_the_story(play, command.pinned(play))
    if note := tidy_name(command.note):
        play.log.announce(None, note)


def _flip_for_a_check(play: Play, command: Flip) -> None:
    token, upgrade = find.one(play, command, FfgToken), command.upgrade
    if (problem := flip_problem(play, token, upgrade)) and not command.force:
        raise LimitReached(problem)
    status = play.rules.status(STATUSES[upgrade])
    play.log.announce(token, f"Destiny upgrades the {upgrade} of {token}’s next check.")
    flip_point(play, payer(play, token, upgrade))
    give(play, [token], status.effects, Cause(label="Destiny", status=status.id))


def _flip_for_the_story(play: Play, command: Flip) -> None:
    assert command.side
    if problem := _lack(play, command.side):
        raise Refusal(problem)
    flip_point(play, command.side)
