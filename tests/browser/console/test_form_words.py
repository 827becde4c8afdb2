"""A refusal names a form's fields, and a form has only the fields that count."""

from playwright.sync_api import expect

from tests.browser.console.screen import button, fill


def test_refusals_name_fields_and_show_no_command_line(bridge, gm):
    gm.go("Settings", "Campaigns")
    fill(gm.page, {"Name of the campaign": " "})
    gm.click("Create and open")
    refusal = gm.region("New campaign").get_by_role("alert")
    expect(refusal).to_have_text("“Name of the campaign” cannot be empty.")

    gm.go("Fight")
    gm.click("Add token")
    gm.dialog.get_by_label("Kind").select_option(label="Rival")
    fill(gm.dialog, {"Name": "Troopers", "Wound threshold": 200_000})
    gm.click("Add to the table")
    expect(gm.dialog.get_by_role("alert")).to_have_text(
        "Troopers, a rival: “Wound threshold” must be at most 100000, not 200000."
    )
    expect(gm.dialog.get_by_label("Count", exact=True)).to_have_count(0)
    gm.submit("Add to the table", {"Wound threshold": 5})

    bridge.gm.ask("save-macros", macros=[{"id": "m", "label": "Mend", "lines": ["patch @all"]}])
    gm.click("Mend")
    expect(gm.page.locator(".notice")).to_contain_text("Use “Stimpack”.")
    bridge.gm.do("turn Troopers")
    expect(gm.region("Turn tracker")).to_contain_text("Troopers' turn")


def test_only_those_aboard_are_offered_as_passengers(bridge, gm):
    bridge.gm.do("table system=d6")
    bridge.gm.do(*(f"add {name} kind=character strength=3D" for name in ("Ana", "Rhen", "Thug")))
    bridge.gm.do("add Skiff kind=vehicle body=3D crew=Ana,Rhen")
    bridge.gm.do("attack Skiff damage=20 resist=10 scale=speeder")
    button(gm.offers, "Some").click()
    expect(gm.dialog.locator(".chip")).to_have_text(["Ana", "Rhen"])


def test_what_would_stop_an_attack_is_told_in_the_same_words(bridge, gm):
    rifle = {"name": "Rifle", "damage": 9, "crit": 3, "skill": "ranged-heavy"}
    values = {"kind": "rival", "wt": 9, "weapons": [rifle | {"qualities": {"limited-ammo": 1}}]}
    bridge.gm.ask("command", calls=[{"verb": "add", "targets": ["Ana"], "values": values}])
    bridge.gm.do("add Thug kind=rival wt=50", "attack Thug by=Ana weapon=Rifle successes=1")
    bridge.gm.do("round", "turn Ana")
    gm.select("Thug")
    expect(gm.attack.locator(".obstacle")).to_contain_text("To restore them: “Reload”.")


def test_the_log_the_offers_and_the_notices_show_no_command_line(bridge, gm):
    bridge.gm.do("table system=d6")
    bridge.gm.do(*(f"add {name} kind=character strength=3D" for name in ("Ana", "Thug")))
    bridge.gm.do("add Friend kind=character strength=2D player=yes", "initiative Ana total=9")
    expect(gm.entries.first).to_contain_text("“Initiative” rolls for all who have none.")
    player = bridge.connect(bridge.key("player", tokens=[bridge.gm.tokens["Ana"]["id"]]))
    player.do("attack Thug by=Ana damage=30")
    expect(gm.offers).to_contain_text("asks: Attack Thug (Attacker Ana, Damage 30)")

    line = "initiative Ana,Thug total=3"
    bridge.gm.ask("save-macros", macros=[{"id": "m", "label": "Both", "lines": [line]}])
    gm.click("Both")
    expect(gm.page.locator(".notice p")).to_have_text(
        "A total is one token's roll. Select or name it."
    )
    bridge.gm.ask("save-macros", macros=[{"id": "m", "label": "Aim", "lines": ["amend resist=1"]}])
    bridge.gm.do("attack damage=9")
    gm.click("Aim")
    expect(gm.page.locator(".notice p")).to_have_text(
        "The last attack has not landed yet. Pick its target first."
    )


def test_a_macro_of_the_other_game_names_the_form_to_use(bridge, gm):
    bridge.gm.ask("save-macros", macros=[{"id": "m", "label": "Shot", "lines": ["stimpack @all"]}])
    bridge.gm.do("table system=d6", "add Ana kind=character strength=3D")
    gm.click("Shot")
    expect(gm.page.locator(".notice p")).to_have_text(
        "stimpack is not a command of Star Wars D6. Use “Medpac”."
    )
