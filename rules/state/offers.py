"""Choices that belong to a person, and wait for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.base.actors import Actor
from rules.base.calls import Call
from rules.base.model import Frozen
from rules.base.wording import Wording
from rules.book.vocabulary import Cause, Effect

DISMISS = "dismiss"
ALLOW = "allow"
Among = Literal["allies", "foes", "foes-craft", "anyone"]
"""Whom a token that a button asks for is likely to be, seen from the one that acts."""
Job = tuple[str, ...]
"""What an offer would have done to its token, from the general to the particular.

`("treat",)` asks which critical to treat, and so is the same job as `("treat", "7.1")`.
"""


class Option(Frozen):
    id: str
    label: Wording
    calls: tuple[Call, ...] = ()
    effects: tuple[Effect, ...] = ()
    """Happen to the offer's token, under the offer's cause."""
    row: tuple[str, str] | None = None
    """A table and the row of it that happens to the offer's token."""
    asks: tuple[str, ...] = ()
    """Keys that the chooser may add to the calls. `target` names their targets."""
    needs_answer: bool = False
    """The bridge does not know the dice, so one of those keys must be given."""
    tokens: tuple[str, ...] = ()
    """Those among which a `target` is chosen, if it may not be just anyone."""
    job: Job = ()
    """Where it is narrower than the offer's. The option goes once that has nothing to do."""


class Offer(Frozen):
    id: str
    prompt: Wording
    """Its owner reads this too, so it holds none of another token's numbers."""
    options: tuple[Option, ...]
    token: str | None = None
    owner: str | None = None
    """The token whose player may choose. The GM always may."""
    optional: bool = True
    """An optional offer lapses with the encounter."""
    secret: bool = False
    """Only the GM sees it, whoever owns it."""
    blind: bool = False
    """It comes from a blind roll, so what it leads to is for the GM alone too."""
    cause: Cause | None = None
    condition: str | None = None
    """A condition of `token` that any answer ends, and without which the offer is void."""
    skills: tuple[str, ...] = ()
    """A tabletop's roll of one of these by `owner` answers it, through the option that asks."""
    job: Job = ()
    stays_idle: bool = False
    """It was asked for though its job had nothing to do, so that does not void it."""
    made_by: int | None = None
    """Where a correction has made it, and its id does not start with its entry's number."""

    @property
    def entry(self) -> int:
        """The number of the entry that made it."""
        return self.made_by or int(self.id.partition(".")[0])

    @property
    def subject(self) -> str | None:
        """The token with which it leaves the map."""
        return self.token or self.owner

    @property
    def is_request(self) -> bool:
        """Someone has asked the GM for it."""
        return self.token is None and any(option.id == ALLOW for option in self.options)

    def is_for(self, token: str, job: Job) -> bool:
        shared = min(len(job), len(self.job))
        return self.token == token and shared > 0 and job[:shared] == self.job[:shared]

    def is_open_to(self, actor: Actor) -> bool:
        return actor.is_gm or (not self.secret and actor.controls(self.owner))

    def choices(self) -> tuple[Option, ...]:
        """Its options, and a way to decline."""
        if any(option.id == DISMISS for option in self.options):
            return self.options
        return (*self.options, Option(id=DISMISS, label="Dismiss"))


class Button(Frozen):
    """What a log entry carries, such as a way to take back its critical."""

    option: Option
    owner: str | None = None
    more: bool = False
    """It is one of the rarer ones, which a page may tuck away."""
    among: Among = "anyone"


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenRoll:
    """A roll on which something may still be spent. Nothing waits for it."""

    entry: int
    rolled: str
    left: str
    owner: str | None
    """Whose player may see it. Anyone may see it who owns one of its buttons."""
    buttons: Sequence[Button]


@dataclass(frozen=True, slots=True, kw_only=True)
class TokenButton:
    """Something that a token could do now, in one click."""

    id: str
    label: str
    call: Call
    group: str
    icon: str
    summary: str = ""
    asks: tuple[str, ...] = ()
    among: Among = "anyone"
    active: bool = False
    """It is in force."""
    for_gm: bool = False


@dataclass(frozen=True, slots=True)
class TokenActions:
    buttons: Sequence[TokenButton] = ()
    note: str = ""
    """How far the token's turn has got."""
