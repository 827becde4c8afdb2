"""A table being changed, which leaves the original alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.state.changes import change_between
from rules.state.clock import Clock
from rules.state.departures import Departure, out_of_play
from rules.state.history import Change, Part
from rules.state.ids import Ids
from rules.state.names import Names, folded
from rules.state.offers import Offer
from rules.state.table import Table
from rules.state.tokens import Token

_FEW_NAMES = 8


class Draft:
    """Copies a token when it is first asked for, so the cost follows what is touched."""

    def __init__(self, table: Table) -> None:
        self.base = table
        """The table as of the last `settle`."""
        self.revision = table.revision + 1
        self.config = table.config
        self.clock = table.clock
        self.counters = table.counters
        self.offers = dict(table.offers)
        self.changes: list[Change] = []
        self.recalled: dict[str, Departure] = {}
        """The departed tokens that were asked for. `finish` puts them away again."""
        self._drafts: dict[str, Token | None] = {}
        self._names: Names | None = None
        self._searched: dict[str, list[str]] = {}
        """By folded name, the ids of its holders."""
        self._started_with = table
        self.ids = Ids(self.revision)
        self.absent: Collection[str] = ()
        """In a playing of the past, those who were not there, and whom no search finds."""

    def new_id(self, what: str, token: str | None = None) -> str:
        """`what` and whose it is tell it from the others, should its entry be played again."""
        return self.ids.new(f"{what}@{token}" if token else what)

    def get(self, id: str | None) -> Token | None:
        """The token's draft, to be changed by assignment. It is good until the next `settle`."""
        if id is None:
            return None
        if id not in self._drafts and (id in self.base.tokens or self._recall(id)):
            self._drafts[id] = self.base.tokens[id].model_copy()
        return self._drafts.get(id)

    def _recall(self, id: str) -> bool:
        """Takes a departed token and its offers into the base, which counts as no change."""
        departure = None if id in self.recalled else self.base.departure(id)
        if departure is None:
            return False
        if not self.recalled:
            # From here on the base is a copy, as is each that `settle` makes.
            self.base = replace(self.base, tokens={**self.base.tokens}, offers={**self.base.offers})
        self.recalled[id] = departure
        offers = {offer.id: offer for offer in departure.offers}
        cast("dict[str, Token]", self.base.tokens)[id] = departure.token
        cast("dict[str, Offer]", self.base.offers).update(offers)
        self.offers |= offers
        self._note_name(departure.token)
        return True

    def peek(self) -> Collection[Token]:
        """Every token, to be read and never changed."""
        if not self._drafts:
            return self.base.tokens.values()
        return [*filter(None, {**self.base.tokens, **self._drafts}.values())]

    def where(self, test: Callable[[Token], object]) -> list[Token]:
        found = (token.id for token in self.peek() if test(token) and token.id not in self.absent)
        return [draft for id in found if (draft := self.get(id))]

    @property
    def names(self) -> Names:
        """A token's name and its place on the map change only through `put`."""
        if self._names is None:
            self._names = Names(self.peek())
        return self._names

    def named(self, name: str) -> list[Token]:
        return [token for id in self._holders(name) if (token := self.get(id))]

    def _holders(self, name: str) -> Collection[str]:
        """The index of all names costs several searches to build, so it pays only for many."""
        if self._names or len(self._searched) >= _FEW_NAMES:
            return self.names.holders(name)
        if (wanted := folded(name)) not in self._searched:
            self._searched[wanted] = [t.id for t in self.peek() if folded(t.name) == wanted]
        return self._searched[wanted]

    def _note_name(self, token: Token) -> None:
        self._searched.clear()
        if self._names:
            self._names.note(token)

    def put(self, token: Token) -> None:
        held = self._drafts.get(token.id, self.base.tokens.get(token.id))
        if token.on_map and not (held and held.on_map) and self.names.on_map >= limits.TOKENS:
            raise Refusal(f"A table holds {limits.TOKENS} tokens at most. Remove some first.")
        self._drafts[token.id] = token
        self._note_name(token)

    def remove(self, id: str) -> None:
        self._drafts[id] = None
        if self._names:
            self._names.forget(id)

    @contextmanager
    def at_time(self, clock: Clock) -> Iterator[None]:
        """Plays as if the clock read `clock`, without that counting as a change."""
        self.settle()
        now = self.clock
        self.clock, self.base = clock, replace(self.base, clock=clock)
        yield
        self.settle()
        self.clock, self.base = now, replace(self.base, clock=now)

    @property
    def is_changed(self) -> bool:
        base = self.base
        return (self.clock, self.counters, self.offers) != (
            base.clock,
            base.counters,
            base.offers,
        ) or any(draft != base.tokens.get(id) for id, draft in self._drafts.items())

    def settle(self) -> None:
        """Folds the drafts into a new base, and notes what changed."""
        self._drop_void_offers()
        base, tokens = self.base, dict(self.base.tokens)
        for id, draft in self._drafts.items():
            if self._note("token", id, base.tokens.get(id), draft):
                if draft is None:
                    del tokens[id]
                else:
                    tokens[id] = draft
        for id in {**base.offers, **self.offers}:
            self._note("offer", id, base.offers.get(id), self.offers.get(id))
        self._note("clock", "", base.clock, self.clock)
        if self.counters != base.counters:
            self.changes.append(
                Change(part="counters", before={**base.counters}, after={**self.counters})
            )
        self._note("config", "", base.config, self.config)
        offers = dict(self.offers)
        self.base = Table(
            self.config, self.clock, self.counters, tokens, offers, self.revision, base.departed
        )
        self._drafts = {}

    def finish(self) -> list[str]:
        """After the last `settle`: puts away what is out of play, and fetches back a craft's crew.

        Returns the ids of the tokens that changed, left play or came back into it.
        """
        changed = [change.id for change in self.changes if change.part == "token"]
        for token in filter(None, map(self.base.tokens.get, changed)):
            if (was := self._started_with.tokens.get(token.id)) and was.marks == token.marks:
                token.marks = was.marks  # Its draft's copy need not be kept.
            for id in token.crew:
                if id not in self.base.tokens:
                    self._recall(id)
        leaving = {token.id: token for token in out_of_play(self.base.tokens)}
        if leaving or self.recalled:
            self._put_away(leaving)
        return [*dict.fromkeys(changed), *(leaving.keys() ^ self.recalled.keys()) - {*changed}]

    def _put_away(self, leaving: Mapping[str, Token]) -> None:
        base = self.base
        theirs: defaultdict[str | None, list[Offer]] = defaultdict(list)
        for offer in base.offers.values():
            theirs[offer.subject].append(offer)
        moves: dict[str, Departure | None] = dict.fromkeys(self.recalled.keys() - leaving.keys())
        for id, token in leaving.items():
            earlier = self.recalled.get(id)
            # One that was up to date follows the clock, as an undo turns both back together.
            is_behind = earlier and earlier.left_at.moment != self._started_with.clock.moment
            left_at = earlier.left_at if earlier and is_behind else base.clock
            departure = Departure(token, base.config.system, left_at, tuple(theirs[id]))
            if departure != earlier:
                moves[id] = departure
        self.base = replace(
            base,
            tokens={id: token for id, token in base.tokens.items() if id not in leaving},
            offers={id: offer for id, offer in base.offers.items() if offer.subject not in leaving},
            departed=base.departed.updated(moves),
        )

    def _note(self, part: Part, id: str, old: Model | None, new: Model | None) -> bool:
        if old is new or old == new:
            return False
        self.changes.append(change_between(part, id, old, new))
        return True

    def _drop_void_offers(self) -> None:
        for offer in [offer for offer in self.offers.values() if offer.token in self._drafts]:
            token = self.get(offer.token)
            left = [o for o in offer.options if not o.job or (token and token.needs(o.job))]
            if _is_void(offer, token) or (offer.options and not left):
                del self.offers[offer.id]
            elif len(left) < len(offer.options):
                self.offers[offer.id] = offer.model_copy(update={"options": tuple(left)})


def _is_void(offer: Offer, token: Token | None) -> bool:
    """What it asked about has been removed or healed."""
    if token is None or (token.is_gone and offer.cause):
        return True
    if offer.job and not (offer.stays_idle or token.needs(offer.job)):
        return True
    if offer.condition:
        return all(condition.id != offer.condition for condition in token.conditions)
    critical = offer.cause.critical if offer.cause else None
    return critical is not None and all(record.id != critical for record in token.criticals)
