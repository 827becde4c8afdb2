"""What keeps a host of many tables small and prompt must lose nothing, and mix nothing up."""

import asyncio
import gc
import weakref
from contextlib import closing
from random import Random

import pytest

from rules import Table
from rules.base import Request
from tests.bridge import eventually
from tests.sheets import Campaign, in_own_loop
from vttbridge.server import garbage
from vttbridge.server.live_table import LiveTable
from vttbridge.store.bodies import Unloadable
from vttbridge.store.tables import save_table


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign(tmp_path)
    with closing(campaign.database):
        yield campaign


def play(live, *lines):
    for line in lines:
        answer = in_own_loop(live.referee.play_own(Request(commands=[line])))
        assert answer.ok, answer.error


def test_tokens_that_were_loaded_together_keep_their_own_marks(campaign):
    play(campaign.load(), *(f"add {name} kind=pc wt=12 st=11 wounds=9" for name in ("Kira", "Rex")))
    play(live := campaign.load(), "stimpack Kira")
    for table in (live.table, campaign.load().table):
        assert [token.marks.doses_since for token in table.tokens.values()] == [0, None]


def test_a_token_whose_statistics_are_unchanged_is_still_read_back(campaign):
    play(live := campaign.load(), "add Kira kind=pc wt=12 st=11")
    ((id, kira),) = live.table.tokens.items()
    spoilt = Table(tokens={id: kira.model_copy(update={"wounds": -1})})
    with pytest.raises(Unloadable, match="take Kira past a limit"):
        [*save_table(campaign.row.id, live.table, spoilt, (id,))]


def test_a_burst_is_answered_before_all_of_it_is_played(campaign):
    happened = []

    class Disk:
        async def commit(self, statements):
            happened.append("played")
            await asyncio.sleep(0)

    async def burst():
        turnstile = asyncio.Semaphore(2)
        await asyncio.gather(*(command(turnstile) for _ in range(6)))

    async def command(turnstile):
        live = LiveTable(campaign.row, campaign.database, Disk(), Random(), turnstile)
        await live.referee.play_own(Request(commands=["round"]))
        happened.append("answered")

    in_own_loop(burst())
    assert happened[:3] == ["played", "played", "answered"]


def test_closed_sockets_are_collected_without_the_collectors_own_passes(bridge, monkeypatch):
    monkeypatch.setattr(garbage, "SOCKETS_A_PASS", 1)
    gc.disable()
    try:
        client = bridge.connect(bridge.key("viewer"))
        live = bridge.bridge.table_in_use(client.welcome["campaign"]["id"])
        held = weakref.ref(
            next(c for c in live.clients if c.key.role == "viewer").socket.connection
        )
        client.close()
        eventually(lambda: held() is None, pause=lambda _: bridge.connect().close())
    finally:
        gc.enable()
