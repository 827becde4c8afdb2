"""Playing a table's requests: one at a time, once only, and stored before anyone hears."""

from collections.abc import Callable
from random import Random
from uuid import uuid4

import structlog

from adapters.core.macros import expanded
from rules import Outcome, apply, game_named
from rules.base import Dice, Refusal, Request
from rules.views import action_of, lines
from vttbridge.protocol.playing import Answer
from vttbridge.server.announcer import Announcer
from vttbridge.server.receipts import Receipt
from vttbridge.server.table_state import TableState
from vttbridge.server.updates import Transition
from vttbridge.store.database import StoreError

log = structlog.get_logger()


def refused(refusal: Exception, *, to_gm: bool = True) -> Answer:
    remedy = refusal.remedy if isinstance(refusal, Refusal) and to_gm else None
    return Answer(ok=False, error=str(refusal), remedy=action_of(remedy) if remedy else None)


class Referee:
    def __init__(self, state: TableState, announcer: Announcer, random: Random) -> None:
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
        async with self._state.lock:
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
        if first := self._state.history.answer(receipt.scope, receipt.ids[0]):
            return Answer.model_validate_json(first), None
        answer, outcome = self._attempt(read)
        if outcome and outcome.table is self._state.table:
            return answer, None
        body = answer.model_dump_json(exclude_defaults=True)
        answers = [self._state.history.save_answer(receipt.scope, id, body) for id in receipt.ids]
        if outcome is None:
            if receipt.keeps_refusals:
                await self._state.commit(answers)
            return answer, None
        transition = Transition(
            self._state.table, outcome.table, outcome.tokens, outcome.entries, receipt.event
        )
        await self._state.store(transition, answers)
        return answer, transition

    def _attempt(self, read: Callable[[], Request | None]) -> tuple[Answer, Outcome | None]:
        request = None
        try:
            if (request := read()) is None:
                return Answer(ok=True), None
            request = expanded(
                request, self._state.macros, game_named(self._state.table.config.system)
            )
            outcome = apply(self._state.table, request, Dice(self._random), self._state.history)
        except Refusal as refusal:
            return refused(refusal, to_gm=request is None or request.actor.is_gm), None
        except StoreError:
            raise
        except Exception:
            log.exception("a command met a fault", campaign=self._state.id)
            fault = "That met a fault in vttbridge, and nothing has changed. Please report it."
            return Answer(ok=False, error=fault), None
        is_query = outcome.table is self._state.table
        answer = Answer(
            ok=True,
            lines=lines(outcome.steps, request.actor, blind=outcome.blind),
            result=outcome.figures if request.actor.is_gm or is_query else {},
            entry=outcome.entries[-1].number if outcome.entries else None,
        )
        return answer, outcome
