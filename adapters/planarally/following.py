"""Following the DM between locations.

Nobody is told when a DM moves, and the only way to ask is to load the whole map again, which
holds up the server. So the bridge asks when a DM's browser acts as it does after a move, or a
player's while the DM is alone, and otherwise seldom.
"""

from time import monotonic
from typing import Any

from adapters.planarally.live_map import LiveMap

SETTLE_SECONDS = 0.4
ROUTINE_SECONDS = 45.0
# How many times the length of one load must pass before the next.
_PROMPTED_REST, _ROUTINE_REST = 5, 200
# The board does not follow these, so they too call for a load.
_RARE_CHANGES = {
    "Floor.Rename",
    "Floor.Remove",
    "Group.Leave",
    "Player.Role.Set",
}
_MOVED = "Location.Change.Start"
"""A DM can send the bridge's account elsewhere, along with the players."""


class Follower:
    def __init__(self, live_map: LiveMap) -> None:
        self._map = live_map
        self._suspects: dict[str, float] = {}
        self._loaded_at = monotonic()
        self._load_seconds = 0.0

    def hear(self, event: str, payload: Any) -> None:
        if event in _RARE_CHANGES or event == _MOVED:
            self._suspects[event] = monotonic()
        elif event in ("Client.Viewport.Set", "Client.Move"):
            board, client = self._map.board, payload["client"]
            if not board.is_dm_client(client):
                if board.players_are_elsewhere:  # The first player may have arrived.
                    self._suspects.setdefault(client, monotonic())
            elif event == "Client.Move":  # It was only a zoom: pans are heard within one location.
                self._suspects.pop(client, None)
            else:
                self._suspects[client] = monotonic()

    @property
    def seconds_to_wait(self) -> float:
        due = self._loaded_at + max(ROUTINE_SECONDS, _ROUTINE_REST * self._load_seconds)
        if self._suspects:
            rested = self._loaded_at + _PROMPTED_REST * self._load_seconds
            due = min(due, max(rested, min(self._suspects.values()) + SETTLE_SECONDS))
        return max(0, due - monotonic())

    async def look_again(self) -> None:
        self._suspects, started = {}, monotonic()
        await self._map.load()
        self._loaded_at = monotonic()
        self._load_seconds = self._loaded_at - started
        await self.join_the_dm()

    async def join_the_dm(self) -> None:
        live_map = self._map
        leader = live_map.board.leader(
            live_map.connection.login.campaign.creator, live_map.account.username
        )
        if leader.location != live_map.board.location:
            await live_map.write_labels({})  # They could no longer follow their tokens.
            await live_map.go_to(leader.location)
            self._suspects.pop(_MOVED, None)
