"""Who may stand a token in for a character, as whoever controls that token acts for them.

A name, a copy or a tag proves nothing, since any player can make one.
"""

from collections.abc import Mapping

from adapters.core.platform import Link
from adapters.core.sheets import Sheet
from rules import Table, Token
from rules.base import Call, Request, limits, listed, tidy_name


def may_stand_for(character: Token, id: str, sheet: Sheet, link: Link | None) -> bool:
    players = set(sheet.players)
    if link and link.token == character.id:
        # The tabletop lets only a GM or its player hand such a token to someone new.
        players &= set(link.players)
    elif link and link.claim == character.id:
        # Its maker cannot pass it off as a GM's by giving it up.
        players |= set(link.players)
    return id == character.id or players <= set(character.players)


def players_of(
    token: Token, id: str, sheet: Sheet, link: Link | None, placed: Mapping[str, Link]
) -> tuple[str, ...]:
    """Once this sheet stands for it: who has gained it joins them, and who has lost it leaves.

    `placed` has the links that stand for it on the map.
    """
    lost = set(link.players) - set(sheet.players) if link and link.token == token.id else set()
    if lost:
        others = (other for key, other in placed.items() if key != id)
        lost -= {player for other in others for player in other.players}
    return tuple(dict.fromkeys(p for p in (*token.players, *sheet.players) if p not in lost))


def question_about(table: Table, link: Link, sheet: Sheet) -> Request | None:
    """Asks the GM about a link's new claim, unless that question is waiting already."""
    character = table.token(str(link.claim))
    assert character is not None
    strangers = [player for player in link.players if player not in character.players]
    call = Call(verb="assign", targets=(character.id,), values={"to": [*strangers]})
    if any(call in option.calls for offer in table.offers.values() for option in offer.options):
        return None
    names = (tidy_name(sheet.players.get(id, id))[: limits.NAME_LENGTH] for id in strangers)
    prompt = f"A token of {listed(names)} claims to be {character.name}. May they play that part?"
    # Blind, or the asking would tell a player that there is a character of that name.
    return Request(commands=[call], ask_first=prompt, blind=True)
