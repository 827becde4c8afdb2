"""The ids of what a request makes: tokens, criticals, conditions and offers."""

from collections.abc import Iterable

Issued = tuple[str, str]
"""What an id was for, such as `critical:stunned@t1.1`, and the id."""


class Ids:
    """An entry that is played again gives the same thing the same id, and anything else a new one.

    So a later entry, a button or a tabletop that holds an id never finds something else under it.
    """

    def __init__(self, revision: int, serial: int = 0, earlier: Iterable[Issued] = ()) -> None:
        self._revision = revision
        self.serial = serial
        self.issued: list[Issued] = []
        self.unused = list(earlier)

    def new(self, purpose: str) -> str:
        issued = next((each for each in self.unused if each[0] == purpose), None)
        if issued:
            self.unused.remove(issued)
        else:
            self.serial += 1
            issued = (purpose, f"{self._revision}.{self.serial}")
        self.issued.append(issued)
        return issued[1]
