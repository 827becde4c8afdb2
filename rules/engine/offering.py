"""Making offers, and taking back those that have been overtaken."""

from collections.abc import Iterable

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.base.model import Keys
from rules.book.vocabulary import Cause
from rules.engine.play import Play
from rules.state.offers import Offer, Option
from rules.state.tokens import Token


def offer(
    play: Play,
    token: Token,
    prompt: str,
    options: Iterable[Option],
    *,
    owner: str | None = None,
    cause: Cause | None = None,
    optional: bool = True,
) -> None:
    add_offer(
        play,
        Offer(
            id=play.table.new_id(),
            prompt=prompt,
            options=tuple(options),
            token=token.id,
            owner=owner,
            cause=cause,
            optional=optional,
        ),
    )


def offers_of(play: Play, token: Token, verb: str, having: Keys | None = None) -> list[Offer]:
    """Those about the token that would play this verb, with at least the values in `having`."""

    def is_wanted(call: Call) -> bool:
        return call.verb == verb and (having or {}).items() <= call.values.items()

    return [
        waiting
        for waiting in play.table.offers.values()
        if waiting.token == token.id
        and any(is_wanted(call) for option in waiting.options for call in option.calls)
    ]


def withdraw(play: Play, token: Token, *verbs: str, having: Keys | None = None) -> None:
    for verb in verbs:
        for waiting in offers_of(play, token, verb, having):
            del play.table.offers[waiting.id]


def add_offer(play: Play, offer: Offer) -> None:
    """Takes an offer whose id is from `new_id`."""
    if len(play.table.offers) >= limits.OFFERS:
        raise Refusal(f"{limits.OFFERS} offers are waiting. Answer or dismiss some first.")
    subject = play.table.get(offer.token)
    stranger = subject if subject and offer.owner not in (None, subject.id) else None
    unseen = stranger is not None and (stranger.hidden or stranger.name_hidden)
    play.table.offers[offer.id] = offer.model_copy(
        update={"secret": offer.secret or play.log.blind or unseen, "blind": play.log.blind}
    )
