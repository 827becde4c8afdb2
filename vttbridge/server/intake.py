"""What comes in from a tabletop: reports of its tokens and its roll dialog, and its events."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

import structlog
from pydantic import JsonValue, ValidationError

from adapters.core.dialog import dialog_of
from adapters.core.missed import is_tracker_move, summary_of
from adapters.core.scratch import is_scratch
from adapters.core.sheets import Sheet
from adapters.core.sync import Report, take_report, take_stat_blocks
from rules import rulebook_for
from rules.base import Refusal, Request, explain
from vttbridge.protocol.playing import Answer, Notice
from vttbridge.protocol.tabletop import MissedEvents, TabletopEvent, TokenReport
from vttbridge.server.announcer import Announcer
from vttbridge.server.connections import Connection, Connections
from vttbridge.server.receipts import Receipt
from vttbridge.server.referee import Referee, refused
from vttbridge.server.table_state import TableState
from vttbridge.server.updates import Transition
from vttbridge.server.world import World
from vttbridge.server.writes import Reading
from vttbridge.store.bodies import Unloadable
from vttbridge.store.database import StoreError

log = structlog.get_logger()
_REPORT_AGAIN_SECONDS = 10


@dataclass(slots=True)
class Intake:
    """It shields its work, as a cancellation must not part a commit from the change in memory."""

    _state: TableState
    _world: World
    _connections: Connections
    _announcer: Announcer
    _referee: Referee
    _random: Random

    async def report(self, connection: Connection, report: TokenReport) -> None:
        await asyncio.shield(self._report(connection, report))

    async def _report(self, connection: Connection, message: TokenReport) -> None:
        async with self._state.lock:
            if (
                not self._connections.is_writer(connection)
                or message.serial <= connection.last_serial
            ):
                return
            connection.last_serial = message.serial
            sheets, problems = self._read_sheets(message.tokens)
            gone = {*message.gone, *(message.tokens.keys() - sheets.keys() - problems.keys())}
            if message.present is not None:
                gone |= self._world.links.keys() - message.present
            report = Report(
                sheets=sheets, gone=gone, first=sheets.keys() - connection.readings.keys()
            )
            for id in (*gone, *message.tokens):
                connection.readings.pop(id, None)
            try:
                transition, rejected = await self._take(report)
            except Unloadable as refusal:
                self._note_problems((), dict.fromkeys(sheets, str(refusal)))
                return
            except StoreError as error:
                log.error("a commit failed", campaign=self._state.id, error=str(error))
                self._announcer.notify(
                    Notice(text=f"A sheet's change could not be stored. {error}")
                )
                loop = asyncio.get_running_loop()
                loop.call_later(
                    _REPORT_AGAIN_SECONDS, self._connections.ask_for_reports, connection
                )
                return
            taken = sheets.keys() - rejected.keys()
            connection.readings |= {id: Reading(message.serial, message.tokens[id]) for id in taken}
            self._note_problems([*gone, *message.tokens], problems | rejected)
            self._announcer.publish(transition, reported={id: sheets[id].stale for id in taken})

    def _read_sheets(
        self, payloads: Mapping[str, JsonValue]
    ) -> tuple[dict[str, Sheet], dict[str, str]]:
        sheets, problems = {}, {}
        platform, context = self._world.platform, self._world.context
        for id, payload in payloads.items():
            try:
                with _reading(f"The token {id}"):
                    sheet = platform.read_token(id, payload, context)
                # Every GM's page sees a self-test's tokens, and its page sees the real ones.
                if sheet and is_scratch(sheet.name) == self._state.is_scratch:
                    sheets[id] = sheet
            except Refusal as refusal:
                problems[id] = str(refusal)
        return sheets, problems

    async def _take(self, report: Report) -> tuple[Transition, dict[str, str]]:
        state = self._state
        synced = take_report(
            self._world.context, report, state.history, state.library.named, self._random
        )
        tokens = tuple(dict.fromkeys(synced.tokens))
        transition = Transition(state.table, synced.table, tokens, tuple(synced.entries))
        await self._world.store(transition, synced.links, [*report.gone, *report.sheets])
        return transition, synced.problems

    async def give_stat_blocks(self) -> None:
        """To the map's tokens that were waiting for one of their name."""
        state = self._state
        async with state.lock:
            synced = take_stat_blocks(self._world.context, state.history, state.library.named)
            if synced.tokens:
                transition = Transition(state.table, synced.table, tuple(synced.tokens))
                await state.store(transition)
                self._announcer.publish(transition)

    def _note_problems(self, ids: Iterable[str], problems: Mapping[str, str]) -> None:
        before = dict(self._connections.problems)
        for id in ids:
            self._connections.problems.pop(id, None)
        self._connections.problems |= problems
        if self._connections.problems != before:
            self._announcer.publish_setup()

    def for_dialog(self, answer: Answer, dialog: JsonValue) -> Answer:
        """A query's answer, as the platform fits it to the roll dialog that came with it."""
        if dialog is None or not answer.ok or answer.entry is not None:
            return answer
        binding, rules = self._world.binding, rulebook_for(self._state.table.config)
        try:
            with _reading("A roll dialog"):
                fill = dialog_of(binding.platform if binding else "")
                return Answer(ok=True, result=fill(answer.result, dialog, rules))
        except Refusal as refusal:
            return refused(refusal)

    def _read_event(self, payload: JsonValue) -> Request | None:
        with _reading("An event"):
            return self._world.platform.read_event(payload, self._world.context)

    async def event(
        self, event: TabletopEvent, respond: Callable[[Answer], None] = lambda answer: None
    ) -> Answer:
        return await self._play(lambda: self._read_event(event.payload), [str(event.id)], respond)

    async def missed(self, missed: MissedEvents, respond: Callable[[Answer], None]) -> None:
        """What was rolled waits for the GM. The tracker simply catches up."""
        events = [event for event in missed.events if not self._is_answered(str(event.id))]
        rolls: list[tuple[str, Request]] = []
        for event in events:
            try:
                request = self._read_event(event.payload)
            except Refusal as refusal:
                self._announcer.notify(
                    Notice(text=f"A roll made while the bridge was off: {refusal}")
                )
                continue
            if request and is_tracker_move(request):
                await self.event(event)
            elif request:
                rolls.append((str(event.id), request))

        def summary() -> Request | None:
            fresh = [request for id, request in rolls if not self._is_answered(id)]
            return summary_of(fresh, self._state.table, self._state.history)

        await self._play(summary, [str(missed.id), *(id for id, _ in rolls)], respond)

    def _is_answered(self, id: str) -> bool:
        return self._state.answers.first("", id) is not None

    async def _play(
        self, read: Callable[[], Request | None], ids: list[str], respond: Callable[[Answer], None]
    ) -> Answer:
        is_repeat = self._is_answered(ids[0])
        answer = await asyncio.shield(self._referee.play(read, Receipt("", ids), respond))
        if answer.error and not is_repeat:
            self._announcer.notify(Notice(text=answer.error, remedy=answer.remedy))
        return answer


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
