"""The form of a command: the keys that it takes, before any table is involved."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal
from rules.base.model import Frozen, OneOrMany, References, Signed

Faces = Annotated[tuple[Signed, ...], Field(max_length=limits.DICE), OneOrMany]


class CommandForm(Frozen):
    """A subclass's docstring is its line in `help`."""

    VERB: ClassVar[str]
    EXAMPLE: ClassVar[str]
    RECORD: ClassVar[Literal["entry", "quiet", "query"]] = "entry"
    """A quiet command changes the table without a history entry; a query changes nothing."""

    REREADS_HISTORY: ClassVar[bool] = False

    targets: References = ()
    dice: Faces = ()
    force: bool = False

    def call(self) -> Call:
        values = self.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        values.pop("targets", None)
        return Call(verb=self.VERB, targets=self.targets, values=values)

    def check_it_can_be_combined(self) -> None:
        """History lacks the rest of its own request, and a query's answer is for one reader."""
        if self.REREADS_HISTORY or self.RECORD == "query":
            raise Refusal(f"`{self.VERB}` cannot be combined with other commands.")

    @classmethod
    def summary(cls) -> str:
        return " ".join((cls.__doc__ or "").split())
