"""Plays a file of command lines on a fresh table in memory."""

from collections.abc import Iterator, Sequence
from random import Random

from pydantic import BaseModel

from adapters.core.sheets import StatBlock
from rules import GAMES, MemoryTable, folded
from rules.base import GM, Keys, Refusal, Request
from rules.views import Line, OfferView, TokenView, lines, offer_view


class Answer(BaseModel):
    line: str
    ok: bool
    error: str | None = None
    result: Keys = {}
    lines: list[Line] = []
    offers: list[OfferView] = []
    """Those that it made."""
    tokens: dict[str, TokenView]


class MemoryLibrary:
    def __init__(self, blocks: Sequence[StatBlock], system: str) -> None:
        """Of two blocks with one name, it keeps the one for `system`."""
        in_order = sorted(blocks, key=lambda block: block.system == system)
        self._blocks = {folded(block.name): block for block in in_order}

    def named(self, name: str) -> StatBlock | None:
        return self._blocks.get(folded(name))

    def names(self) -> list[str]:
        return [block.name for block in self._blocks.values()]


def play_script(text: str, random: Random, blocks: Sequence[StatBlock] = ()) -> Iterator[Answer]:
    memory = MemoryTable(random)
    libraries = {system: MemoryLibrary(blocks, system) for system in GAMES}
    for line in map(str.strip, text.splitlines()):
        if not line or line.startswith("#"):
            continue
        waiting, library = memory.table.offers, libraries[memory.table.config.system]
        try:
            outcome = memory.play(Request(commands=[line], library=library))
        except Refusal as refusal:
            yield Answer(line=line, ok=False, error=str(refusal), tokens=memory.views())
            continue
        yield Answer(
            line=line,
            ok=True,
            result=outcome.figures,
            lines=lines(outcome.steps, GM),
            offers=[offer_view(o) for id, o in outcome.table.offers.items() if id not in waiting],
            tokens=memory.views(),
        )
