"""What the commands of the command line share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from rules.base import Refusal, explain
from vttbridge.settings import Settings
from vttbridge.store.database import StoreError

DataOption = Annotated[
    Path | None, typer.Option("--data", help="The data folder. By default, your user's own.")
]
PortOption = Annotated[int | None, typer.Option(help="The port to listen on. 0 picks a free one.")]
TableOption = Annotated[
    str | None, typer.Option("--table", help="The campaign. By default, the one last opened.")
]


class Failure(typer.Exit):
    """Ends the program, whose `message` has been printed."""

    def __init__(self, message: str) -> None:
        super().__init__(1)
        self.message = message


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise Failure(message)


@contextmanager
def plain_errors() -> Iterator[None]:
    """What a GM can mend is one sentence, with no traceback."""
    try:
        yield
    except (Refusal, StoreError) as error:
        fail(str(error))
    except UnicodeEncodeError:
        fail("An argument is not UTF-8 text. Set your terminal or script to that encoding.")
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def settings_from(**flags: object) -> Settings:
    """A flag that was not given leaves its VTTBRIDGE_ variable, or the default."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        fail(explain(error))
