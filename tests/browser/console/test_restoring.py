"""A tab that stays open while a backup is put back."""

from playwright.sync_api import expect

from tests.vttbridge.test_restoring import restore, run


def test_the_log_keeps_nothing_that_came_after_the_backup(bridge, gm, tmp_path):
    bridge.gm.do("add Kira kind=pc wt=99 st=11")
    run(bridge, "backup", tmp_path / "copy")
    bridge.gm.do(*["damage Kira wounds=1"] * 55)
    expect(gm.card("Kira")).to_contain_text("55/99")
    gm.page.reload()
    gm.click("Show older")
    expect(gm.entries).to_have_count(56)
    restore(bridge, tmp_path / "copy")
    expect(gm.card("Kira")).to_contain_text("0/99")
    expect(gm.entries).to_have_text(["Kira joins the table."])
