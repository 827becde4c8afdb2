"""Whose traits defend a token: its own, its weapons', and for a craft those of its crew."""

from collections.abc import Iterator

from rules.book.modifiers import Source
from rules.engine import find
from rules.engine.play import Play
from rules.ffg.checks.treatment import able
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.held import Known
from rules.ffg.tokens.traits import Quality


def defenders(play: Play, target: FfgToken) -> Iterator[tuple[FfgToken, Known]]:
    """Each talent, after who holds it."""
    yield from ((target, known) for known in target.talents(play.rules).values())
    for member in able(play, find.crew_of(play, target)):
        for known in member.talents(play.rules).values():
            if member.id == target.pilot or known.talent.any_seat:
                yield member, known


def lent_to(play: Play, target: FfgToken) -> list[Source]:
    """The passive sources that it has from others. Of several alike, the best counts."""
    lent = [
        known.source()
        for holder, known in defenders(play, target)
        if holder is not target and not known.talent.use
    ]
    lent += [
        quality.source(rating)
        for weapon in target.weapons
        for id, rating in weapon.qualities.items()
        if (quality := play.rules.trait(Quality, id))
    ]
    ranked = sorted((source for source in lent if source.rules), key=lambda source: source.rank)
    return list({source.label: source for source in ranked}.values())
