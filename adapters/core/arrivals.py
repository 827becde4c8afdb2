"""What flows only in: a token's arrival, its name and its statistics. None of it is history."""

import re
from collections.abc import Callable

from adapters.core.claims import may_stand_for, players_of
from adapters.core.platform import Link
from adapters.core.sheets import Sheet, StatBlock, Values
from rules import BLANK, Token, folded, free_name, restated
from rules.base import Keys
from rules.engine.play import Play
from rules.engine.statistics import put_restated
from rules.verbs.edit import adopt_critical

Library = Callable[[str], StatBlock | None]
"""Finds a stat block by its name."""


def take_statistics(
    play: Play, id: str, sheet: Sheet, links: dict[str, Link], library: Library
) -> Link:
    """Brings the token's name and statistics up to date, adding it if it is new."""
    link = links.get(id)
    known, claim = _known_token(play, id, sheet, links), None
    if known and not may_stand_for(known, id, sheet, link):
        claim, known = known.id, play.table.get(id)
    if link and link.token != (known.id if known else id):
        leave_map(play, id, links)
    token = before = known or Token(id=id, name="", kind=BLANK)
    was_blank = token.kind == BLANK

    shown: dict[str, object] = {
        "hidden": sheet.hidden or (sheet.fogged and (token.hidden or not token.fogged)),
        "fogged": sheet.fogged and not sheet.hidden,
        "players": players_of(token, id, sheet, links),
        "name_hidden": sheet.name_hidden,
        "on_map": True,
    }
    renamed = link is None or link.name != sheet.name
    if not token.on_map or not known or (renamed and token.id == id):
        wanted = sheet.name if renamed or not known else token.name
        shown["name"] = free_name(
            wanted, (other for other in play.table.peek() if other.id != token.id)
        )
    token = token.model_copy(update=shown)

    statistics = sheet.statistics
    if statistics is None and was_blank and (renamed or not known) and not claim:
        statistics = statistics_by_name(play, sheet.name, library)
    if statistics is not None:
        token = restated(play.game, token, statistics, _id_in(links), whole=True)

    arrived = was_blank and token.kind != BLANK
    if arrived:
        tracks: Keys = {key: value for key, value in sheet.tracks.items() if key in token.TRACKS}
        token = restated(play.game, token, tracks)
        for found in sheet.criticals or ():
            adopt_critical(play, token, found)
    put_restated(play, before, token)
    players = link.players if link and claim and claim == link.claim else tuple(sheet.players)
    if not link or arrived or link.token != token.id:
        agreed = sheet.values if was_blank else _last_agreed(token, sheet)
        link = Link(token=token.id, reported=agreed, stamp=sheet.stamp)
    return link.model_copy(
        update={"name": sheet.name, "present": True, "players": players, "claim": claim}
    )


def _last_agreed(token: Token, sheet: Sheet) -> Values:
    """For a token that the table knew before this link, as when a world is paired again.

    Whatever the sheet holds beyond this is then an ordinary hand edit.
    """
    if sheet.stamp:
        return sheet.stamp.values
    fields = type(token).model_fields
    return Values(
        tracks={
            key: value if value == getattr(token, key) else fields[key].default
            for key, value in sheet.tracks.items()
            if key in token.TRACKS
        }
    )


def _known_token(play: Play, id: str, sheet: Sheet, links: dict[str, Link]) -> Token | None:
    if sheet.character == id:
        return play.table.get(id)
    link = links.get(id)
    known = (
        play.table.get(sheet.character)
        or play.table.get(link.claim if link and link.name == sheet.name else None)
        or play.table.get(link.token if link else None)
        or play.table.get(id)
    )
    # People drop a token first, and label it afterwards.
    if known is None or (known.kind == BLANK and link and link.name != sheet.name):
        return _same_character(play, sheet, links) or known
    return known


def _id_in(links: dict[str, Link]) -> Callable[[str], str]:
    return lambda tabletop_id: links[tabletop_id].token if tabletop_id in links else tabletop_id


def _same_character(play: Play, sheet: Sheet, links: dict[str, Link]) -> Token | None:
    """With no sheet to go by, a name means the party's member, or a token made in the console."""
    if sheet.statistics is not None:
        return None
    namesakes = play.table.where(lambda t: t.kind != BLANK and folded(t.name) == folded(sheet.name))
    placed = {link.token for link in links.values()} if namesakes else set()
    return next((token for token in namesakes if token.in_party or token.id not in placed), None)


def statistics_by_name(play: Play, name: str, library: Library) -> Keys | None:
    """The statistics of a token that has this name, or else of the library's stat block."""
    for wanted in dict.fromkeys([name, re.sub(r"[\s#(]+\d+\)?$", "", name)]):
        for other in play.table.peek():
            if other.kind != BLANK and not other.in_party and folded(other.name) == folded(wanted):
                return other.stat_block()
        block = library(wanted)
        if block and block.system == play.table.config.system:
            return block.statistics
    return None


def leave_map(play: Play, id: str, links: dict[str, Link]) -> Link | None:
    """It may only be on another map, or deleted by mistake, so what it has suffered is kept."""
    link = links[id]
    token = play.table.get(link.token)
    if token is None:
        return None
    if any(other.token == token.id and other.present and key != id for key, other in links.items()):
        return link.model_copy(update={"present": False})
    if token.kind == BLANK:
        play.table.remove(token.id)
        return None
    token.on_map = False
    return link.model_copy(update={"present": False})
