"""A table in memory, driven by command lines."""

from random import Random

import pytest

from rules import MemoryTable
from rules.base import GM, Actor, Refusal, Request
from rules.views import lines, offer_views


class Game(MemoryTable):
    """`game = Game("add Kira ...")`, then `game("crit Kira dice=33")` and `game["Kira"]`."""

    def __init__(self, *setup, seed=0):
        super().__init__(Random(seed))
        self.last = None
        self(*setup)

    def __call__(self, *commands, **request):
        """Plays each command as its own entry, and returns the last one's figures."""
        for command in commands:
            self.last = self.play(Request(commands=[command], **request))
        return self.last and self.last.figures

    def __getitem__(self, name):
        """The token's report, as the GM sees it."""
        return self.views()[name].model_dump(mode="json")

    def id(self, name):
        return self[name]["id"]

    def player(self, *names):
        return Actor("player", "Player", frozenset(map(self.id, names)))

    def text(self, audience=GM):
        """What the last command told this audience."""
        told = lines(self.last.steps, audience, blind=self.last.blind)
        return " ".join(line.text for line in told)

    def offers(self, audience=GM):
        return offer_views(self.table, audience)

    def refusal(self, command, **request):
        """Asserts that the command is refused and changes nothing, and returns the reason."""
        before = self.table
        snapshot = repr(before)
        with pytest.raises(Refusal) as refused:
            self(command, **request)
        assert self.table is before
        assert repr(before) == snapshot
        return str(refused.value)
