"""Plays a file of command lines on a fresh table in memory."""

from collections.abc import Iterator
from random import Random

from pydantic import BaseModel

from rules import MemoryTable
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


def play_script(text: str, random: Random) -> Iterator[Answer]:
    memory = MemoryTable(random)
    for line in map(str.strip, text.splitlines()):
        if not line or line.startswith("#"):
            continue
        waiting = memory.table.offers
        try:
            outcome = memory.play(Request(commands=[line]))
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
