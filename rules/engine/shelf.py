"""The games that a table can play, and the rulebook for each configuration of them."""

from functools import lru_cache
from typing import Generic

from rules.base.errors import Refusal, suggest
from rules.book.config import Config
from rules.book.packs import load_rulebook
from rules.book.rulebook import Rulebook
from rules.engine.contract import GameContract, P


class Shelf(Generic[P]):
    def __init__(self, *games: GameContract[P]) -> None:
        self.games = {game.id: game for game in games}
        self._rulebook = lru_cache(maxsize=256)(self._load)

    def game(self, system: str) -> GameContract[P]:
        if system not in self.games:
            raise Refusal(f"There is no game `{system}`. {suggest(system, self.games)}")
        return self.games[system]

    def rulebook(self, config: Config) -> Rulebook:
        """Tables with the same configuration share one."""
        return self._rulebook(config.fingerprint)

    def _load(self, fingerprint: str) -> Rulebook:
        config = Config.model_validate_json(fingerprint)
        # One pack may serve several games, and each reads its own keys of a status's `pool`.
        figures = [figure.id for game in self.games.values() for figure in game.figures]
        return load_rulebook(self.game(config.system).lexicon(figures), config)
