"""What happens in the room: the tracker moves, dice land, and players ask for things."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from adapters.core.events import skill_rolled, token_picked, tracker_moved
from adapters.core.platform import Context
from adapters.owlbear.tray import TrayRoll
from rules import BLANK
from rules.base import Actor, Call, Frozen, Refusal, Request, limits, tidy_name
from rules.views import sides_with_party

_Items = Annotated[tuple[str, ...], Field(max_length=limits.TOKENS)]


class Person(Frozen):
    """As Owlbear told the GM's page, never as their own message claims."""

    role: Literal["GM", "PLAYER"]
    name: str
    id: str = ""
    owns: _Items = ()

    def actor(self, context: Context) -> Actor:
        name = tidy_name(self.name)[: limits.NAME_LENGTH]
        if self.role == "GM":
            return Actor("gm", name)
        # Anyone can drop a token named like a foe, and it takes that foe's statistics.
        owned = filter(None, map(context.token, self.owns))
        given = (token for token in context.table.tokens.values() if self.id in token.players)
        own = (token for token in (*owned, *given) if sides_with_party(context.table, token))
        return Actor("player", name, frozenset(token.id for token in own))


class TurnStarted(Frozen):
    kind: Literal["turn"]
    order: _Items
    active: str
    previous: str | None
    """None when nobody in this tracker has had a turn."""
    round: int | None = None
    """Where the tracker counts them."""
    sorted: bool = False
    """The turn has jumped, as it does to the top when the list is sorted."""

    def request(self, context: Context) -> Request | None:
        table, token = context.table, context.token_id(self.active)
        if self.previous is None:
            return tracker_moved(table, token, self.round, starts=True)
        if self.round is not None:
            return tracker_moved(table, token, self.round)
        return tracker_moved(table, token, table.clock.round + self._begins_round(context))

    def _begins_round(self, context: Context) -> bool:
        """The tracker counts no rounds, and goes back to the top when the active token leaves."""
        acted, order = context.table.clock.acted, self.order
        if not acted or self.active not in order:
            return False
        if self.previous in order and not self.sorted:
            return order.index(self.active) < order.index(self.previous)
        return all(token.id in acted for token in filter(None, map(context.token, order)))


class TrackerEmptied(Frozen):
    kind: Literal["tracker-emptied"]

    def request(self, context: Context) -> Request | None:
        if context.table.clock.between_encounters:
            return None
        return Request(commands=[Call(verb="end-encounter")])


class TrackerReset(Frozen):
    """In a tracker with no fixed order, everyone is ready again."""

    kind: Literal["tracker-reset"]

    def request(self, context: Context) -> Request | None:
        return Request(commands=[Call(verb="round")]) if context.table.clock.acted else None


class DiceLanded(Frozen):
    """A roll says nothing of its purpose, so by itself it only answers a check that waits."""

    kind: Literal["roll"]
    roller: Person
    roll: TrayRoll
    selected: _Items = ()
    revision: int
    """The table's when the dice were thrown. They answer no offer that came later."""

    def request(self, context: Context) -> Request | None:
        table, actor = context.table, self.roller.actor(context)
        rolls_for = self._selected_foes(context) if actor.is_gm else actor.tokens
        waiting: dict[str, Call] = {}
        for offer in table.offers.values():
            takes_total = offer.skills and any("total" in each.asks for each in offer.options)
            if offer.entry <= self.revision and takes_total and offer.owner:
                call = skill_rolled(table, offer.owner, offer.skills[0], {"total": self.roll.total})
                if offer.owner in rolls_for and offer.is_open_to(actor):
                    return Request(commands=[call], actor=actor, from_tabletop=True)
                waiting.setdefault(offer.owner, call)
        if actor.is_gm or actor.tokens:
            return None
        return self._ask_whom_they_play(context, actor.name, waiting)

    def _ask_whom_they_play(
        self, context: Context, name: str, waiting: dict[str, Call]
    ) -> Request | None:
        """Whoever places a token owns it, so a GM who sets the scene leaves players with none."""
        table = context.table
        owners = (table.tokens[id] for id in waiting if id in table.tokens)
        party = [token for token in owners if sides_with_party(table, token)]
        selected = {*map(context.token_id, self.selected)}
        likely = [token for token in party if token.id in selected] or party
        said = f"{name} has rolled {self.roll.total}, and plays no character."
        if len(likely) > 1:
            raise Refusal(f"{said} Say whom they play in the popover's Room tab.")
        if not likely:
            return None
        (token,) = likely
        assign = Call(verb="assign", targets=(token.id,), values={"to": [self.roller.id]})
        question = f"{said} Do they play {token.name}, whose roll is waited for?"
        return Request(commands=[assign, waiting[token.id]], ask_first=question)

    def _selected_foes(self, context: Context) -> set[str]:
        """A hero who was just hit is still selected when the GM rolls the next shot."""
        selected = filter(None, map(context.token, self.selected))
        return {token.id for token in selected if not sides_with_party(context.table, token)}


class RollAimed(Frozen):
    """Someone has picked the tokens that a roll is the damage of."""

    kind: Literal["hit"]
    sender: Person
    roller: Person
    roll: TrayRoll
    selected: _Items

    def request(self, context: Context) -> Request:
        if context.table.config.system != "d6":
            raise Refusal("The dice tray has no FFG dice. Use Attack, and the bridge rolls them.")
        targets = tuple(dict.fromkeys(map(context.token_id, self.selected)))
        call = Call(verb="attack", targets=targets, values={"damage": self.roll.total})
        if attacker := self._attacker(context, targets):
            call = call.with_values({"by": attacker})
        actor = self.sender.actor(context)
        picked = targets if len(targets) == 1 and not actor.is_gm else ()
        return Request(commands=[call], actor=actor, picked=picked, from_tabletop=True)

    def _attacker(self, context: Context, targets: tuple[str, ...]) -> str | None:
        """The roller's token whose turn it is, or else a player's only one, or only character."""
        table, roller = context.table, self.roller.actor(context)
        acting = table.tokens.get(table.clock.turn or "")
        if acting and acting.id not in targets:
            is_gms = roller.is_gm and acting.kind != BLANK and not acting.in_party
            if acting.id in roller.tokens or is_gms:
                return acting.id
        own = roller.tokens - set(targets)
        if len(own) > 1:
            own = frozenset(id for id in own if not table.tokens[id].is_craft)
        return next(iter(own)) if len(own) == 1 else None


class PlayerAsked(Frozen):
    kind: Literal["request"]
    sender: Person
    command: str | Call
    selected: _Items = ()

    def request(self, context: Context) -> Request:
        selected = tuple(map(context.token_id, self.selected))
        return Request(
            commands=[self.command],
            actor=self.sender.actor(context),
            selected=selected,
            targeted=selected,
            picked=selected if len(selected) == 1 else (),
            from_tabletop=True,
        )


class TokenPicked(Frozen):
    """A player has selected this token alone. A box that is dragged may catch what fog covers."""

    kind: Literal["picked"]
    token: str

    def request(self, context: Context) -> Request | None:
        return token_picked(context.token(self.token))


_Event = (
    TurnStarted | TrackerEmptied | TrackerReset | DiceLanded | RollAimed | PlayerAsked | TokenPicked
)
_EVENT: TypeAdapter[_Event] = TypeAdapter(Annotated[_Event, Field(discriminator="kind")])


def read(payload: JsonValue, context: Context) -> Request | None:
    return _EVENT.validate_python(payload).request(context)
