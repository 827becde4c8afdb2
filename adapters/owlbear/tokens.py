"""Which character a token of the scene is, and what should be drawn on it.

Every player can read an item, so no stamp is written: its digest is of the GM's view, and guesses
could be tested against it. Each mark carries a digest of itself instead.
"""

from pydantic import JsonValue

from adapters.core.platform import Context, Link, Push
from adapters.core.sheets import Sheet
from adapters.owlbear.drawing import draw
from rules import BLANK, Table, Token, folded
from rules.base import Frozen
from rules.views import sides_with_party


class Tag(Frozen):
    """All that we keep on the token itself. A copy of the token inherits it."""

    item: str
    """The item that it was written on."""
    token: str
    chosen: bool = False
    """A person has just said so, and the bridge has yet to agree."""


class Reading(Frozen):
    name: str
    visible: bool
    labelled: bool = True
    """Otherwise `name` is that of its image, which players are not shown."""
    fog: bool = True
    """The scene has fog, and Owlbear does not say what that covers for whom."""
    players: dict[str, str] = {}
    """Its owner's name by their id, unless they are a GM."""
    tag: Tag | None = None
    marks: tuple[str, ...] = ()
    """The digest of each mark that is attached to it."""


def read(id: str, payload: JsonValue, context: Context) -> Sheet:
    reading = Reading.model_validate(payload)
    character = _character(id, reading, context)
    original = None if character else _original(id, reading.tag, context)
    token = context.table.token(character or context.token_id(id))
    is_ours = token and sides_with_party(context.table, token)
    return Sheet(
        name=reading.name,
        statistics=original.stat_block() if original else None,
        hidden=not reading.visible,
        name_hidden=not (reading.labelled or is_ours or context.is_party(id, reading.name)),
        fogged=reading.fog,
        players=reading.players,
        character=character,
    )


def _original(id: str, tag: Tag | None, context: Context) -> Token | None:
    """The token that a newcomer was copied from."""
    if tag is None or context.link(id) or context.table.token(id):
        return None
    original = context.table.token(tag.token)
    return original if original and original.kind != BLANK else None


def _character(id: str, reading: Reading, context: Context) -> str | None:
    table, tag, link = context.table, reading.tag, context.link(id)
    if tag and tag.chosen and tag.item == id:
        # Players can write to any token, so no tag makes one a foe that is already in play.
        chosen = table.tokens.get(tag.token)
        is_allowed = tag.token == id or (chosen and sides_with_party(table, chosen))
        return tag.token if is_allowed else None
    if original := _original(id, tag, context):
        # A copy of the party's ship is a second ship, unless the first was left in another scene.
        travels = sides_with_party(table, original) and not original.on_map
        return original.id if original.in_party or travels else None
    if link and link.token != id and link.name != reading.name:
        return _relabelled(id, reading.name, link, table)
    return None


def _relabelled(id: str, name: str, link: Link, table: Table) -> str | None:
    """People make the next player's token by copying the last one and changing its label."""
    party = (token for token in table.tokens.values() if token.in_party)
    if namesake := next((token for token in party if folded(token.name) == folded(name)), None):
        return namesake.id
    was = table.tokens.get(link.token)
    return id if was and was.in_party and folded(was.name) not in folded(name) else None


def write(push: Push) -> JsonValue:
    view = push.view
    tag = Tag(item=push.id, token=view.id) if view and view.kind != BLANK else None
    marks = draw(push.public) if push.public else []
    held = Reading.model_validate(push.reading)
    if held.tag == tag and sorted(held.marks) == sorted(mark.digest for mark in marks):
        return None
    return {"tag": tag.keys() if tag else None, "marks": [mark.payload() for mark in marks]}
