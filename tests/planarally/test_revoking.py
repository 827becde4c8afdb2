"""The bridge's connection to PlanarAlly ends with the key that made it, and with its campaign."""

from tests.bridge import eventually
from tests.planarally.game import KIRA
from tests.vttbridge.test_keys import create, make, rows
from tests.vttbridge.test_restoring import restore, run
from vttbridge.store import accounts


def test_revoking_the_gm_who_connected_it_unpairs_it_past_any_restore(rigged, tmp_path):
    bridge = rigged.bridge
    secret, id = make(bridge.gm, "Co-GM")
    assert bridge.connect(secret).ask("connect-planarally", account=rigged.group.account())["ok"]
    eventually(lambda: rigged.status["connected"])
    assert [key["label"] for key in rows(bridge.gm)] == ["GM", "Co-GM", "PlanarAlly"]
    run(bridge, "backup", tmp_path / "copy")

    assert bridge.gm.ask("revoke-key", key=id)["ok"]
    assert rigged.status is None
    restore(bridge, tmp_path / "copy")
    assert (len(rows(bridge.gm)), accounts.campaigns_with_one(bridge.data)) == (1, [])


def test_deleting_its_campaign_takes_the_marks_off_the_map_and_forgets_the_account(rigged):
    bridge, kira = rigged.bridge, rigged.connect().place("Kira", KIRA)
    other = bridge.connect(bridge.gm_key, campaign=create(bridge.gm, "Other"))
    assert other.ask("delete-campaign", campaign=bridge.gm.welcome["campaign"]["id"])["ok"]
    eventually(lambda: not rigged.gm.trackers(kira))
    assert accounts.campaigns_with_one(bridge.data) == []
