"""The figures of both games by which a status keeps its holder from doing something."""

from rules.book.modifiers import Figure

NO_ACTION = Figure("no-action", "actor", "If above 0, an action meets a limit")
NO_MANEUVER = Figure("no-maneuver", "actor", "If above 0, a maneuver meets a limit")
NO_WEAPONS = Figure("no-weapons", "actor", "If above 0, firing a craft's weapons meets a limit")
LAST_SLOT = Figure(
    "last-slot", "actor", "If above 0, going before the rest of its side meets a limit"
)
BARS = (NO_ACTION, NO_MANEUVER, NO_WEAPONS)
