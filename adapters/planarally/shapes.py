"""The parts of PlanarAlly's payloads that the bridge reads."""

import re

from pydantic import BaseModel

TOKEN_LAYER = "tokens"
DM_LAYER = "dm"
DM_ROLE = 1
_ID_LENGTH = 100


class Tracker(BaseModel):
    uuid: str
    name: str
    value: int
    maxvalue: int
    visible: bool
    draw: bool
    primary_color: str
    secondary_color: str


class Aura(BaseModel):
    uuid: str
    name: str
    value: int
    dim: int
    colour: str
    border_colour: str
    active: bool
    visible: bool
    vision_source: bool
    angle: int
    direction: int


class Owner(BaseModel):
    user: str
    edit_access: bool


class Shape(BaseModel):
    uuid: str
    type_: str
    name: str
    name_visible: bool
    x: float
    y: float
    is_invisible: bool
    is_defeated: bool
    options: str
    group: str | None
    owners: list[Owner]
    default_edit_access: bool
    trackers: list[Tracker]
    auras: list[Aura]
    radius: float | None = None
    width: float = 0
    height: float = 0
    src: str = ""
    text: str = ""
    # These two travel beside a shape, not in it.
    floor: str = ""
    layer: str = ""

    @property
    def is_token(self) -> bool:
        """No field says so: a token is a lettered disc or an image, on a layer for pieces."""
        return (
            self.type_ in ("circulartoken", "assetrect")
            and self.layer in (TOKEN_LAYER, DM_LAYER)
            and 0 < len(self.uuid) <= _ID_LENGTH
            and not self.src.endswith("/static/img/spawn.png")
        )

    @property
    def hidden(self) -> bool:
        is_idle_variant = bool(re.search(r'"skipDraw",\s*true', self.options))
        return self.layer == DM_LAYER or self.is_invisible or is_idle_variant

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def reach(self) -> float:
        """The distance from the centre to the edge, in pixels."""
        return self.radius or max(self.width, self.height) / 2


class Member(BaseModel):
    """An account in the campaign."""

    name: str
    location: int
    role: int
    clients: set[str]
