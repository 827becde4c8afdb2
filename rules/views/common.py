"""What the views share."""

from pydantic import BaseModel, ConfigDict

from rules.base.calls import Call
from rules.base.errors import Remedy
from rules.base.wording import worded
from rules.state.offers import Among, Button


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
    more: bool = False
    """It is one of the rarer ones, which a page may tuck away."""
    among: Among = "anyone"
    """Whom a token that it asks for is likely to be, seen from the one that acts."""
    tokens: tuple[str, ...] = ()
    """The ids of those to choose its `target` from, where they are known."""


class TokenAction(Action):
    """One of those with which the query `actions` answers."""

    icon: str
    group: str
    summary: str
    active: bool
    """It is in force."""


def button_action(button: Button) -> Action:
    option = button.option
    (call,) = option.calls
    return Action(
        id=option.id,
        label=worded(option.label),
        call=call.with_values({"review": True}) if call.verb == "amend" else call,
        asks=option.asks,
        owner=button.owner,
        more=button.more,
        among=button.among,
    )


def action_of(remedy: Remedy) -> Action:
    return Action(id=remedy.id, label=remedy.label, call=remedy.call)
