"""Answering an offer."""

from typing import Self

from rules.base.calls import Call
from rules.base.errors import Refusal, suggest
from rules.base.model import Reference, References, slug
from rules.base.wording import worded
from rules.base.words import listed
from rules.book.vocabulary import Cause
from rules.engine import find
from rules.engine.commands import NamingCommand, OpenCommand
from rules.engine.effects import end_conditions, inflict, take_choice
from rules.engine.play import Play
from rules.engine.running import bind, run
from rules.state.offers import DISMISS, Offer, Option


class Choose(NamingCommand, OpenCommand):
    """Answers the newest offer that has this option, or the offer named. `dismiss` declines."""

    VERB = "choose"
    EXAMPLE = "choose left-arm"

    offer: Reference | None = None
    target: References = ()
    review: bool | None = None
    """`no` goes ahead with a correction that would first say what it changes."""

    def open_to_player(self, play: Play) -> bool:
        offer, option = _find(play, self)
        return option.id != DISMISS or offer.optional

    def is_believable(self, play: Play) -> bool:
        calls = _completed(play, _find(play, self)[1], self) if self.other_keys else ()
        return all(bind(play, call).is_believable(play) for call in calls)

    def pinned(self, play: Play) -> Self:
        ids = tuple(token.id for token in find.targets(play, self.target))
        return self.model_copy(update={"offer": _find(play, self)[0].id, "target": ids})


def choose(play: Play, command: Choose) -> None:
    offer, option = _find(play, command)
    calls = _completed(play, option, command)
    del play.table.offers[offer.id]
    play.log.title = f"{option.label}: {offer.prompt}"
    play.log.blind = play.log.blind or offer.blind
    if token := play.table.get(offer.token):
        cause = offer.cause or Cause(label=worded(option.label))
        end_conditions(token, lambda condition: condition.id == offer.condition)
        if option.row:
            take_choice(play, token, play.rules.chart(option.row[0]), option.row[1], cause)
        inflict(play, token, option.effects, cause)
    play.approved = True
    for call in calls:
        run(play, bind(play, call))
    if not command.other_keys and "pool" in option.asks:
        _refuse_a_dead_end(play, offer)
    if not play.log.steps:
        was_its_own = offer.owner == offer.token and not offer.secret
        play.log.say(token, f"{offer.prompt} {option.label}.", secret=not was_its_own)
    if offer.is_request and offer.optional and option.id == DISMISS:
        play.log.say(None, "", public="The GM has turned a request down.")


def _refuse_a_dead_end(play: Play, offer: Offer) -> None:
    """A check with no result, whose dice are still unknown, has only been offered again."""
    is_back = any(
        (each.token, each.prompt) == (offer.token, offer.prompt)
        for each in play.table.offers.values()
    )
    if is_back and not play.dice.rolled:
        who = ", or pick who rolls" if len(offer.options) > 1 else ""
        raise Refusal(
            f"The bridge does not know the dice. Give the result, or the dice as `pool`{who}."
        )


def _completed(play: Play, option: Option, command: Choose) -> list[Call]:
    given = [*command.other_keys, *(["target"] if command.target else [])]
    if unasked := [key for key in given if key not in option.asks]:
        takes = f"It takes {listed(option.asks)}." if option.asks else "It takes no keys."
        raise Refusal(f"`{unasked[0]}` is not a key of this choice. {takes}")
    values = command.other_keys | ({"force": True} if command.force else {})
    # Faces given now replace those that the offered command came with.
    values |= {"dice": []} if command.dice else {}
    calls = [call.with_values(values) for call in option.calls]
    if command.review is not None:
        review = {"review": command.review}
        calls = [c.with_values({**review}) if "review" in c.values else c for c in calls]
    if "target" not in option.asks:
        return calls
    ids = tuple(token.id for token in find.targets(play, command.target))
    if not ids:
        raise Refusal(f"Select or name the target. By command: choose {option.id} target=NAME")
    # The other lines of a macro keep their own targets.
    aimed = [len(calls) == 1 or (call.verb == "attack" and not call.targets) for call in calls]
    return [
        call.model_copy(update={"targets": ids}) if is_aimed else call
        for call, is_aimed in zip(calls, aimed, strict=True)
    ]


def _find(play: Play, command: Choose) -> tuple[Offer, Option]:
    offers = [offer for offer in play.table.offers.values() if offer.is_open_to(play.request.actor)]
    if play.approved:
        offers = list(play.table.offers.values())
    if command.offer is not None:
        offers = [offer for offer in offers if offer.id == command.offer]
        if not offers:
            raise Refusal("That offer has been answered, has lapsed, or is not yours to answer.")
    if not offers:
        raise Refusal("No offer is waiting.")
    name = command.the_name()
    for offer in reversed(offers):
        for option in offer.choices():
            if slug(name) in (slug(option.id), slug(worded(option.label))):
                return offer, option
    ids = [option.id for offer in reversed(offers) for option in offer.choices()]
    raise Refusal(f"No waiting offer has the option `{name}`. {suggest(name, ids)}")
