"""Offers, as those who may answer them see them."""

from rules.base.actors import Actor
from rules.base.calls import Call
from rules.base.wording import worded
from rules.state.offers import Offer
from rules.state.table import Table
from rules.views.common import Action, View


class OfferView(View):
    id: str
    prompt: str
    token: str | None
    owner: str | None
    """None where only the GM may see it."""
    skills: tuple[str, ...]
    options: list[Action]


def offer_view(offer: Offer) -> OfferView:
    """One wording serves all who may see it: an offer that mentions a secret is the GM's."""
    owner = None if offer.secret else offer.owner
    options = [
        Action(
            id=option.id,
            label=worded(option.label),
            call=Call(verb="choose", targets=(option.id,), values={"offer": offer.id}),
            asks=option.asks,
            needs_answer=option.needs_answer,
            owner=owner,
            tokens=option.tokens,
        )
        for option in offer.choices()
    ]
    return OfferView(
        id=offer.id,
        prompt=worded(offer.prompt),
        token=offer.token,
        owner=owner,
        skills=offer.skills,
        options=options,
    )


def offer_views(table: Table, audience: Actor) -> list[OfferView]:
    return [offer_view(offer) for offer in table.offers.values() if offer.is_open_to(audience)]
