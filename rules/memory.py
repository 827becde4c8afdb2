"""A table and its history in memory, for a script or a test."""

from random import Random

from rules.base.actors import GM, Actor, Request
from rules.base.dice import Dice
from rules.playing import Outcome, apply
from rules.registry import rulebook_for
from rules.state.history import MemoryHistory
from rules.state.table import Table
from rules.views.tokens import TokenView, token_view


class MemoryTable:
    def __init__(self, random: Random) -> None:
        self.table = Table()
        self.history = MemoryHistory()
        self.random = random

    def play(self, request: Request) -> Outcome:
        outcome = apply(self.table, request, Dice(self.random), self.history)
        self.table = outcome.table
        self.history.record(outcome.entries)
        return outcome

    def views(self, audience: Actor = GM) -> dict[str, TokenView]:
        """By name."""
        rules = rulebook_for(self.table.config)
        seen = (token_view(self.table, rules, t, audience) for t in self.table.tokens.values())
        return {view.name: view for view in seen if view}
