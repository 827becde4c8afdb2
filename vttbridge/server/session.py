"""Serving one socket, from its first message to its last."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from rules.base import Actor, Refusal, Request
from vttbridge import limits
from vttbridge.protocol import OTHER_VERSION, REFUSED, MalformedError, decode
from vttbridge.protocol.base import Asking, Incoming
from vttbridge.protocol.managing import DeleteCampaign, ExportCampaign, ImportCampaign
from vttbridge.protocol.platforms import Connect
from vttbridge.protocol.playing import (
    Answer,
    CommandMessage,
    Follow,
    Hello,
    Ping,
    Pong,
    Result,
    Select,
)
from vttbridge.protocol.tabletop import MissedEvents, Pair, Paired, TabletopEvent, TokenReport
from vttbridge.server import door
from vttbridge.server.bridge import Bridge, Busy
from vttbridge.server.client import NOT_HELLO, Client, Socket, WaryConnection
from vttbridge.server.connections import Connection
from vttbridge.server.live_table import LiveTable
from vttbridge.server.managing.asker import Asker
from vttbridge.server.managing.dispatch import answer
from vttbridge.server.receipts import Receipt
from vttbridge.server.referee import refused
from vttbridge.server.scratch import scratch_table
from vttbridge.server.throttle import Throttle, own_time_of
from vttbridge.store.campaigns import CampaignRow, note_opened
from vttbridge.store.database import StoreError
from vttbridge.store.keys import note_used

log = structlog.get_logger()
_CLOSE_CODES: dict[type, int] = {door.OtherVersion: OTHER_VERSION, Busy: CloseCode.TRY_AGAIN_LATER}


async def serve_socket(bridge: Bridge, connection: ServerConnection) -> None:
    assert isinstance(connection, WaryConnection)
    socket = Socket(connection)
    try:
        match await _first_message(bridge, socket):
            case Hello() as hello:
                await _serve_client(bridge, socket, hello)
            case Pair() as pair:
                socket.send(Paired(key=await door.pair(bridge, pair, socket.origin)))
            case _:
                raise Refusal(NOT_HELLO)
    except (Refusal, MalformedError) as refusal:
        socket.turn_away(str(refusal), _CLOSE_CODES.get(type(refusal), REFUSED))
    except StoreError as error:
        log.error("the store failed", error=str(error))
        socket.close("The bridge cannot use its data file. See its log.", CloseCode.INTERNAL_ERROR)
    except ConnectionClosed:
        pass
    await socket.wait_closed()


async def _first_message(bridge: Bridge, socket: Socket) -> Incoming:
    strangers = bridge.strangers
    if len(strangers) >= limits.CONNECTIONS_BEFORE_HELLO:
        # The one that has been silent longest goes, so that idle sockets lock nobody out.
        oldest = next(iter(strangers))
        del strangers[oldest]
        oldest.turn_away(
            "Too many connections are waiting to say hello.", CloseCode.TRY_AGAIN_LATER
        )
    strangers[socket] = None
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            frame = await socket.connection.recv()
    except TimeoutError:
        raise Refusal("No `hello` arrived in time.") from None
    finally:
        strangers.pop(socket, None)
    if len(frame) > limits.HELLO_BYTES:
        raise Refusal(NOT_HELLO)
    return decode(frame, socket.subprotocol)


async def _serve_client(bridge: Bridge, socket: Socket, hello: Hello) -> None:
    key, row = door.admit(bridge, hello)
    client = Client(socket, key, key.actor, is_on_scratch_table=hello.scratch)
    if not client.actor.is_gm:
        socket.connection.protocol.max_message_size = limits.OTHER_BUFFERED_BYTES
    with _table_for(bridge, row, hello, socket) as live, bridge.counted(client):
        session = Session(bridge, live, client, Connection(socket.send) if hello.addon else None)
        log.debug("connected", campaign=row.name, role=key.role, label=key.label)
        live.clients.add(client)
        try:
            live.welcome(client)
            if session.addon:
                live.tabletop.attach(session.addon)
            if key.use == "host":
                with suppress(StoreError):
                    await live.committer.commit([note_opened(row.id), note_used(key.id)])
            await session.run()
        finally:
            live.clients.discard(client)
            await session.finish()
            if session.addon:
                live.tabletop.detach(session.addon)


@contextmanager
def _table_for(
    bridge: Bridge, row: CampaignRow, hello: Hello, socket: Socket
) -> Iterator[LiveTable]:
    with bridge.opened(row) as live:
        if hello.addon:
            door.check_world(live, hello.addon)
        if not hello.scratch:
            yield live
            return
        scratch = scratch_table(live.table.config.system, live.world.binding, socket)
    with scratch as live:
        yield live


class Session:
    def __init__(
        self, bridge: Bridge, live: LiveTable, client: Client, addon: Connection | None
    ) -> None:
        self.bridge = bridge
        self.live = live
        self.client = client
        self.addon = addon
        self._long_request: asyncio.Task[None] | None = None
        self._connects: set[asyncio.Task[None]] = set()

    async def finish(self) -> None:
        if self._long_request:
            await asyncio.wait([self._long_request])
        await asyncio.gather(*self._connects)
        self.client.end_transfer()

    async def run(self) -> None:
        socket, is_gm = self.client.socket, self.client.actor.is_gm
        throttle = Throttle(
            limits.GM_MESSAGES_A_SECOND if is_gm else limits.OTHER_MESSAGES_A_SECOND
        )
        async for frame in socket.connection:
            if socket.is_closing or self.bridge.is_stopping:
                continue
            if is_gm:
                await self._read(frame)
                await throttle.wait(0)
            else:
                await throttle.wait(await own_time_of(self._read(frame)))

    async def _read(self, frame: str | bytes) -> None:
        socket = self.client.socket
        try:
            if not self.client.actor.is_gm and len(frame) > limits.OTHER_MESSAGE_BYTES:
                raise MalformedError(
                    f"A message may be {limits.OTHER_MESSAGE_BYTES} bytes at most."
                )
            with self.bridge.working():
                await self._take(decode(frame, socket.subprotocol))
        except MalformedError as malformed:
            socket.send(malformed.message)

    async def _take(self, message: Incoming) -> None:
        key = self.client.key
        match message:
            case CommandMessage():
                receipt = Receipt(key.id, [str(message.id)], from_gm=key.role == "gm")
                respond, intake = self._responder(message), self.live.intake
                await self.live.referee.play(
                    lambda: self._request(message),
                    receipt,
                    lambda given: respond(intake.for_dialog(given, message.dialog)),
                )
            case Follow():
                self.client.wants_all_offers = message.offers == "all"
            case Ping():
                self.client.socket.send(Pong())
            case Select():
                if self.client.actor.is_gm:
                    self.live.selection = message
            case TokenReport() | TabletopEvent() | MissedEvents():
                await self._take_from_tabletop(message)
            case ExportCampaign() | ImportCampaign() | DeleteCampaign():
                # It may take a minute, and a client whose pings go unanswered hangs up.
                if self._long_request:
                    await asyncio.wait([self._long_request])
                if not self.client.socket.is_closing:
                    self._long_request = asyncio.create_task(self._answer_at_length(message))
            case Connect():
                await self._start_connecting(message)
            case Asking():
                self._responder(message)(await self._manage(message))
                self.live.announcer.tell_what_is_set_aside()
            case _:
                raise MalformedError("This socket has already said hello.")

    async def _take_from_tabletop(
        self, message: TokenReport | TabletopEvent | MissedEvents
    ) -> None:
        if self.addon is None:
            raise MalformedError("Only a paired add-on reports tokens and events.")
        match message:
            case TokenReport():
                await self.live.intake.report(self.addon, message)
            case TabletopEvent():
                await self.live.intake.event(message, self._responder(message))
            case MissedEvents():
                await self.live.intake.missed(message, self._responder(message))

    async def _start_connecting(self, message: Connect) -> None:
        """A wrong address takes long to fail, and must hold up neither play nor the right one."""
        if len(self._connects) >= limits.CONNECTS_AT_ONCE:
            await asyncio.wait(self._connects, return_when=asyncio.FIRST_COMPLETED)
        task = asyncio.create_task(self._answer_at_length(message))
        self._connects.add(task)
        task.add_done_callback(self._connects.discard)

    async def _answer_at_length(self, message: Asking) -> None:
        with self.bridge.working():
            try:
                given = await self._manage(message)
            except OSError as error:
                given = Answer(ok=False, error=f"The bridge cannot use its disk: {error.strerror}.")
            except Exception:
                log.exception("a request met a fault")
                given = Answer(ok=False, error="That met a fault in vttbridge. Please report it.")
            self._responder(message)(given)

    async def _manage(self, message: Asking) -> Answer:
        try:
            reply = await answer(Asker(self.bridge, self.live, self.client), message)
        except (Refusal, StoreError) as error:
            return refused(error)
        return Answer(ok=True, reply=reply)

    def _responder(self, message: Asking) -> Callable[[Answer], None]:
        return lambda given: self.client.socket.send(Result(id=message.id, **vars(given)))

    def _request(self, message: CommandMessage) -> Request:
        actor, token_id = self.client.actor, self.live.world.context.token_id
        if relay := message.relay:
            if not actor.is_gm:
                raise Refusal("Only a GM's key may speak for someone else.")
            actor = Actor(relay.role, relay.name, frozenset(map(token_id, relay.tokens)))
        last = self.live.selection if actor.is_gm else Select()
        selected = last.selected if message.selected is None else message.selected
        targeted = last.targeted if message.targeted is None else message.targeted
        return Request(
            commands=[message.line or ""] if message.calls is None else message.calls,
            actor=actor,
            selected=tuple(map(token_id, selected)),
            targeted=tuple(map(token_id, targeted)),
            picked=tuple(map(token_id, targeted)) if relay and relay.role == "player" else (),
            title=message.title if actor.is_gm else "",
        )
