"""Traits on cards, in the editor and in an attack's pool."""

from playwright.sync_api import expect

from tests.browser.console.screen import button, fill
from tests.browser_fixtures import accessibility_violations

PACK = """
system = "ffg"

[[talent]]
id = "giant-slayer"
summary = "Each rank adds 2 to the first hit."
rules = [{ modify = "first-hit", add = "rank", times = 2 }]
"""


def pool(screen):
    return screen.attack.get_by_role("group", name="Dice pool")


def test_the_pool_follows_the_form_and_a_declared_dodge_is_paid(bridge, demo, gm):
    demo()
    gm.start_turn("Captain Orsk")
    gm.select("Sela Marrik")
    expect(pool(gm).get_by_role("img")).to_have_accessible_name("3 proficiency, 2 difficulty")
    gm.attack.get_by_label("Range").select_option("long")
    expect(pool(gm)).to_contain_text("reaches medium range")
    gm.attack.get_by_label("Range").select_option("short")
    for strain in (1, 2):
        gm.attack.get_by_label(f"Dodge ({strain} strain)").check()
    expect(gm.attack.get_by_label("Dodge (1 strain)")).not_to_be_checked()
    expect(pool(gm)).to_contain_text("3p1c1d")
    assert accessibility_violations(gm.page) == []
    gm.click("Roll attack")
    expect(gm.entries.first).to_contain_text("rolls 3p1c1d")
    expect(gm.card("Sela Marrik")).to_contain_text("5/13")

    button(gm.entries.first, "Adjust").click()
    gm.dialog.get_by_role("checkbox", name="Dodge").uncheck()
    gm.submit("Play it again")
    expect(gm.card("Sela Marrik")).to_contain_text("3/13")


def test_a_hit_is_adjusted_from_the_line_that_names_an_unknown_trait(bridge, demo, gm):
    demo()
    bridge.gm.do('set "Gantry Sniper" traits="Thin Skin"')
    expect(gm.card("Gantry Sniper").locator("summary .marked")).to_have_text("Thin Skin")
    bridge.gm.do('attack "Gantry Sniper" by=T4-LO weapon=welder successes=1')
    button(
        gm.entries.filter(has_text="Thin Skin is not applied"), "Adjust the hit for this"
    ).click()
    gm.dialog.get_by_role("checkbox", name="Anatomy Lessons").check()
    gm.submit("Play it again", {"Extra damage": 2})
    expect(gm.card("Gantry Sniper")).to_contain_text("7/11")


def test_a_player_uses_talents_and_sees_a_pool_without_the_foes_traits(bridge, demo, player_of):
    demo()
    bridge.gm.do('set Brannoc traits="Second Wind 2","Dodge 2"')
    player = player_of("Brannoc")
    player.click("Use Second Wind 2")
    expect(player.card("Brannoc")).to_contain_text("0/10")
    player.click("Use Dodge 2")
    player.submit("Apply", {"Strain to spend": 2})
    expect(player.card("Brannoc")).to_contain_text("2/10")

    player.click("Attack")
    player.attack.get_by_label("Target").select_option(label="Captain Orsk")
    expect(pool(player)).to_contain_text("The target 1 difficulty upgrade")
    heard = [frame for frame in map(str, player.frames) if "catalog" not in frame]
    assert not [frame for frame in heard if "Adversary" in frame or "Pays in" in frame]


def test_a_card_reloads_a_weapon_and_aims_a_talent(bridge, demo, gm):
    demo()
    bridge.gm.do('attack "Dock Guards" by="Sela Marrik" weapon=Frag successes=0')
    expect(gm.card("Sela Marrik")).to_contain_text("1 shot left")
    gm.click("Reload Frag grenade")
    expect(gm.card("Sela Marrik")).to_contain_text("2 shots left")
    gm.click("Use Scathing Tirade")
    gm.dialog.get_by_role("checkbox", name="T4-LO").check()
    gm.tap(gm.dialog, success=1)
    gm.submit("Apply")
    expect(gm.card("T4-LO")).to_contain_text("1/12")


def test_the_editor_mends_a_slip_from_a_house_pack_and_keeps_the_text(bridge, demo, gm):
    demo()
    call = {"verb": "pack", "targets": ["house"], "values": {"toml": PACK}}
    assert bridge.gm.ask("command", calls=[call])["error"] is None
    gm.select("Captain Orsk")
    gm.click("Edit")
    gm.dialog.get_by_label("Trait", exact=True).last.fill("Gaint slayr")
    button(gm.dialog, "Giant Slayer").click()
    fill(gm.dialog, {"Rank of Adversary": 2})
    gm.click("Add to skills")
    gm.dialog.get_by_label("Skills: name").last.fill("Vigilence")
    expect(button(gm.dialog, "Vigilance")).to_be_visible()
    gm.click("Remove Vigilence")
    gm.submit("Save")
    expect(gm.entries.first).to_contain_text("Adversary 1 → 2")
    gm.card("Captain Orsk").locator("summary").click()
    expect(gm.card("Captain Orsk").get_by_text("Giant Slayer Applied")).to_be_visible()
    expect(gm.card("Captain Orsk").get_by_text("never flee")).to_be_visible()


def test_the_editor_takes_droid_and_a_silhouette_as_traits(bridge, gm):
    gm.click("Add token")
    gm.dialog.get_by_label("Kind").select_option(label="Rival")
    for name in ("Droid", "Silhouette 2"):
        gm.click("Add to traits")
        gm.dialog.get_by_label("Trait", exact=True).last.fill(name)
    gm.submit("Add to the table", {"Name": "Loader", "Wound threshold": 12})
    expect(gm.card("Loader")).to_be_visible()
    assert [bridge.gm.tokens["Loader"][key] for key in ("droid", "silhouette")] == [True, 2]
