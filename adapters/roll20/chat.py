"""What is heard in the chat: who said it, and which token it speaks of."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from adapters.core.platform import Context
from adapters.roll20.pieces import Payload
from adapters.roll20.templates import Template, from_text
from rules import BLANK, Token, folded, minds_checks
from rules.base import Actor, Call, Keys, Request, limits, tidy_name

Content = Annotated[str, Field(max_length=100_000)]


class Author(Payload):
    """As Roll20 vouches for them."""

    name: str
    gm: bool = False
    pieces: list[str] = []
    """Those that they control."""

    def actor(self, context: Context) -> Actor:
        name = tidy_name(self.name)[: limits.NAME_LENGTH]
        tokens = frozenset(map(context.token_id, self.pieces))
        return Actor("gm", name) if self.gm else Actor("player", name, tokens)


class Said(Payload):
    """A chat message, as the Mod hears it."""

    content: Content
    who: str = ""
    author: Author | None = None
    """None for another Mod's message."""
    rolltemplate: str = ""
    whispered: bool = False
    totals: list[float] = []
    """Of its inline rolls."""
    character: str = ""
    """The id of the character from whose sheet it was rolled, where Roll20 says."""
    selected: list[str] = []

    @property
    def text(self) -> str:
        def total(found: re.Match[str]) -> str:
            number = int(found[1])
            return f"{self.totals[number]:g}" if number < len(self.totals) else found[0]

        return re.sub(r"\$\[\[(\d{1,4})\]\]", total, self.content)

    @property
    def template(self) -> Template:
        return from_text(self.text, self.rolltemplate)


class Member(Payload):
    """A piece whose character the message mentions."""

    piece: str
    character: str
    names: list[str]
    section: str | None = None


def unverified(who: str) -> Actor:
    return Actor("unverified", tidy_name(who)[: limits.NAME_LENGTH])


@dataclass(frozen=True, slots=True, kw_only=True)
class Roller:
    """All that is known of where a roll came from."""

    context: Context
    actor: Actor
    who: str
    character: str = ""
    selected: tuple[str, ...] = ()
    cast: tuple[Member, ...] = ()
    blind: bool = False

    def tokens(self, name: str = "") -> list[Token]:
        """Those of the character with this name, or by default of the one who rolled."""
        character, wanted = "" if name else self.character, folded(name or self.who)
        members = [
            member
            for member in self.cast
            if (member.character == character if character else wanted in map(folded, member.names))
        ]
        held = [token for member in members if (token := self.context.token(member.piece))]
        everyone = self.context.table.tokens.values()
        if not (held or character):
            held = [token for token in everyone if folded(token.name) == wanted]
        if not (held or character or name):
            held = [token for token in everyone if token.id in self.actor.tokens and token.in_party]
        held = [token for token in held if token.kind != BLANK]
        return [token for token in held if token.on_map] or held

    def one_of(self, tokens: list[Token]) -> Token | None:
        """Copies share a sheet: it is the one that is selected, or the one whose turn it is."""
        selected = [*map(self.context.token_id, self.selected)]
        for narrowed in (
            tokens,
            [token for token in tokens if token.id in selected],
            [token for token in tokens if token.id == self.context.table.clock.turn],
        ):
            if len(narrowed) == 1:
                return narrowed[0]
        return None

    def may_act_for(self, token: Token) -> bool:
        return any(map(self.actor.controls, (token.id, *token.crew)))

    def request(self, *calls: Call) -> Request:
        return Request(commands=calls, actor=self.actor, blind=self.blind, from_tabletop=True)

    def answering(self, verb: str, token: Token, result: Keys) -> Call | None:
        """The answer to the token's offer of that verb, for a roll that may name no skill."""
        for offer in self.context.table.offers.values():
            for option in offer.options if offer.owner == token.id and offer.job else ():
                asked = {key: result[key] for key in result if key in option.asks}
                if asked and option.calls[0].verb == verb:
                    values = {"offer": offer.id, **asked}
                    return Call(verb="choose", targets=(option.id,), values=values)
        return None

    def check(self, token: Token, call: Call) -> Request | None:
        """Most checks answer no offer and change nothing, and those are not passed on."""
        if call.verb == "choose":
            return self.answer(token, call)
        matters = minds_checks(self.context.table, token)
        return self.request(call) if matters and self.may_act_for(token) else None

    def answer(self, token: Token, call: Call) -> Request:
        """Only an offer's owner can name it, so anyone else's answer goes by the GM."""
        if self.actor.controls(token.id):
            return self.request(call)
        return self.ask_the_gm(f"{self.actor.name or 'Someone'} rolled for {token.name}:", call)

    def ask_the_gm(self, why: str, *calls: Call) -> Request:
        return Request(commands=calls, blind=self.blind, ask_first=why)
