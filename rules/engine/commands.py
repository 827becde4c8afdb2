"""Typed commands. A verb is one model, and one function that plays it."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self, get_type_hints

from pydantic import ConfigDict, field_validator

from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.base.forms import CommandForm
from rules.base.model import Keys, Reference
from rules.book.rulebook import Rulebook
from rules.engine import find
from rules.engine.contract import Verb
from rules.engine.play import Game, Play
from rules.state.offers import Job
from rules.state.tokens import Token


class Command(CommandForm):
    """A form, and what it means on a table."""

    def open_to_player(self, play: Play) -> bool:
        """Whether the acting player may do this without the GM's word."""
        return False

    def is_believable(self, play: Play) -> bool:
        """Whether real dice could well have given the roll that it reports."""
        return True

    def check_words(self, play: Play) -> None:
        """Refuses a name that the rules do not know, whichever tokens it is later played on."""

    def job(self) -> Job:
        """What it does to its target, where an offer may be waiting to do the same."""
        return ()

    def pinned(self, play: Play) -> Self:
        """The command as it must be kept, so that it means the same when it is played later."""
        ids = tuple(token.id for token in find.targets(play, self.targets))
        return self.model_copy(update={"targets": ids})


class TableCommand(Command):
    """Concerns the whole table, so a target would be a slip."""

    @field_validator("targets")
    @classmethod
    def _has_no_target(cls, targets: tuple[str, ...]) -> tuple[str, ...]:
        if targets:
            raise ValueError(f"`{cls.VERB}` takes none, and was given {', '.join(targets)[:60]}")
        return targets


class NamingCommand(Command):
    """Its target is a name of something other than a token on the table."""

    def pinned(self, play: Play) -> Self:
        return self

    def the_name(self) -> str:
        if len(self.targets) != 1:
            raise Refusal(
                f"`{self.VERB}` takes one name; put one with a comma in double quotes. "
                f"For example: {self.EXAMPLE}"
            )
        return self.targets[0]


class OwnTokenCommand(Command):
    """A player may aim it at their own tokens."""

    def open_to_player(self, play: Play) -> bool:
        return find.actor_controls(play, self.targets)


class OpenCommand(Command):
    """Takes further keys, which its function checks against something else."""

    model_config = ConfigDict(extra="allow")

    @property
    def other_keys(self) -> Keys:
        return dict(self.model_extra or {})

    @classmethod
    def other_key_names(cls, game: Game) -> list[str]:
        """Those that `help` can list."""
        return []


class AttackCommand(Command):
    """What `amend` and the offers need to know of either game's attack."""

    VERB = "attack"
    ATTACKER_MAY_AMEND: ClassVar[frozenset[str]] = frozenset()

    by: Reference | None = None
    dice_only: bool | None = None
    """The roll is its dice alone, without what the rules add. By default a tabletop's is."""

    def open_to_player(self, play: Play) -> bool:
        if self.by is None or not find.actor_controls(play, [self.by]):
            return False
        return play.request.from_tabletop or self.keeps_to_the_sheet(play)

    def takes_several(self) -> bool:
        """Whether its one roll lands on every target that it names."""
        return False

    def aimed(self, target: str, others: Sequence[str]) -> Self:
        """At one of several targets."""
        return self.model_copy(update={"targets": (target,)})

    def keeps_to_the_sheet(self, play: Play) -> bool:
        """Whether it names a weapon of the attacker's, and changes none of its figures."""
        raise NotImplementedError

    def attacker_may_amend(self, rules: Rulebook, before: Call, keys: Keys) -> bool:
        return keys.keys() <= self.ATTACKER_MAY_AMEND

    def defender_may_amend(self, rules: Rulebook, defender: Token, keys: Keys) -> bool:
        return False

    def pinned(self, play: Play) -> Self:
        command = super().pinned(play)
        if self.dice_only is None and play.request.from_tabletop:
            command = command.model_copy(update={"dice_only": True})
        return (
            command.model_copy(update={"by": find.named(play, self.by).id}) if self.by else command
        )


def verbs(*functions: Callable[[Play, Any], None]) -> dict[str, Verb[Play]]:
    """Indexes functions of the form `(play, command: SomeCommand)` by their command's verb."""
    found = (Verb(get_type_hints(function)["command"], function) for function in functions)
    return {verb.model.VERB: verb for verb in found}
