"""Putting a game, its packs and its settings in force."""

from rules.base.errors import Refusal
from rules.book.config import Config
from rules.engine.play import Play
from rules.state.tokens import BLANK


def switch_config(play: Play, config: Config) -> None:
    play.shelf.rulebook(config)
    if config.system != play.table.config.system:
        if any(token.kind != BLANK for token in play.table.peek()):
            raise Refusal(
                f"This table has tokens of {play.game.title}, so it cannot change its game. "
                "Start a new campaign, or remove the tokens first."
            )
        play.table.offers.clear()
    play.table.config = config
