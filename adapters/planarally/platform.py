"""Between the table and the bridge's own PlanarAlly client."""

from pydantic import JsonValue

from adapters.core.cards import Card
from adapters.core.platform import Context, Push
from adapters.core.sheets import Sheet, Stamp, Tracks
from adapters.planarally import chat
from adapters.planarally.drawing import draw
from adapters.planarally.initiative import RoundCount, read_move
from rules.base import Frozen, Request, limits, tidy_name


class Reading(Frozen):
    """A token as the client reports it. It has no statistics: those come from the console."""

    name: str
    hidden: bool
    """This shape is invisible, or on the DM layer."""
    players_elsewhere: bool
    """No player is in its location."""
    fog: bool
    """Its location has fog, lighting or other floors."""
    players: list[str]
    name_in_view: bool
    """A shape of its name is not hidden."""
    name_hidden: bool
    tracks: Tracks
    stamp: Stamp


class Event(Frozen):
    message: chat.Message | None = None
    roll: chat.Roll | None = None
    initiative: RoundCount | None = None


def _is_secret(id: str, reading: Reading, context: Context) -> bool:
    """A party member is one character behind all its shapes, and is known wherever they are."""
    if context.is_party(id, reading.name):
        return not reading.name_in_view
    return reading.hidden or reading.players_elsewhere


class PlanarAlly:
    title = "PlanarAlly"

    def read_token(self, id: str, payload: JsonValue, context: Context) -> Sheet:
        reading = Reading.model_validate(payload)
        return Sheet(
            name=tidy_name(reading.name)[: limits.NAME_LENGTH] or "Token",
            tracks=reading.tracks,
            stamp=reading.stamp,
            hidden=_is_secret(id, reading, context),
            name_hidden=reading.name_hidden,
            fogged=reading.fog,
            players={name: name for name in reading.players},
            stale=True,  # The client sees for itself which marks need writing.
        )

    def read_event(self, payload: JsonValue, context: Context) -> Request | None:
        event = Event.model_validate(payload)
        if event.message:
            return chat.read_message(event.message)
        if event.roll:
            return chat.read_roll(event.roll, context)
        return read_move(event.initiative, context) if event.initiative else None

    def write_token(self, push: Push, context: Context) -> JsonValue:
        return draw(push, context, hidden=Reading.model_validate(push.reading).hidden).keys()

    def write_card(self, card: Card, context: Context) -> JsonValue:
        post = chat.post_for(card)
        return post.keys() if post else None


PLATFORM = PlanarAlly()
