"""What a platform with a roll dialog implements: `DIALOG`, in `adapters/<id>/dialog.py`."""

from collections.abc import Callable

from pydantic import JsonValue

from adapters.core.platform import declared
from rules import Rulebook
from rules.base import Keys, Refusal

Dialog = Callable[[Keys, JsonValue, Rulebook], Keys]
"""From a query's result and the add-on's report of its dialog, what to put in that dialog.

A player may have written the report, so it is given no table: only what the asker was told.
"""


def dialog_of(platform: str) -> Dialog:
    dialog: Dialog | None = declared("dialog", "DIALOG").get(platform)
    if dialog is None:
        raise Refusal("This campaign's tabletop has no roll dialog that the bridge fills in.")
    return dialog
