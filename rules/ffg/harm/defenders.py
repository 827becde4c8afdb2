"""Whose traits defend a token: its own, its weapons', and for a craft those of its crew."""

from collections.abc import Iterable, Iterator

from rules.base.sharing import remembered
from rules.book.modifiers import Source
from rules.book.rulebook import Rulebook
from rules.engine import find
from rules.engine.play import Play
from rules.ffg.checks.treatment import able
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import FIGURES
from rules.ffg.tokens.held import Known
from rules.ffg.tokens.traits import Quality
from rules.ffg.tokens.weapons import Weapon


def defenders(play: Play, target: FfgToken) -> Iterator[tuple[FfgToken, Known]]:
    """Each talent, after who holds it."""
    yield from ((target, known) for known in target.talents(play.rules).values())
    yield from _of_crew(play, target)


def _of_crew(play: Play, target: FfgToken) -> Iterator[tuple[FfgToken, Known]]:
    for member in able(play, find.crew_of(play, target)):
        for known in member.talents(play.rules).values():
            if member.id == target.pilot or known.talent.any_seat:
                yield member, known


def lent_to(play: Play, target: FfgToken) -> list[Source]:
    """The passive sources that it has from others. Of several alike, the best counts."""
    lent = [known.source() for _, known in _of_crew(play, target) if not known.talent.use]
    return _best([*lent, *_of_weapons(play.rules, target.weapons)])


@remembered
def _of_weapons(rules: Rulebook, weapons: tuple[Weapon, ...]) -> list[Source]:
    """Only those that can count for a target."""
    held = {figure.id for figure in FIGURES if figure.holder == "target"}
    ratings = (each for weapon in weapons for each in weapon.qualities.items())
    sources = (q.source(rating) for id, rating in ratings if (q := rules.trait(Quality, id)))
    return _best(
        source
        for source in sources
        if any(rule.holder == "target" or rule.modify in held for rule in source.rules)
    )


def _best(sources: Iterable[Source]) -> list[Source]:
    ranked = sorted((source for source in sources if source.rules), key=lambda each: each.rank)
    return list({source.label: source for source in ranked}.values())
