"""The one place that names the games."""

from rules.book.config import Config
from rules.d6.game import D6
from rules.engine.shelf import Shelf
from rules.ffg.game import FFG
from rules.views.catalog import Catalog, catalog_of

SHELF = Shelf(FFG, D6)
GAMES = SHELF.games
game_named = SHELF.game
rulebook_for = SHELF.rulebook


def catalog_for(config: Config) -> Catalog:
    return catalog_of(game_named(config.system), rulebook_for(config))
