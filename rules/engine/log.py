"""What a request tells the table, as it is played."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.base.arithmetic import Sum, Term, total
from rules.base.model import Keys
from rules.state.history import EntryKind
from rules.state.offers import Button
from rules.state.steps import Step
from rules.state.tokens import Token


@dataclass(slots=True)
class Log:
    blind: bool = False
    kind: EntryKind = "command"
    title: str = ""
    """The title in the GM's log, in place of a description of the command."""
    steps: list[Step] = field(default_factory=list)
    figures: Keys = field(default_factory=dict)
    """A command's own numbers, for scripts."""
    buttons: list[Button] = field(default_factory=list)

    def say(
        self, token: Token | None, text: str, *, public: str = "", secret: bool = False
    ) -> None:
        """`text` is for the GM and the token's player; `public` is for everyone else."""
        if token and token.hidden:
            public = ""
        about = token.id if token else None
        self.steps.append(Step(token=about, text=text, public=public, secret=secret))

    def announce(self, token: Token | None, text: str) -> None:
        """For everyone who may know of `token`, and of the others that it mentions."""
        self.say(token, text, public=text)

    def tell_time(self, token: Token | None, text: str) -> None:
        self.announce(token, text)
        self.steps[-1] = self.steps[-1].model_copy(update={"kind": "clock"})

    def keep_secret(self, *, since: int) -> None:
        self.steps[since:] = [s.model_copy(update={"secret": True}) for s in self.steps[since:]]

    def remind(self, token: Token, text: str) -> None:
        self.steps.append(Step(kind="reminder", token=token.id, text=f"{token}: {text}"))

    def show_sum(
        self, token: Token | None, terms: Sequence[Term], result: str, lead: str = ""
    ) -> None:
        """Shows the GM a sum. `{}` in `result` stands for the total."""
        shown = (terms[0], *(term for term in terms[1:] if term.amount or term.parts))
        worked = Sum(lead=lead, terms=shown, result=result.replace("{}", str(total(terms))))
        self.steps.append(Step(kind="arithmetic", token=token.id if token else None, sum=worked))
