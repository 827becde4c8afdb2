"""Commands and dice from PlanarAlly's chat, and the results that go back to it."""

import re
from collections.abc import Iterable

from pydantic import BaseModel, Json

from adapters.core.cards import Card, happenings
from adapters.core.platform import Context
from rules.base import Actor, Call, Frozen, Keys, Request, limits, tidy_name

ROLL_ID_PREFIX = "roll-"

_COMMAND = re.compile(r"\s*!(?=[^\W\d_])")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


class Message(BaseModel):
    id: str
    author: str
    data: list[str]

    @property
    def line(self) -> str | None:
        """None unless it is a command."""
        text = "".join(self.data)
        prefix = _COMMAND.match(text)
        return text[prefix.end() :] if prefix else None


class _Part(BaseModel):
    input: str = ""
    die: str | None = None


class _Result(BaseModel):
    parts: list[_Part]
    result: str


class Roll(BaseModel):
    player: str
    roll: Json[_Result]
    shareWith: str  # noqa: N815
    owned: list[str]
    """The tokens of the player whom it names."""


class Post(Frozen):
    """A log entry as everyone may read it."""

    entry: int
    lines: list[str]
    undone: bool
    is_new: bool

    @property
    def text(self) -> str:
        if self.is_new:
            return markdown(self.lines)
        return markdown(self.lines, "Undone" if self.undone else "Redone")


def _unverified(name: str) -> Actor:
    """The sender writes the author's name, and the server passes on whatever it is."""
    return Actor("unverified", tidy_name(name)[: limits.NAME_LENGTH])


def read_message(message: Message) -> Request | None:
    line = message.line
    return Request(commands=[line], actor=_unverified(message.author)) if line else None


def read_roll(roll: Roll, context: Context) -> Request | None:
    """A roll does not say what it is for: it answers a check that waits, or else it is damage."""
    result = roll.roll
    dice = {part.die for part in result.parts if part.die}
    if context.table.config.system != "d6" or dice != {"d6"} or not result.result.isdecimal():
        return None
    total, actor = int(result.result), _unverified(roll.player)
    code = "".join(part.input for part in result.parts)
    title = tidy_name(f"{actor.name} rolled {total} on {code}")[: limits.NAME_LENGTH]
    blind = roll.shareWith != "all"
    # Only the GM can name another's offer, so this is the GM's own question, and no limit on
    # what others may ask would stop it.
    has_room = len(context.table.offers) < limits.OFFERS_BEFORE_PLAYERS_WAIT
    if has_room and (check := _waiting_check(roll, context, total)):
        name, answer = check
        prompt = f"Someone, signing as {actor.name}, rolled {total}. Is it for {name}'s check?"
        return Request(commands=[answer], title=title, blind=blind, ask_first=prompt)
    damage = Call(verb="attack", values={"damage": total})
    return Request(commands=[damage], actor=actor, title=title, blind=blind, from_tabletop=True)


def _waiting_check(roll: Roll, context: Context, total: int) -> tuple[str, Call] | None:
    """The name of the roller's token that has one, and the call that answers it."""
    owned = {token.id: token.name for token in map(context.token, roll.owned) if token}
    for offer in context.table.offers.values():
        for option in offer.options:
            if offer.owner in owned and "total" in option.asks:
                values: Keys = {"offer": offer.id, "total": total}
                return owned[offer.owner], Call(verb="choose", targets=(option.id,), values=values)
    return None


def post_for(card: Card) -> Post | None:
    # Every roll becomes an offer, which is not worth a message each time.
    is_roll = (card.event or "").startswith(ROLL_ID_PREFIX)
    lines = [line.text for line in happenings(card.public)]
    if card.is_routine or is_roll or not lines:
        return None
    return Post(entry=card.gm.number, lines=lines, undone=card.gm.undone, is_new=card.is_new)


def markdown(lines: Iterable[str], heading: str = "") -> str:
    """Markdown that shows the lines exactly as they are."""
    shown = [_PUNCTUATION.sub(r"\\\g<0>", tidy_name(line)) for line in lines]
    text = "  \n".join([f"**{heading}:**", *shown] if heading else shown)
    # The server would request a message that starts with "http" as a web address.
    return f"&#104;{text[1:]}" if text.startswith("http") else text
