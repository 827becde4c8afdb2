"""What the views share."""

from pydantic import BaseModel, ConfigDict

from rules.base.calls import Call
from rules.base.errors import Remedy


class View(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Action(View):
    """A button. Pressing it sends `call`, with a value for any of the keys that it `asks`."""

    id: str
    label: str
    call: Call
    asks: tuple[str, ...] = ()
    needs_answer: bool = False
    """The bridge does not know the dice, so one of those keys must be given."""
    owner: str | None = None
    """The token whose player may press it. The GM always may."""


def action_of(remedy: Remedy) -> Action:
    return Action(id=remedy.id, label=remedy.label, call=remedy.call)
