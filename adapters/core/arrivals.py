"""Which of the table's tokens each of the tabletop's stands for, as they come and go."""

import re
from collections import defaultdict
from collections.abc import Callable

from adapters.core.claims import may_stand_for, players_of
from adapters.core.platform import Context, Link
from adapters.core.sheets import Sheet, StatBlock, Values
from rules import BLANK, Observation, Sighting, Token
from rules.base import Keys

Library = Callable[[str], StatBlock | None]
"""Finds a stat block by its name."""


class Arrivals:
    """Shows one report's tokens to the rules, and keeps `links` in step."""

    def __init__(self, context: Context, seen: Observation, library: Library) -> None:
        self.links = dict(context.links)
        self._absent_link = context.absent_link
        self._system = context.table.config.system
        self._seen = seen
        self._library = library
        self._placed: defaultdict[str, dict[str, Link]] = defaultdict(dict)
        """The links that are present, by their token."""
        for id, link in self.links.items():
            if link.present:
                self._placed[link.token][id] = link

    def arrive(self, id: str, sheet: Sheet) -> None:
        """Brings the token's name and statistics up to date, adding it if it is new."""
        link = self._link(id)
        known, claim = self._known_token(id, sheet, link), None
        if known and not may_stand_for(known, id, sheet, link):
            claim, known = known.id, self._seen.token(id)
        before = known or Token(id=id, name="", kind=BLANK)
        if link and link.token != before.id:
            self._vacate(id, link)

        was_blank = before.kind == BLANK
        renamed = known is None or link is None or link.name != sheet.name
        statistics = sheet.statistics
        if statistics is None and was_blank and renamed and not claim:
            statistics = self.statistics_by_name(sheet.name)
        token = self._seen.see(
            Sighting(
                id=before.id,
                name=sheet.name if renamed and (before.id == id or not before.on_map) else None,
                statistics=statistics,
                tracks=sheet.tracks,
                criticals=sheet.criticals or (),
                hidden=sheet.hidden,
                name_hidden=sheet.name_hidden,
                fogged=sheet.fogged,
                players=players_of(before, id, sheet, link, self._placed[before.id]),
            ),
            self._token_id,
        )

        players = link.players if link and claim and claim == link.claim else tuple(sheet.players)
        if not link or link.token != token.id or (was_blank and token.kind != BLANK):
            agreed = sheet.values if was_blank else _last_agreed(token, sheet)
            link = Link(token=token.id, reported=agreed, stamp=sheet.stamp)
        self.links[id] = self._placed[token.id][id] = link.model_copy(
            update={"name": sheet.name, "present": True, "players": players, "claim": claim}
        )

    def leave(self, id: str) -> None:
        link = self.links[id]
        self._vacate(id, link)
        if self._seen.token(link.token):
            self.links[id] = link.model_copy(update={"present": False})
        else:
            del self.links[id]

    def _vacate(self, id: str, link: Link) -> None:
        self._placed[link.token].pop(id, None)
        if not self._placed[link.token] and (token := self._seen.token(link.token)):
            self._seen.lose_sight_of(token)

    def _known_token(self, id: str, sheet: Sheet, link: Link | None) -> Token | None:
        token = self._seen.token
        if sheet.character == id:
            return token(id)
        known = (
            token(sheet.character)
            or token(link.claim if link and link.name == sheet.name else None)
            or token(link.token if link else None)
            or token(id)
        )
        # People drop a token first, and label it afterwards.
        if known is None or (known.kind == BLANK and link and link.name != sheet.name):
            return self._same_character(sheet) or known
        return known

    def _same_character(self, sheet: Sheet) -> Token | None:
        """With no sheet to go by, a name means the party's member, or one made in the console."""
        if sheet.statistics is not None:
            return None
        namesakes = (token for token in self._seen.named(sheet.name) if token.kind != BLANK)
        return next(
            (t for t in namesakes if t.in_party or (t.on_map and not self._placed[t.id])), None
        )

    def statistics_by_name(self, name: str) -> Keys | None:
        """The statistics of a token that has this name, or else of the library's stat block."""
        for wanted in dict.fromkeys([name, re.sub(r"[\s#(]+\d+\)?$", "", name)]):
            for other in [*self._seen.named(wanted), self._seen.last_to_leave(wanted)]:
                if other and other.kind != BLANK and not other.in_party:
                    return other.stat_block()
            block = self._library(wanted)
            if block and block.system == self._system:
                return block.statistics
        return None

    def _link(self, id: str) -> Link | None:
        return self.links.get(id) or self._absent_link(id)

    def _token_id(self, tabletop_id: str) -> str:
        link = self._link(tabletop_id)
        return link.token if link else tabletop_id


def _last_agreed(token: Token, sheet: Sheet) -> Values:
    """For a token that the table knew before this link, as when a world is paired again.

    Whatever the sheet holds beyond this is then an ordinary hand edit.
    """
    if sheet.stamp:
        return sheet.stamp.values
    held = token.tracks()
    unhurt = type(token).model_construct(id=token.id, name=token.name, kind=token.kind).tracks()
    return Values(
        tracks={
            key: value if value == held[key] else unhurt[key]
            for key, value in sheet.tracks.items()
            if key in held and key not in token.SUPPLIES
        }
    )
