"""The games, with no socket, clock, log or global randomness.

Outside code imports this, `rules.base` with its `limits`, `rules.views`, and each game's package.
"""

from rules.book.charts import Chart, Row
from rules.book.config import Config
from rules.book.rulebook import Rulebook
from rules.book.vocabulary import OFFERING, Effect
from rules.engine.play import Game
from rules.engine.statistics import restated
from rules.format_2 import upgraded_entry, upgraded_offer, upgraded_token
from rules.memory import MemoryTable
from rules.observing import Observation, Sighting
from rules.playing import Outcome, apply, preview
from rules.proofreading import proofread
from rules.registry import GAMES, catalog_for, game_named, rulebook_for
from rules.state.clock import Clock
from rules.state.departures import Departure, Departures
from rules.state.history import Entry, History
from rules.state.names import folded, token_named
from rules.state.offers import Offer
from rules.state.table import Table, minds_checks
from rules.state.tokens import BLANK, Bar, Marks, Token, may_see
from rules.verbs.edit import FoundCritical

__all__ = [
    "BLANK",
    "GAMES",
    "OFFERING",
    "Bar",
    "Chart",
    "Clock",
    "Config",
    "Departure",
    "Departures",
    "Effect",
    "Entry",
    "FoundCritical",
    "Game",
    "History",
    "Marks",
    "MemoryTable",
    "Observation",
    "Offer",
    "Outcome",
    "Row",
    "Rulebook",
    "Sighting",
    "Table",
    "Token",
    "apply",
    "catalog_for",
    "folded",
    "game_named",
    "may_see",
    "minds_checks",
    "preview",
    "proofread",
    "restated",
    "rulebook_for",
    "token_named",
    "upgraded_entry",
    "upgraded_offer",
    "upgraded_token",
]
