"""What the Mod reports. A piece is a token, or all the tokens that share one sheet's damage."""

from pydantic import BaseModel, ConfigDict, Field

from adapters.core.sheets import Stamp


class Payload(BaseModel):
    model_config = ConfigDict(frozen=True)


class Bar(Payload):
    value: str = ""
    max: str = ""
    link: str = ""
    """The name of the attribute that it mirrors."""


class KeptBar(Payload):
    number: int = Field(ge=1, le=3)
    value: str
    """As we left it, so anything else is a person's edit."""


class Memory(Payload):
    """What is ours on a token. The Mod keeps it for us."""

    bars: dict[str, KeptBar] = {}
    markers: list[str] = []
    tooltip: str = ""
    switches: dict[str, bool] = {}
    """The tooltip's settings as they were before we changed them."""


class Graphic(Payload):
    id: str
    name: str = ""
    in_play: bool = True
    """On a page that someone is looking at."""
    in_sight: bool = True
    """On the token layer of a page that players are on."""
    fogged: bool = False
    """Its page has fog of war or dynamic lighting."""
    gm_layer: bool = False
    name_shown: bool = False
    bars: list[Bar] = Field(default=[Bar()] * 3, min_length=3)
    statusmarkers: str = ""
    tooltip: str = ""
    show_tooltip: bool = False
    gm_only_tooltip: bool | None = None
    """None where Roll20 lacks the setting."""
    memory: Memory | None = None
    lacks: list[str] = []
    """Which of `bars`, `markers` and `tooltip` cannot be read here, and so are never written."""


class Piece(Payload):
    character: str = ""
    name: str = ""
    """The id and the name of the character that it represents."""
    shared: bool = False
    """Its damage is on the sheet, rather than on one copy's bars."""
    section: str | None = None
    """The prefix of the damage attributes to which its bars are linked."""
    controlled: bool = False
    players: list[str] = []
    """The ids of those who control it, or "all"."""
    player_names: list[str] = []
    attributes: dict[str, tuple[str, str]] = {}
    """By name: the current value and the maximum."""
    graphics: list[Graphic] = []
    stamp: Stamp | None = None

    @property
    def shown_name(self) -> str:
        """A nameplate may be a disguise, and is what the players know it by."""
        nearest = sorted(self.graphics, key=lambda each: (not each.in_sight, not each.in_play))
        return next((each.name for each in nearest if each.name.strip()), self.name)
