"""Renaming, deleting, exporting and importing campaigns, and the list of keys."""

import shlex

from playwright.sync_api import expect

from tests.browser.console.screen import upload
from tests.vttbridge.test_keys import create, host_link, make
from tests.vttbridge.test_restoring import run


def heading(screen):
    return screen.page.get_by_role("heading", level=1)


def rows(screen, region):
    return screen.region(region).get_by_role("listitem")


def test_a_campaign_is_renamed_deleted_after_a_question_and_brought_back(bridge, gm, visit):
    other_tab = visit(f"/?campaign={create(bridge.gm, 'A try')}#key={bridge.gm_key}")
    gm.go("Settings", "Campaigns")
    gm.click("Rename Test")
    gm.submit("Save", {"New name": "<b>Rim</b>"})
    expect(heading(gm)).to_have_text("<b>Rim</b>")

    gm.click("Delete A try")
    gm.submit("Keep it")
    expect(heading(other_tab)).to_have_text("A try")
    gm.click("Delete A try")
    gm.submit("Delete it")
    expect(rows(gm, "Campaigns")).to_have_count(1)
    expect(other_tab.page.get_by_text("has been deleted")).to_be_visible()

    run(bridge, *shlex.split(gm.page.get_by_label("The command").input_value())[1:])
    other_tab.page.reload()
    expect(heading(other_tab)).to_have_text("A try")


def test_a_tab_never_slips_from_a_deleted_campaign_into_another(bridge, gm):
    expect(heading(gm)).to_have_text("Test")
    other = bridge.connect(bridge.gm_key, campaign=create(bridge.gm, "Other"))
    other.ask("delete-campaign", campaign=bridge.gm.welcome["campaign"]["id"])
    expect(gm.page.get_by_text("has been deleted")).to_be_visible()
    gm.go("Open another campaign")
    expect(heading(gm)).to_have_text("Other")


def test_an_exported_campaign_is_imported_and_a_faulty_file_is_refused(demo, gm):
    demo()
    gm.go("Settings", "Campaigns")
    with gm.page.expect_download() as saved:
        gm.click("Export Test")
    assert saved.value.suggested_filename == "Test.vttbridge"
    file = saved.value.path().read_bytes()

    chooser = gm.page.get_by_label("Choose a campaign file")
    chooser.set_input_files(upload("Test.vttbridge", file[:-50]))
    expect(gm.region("Import a campaign").get_by_role("alert")).to_contain_text("cut short")
    # Zeros after a gzip stream are padding, and take the file past one piece.
    chooser.set_input_files(upload("Test.vttbridge", file + bytes(2**20)))
    gm.go("Open Test \\(2\\)")
    expect(gm.card("Brannoc")).to_contain_text("8/18")


def test_the_keys_page_marks_your_own_row_and_folds_the_hosts_other_links(bridge, visit):
    co_gm, _ = make(bridge.gm, "Co-GM")
    make(bridge.connect(co_gm), "Ann", "player")
    bridge.connect(host_link(bridge)).catch_up()
    *_, link = (host_link(bridge) for _ in range(6))
    host = visit(f"/#key={link}")
    host.go("Settings", "Players and stream")
    host.choose("Another GM")
    expect(host.region("New link")).to_contain_text("none of your other campaigns")
    listed = rows(host, "Who has a key")
    expect(listed).to_contain_text(
        ["The host's linkOpens every campaignYou", "GM", "Co-GM", "made by Co-GM"]
    )
    expect(listed).to_have_count(4)
    host.page.get_by_text("2 other links").click()
    host.click("Revoke Co-GM")
    host.click("Revoke, with all they made")
    expect(listed).to_contain_text(["You", "GM", "Last opened", "have not been opened"])
    expect(listed).to_have_count(4)
