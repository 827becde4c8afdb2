"""Choosing a table's game, packs and settings."""

from typing import Annotated

from pydantic import Field, ValidationError

from rules.base import limits
from rules.base.calls import spelt
from rules.base.errors import Refusal, Remedy, explain
from rules.base.model import Keys, Slug, Slugs, slug
from rules.book.config import Config
from rules.book.packs import read_pack, shipped_packs
from rules.book.proofing import proofread, shipped_icons
from rules.engine.commands import NamingCommand, OpenCommand, TableCommand
from rules.engine.configuring import switch_config
from rules.engine.play import Game, Play

_NO_PACKS = "none"


class Configure(TableCommand, OpenCommand):
    """Sets the table's game, its packs or any setting. `packs=none` switches the packs off."""

    VERB = "table"
    EXAMPLE = "table system=ffg packs=oakthorne"

    system: Slug | None = None
    packs: Slugs | None = None
    reset: Slugs = ()
    """Settings to hand back to the packs."""

    @classmethod
    def other_key_names(cls, game: Game) -> list[str]:
        return game.settings.key_names()

    def check_words(self, play: Play) -> None:
        _checked(play, self.system or play.game.id, self.other_keys)


def configure_table(play: Play, command: Configure) -> None:
    old = play.table.config
    if command.system not in (None, old.system):
        old = Config(system=command.system, house_packs=old.house_packs)
    packs = old.packs if command.packs is None else command.packs
    kept = {key: value for key, value in old.settings.items() if key not in command.reset}
    config = Config(
        system=old.system,
        packs=tuple(dict.fromkeys(pack for pack in packs if pack != _NO_PACKS)),
        settings=kept | _checked(play, old.system, command.other_keys),
        house_packs=old.house_packs,
    )
    before, was = play.table.config, play.rules.settings.model_dump(mode="json")
    switch_config(play, config)
    changed = [
        f"{key.replace('-', ' ')} {spelt(was[key])} → {spelt(value)}"
        for key, value in play.rules.settings.model_dump(mode="json").items()
        if before.system == config.system and value != was[key]
    ]
    if not changed or before.packs != config.packs:
        packs_in_force = ", ".join(config.packs) or _NO_PACKS
        play.log.say(None, f"This table plays {play.game.title}. Packs: {packs_in_force}.")
    if changed:
        play.log.say(None, f"Changed: {', '.join(changed)}.")


def _checked(play: Play, system: str, settings: Keys) -> Keys:
    model = play.shelf.game(system).settings
    try:
        return model.model_validate(settings).model_dump(mode="json", exclude_unset=True)
    except ValidationError as error:
        raise Refusal(explain(error, ["system", "packs", *model.key_names()])) from None


class SavePack(NamingCommand):
    """Stores one of the GM's own packs and switches it on, or removes it."""

    VERB = "pack"
    EXAMPLE = "pack my-rules remove=yes"

    toml: Annotated[str, Field(max_length=limits.PACK_LENGTH)] = ""
    remove: bool = False
    replace: bool = True
    """With no, it asks before it takes the place of a pack of that name."""


def save_pack(play: Play, command: SavePack) -> None:
    name = slug(command.the_name().removesuffix(".toml"))
    old = play.table.config
    texts = {other: text for other, text in old.house_packs.items() if other != name}
    if command.remove:
        if name not in old.house_packs:
            raise Refusal(f"This table has no pack of its own named `{name}`.")
        packs = tuple(other for other in old.packs if other != name)
    else:
        if not (name and command.toml.strip()):
            raise Refusal("A pack needs a name and its TOML. Load it in the console's settings.")
        if name == _NO_PACKS:
            raise Refusal("`packs=none` switches the packs off, so give this one another name.")
        if len(texts) >= limits.PACKS:
            raise Refusal(f"A table keeps {limits.PACKS} packs of its own at most.")
        if not command.replace and name in {*old.house_packs, *shipped_packs(old.system)}:
            again = command.call().with_values({"replace": True})
            raise Refusal(
                f"There is already a pack named {name}. Replace it, or give this one another name.",
                remedy=Remedy("review", "Replace it", again),
            )
        texts[name] = command.toml
        packs = tuple(dict.fromkeys([*old.packs, name]))
    config = Config(system=old.system, packs=packs, settings=old.settings, house_packs=texts)
    switch_config(play, config)
    play.log.say(None, f"The pack {name} is {'removed' if command.remove else 'in force'}.")
    if not command.remove:
        _proofread(play, f"{name}.toml", command.toml)


def _proofread(play: Play, file: str, text: str) -> None:
    icons, figures = shipped_icons(play.shelf.games), [each.id for each in play.game.figures]
    for key in proofread(file, read_pack(file, text), play.rules, icons=icons, figures=figures):
        play.log.say(None, f"In a pool, `{key}` does nothing in {play.game.title}.")
