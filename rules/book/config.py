"""What a table has chosen to play: its game, packs and settings."""

from functools import cached_property

from pydantic import Field

from rules.base.model import Frozen, Keys


class Config(Frozen):
    system: str = "ffg"
    packs: tuple[str, ...] = ()
    """In force, each overriding those before it."""
    settings: Keys = Field(default_factory=dict)
    """The table's own choices, which override the packs'."""
    house_packs: dict[str, str] = Field(default_factory=dict)
    """The GM's own packs, as TOML by name."""

    @property
    def shipped(self) -> tuple[str, ...]:
        """The packs in force that are not the GM's own."""
        return tuple(name for name in self.packs if name not in self.house_packs)

    @cached_property
    def fingerprint(self) -> str:
        return self.model_dump_json()


class Settings(Frozen):
    """Each field's description is its line of explanation in the console and the docs."""

    confirm_attacks: bool = Field(
        default=False, description="An attack rolled in the tabletop waits for the GM's word."
    )
