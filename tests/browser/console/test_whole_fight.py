"""A fight of each game from import to its end, with buttons only, while the others follow."""

from playwright.sync_api import expect

from tests.browser.console.screen import button, fill, upload

CHARACTERISTICS = dict.fromkeys(
    ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"), 2
)
RIFLE = {"name": "Rifle", "skill": "Ranged: Heavy", "damage": 9, "critical": 3, "range": "Long"}
FFG_SQUAD = [
    {
        "name": name,
        "type": kind,
        "characteristics": CHARACTERISTICS,
        "derived": {"soak": 3, "wounds": wounds},
        "skills": skills,
        "weapons": [RIFLE | {"qualities": ["Pierce 1"]}],
    }
    for name, kind, wounds, skills in [
        ("Raiders", "Minion", 5, ["Ranged: Heavy"]),
        ("Raid Boss", "Rival", 37, {"Ranged: Heavy": 2}),
    ]
]
D6_SQUAD = """\
Raider: All stats are 2D except: blaster 4D. Move: 10. Blaster pistol (4D).

Raid Boss: All stats are 2D except: blaster 5D, Strength 7D+2. Move: 10. Blaster rifle (5D).
"""


def invite(gm, visit):
    player = visit(gm.make_link("Player", "Kira"))
    overlay = visit(gm.make_link("Stream overlay"))
    gm.go("Fight")
    return player, overlay


def all_show(screens, text):
    for screen in screens:
        expect(screen.card("Kira")).to_contain_text(text)


def add_from_library(gm, name):
    gm.click(f"Add: {name}")
    expect(gm.page.get_by_text(f"{name} joins the table.")).to_be_visible()


def assert_kept_from(screens, gm, *secrets):
    for secret in secrets:
        assert any(secret in frame for frame in gm.frames)
        for screen in screens:
            assert screen.frames
            assert not any(secret in frame for frame in screen.frames)


def test_ffg(bridge, gm, visit):
    gm.go("Library")
    gm.import_files(upload("squad.json", FFG_SQUAD))
    fill(gm.page, {"Minions in a group": 3})
    add_from_library(gm, "Raiders")
    add_from_library(gm, "Raid Boss")
    gm.go("Fight")
    stats = {"Name": "Kira", "Wound threshold": 14, "Strain threshold": 11, "Soak": 4}
    gm.add_token("Player character", stats)
    player, overlay = invite(gm, visit)
    everyone = (gm, player, overlay)
    all_show(everyone, "0/14")

    gm.start_turn("Raid Boss")
    gm.select("Kira")
    gm.tap(gm.attack, success=2, advantage=3)
    bridge.dice.faces.append(73)
    gm.click("Apply hit")
    expect(gm.entries.first).to_contain_text("11 damage − (4 soak − 1 Pierce) = 8 wounds")
    all_show(everyone, "8/14")
    all_show((gm, player), "Hamstrung until the encounter ends")
    expect(overlay.page.get_by_role("status")).to_contain_text("Hamstrung")

    gm.start_turn("Kira")
    gm.select("Raiders")
    fill(gm.attack, {"Damage": 7})
    gm.tap(gm.attack, success=2)
    gm.click("Apply hit")
    expect(gm.card("Raiders")).to_contain_text("6/15")
    expect(gm.piece("Raiders")).to_contain_text("×2")

    gm.click("Next round")
    expect(player.region("Turn tracker")).to_contain_text("Round 2")
    gm.start_turn("Kira")
    player.click("Attack")
    player.attack.get_by_label("Target").select_option(label="Raid Boss")
    fill(player.attack, {"Damage": 7})
    player.tap(player.attack, success=1)
    player.click("Apply hit")
    button(gm.offers, "Allow").click()  # No weapon of hers deals what she typed.
    expect(gm.card("Raid Boss")).to_contain_text("5/37")
    expect(player.entries.first).to_contain_text("Raid Boss")
    player.click("Character")

    gm.select("Kira")
    button(gm.selection, "Stimpack").click()
    all_show(everyone, "3/14")
    button(gm.entries.first, "Undo").click()
    all_show(everyone, "8/14")
    button(gm.selection, "Strain").click()
    gm.submit("Apply", {"Strain": 4})
    all_show(everyone, "4/11")

    button(gm.selection, "End encounter").click()
    all_show((gm, player), "Hamstrung on record")
    button(player.offers, "Enter the roll").click()
    player.tap(player.dialog, success=3)
    player.submit("Apply")
    all_show(everyone, "1/11")
    expect(gm.offers).to_have_count(0)
    assert_kept_from((player, overlay), gm, b"5/37", b"Rifle")


def test_d6(bridge, gm, visit):
    gm.go("Settings", "Campaigns")
    gm.page.get_by_role("group", name="Test plays").get_by_label("Star Wars D6").click()
    expect(gm.page.get_by_role("banner")).to_contain_text("Star Wars D6")
    gm.go("Library")
    gm.import_text(D6_SQUAD)
    add_from_library(gm, "Raider")
    add_from_library(gm, "Raid Boss")
    gm.go("Fight")
    gm.add_token("Character", {"Name": "Kira", "Strength": "3d"}, "Player")
    player, overlay = invite(gm, visit)
    everyone = (gm, player, overlay)
    all_show(everyone, "Healthy")

    gm.start_turn("Raider")
    gm.select("Kira")
    bridge.dice.faces.extend([4, 4, 4, 3, 3, 3, 3])
    gm.click("Apply hit")
    expect(gm.entries.first).to_contain_text("15 damage − 9 resistance = a margin of 6")
    all_show(everyone, "Wounds Wounded")
    all_show((gm, player), "−1D on all checks")

    gm.click("Next round")
    expect(player.region("Turn tracker")).to_contain_text("Round 2")
    gm.start_turn("Kira")
    gm.select("Raider")
    fill(gm.attack, {"Damage": 17, "Resistance": 7})
    gm.click("Apply hit")
    expect(gm.card("Raider")).to_contain_text("Wounds Incapacitated")
    player.click("Table")
    expect(player.card("Raider")).to_contain_text("down")
    player.click("Character")

    gm.select("Kira")
    button(gm.selection, "Medpac").click()
    gm.submit("Apply", {"First aid total": 20})
    all_show(everyone, "Healthy")
    button(gm.entries.first, "Undo").click()
    all_show(everyone, "Wounds Wounded")

    button(gm.selection, "End encounter").click()
    expect(player.region("Turn tracker")).to_contain_text("Between encounters")
    assert_kept_from((player, overlay), gm, b"7D+2", b"rifle")
