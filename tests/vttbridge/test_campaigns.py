"""Renaming and deleting a campaign, and bringing it back."""

from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.process import vttbridge
from tests.vttbridge.test_access import hello, pair
from tests.vttbridge.test_faults import HIT, WALL, stored
from tests.vttbridge.test_keys import campaign_names, create, host_link, make, opens
from tests.vttbridge.test_restoring import run, wounds
from tests.vttbridge.test_wire import closing_of
from vttbridge.store import backups, campaign_rows
from vttbridge.store.database import Database


@pytest.fixture
def side(bridge):
    """The GM's client of a second campaign, in which there has been play."""
    client = bridge.connect(bridge.gm_key, campaign=create(bridge.gm, "Side"))
    client.do(WALL, HIT)
    return client


def id_of(client):
    return client.welcome["campaign"]["id"]


def test_a_new_name_reaches_every_client_and_lasts(bridge, side):
    player = bridge.connect(make(side, "Ann", "player")[0])
    assert "already" in side.ask("rename-campaign", campaign=id_of(side), name="test")["error"]
    assert bridge.gm.ask("rename-campaign", campaign=id_of(side), name="SIDE")["ok"]
    assert player.next("welcome")["campaign"]["name"] == "SIDE"
    bridge.restart()
    assert campaign_names(bridge.gm) == ["Test", "SIDE"]


def test_a_gm_cannot_rename_their_campaign_to_catch_anothers_key(bridge):
    bridge.gm.ask("rename-campaign", campaign=id_of(bridge.gm), name="Star Wars")
    assert id_of(bridge.connect(bridge.key("gm", table="Star Wars"))) != id_of(bridge.gm)
    assert id_of(bridge.connect(bridge.key("gm", table="Test"))) == id_of(bridge.gm)


def test_neither_a_guest_nor_a_stranger_renames_or_deletes(bridge, side):
    secret, _ = make(side, "Guest")
    guest = bridge.connect(secret, campaign=create(bridge.connect(secret), "Guest's own"))
    stranger = bridge.connect(bridge.key("gm", table="Stranger's"))
    for client, cause in ((guest, "You were invited"), (stranger, "does not open")):
        assert cause in client.ask("rename-campaign", campaign=id_of(side), name="Mine")["error"]
        assert cause in client.ask("delete-campaign", campaign=id_of(side))["error"]
    assert "does not open" in stranger.ask("export-campaign", campaign=id_of(side))["error"]
    assert "is open here" in side.ask("delete-campaign", campaign=id_of(side))["error"]


def test_every_table_of_the_store_is_a_campaigns_or_known_to_be_the_bridges(tmp_path):
    """A campaign's table that called its column otherwise would be neither deleted nor exported."""
    with closing(Database(tmp_path)) as database:
        tables = {
            name for (name,) in database.query("SELECT name FROM sqlite_schema WHERE type='table'")
        }
        assert tables - {*campaign_rows.tables_of(database)} == {
            "meta",
            "campaigns",
            "keys",
            "grants",
        }


def test_a_deleted_campaign_is_gone_and_comes_back_alone_with_its_links(bridge, side):
    secret, _ = make(side, "Ann", "player")
    player, code = bridge.connect(secret), side.ask("start-pairing")["reply"]["code"]
    backup = bridge.gm.ask("delete-campaign", campaign=id_of(side))["reply"]["backup"]
    closing_of(player)
    assert "has been deleted" in closing_of(hello(bridge, secret)).reason
    assert "has been deleted" in closing_of(pair(bridge, code)).reason
    assert campaign_names(bridge.gm) == ["Test"]

    bridge.gm.do("add Later kind=rival wt=5")
    assert "Brought back Side" in run(bridge, "restore", backup)
    back = bridge.connect(bridge.gm_key, campaign=id_of(side))
    assert (wounds(back), opens(bridge, secret), [*bridge.gm.tokens]) == (1, True, ["Later"])
    back.do("undo")


def test_deleting_under_load_leaves_no_row_and_the_backup_has_all_that_was_answered(bridge, side):
    for number in range(300):
        side.send(type="command", id=number, line=HIT)
    side.next("result")
    backup = bridge.gm.ask("delete-campaign", campaign=id_of(side))["reply"]["backup"]
    with suppress(ConnectionClosed):
        side.next("nothing")
    answered = sum(each["type"] == "result" for each in side.received)
    bridge.stop()
    with closing(Database(bridge.data)) as database:
        assert [*campaign_rows.read(database, id_of(side))] == []
    assert (
        stored(bridge.data / "backups" / backup, "SELECT count(*) FROM entries")[0][0] >= answered
    )


def test_a_key_outlives_its_first_campaign_and_can_still_be_revoked(bridge, side):
    link = host_link(bridge)
    assert side.ask("delete-campaign", campaign=id_of(bridge.gm))["ok"]
    host = bridge.connect(link)
    assert id_of(host) == id_of(bridge.connect(bridge.gm_key)) == id_of(side)
    (creator,) = host.ask("list-keys")["reply"]["creators"]
    host.ask("revoke-key", key=creator["id"])
    assert not opens(bridge, bridge.gm_key)


def test_nothing_is_deleted_without_its_backup(bridge, side):
    bridge.restart()
    (bridge.data / backups.FOLDER_NAME).rename(bridge.data / "elsewhere")
    (bridge.data / backups.FOLDER_NAME).touch()
    assert "No backup" in bridge.gm.ask("delete-campaign", campaign=id_of(side))["error"]
    assert wounds(bridge.connect(bridge.gm_key, campaign=id_of(side))) == 1


def test_two_who_delete_each_others_campaigns_leave_one(bridge, side):
    bridge.gm.send(type="delete-campaign", id=1, campaign=id_of(side))
    side.send(type="delete-campaign", id=1, campaign=id_of(bridge.gm))
    for client in (bridge.gm, side):
        with suppress(ConnectionClosed):
            client.next("result")
    bridge.restart()
    assert len(campaign_names(bridge.gm)) == 1


def test_the_command_line_lists_renames_and_asks_before_it_deletes(bridge):
    bridge.key("gm", table="A try")
    run(bridge, "campaigns", "rename", "a try", "Abandoned")
    declined = vttbridge("campaigns", "delete", "Abandoned", "--data", bridge.data, input="n\n")
    assert (declined.returncode, "  Abandoned\n" in run(bridge, "campaigns", "list")) == (1, True)
    assert "vttbridge restore" in run(bridge, "campaigns", "delete", "Abandoned", "--yes")
    assert run(bridge, "campaigns", "list") == f"{id_of(bridge.gm)}  Test\n"
