"""How a platform's add-on gets to a GM: `ADDON`, in `adapters/<id>/install.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from adapters.core.platform import declared


@dataclass(frozen=True, kw_only=True)
class Addon:
    """Its files are those that `addon/bundle.toml` builds, which are served below `/<id>/`.

    In its sentences, backticks mark what is typed.
    """

    install: str
    enter_code: str
    """Where the pairing code goes."""
    first_tokens: str
    """What a new GM does for the bridge to see some."""
    first_hit: Mapping[str, str]
    """By game, how to make one."""
    manifest: str | None = None
    """The file whose address the GM gives to the tabletop."""
    archive: str | None = None
    """The name under which all its files are served as one zip, which `addon` also writes."""
    addressed: Mapping[str, Callable[[bytes, str], bytes]] = field(default_factory=dict)
    """By file, how to put into it the address of the folder that it is served from."""


def addons() -> Mapping[str, Addon]:
    """By platform."""
    return declared("install", "ADDON")
