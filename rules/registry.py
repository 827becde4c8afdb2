"""The one place that names the games."""

from rules.base.actors import GM, Actor
from rules.book.config import Config
from rules.d6.game import D6
from rules.engine.shelf import Shelf
from rules.ffg.game import FFG
from rules.views.catalog import Catalog, catalog_of

SHELF = Shelf(FFG, D6)
GAMES = SHELF.games
game_named = SHELF.game
rulebook_for = SHELF.rulebook


def catalog_for(config: Config, audience: Actor = GM) -> Catalog:
    """The GM's own packs are for the GM to read, so others get only the settings that they make."""
    rules = rulebook_for(config)
    if config.house_packs and not audience.is_gm:
        settings = rules.settings.model_dump(mode="json")
        rules = rulebook_for(Config(system=config.system, packs=config.shipped, settings=settings))
    return catalog_of(game_named(config.system), rules)
