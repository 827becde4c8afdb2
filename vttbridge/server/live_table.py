"""A table in play: one request at a time, stored before anyone hears of it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from random import Random
from uuid import uuid4

import structlog
from pydantic import TypeAdapter

from adapters.core.macros import Macro, expanded, macros_for
from rules import Outcome, apply, game_named
from rules.base import Actor, Dice, Refusal, Request
from rules.views import action_of, lines, offer_views, table_view
from vttbridge.protocol import encode
from vttbridge.protocol.base import Outgoing
from vttbridge.protocol.managing import Campaign
from vttbridge.protocol.playing import Answer, Select, Setup, Welcome
from vttbridge.server.client import Client
from vttbridge.server.receipts import Receipt
from vttbridge.server.tabletop import Tabletop
from vttbridge.server.updates import Transition, entry_views, token_views, update_for
from vttbridge.store import campaigns, tables
from vttbridge.store.committer import Committer
from vttbridge.store.database import Database, Statement, StoreError
from vttbridge.store.history import StoredHistory
from vttbridge.store.library import StoredLibrary

log = structlog.get_logger()
VERSION = version("vttbridge")
ENTRIES_A_PAGE = 50
_MACROS = TypeAdapter(list[Macro])


def refused(refusal: Exception, *, to_gm: bool = True) -> Answer:
    remedy = refusal.remedy if isinstance(refusal, Refusal) and to_gm else None
    return Answer(ok=False, error=str(refusal), remedy=action_of(remedy) if remedy else None)


class LiveTable:
    def __init__(
        self, row: campaigns.CampaignRow, database: Database, committer: Committer, random: Random
    ) -> None:
        self.campaign = row
        self.committer = committer
        self.random = random
        self.history = StoredHistory(database, row.id)
        self.library = StoredLibrary(database, row.id)
        parts = tables.load_parts(database, row.id)
        self.table = tables.load_table(database, row.id, parts)
        self.own_macros = _MACROS.validate_json(parts["macros"].get("", "[]"))
        self.tabletop = Tabletop(self, parts)
        self.clients: set[Client] = set()
        self.selection = Select()
        self.lock = asyncio.Lock()

    def macros(self, audience: Actor) -> list[Macro]:
        """A GM's own lines may hold names and numbers that are secret."""
        return macros_for(self.table.config.system, self.own_macros if audience.is_gm else ())

    # Playing

    async def play(
        self,
        read: Callable[[], Request | None],
        receipt: Receipt,
        respond: Callable[[Answer], None] = lambda answer: None,
    ) -> Answer:
        """`read` runs once it is this request's turn. `respond` hears before any client does."""
        async with self.lock:
            try:
                answer, transition = await self._play_once(read, receipt)
            except StoreError as error:
                log.error("a commit failed", campaign=self.campaign.id, error=str(error))
                problem = f"The bridge could not store that, so nothing has changed. {error}"
                answer, transition = Answer(ok=False, error=problem), None
            respond(answer)
            if transition:
                self.publish(transition)
            return answer

    async def play_own(self, request: Request) -> Answer:
        """A request of the bridge's own, which nobody will repeat."""
        return await self.play(lambda: request, Receipt("bridge", [uuid4().hex]))

    async def _play_once(
        self, read: Callable[[], Request | None], receipt: Receipt
    ) -> tuple[Answer, Transition | None]:
        if first := self.history.answer(receipt.scope, receipt.ids[0]):
            return Answer.model_validate_json(first), None
        answer, outcome = self._attempt(read)
        if outcome and outcome.table is self.table:
            return answer, None
        body = answer.model_dump_json(exclude_defaults=True)
        answers = [self.history.save_answer(receipt.scope, id, body) for id in receipt.ids]
        if outcome is None:
            if receipt.keeps_refusals:
                await self.committer.commit(answers)
            return answer, None
        transition = Transition(
            self.table, outcome.table, outcome.tokens, outcome.entries, receipt.event
        )
        await self.store(transition, answers)
        return answer, transition

    def _attempt(self, read: Callable[[], Request | None]) -> tuple[Answer, Outcome | None]:
        request = None
        try:
            if (request := read()) is None:
                return Answer(ok=True), None
            request = expanded(request, self.macros, game_named(self.table.config.system))
            outcome = apply(self.table, request, Dice(self.random), self.history)
        except Refusal as refusal:
            return refused(refusal, to_gm=request is None or request.actor.is_gm), None
        except StoreError:
            raise
        except Exception:
            log.exception("a command met a fault", campaign=self.campaign.id)
            fault = "That met a fault in vttbridge, and nothing has changed. Please report it."
            return Answer(ok=False, error=fault), None
        is_query = outcome.table is self.table
        answer = Answer(
            ok=True,
            lines=lines(outcome.steps, request.actor, blind=outcome.blind),
            result=outcome.figures if request.actor.is_gm or is_query else {},
            entry=outcome.entries[-1].number if outcome.entries else None,
        )
        return answer, outcome

    async def store(self, transition: Transition, also: Sequence[Statement]) -> None:
        """With the lock held. Memory moves on only once the commit has succeeded."""
        old, new = transition.old, transition.new
        await self.committer.commit(
            [
                *tables.save_table(self.campaign.id, old, new, transition.tokens),
                *(self.history.save(entry, transition.event) for entry in transition.entries),
                *also,
            ]
        )
        self.table = new

    async def save_macros(self, macros: list[Macro]) -> None:
        body = _MACROS.dump_json(macros, exclude_defaults=True).decode()
        async with self.lock:
            await self.committer.commit([tables.save_part(self.campaign.id, "macros", "", body)])
            self.own_macros = macros
        self.publish_setup()

    # Telling the clients

    def welcome(self, client: Client) -> None:
        audience, table = client.actor, self.table
        latest = (entry for entry, _ in self.history.latest(ENTRIES_A_PAGE))
        setup = self._setup_for(audience)
        client.socket.send(
            Welcome(
                version=VERSION,
                role=client.key.role,
                campaign=Campaign(id=self.campaign.id, name=self.campaign.name),
                revision=table.revision,
                table=table_view(table, audience),
                tokens=token_views(table, table.tokens, audience),
                offers=offer_views(table, audience),
                entries=entry_views(latest, audience),
                macros=setup.macros,
                tabletop=setup.tabletop,
            )
        )

    def publish(self, transition: Transition, reported: Mapping[str, bool] | None = None) -> None:
        if transition.new is not transition.old:
            self.tell(lambda audience: update_for(transition, audience))
        if transition.new.config.system != transition.old.config.system:
            self.publish_setup()
        self.tabletop.write_out(transition, reported or {})

    def publish_setup(self) -> None:
        self.tell(self._setup_for)

    def _setup_for(self, audience: Actor) -> Setup:
        status = self.tabletop.status() if audience.is_gm else None
        return Setup(macros=self.macros(audience), tabletop=status)

    def tell(self, message_for: Callable[[Actor], Outgoing | None]) -> None:
        """Builds and encodes each audience's message once."""
        frames: dict[tuple[object, ...], str | bytes | None] = {}
        for client in self.clients:
            actor, subprotocol = client.actor, client.socket.subprotocol
            alike = (actor.role, actor.tokens, subprotocol)
            if alike not in frames:
                message = message_for(actor)
                frames[alike] = None if message is None else encode(message, subprotocol)
            if frame := frames[alike]:
                client.socket.send_frame(frame)
