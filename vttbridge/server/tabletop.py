"""A table's one tabletop: which world it is, who writes to it, and what passes each way."""

import asyncio
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

import structlog
from pydantic import JsonValue, ValidationError
from pydantic_core import from_json, to_json

from adapters.core.missed import is_tracker_move, summary_of
from adapters.core.platform import Card, Context, Link, Platform, platform_named
from adapters.core.sheets import Sheet
from adapters.core.sync import Report, take_report, take_stat_blocks
from rules.base import Frozen, Refusal, Request, explain
from vttbridge.protocol.playing import Answer, Notice
from vttbridge.protocol.tabletop import (
    MissedEvents,
    TabletopEvent,
    TabletopStatus,
    TokenReport,
    Write,
    Writing,
)
from vttbridge.server.receipts import Receipt
from vttbridge.server.updates import Transition
from vttbridge.server.writes import (
    Reading,
    cards_for,
    has_new_players,
    linked_to,
    recent_cards,
    write_for,
)
from vttbridge.store.database import Statement, StoreError
from vttbridge.store.tables import Parts, save_part

if TYPE_CHECKING:
    from vttbridge.server.live_table import LiveTable

log = structlog.get_logger()
_REPORT_AGAIN_SECONDS = 10


class Binding(Frozen):
    platform: str
    world: str
    world_name: str = ""


@dataclass(eq=False, slots=True)
class Connection:
    """An add-on's socket, or a client of a tabletop's server that runs in this process."""

    send: Callable[[Writing | Write], None]
    readings: dict[str, Reading] = field(default_factory=dict)
    """Nothing is pushed to a token that has none."""
    last_serial: int = -1


class Service(Protocol):
    """A task of the bridge's own that keeps a `Connection` to a tabletop's server."""

    async def stop(self, *, detach: bool) -> None:
        """With `detach` it is for good, so it first removes the marks that it made."""


class Tabletop:
    def __init__(self, live: "LiveTable", parts: Parts) -> None:
        # Weak, so that a table which nobody has open is freed at once, not at a full collection.
        self._live: LiveTable = weakref.proxy(live)
        bound = parts["binding"].get("")
        self.binding = Binding.model_validate_json(bound) if bound else None
        self._links = {id: Link.model_validate_json(body) for id, body in parts["link"].items()}
        self.notes: dict[str, JsonValue] = {
            id: from_json(body) for id, body in parts["note"].items()
        }
        """What a service must remember across restarts. Change it through `save_notes`."""
        self.service: Service | None = None
        self._connections: list[Connection] = []
        self._problems: dict[str, str] = {}
        self._message = ""

    @property
    def context(self) -> Context:
        return Context(self._live.table, self._links)

    @property
    def _platform(self) -> Platform:
        if self.binding is None:
            raise Refusal("This campaign is not paired with a tabletop.")
        return platform_named(self.binding.platform)

    def status(self) -> TabletopStatus | None:
        if self.binding is None:
            return None
        return TabletopStatus(
            platform=self.binding.platform,
            title=self._platform.title,
            world_name=self.binding.world_name,
            connected=bool(self._connections),
            message=self._message,
            problems=list(self._problems.values()),
        )

    def show_message(self, message: str) -> None:
        """For the GM's console, such as why the connection is down."""
        if message != self._message:
            self._message = message
            self._live.publish_setup()

    def notify(self, notice: Notice) -> None:
        self._live.tell(lambda audience: notice if audience.is_gm else None)

    # Pairing

    def _part(self, part: str, id: str, body: Frozen | str | None) -> Statement:
        return save_part(self._live.campaign.id, part, id, body)

    def check_free_for(self, binding: Binding) -> None:
        old = self.binding
        if old and (old.platform, old.world) != (binding.platform, binding.world):
            raise Refusal(
                f"That campaign is paired with another {self._platform.title} game. "
                "Unpair it in the console, or pair a new campaign."
            )

    async def bind(self, binding: Binding, also: Sequence[Statement] = ()) -> None:
        async with self._live.lock:
            self.check_free_for(binding)
            await self._live.committer.commit([self._part("binding", "", binding), *also])
            self.binding = binding
        self._live.publish_setup()

    async def unbind(self, also: Sequence[Statement] = ()) -> None:
        if service := self.service:
            self.service = None
            await service.stop(detach=True)
        async with self._live.lock:
            parts = [("binding", [""]), ("link", [*self._links]), ("note", [*self.notes])]
            gone = [self._part(part, id, None) for part, ids in parts for id in ids]
            await self._live.committer.commit([*gone, *also])
            self.binding, self._links, self.notes = None, {}, {}
            self._connections, self._problems, self._message = [], {}, ""
        self._live.publish_setup()

    async def save_notes(self, notes: Mapping[str, JsonValue]) -> None:
        """Returns once they are stored. None forgets a note."""
        bodies = {
            id: None if note is None else to_json(note).decode() for id, note in notes.items()
        }
        await self._live.committer.commit([self._part("note", *each) for each in bodies.items()])
        self.notes = {id: note for id, note in {**self.notes, **notes}.items() if note is not None}

    # Connections. The oldest writes, and the others stand by.

    def attach(self, connection: Connection) -> None:
        self._connections.append(connection)
        if len(self._connections) == 1:
            self._promote(connection)
        else:
            connection.send(Writing(active=False))
        self._live.publish_setup()

    def detach(self, connection: Connection) -> None:
        if connection not in self._connections:
            return
        was_writer = connection is self._connections[0]
        self._connections.remove(connection)
        if was_writer and self._connections:
            self._promote(self._connections[0])
        self._live.publish_setup()

    def _promote(self, connection: Connection) -> None:
        self._problems = {}
        connection.send(Writing(active=True))
        self._send({}, recent_cards(self._live.table, self._live.history))

    def _ask_for_reports(self, connection: Connection) -> None:
        if self._connections[:1] == [connection]:
            connection.send(Writing(active=True))

    # In. A caller's cancellation must not come between a commit and the change in memory.

    async def report(self, connection: Connection, report: TokenReport) -> None:
        await asyncio.shield(self._report(connection, report))

    async def _report(self, connection: Connection, message: TokenReport) -> None:
        async with self._live.lock:
            if self._connections[:1] != [connection] or message.serial <= connection.last_serial:
                return
            connection.last_serial = message.serial
            sheets, problems = self._read_sheets(message.tokens)
            gone = {*message.gone, *(message.tokens.keys() - sheets.keys() - problems.keys())}
            if message.present is not None:
                placed = {id for id, link in self._links.items() if link.present}
                gone |= placed.difference(message.present)
            report = Report(
                sheets=sheets, gone=gone, first=sheets.keys() - connection.readings.keys()
            )
            for id in (*gone, *message.tokens):
                connection.readings.pop(id, None)
            try:
                transition, refused = await self._take(report)
            except StoreError as error:
                log.error("a commit failed", campaign=self._live.campaign.id, error=str(error))
                self.notify(Notice(text=f"A sheet's change could not be stored. {error}"))
                loop = asyncio.get_running_loop()
                loop.call_later(_REPORT_AGAIN_SECONDS, self._ask_for_reports, connection)
                return
            taken = sheets.keys() - refused.keys()
            connection.readings |= {id: Reading(message.serial, message.tokens[id]) for id in taken}
            self._note_problems([*gone, *message.tokens], problems | refused)
            self._live.publish(transition, reported={id: sheets[id].stale for id in taken})

    def _read_sheets(
        self, payloads: Mapping[str, JsonValue]
    ) -> tuple[dict[str, Sheet], dict[str, str]]:
        sheets, problems = {}, {}
        platform, context = self._platform, self.context
        for id, payload in payloads.items():
            try:
                with _reading(f"The token {id}"):
                    if sheet := platform.read_token(id, payload, context):
                        sheets[id] = sheet
            except Refusal as refusal:
                problems[id] = str(refusal)
        return sheets, problems

    async def _take(self, report: Report) -> tuple[Transition, dict[str, str]]:
        live, old = self._live, self._links
        synced = take_report(self.context, report, live.history, live.library.named)
        tokens = tuple(dict.fromkeys(synced.tokens))
        transition = Transition(live.table, synced.table, tokens, tuple(synced.entries))
        links = [
            self._part("link", id, synced.links.get(id))
            for id in (*report.gone, *report.sheets)
            if synced.links.get(id) != old.get(id)
        ]
        if links or synced.table is not live.table:
            await live.store(transition, links)
            self._links = synced.links
        return transition, synced.problems

    async def give_stat_blocks(self) -> None:
        """To the map's tokens that were waiting for one of their name."""
        live = self._live
        async with live.lock:
            synced = take_stat_blocks(self.context, live.history, live.library.named)
            if synced.tokens:
                transition = Transition(live.table, synced.table, tuple(synced.tokens))
                await live.store(transition, ())
                live.publish(transition)

    def _note_problems(self, ids: Iterable[str], problems: Mapping[str, str]) -> None:
        before = dict(self._problems)
        for id in ids:
            self._problems.pop(id, None)
        self._problems |= problems
        if self._problems != before:
            self._live.publish_setup()

    def _read_event(self, payload: JsonValue) -> Request | None:
        with _reading("An event"):
            return self._platform.read_event(payload, self.context)

    async def event(
        self, event: TabletopEvent, respond: Callable[[Answer], None] = lambda answer: None
    ) -> Answer:
        return await self._play(lambda: self._read_event(event.payload), [str(event.id)], respond)

    async def missed(self, missed: MissedEvents, respond: Callable[[Answer], None]) -> None:
        """What was rolled waits for the GM. The tracker simply catches up."""
        answered = self._live.history.answer
        events = [event for event in missed.events if not answered("", str(event.id))]
        rolls: list[tuple[str, Request]] = []
        for event in events:
            try:
                request = self._read_event(event.payload)
            except Refusal as refusal:
                self.notify(Notice(text=f"A roll made while the bridge was off: {refusal}"))
                continue
            if request and is_tracker_move(request):
                await self.event(event)
            elif request:
                rolls.append((str(event.id), request))

        def summary() -> Request | None:
            fresh = [request for id, request in rolls if not answered("", id)]
            return summary_of(fresh, self._live.table, self._live.history)

        await self._play(summary, [str(missed.id), *(id for id, _ in rolls)], respond)

    async def _play(
        self, read: Callable[[], Request | None], ids: list[str], respond: Callable[[Answer], None]
    ) -> Answer:
        is_repeat = self._live.history.answer("", ids[0]) is not None
        answer = await asyncio.shield(self._live.play(read, Receipt("", ids), respond))
        if answer.error and not is_repeat:
            self.notify(Notice(text=answer.error, remedy=answer.remedy))
        return answer

    # Out

    def write_out(self, transition: Transition, reported: Mapping[str, bool]) -> None:
        """`reported` has the tokens that were just reported, and whether their marks are stale."""
        if self._connections:
            tokens = dict.fromkeys(linked_to(transition, self._links), False) | dict(reported)
            self._send(tokens, cards_for(transition, self._live.history))
            if not reported and has_new_players(transition):
                self._ask_for_reports(self._connections[0])

    def _send(self, tokens: Mapping[str, bool], cards: Iterable[Card]) -> None:
        writer = self._connections[0]
        write = write_for(self._platform, self.context, writer.readings, tokens, cards)
        if write.tokens or write.cards:
            writer.send(write)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    """Whatever goes wrong in a platform's reader refuses that one payload, and stops no other."""
    try:
        yield
    except Refusal:
        raise
    except ValueError as error:
        raise Refusal(
            explain(error) if isinstance(error, ValidationError) else str(error)
        ) from None
    except Exception:
        log.exception("a reader met a fault")
        raise Refusal(f"{what} met a fault in vttbridge. Please report it.") from None
