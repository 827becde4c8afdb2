"""Runs a table's PlanarAlly client inside the bridge."""

import asyncio
from collections.abc import Mapping
from hashlib import sha256
from time import monotonic
from typing import TYPE_CHECKING

import structlog
from pydantic import JsonValue, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from adapters.planarally.account import Account
from adapters.planarally.chat import Post
from adapters.planarally.drawing import Drawing
from adapters.planarally.errors import PlanarAllyError, WrongPassword
from adapters.planarally.host import Reply
from adapters.planarally.login import Campaign
from adapters.planarally.session import Session
from adapters.planarally.stage import Stage, enter
from rules import Clock
from rules.base import Refusal, explain, listed
from vttbridge.protocol.playing import Notice
from vttbridge.protocol.tabletop import (
    PlanarAllyAccount,
    TabletopEvent,
    TokenReport,
    Write,
    Writing,
)
from vttbridge.server.connections import Connection
from vttbridge.server.live_table import LiveTable
from vttbridge.server.world import Binding
from vttbridge.settings import Settings, is_loopback
from vttbridge.store import campaigns
from vttbridge.store.database import StoreError

if TYPE_CHECKING:
    from vttbridge.server.bridge import Bridge

log = structlog.get_logger()

ACCOUNT = "planarally-account"
"""The note that holds the account. A table that has it is resumed when the bridge starts."""
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.5, 15.0


class AccountSettings(BaseSettings):
    """These have no flags, as other users of a computer can read its command lines."""

    model_config = SettingsConfigDict(env_prefix="VTTBRIDGE_PLANARALLY_", frozen=True)

    address: str | None = None
    campaign: str | None = None
    username: str | None = None
    password: SecretStr | None = None
    table: str | None = None
    """By default the one named as the campaign is. It is created if need be."""


async def connect(live: LiveTable, typed: PlanarAllyAccount, settings: Settings) -> None:
    """Joins once to see that it works, and only then keeps the account."""
    campaign = f"{typed.creator}/{typed.campaign.strip()}" if typed.creator else typed.campaign
    fields = typed.model_dump(exclude={"creator"}) | {"campaign": campaign}
    public_only = _is_hosted(settings)
    try:
        account = Account.model_validate(fields)
        async with enter(Stage(account), public_only=public_only) as stage:
            found = stage.connection.login.campaign
            if live.tabletop.service is None:
                stage.check_vacant()
    except ValidationError as error:
        raise Refusal(explain(error)) from None
    except PlanarAllyError as error:
        raise Refusal(str(error)) from None
    await live.tabletop.bind(_binding(found))
    # By its full name, so that an invitation to a namesake changes nothing.
    kept = fields | {"campaign": found.path}
    await live.world.save_notes({ACCOUNT: kept})
    if live.tabletop.service:
        await live.tabletop.service.stop(detach=False)
    _Service(live, Account.model_validate(kept), public_only=public_only)


async def start(bridge: "Bridge") -> None:
    """Resumes each table's stored account, and joins with the one in the settings."""
    given = AccountSettings()
    account = _account_in(given)
    for id in campaigns.campaigns_with_part(bridge.database, "note", ACCOUNT):
        if row := campaigns.campaign_with_id(bridge.database, id):
            with bridge.opened(row) as live:
                stored = Account.model_validate(live.world.notes[ACCOUNT])
                _Service(live, stored, public_only=_is_hosted(bridge.settings))
    if account:
        name = given.table or account.campaign
        row = campaigns.campaign_named(bridge.database, name)
        if row is None:
            row, statements = campaigns.new_campaign(name)
            await bridge.committer.commit([*statements, campaigns.note_opened(row.id)])
        with bridge.opened(row) as live:
            _Service(live, account, public_only=False)


def _account_in(settings: AccountSettings) -> Account | None:
    fields = settings.model_dump(exclude={"table"}, exclude_none=True)
    try:
        return Account.model_validate(fields) if fields else None
    except ValidationError as error:
        raise Refusal(f"In the VTTBRIDGE_PLANARALLY_ settings: {explain(error)}") from None


def _is_hosted(settings: Settings) -> bool:
    """Its GMs are then strangers, who must not reach into the host's own network through it."""
    return settings.public_url is not None or not is_loopback(settings.host)


def _binding(campaign: Campaign) -> Binding:
    # The address is no part of it: one server may be reached by several.
    world = sha256(campaign.path.encode()).hexdigest()
    return Binding(platform="planarally", world=world, world_name=campaign.name)


class _Service:
    """Keeps a table connected from the moment that it is made, in place of any earlier service."""

    def __init__(self, live: LiveTable, account: Account, *, public_only: bool) -> None:
        self._live, self._account, self._public_only = live, account, public_only
        self._logged = ""
        self._previous, live.tabletop.service = live.tabletop.service, self
        self._task = asyncio.create_task(self._run())

    async def stop(self, *, detach: bool) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._stop_previous()
        if detach:
            await self._remove_marks()

    async def _stop_previous(self) -> None:
        if self._previous:
            await self._previous.stop(detach=False)
            self._previous = None

    async def _run(self) -> None:
        await self._stop_previous()
        pause = _FIRST_RETRY_SECONDS
        while True:
            started = monotonic()
            try:
                await self._play()
            except (WrongPassword, Refusal) as error:
                self._show(f"{error} Connect to PlanarAlly again.")
                return
            except (PlanarAllyError, StoreError) as error:
                self._show(str(error))
            except Exception:
                id = self._live.campaign.id
                log.exception("the PlanarAlly client met a fault", campaign=id, retry_seconds=pause)
                self._show("The PlanarAlly client met a fault, and starts again. Please report it.")
            # Merely joining proves little, and each try makes PlanarAlly send its whole map.
            if monotonic() - started > _LAST_RETRY_SECONDS:
                pause = _FIRST_RETRY_SECONDS
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY_SECONDS)

    def _show(self, problem: str) -> None:
        # A table that has never joined has no place for it in the console, so the log must do.
        if problem != self._logged:
            self._logged = problem
            log.warning("PlanarAlly is not connected", reason=problem)
        self._live.tabletop.show_message(problem)

    async def _play(self) -> None:
        tabletop, stage = self._live.tabletop, Stage(self._account)
        host = _Host(self._live, stage)
        async with enter(stage, public_only=self._public_only):
            await stage.occupy()
            await tabletop.bind(_binding(stage.connection.login.campaign))
            self._logged = ""
            tabletop.attach(host.connection)
            try:
                await host.session.play()
            finally:
                tabletop.detach(host.connection)

    async def _remove_marks(self) -> None:
        try:
            async with enter(Stage(self._account), public_only=self._public_only) as stage:
                kept = await stage.remove_all_marks()
            problem = kept and f"PlanarAlly did not remove them from {listed(kept)}."
        except PlanarAllyError as error:
            problem = str(error)
        if problem:
            advice = "Connect and unpair again to remove them."
            text = f"The bridge's marks are still on the map. {problem} {advice}"
            self._live.announcer.notify(Notice(text=text))


class _Host:
    """The table, as one session sees it."""

    def __init__(self, live: LiveTable, stage: Stage) -> None:
        self._live = live
        self._is_attached = False
        self.session = Session(stage, self)
        self.connection = Connection(self._receive)
        self.show_message = live.tabletop.show_message

    def _receive(self, message: Writing | Write) -> None:
        session = self.session
        if isinstance(message, Write):
            for write in message.tokens:
                session.tokens.take(write.id, write.basis, Drawing.model_validate(write.payload))
            session.take_posts(map(Post.model_validate, message.cards))
        elif self._is_attached:  # A report could not be stored. The first comes unasked.
            session.tokens.look(afresh=True)
        self._is_attached = True
        session.stir()

    @property
    def clock(self) -> Clock:
        return self._live.table.clock

    @property
    def notes(self) -> Mapping[str, JsonValue]:
        return self._live.world.notes

    async def save_notes(self, notes: Mapping[str, JsonValue]) -> None:
        await asyncio.shield(self._live.world.save_notes(notes))

    async def report(self, serial: int, tokens: dict[str, JsonValue], present: list[str]) -> None:
        report = TokenReport(serial=serial, tokens=tokens, present=present)
        await self._live.intake.report(self.connection, report)

    async def event(self, id: str, payload: JsonValue) -> Reply:
        answer = await self._live.intake.event(TabletopEvent(id=id, payload=payload))
        if answer.error:
            return Reply([answer.error], refused=True)
        # What made an entry reaches the chat as that entry.
        return Reply([] if answer.entry else [line.text for line in answer.lines], refused=False)
