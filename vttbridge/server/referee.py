"""Playing a table's requests: one at a time, once only, and stored before anyone hears."""

from asyncio import Semaphore
from collections.abc import Callable
from dataclasses import replace
from random import Random
from uuid import uuid4

import structlog
from pydantic import ValidationError

from adapters.core.macros import expanded
from rules import apply, game_named
from rules.base import Dice, Refusal, Request
from rules.views import action_of, lines
from vttbridge.protocol.playing import Answer
from vttbridge.server.announcer import Announcer
from vttbridge.server.receipts import Receipt
from vttbridge.server.table_state import TableState
from vttbridge.server.updates import Transition
from vttbridge.store.bodies import Unloadable
from vttbridge.store.database import Statement, StoreError

log = structlog.get_logger()
_FAULT = "That met a fault in vttbridge, and nothing has changed. Please report it."
_PAST_A_LIMIT = "That would go past one of the table's limits, so nothing has changed."


def refused(refusal: Exception, *, to_gm: bool = True) -> Answer:
    remedy = refusal.remedy if isinstance(refusal, Refusal) and to_gm else None
    return Answer(ok=False, error=str(refusal), remedy=action_of(remedy) if remedy else None)


class Referee:
    def __init__(
        self, state: TableState, announcer: Announcer, random: Random, turnstile: Semaphore
    ) -> None:
        self._turnstile = turnstile
        self._state = state
        self._announcer = announcer
        self._random = random

    async def play(
        self,
        read: Callable[[], Request | None],
        receipt: Receipt,
        respond: Callable[[Answer], None] = lambda answer: None,
    ) -> Answer:
        """`read` runs once it is this request's turn. `respond` hears before any client does."""
        async with self._state.lock, self._turnstile:
            try:
                answer, transition = await self._play_once(read, receipt)
            except StoreError as error:
                log.error("a commit failed", campaign=self._state.id, error=str(error))
                problem = f"The bridge could not store that, so nothing has changed. {error}"
                answer, transition = Answer(ok=False, error=problem), None
            respond(answer)
            if transition:
                self._announcer.publish(transition)
            return answer

    async def play_own(self, request: Request) -> Answer:
        """A request of the bridge's own, which nobody will repeat."""
        return await self.play(lambda: request, Receipt("bridge", [uuid4().hex]))

    async def _play_once(
        self, read: Callable[[], Request | None], receipt: Receipt
    ) -> tuple[Answer, Transition | None]:
        state = self._state
        if (first := state.answers.first(receipt.scope, receipt.ids[0])) is not None:
            return _repeated(first), None
        is_gm = receipt.from_gm
        try:
            if (request := read()) is None:
                await state.commit(self._kept(receipt, answer := Answer(ok=True)))
                return answer, None
            is_gm = request.actor.is_gm
            return await self._apply(request, receipt)
        except Unloadable as refusal:
            answer = refused(refusal if is_gm else Refusal(_PAST_A_LIMIT))
        except Refusal as refusal:
            answer = refused(refusal, to_gm=is_gm)
        except StoreError:
            raise
        except Exception:
            log.exception("a command met a fault", campaign=state.id)
            answer = Answer(ok=False, error=_FAULT)
        await state.commit(self._kept(receipt, answer, fleeting=not is_gm))
        return answer, None

    async def _apply(self, request: Request, receipt: Receipt) -> tuple[Answer, Transition | None]:
        state, table = self._state, self._state.table
        request = expanded(request, state.macros, game_named(table.config.system))
        request = replace(request, library=state.library)
        outcome = apply(table, request, Dice(self._random), state.history)
        is_query = outcome.table is table
        answer = Answer(
            ok=True,
            lines=lines(outcome.steps, request.actor, blind=outcome.blind),
            result=outcome.figures if request.actor.is_gm or is_query else {},
            entry=outcome.entries[-1].number if outcome.entries else None,
        )
        if is_query:
            return answer, None
        transition = Transition(
            table, outcome.table, outcome.tokens, outcome.entries, receipt.event
        )
        await state.store(transition, self._kept(receipt, answer))
        return answer, transition

    def _kept(self, receipt: Receipt, answer: Answer, *, fleeting: bool = False) -> list[Statement]:
        body = answer.model_dump_json(exclude_defaults=True)
        return [*self._state.answers.save(receipt.scope, receipt.ids, body, fleeting=fleeting)]


def _repeated(stored: bytes) -> Answer:
    try:
        first = Answer.model_validate_json(stored)
    except ValidationError:
        return Answer(ok=False, error="That id has been used, and its answer cannot be read.")
    if first.ok or first.error:
        return first
    return Answer(ok=False, error="That was refused when it was first sent, long ago.")
