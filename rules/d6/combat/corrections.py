"""Buttons that play an attack again, with something that the bridge was not told."""

from rules.base.calls import Call
from rules.base.model import Keys
from rules.engine.play import Play
from rules.state.offers import Button, Option


def add_correction(
    play: Play, id: str, label: str, keys: Keys, owner: str | None = None, *, more: bool = False
) -> None:
    """The GM may press it, and so may the player of `owner`."""
    call = Call(verb="amend", values={"entry": play.attack.origin, **keys})
    option = Option(id=id, label=label, calls=(call,))
    play.log.buttons.append(Button(option=option, owner=owner, more=more))
