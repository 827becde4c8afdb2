"""What every format's reader hands back."""

from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import ValidationError

from adapters.statblocks import limits
from rules.base import Keys, Refusal, explain
from rules.base.reading import Unreadable, brief

FAULTS = (ValueError, Refusal)
"""What a bad file or entry raises. Readers raise `Unreadable`, and what they call the others."""


class Omissions(list[str]):
    """What an entry loaded without and why, and what its reader had to assume."""

    def __init__(self) -> None:
        self.passed_over: list[str] = []

    @contextmanager
    def attempting(self, part: str) -> Iterator[None]:
        """A fault inside costs the entry this part only."""
        try:
            yield
        except FAULTS as fault:
            self.leave_out(part, cause_of(fault))

    def leave_out(self, part: str, cause: str) -> None:
        self.append(f"loaded without {brief(part) or 'a nameless weapon'}: {cause}")

    def assume(self, assumption: str) -> None:
        self.append(assumption)

    def pass_over(self, text: str) -> None:
        """For what changes none of the figures that the rules hold."""
        self.passed_over.append(quoted(text))


@dataclass(frozen=True, slots=True)
class Entry:
    """Found in a file and not yet read, so that its faults stay its own."""

    name: str
    system: str
    read: Callable[[Omissions], Keys]
    place: str = ""
    """Where it is in its file, for when it has no name."""


@dataclass(frozen=True, slots=True)
class Aside:
    """A part of a file that is in no entry."""

    message: str
    has_figures: bool


def quoted(text: str) -> str:
    return f"“{brief(' '.join(text.split()), 70)}”"


def cause_of(fault: Exception) -> str:
    return (explain(fault) if isinstance(fault, ValidationError) else str(fault)).rstrip(".")


def weapon_name(name: str) -> str:
    if not name:
        raise Unreadable("a weapon needs a name")
    return name


def require_few(listed: Sized, what: str) -> None:
    if len(listed) > limits.LIST_LENGTH:
        raise Unreadable(f"it lists more than {limits.LIST_LENGTH:,} {what}")
