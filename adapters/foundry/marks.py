"""What every game system's write has in common: the stamp, and our effects on the actor."""

from collections.abc import Mapping
from html import escape

from pydantic import JsonValue

from adapters.core.platform import Push
from adapters.core.sheets import Stamp
from adapters.foundry.document import Document
from rules.base import Keys
from rules.views import Icon

_OUT_OF_THE_FIGHT = {"defeated", "dead", "destroyed"}


def read_stamp(reading: Document) -> Stamp | None:
    stamp = reading.get("stamp")
    return None if stamp is None else Stamp.model_validate(stamp)


def write_marks(
    push: Push,
    losses: Mapping[str, int],
    system_statuses: Mapping[str, str],
    names: Mapping[str, str] = {},
) -> Keys | None:
    """`losses` are additions to paths of the actor. Where the game system has its own marker for
    a status, ours is drawn only while that one is absent. `names` renames statuses."""
    icons = push.view.icons if push.view else []
    if push.untouched and not icons:
        return None
    effects: list[JsonValue] = [
        _effect(icon, names.get(icon.id, icon.name), system_statuses.get(icon.id)) for icon in icons
    ]
    return {
        "stamp": push.stamp.model_dump(mode="json"),
        # Joining a world changes no sheet, so an old wound gets its icon with the next edit.
        "onlyIfEdited": push.untouched,
        "effects": effects,
        "losses": {path: amount for path, amount in losses.items() if amount},
        "defeated": any(icon.id in _OUT_OF_THE_FIGHT for icon in icons),
    }


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _effect(icon: Icon, name: str, system_status: str | None) -> Keys:
    ends = f" Lasts {icon.ends}." if icon.ends else ""
    return {
        "status": icon.id,
        "name": name,
        "icon": icon.icon,
        "description": paragraph(icon.summary + ends),
        "overlay": icon.id in _OUT_OF_THE_FIGHT,
        "unless": system_status,
    }
