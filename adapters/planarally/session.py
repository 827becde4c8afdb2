"""Play in a campaign for as long as one connection lasts, one step at a time."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import Any, NoReturn
from uuid import uuid4

from pydantic import JsonValue

from adapters.core.service import Host
from adapters.planarally import chat
from adapters.planarally.connection import connection_lost
from adapters.planarally.drawing import Drawing
from adapters.planarally.errors import PlanarAllyError, Unanswered
from adapters.planarally.following import Follower
from adapters.planarally.initiative import InitiativeWindow, Move, RoundCount
from adapters.planarally.live_map import LiveMap
from adapters.planarally.tokens import Job, Tokens
from rules.base import listed

AUTHOR = "vttbridge"
_ROUND_COUNT_NOTE = "planarally-initiative"
_FAREWELL_SECONDS = 3


class Session:
    """Make it before the map is joined, so that it hears the first load."""

    def __init__(self, live_map: LiveMap, host: Host) -> None:
        self._map, self._board, self._host = live_map, live_map.board, host
        self._jobs: deque[Job] = deque()
        self._tokens = Tokens(live_map, host, self._jobs)
        self._follower = Follower(live_map)
        self._window = InitiativeWindow()
        self._messages: deque[str] = deque()
        self._undone: dict[int, bool] = {}
        self._is_playing = False
        self._chat_fails = False
        self._woken = asyncio.Event()
        live_map.listener = self._hear

    async def play(self) -> NoReturn:
        """Until the connection is lost, which raises `PlanarAllyError`, or it is cancelled."""
        lost = self._map.connection.lost
        lost.add_done_callback(lambda _: self._wake())
        try:
            await self._follower.join_the_dm()
            self._is_playing = True
            self._tokens.look(afresh=True)
            self._after_loading()
            while self._jobs or not lost.done():
                self._woken.clear()
                await (self._next_job() or self._rest)()
        except asyncio.CancelledError:
            # With the bridge gone, a label would stay behind when its token moves.
            with suppress(PlanarAllyError, TimeoutError):
                await asyncio.wait_for(self._map.write_labels({}), _FAREWELL_SECONDS)
            raise
        raise connection_lost()

    def write_token(self, id: str, basis: int, payload: JsonValue) -> None:
        self._tokens.take(id, basis, Drawing.model_validate(payload))
        self._wake()

    def report_again(self) -> None:
        if self._is_playing:  # The first report comes unasked, once the bridge is with the DM.
            self._tokens.look(afresh=True)
            self._wake()

    def _wake(self) -> None:
        self._woken.set()

    def _next_job(self) -> Job | None:
        self._tokens.look()
        if self._jobs:
            return self._jobs.popleft()
        if not self._follower.seconds_to_wait:
            return self._follower.look_again
        return self._tokens.next_write() or (self._post if self._messages else None)

    async def _rest(self) -> None:
        self._host.show_message(self._trouble())
        with suppress(TimeoutError):
            async with asyncio.timeout(self._follower.seconds_to_wait):
                await self._woken.wait()

    def _trouble(self) -> str:
        failing = self._tokens.unwritable + ["the chat"] * self._chat_fails
        failure = failing and (
            f"PlanarAlly is not taking what the bridge writes to {listed(failing)}. "
            "The console is right, and the bridge keeps trying."
        )
        return " ".join(filter(None, [self._map.connection.login.warning, failure or None]))

    # Hearing. This runs between the steps of a job, so it only takes note.

    def _hear(self, event: str, payload: Any) -> None:
        self._wake()
        self._follower.hear(event, payload)
        if event.startswith("Initiative."):
            self._queue_move(self._window.hear(event, payload))
        elif event == "Chat.Add" and (message := chat.Message.model_validate(payload)).line:
            self._jobs.append(partial(self._command, message))
        elif event == "Dice.Roll.Result":
            roll = payload | {"owned": self._board.owned_by(payload["player"])}
            id = f"{chat.ROLL_ID_PREFIX}{uuid4()}"
            self._jobs.append(partial(self._host.event, id, {"roll": roll}))
        elif self._is_playing and event != "Shapes.Position.Update":
            self._tokens.look()
            if event == "Location.Loaded":
                self._after_loading()

    def _after_loading(self) -> None:
        self._tokens.try_again()
        if self._window.location != self._board.location:
            self._window = InitiativeWindow(self._board.location)
        count = self._round_count()
        if self._window.running or not (count and count.last.shape):
            return
        if count.holds(self._board.location, self._host.clock):
            self._queue_move(self._window.resume(count.last))

    # Initiative

    def _round_count(self) -> RoundCount | None:
        note = self._host.notes.get(_ROUND_COUNT_NOTE)
        return RoundCount.model_validate(note) if note else None

    def _queue_move(self, move: Move | None) -> None:
        if move:
            self._jobs.append(partial(self._move, move))

    async def _move(self, move: Move) -> None:
        old = self._round_count()
        if old and old.holds(move.location, self._host.clock) and move.shape:
            await self._finish_group(old)
        count = RoundCount.after(move, old, self._host.clock)
        await self._host.event(uuid4().hex, {"initiative": count.keys()})
        await self._host.save_notes({_ROUND_COUNT_NOTE: count.keys()})

    async def _finish_group(self, count: RoundCount) -> None:
        """A group shares one entry. Its other members take their turns as that entry's ends."""
        last = count.last
        if last.shape and last.shape in self._window.groups:
            for member in self._board.fellows(last.shape):
                turn = count.model_copy(update={"last": last.model_copy(update={"shape": member})})
                await self._host.event(uuid4().hex, {"initiative": turn.keys()})

    # Chat

    async def _command(self, message: chat.Message) -> None:
        id = f"chat-{sha256(message.id.encode(errors='replace')).hexdigest()}"
        reply = await self._host.event(id, {"message": message.model_dump()})
        if reply.lines:
            self._messages.append(chat.markdown(reply.lines, "Refused" if reply.refused else ""))

    def post_cards(self, cards: Iterable[JsonValue]) -> None:
        """Chat cannot be edited, so an entry is told of again only when it is undone or redone."""
        for post in map(chat.Post.model_validate, cards):
            was_undone, self._undone[post.entry] = self._undone.get(post.entry, False), post.undone
            if post.is_new or (self._is_playing and post.undone != was_undone):
                self._messages.append(post.text)
                self._wake()

    async def _post(self) -> None:
        message = {"id": str(uuid4()), "author": AUTHOR, "data": [self._messages.popleft()]}
        try:
            await self._map.connection.request("Chat.Add", message)
        except Unanswered:
            self._chat_fails = True
        else:
            self._chat_fails = False
