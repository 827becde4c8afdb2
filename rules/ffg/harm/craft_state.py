"""What a vehicle must remember as its crew changes and time passes."""

from rules.base.words import counted
from rules.engine import find
from rules.engine.play import Play
from rules.ffg.tokens.characters import Hero
from rules.ffg.tokens.craft import Vehicle
from rules.state.clock import MINUTES_A_DAY
from rules.state.tokens import Token


def vehicles(play: Play) -> list[Vehicle]:
    found = play.table.where(lambda token: isinstance(token, Vehicle))
    return [craft for craft in found if isinstance(craft, Vehicle)]


def note_crew(play: Play, craft: Vehicle) -> None:
    """A token's statuses are derived from itself alone, so it cannot look at its crew then."""
    has_hero = any(isinstance(member, Hero) for member in find.crew_of(play, craft))
    craft.marks.no_hero_aboard = bool(craft.crew) and not has_hero


def note_strain(play: Play, craft: Vehicle) -> None:
    """It is about to take system strain."""
    craft.marks.no_strain_since = play.table.clock.minute
    if not craft.is_shut_down:
        craft.marks.stalled = False


def note_change(play: Play, before: Token, after: Token) -> None:
    """A person changed it, by a command or on its sheet."""
    if not isinstance(after, Vehicle):
        return
    note_crew(play, after)
    if isinstance(before, Vehicle) and after.strain > before.strain:
        after.marks.no_strain_since = play.table.clock.minute
    if not (isinstance(before, Vehicle) and before.is_shut_down):
        after.marks.stalled = False


def stall(play: Play) -> None:
    """A craft that has shut down coasts until the round is over."""
    for craft in vehicles(play):
        if craft.is_shut_down and not craft.marks.stalled and not craft.is_gone:
            play.log.announce(craft, f"{craft} has shut down, and its speed drops to 0.")
            craft.halt()
        craft.marks.stalled = craft.is_shut_down


def shed_strain(play: Play, minutes: int) -> None:
    """One point for each full day without more."""
    now = play.table.clock.minute
    for craft in vehicles(play):
        known = craft.marks.no_strain_since
        since = now - minutes if known is None else known
        days = (now - since) // MINUTES_A_DAY
        if shed := 0 if craft.is_gone else min(days, craft.strain):
            craft.strain -= shed
            told = f"{shed} system strain ({craft.strain}/{craft.statistic('sst')})"
            play.log.say(craft, f"{craft} recovers {told} in {counted(days, 'quiet day')}.")
        craft.marks.no_strain_since = since + days * MINUTES_A_DAY if craft.strain else None
    stall(play)
