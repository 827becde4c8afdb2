"""Without Roll20 Pro: rolls are read off the page, and results are typed into the chat."""

from tests.browser.roll20.test_trust import AWKWARD
from tests.standins.roll20.sheets import d6_roll, ffg_reply, weapon_label


def offer_with(table, option):
    def find():
        options = [each for offer in table.bridge.gm.offers for each in offer["options"]]
        return next((each for each in options if each["id"] == option), False)

    return table.soon(find)


def test_d6(table):
    gm = table.bridge.gm
    gm.do("table system=d6", "add Kira kind=character strength=3D player=yes")
    gm.do("add Brute kind=character strength=2D", "add Thug kind=character strength=2D")
    table.roll_d6("Kira", "Damage: From last week", 99, "pat")
    table.pair(until="No Mod answers")
    table.tab().locator("#speakingas").select_option("Lurker")

    table.say(d6_roll("Attack: Blaster", 11), "pat", speaker="Kira")
    table.say(d6_roll("Damage: Blaster", 60), "pat", speaker="Kira")
    allow = offer_with(table, "allow")
    (offer,) = gm.offers
    assert "signing as Kira" in offer["prompt"] and "Attacker Kira" in offer["prompt"]
    gm.press(allow)
    gm.press(offer_with(table, "aim"), target=["Brute"])
    table.sees("Brute is", "sam")
    table.sees("60 damage")
    assert "resistance" not in table.chat("sam")

    table.say(d6_roll("Damage: Club", 15), speaker="Thug")
    table.sees("Thug's attack has no target. Answer in the console.")
    gm.press(offer_with(table, "aim"), target=["Kira"])
    table.say(d6_roll("Damage Soak (Physical)", 10), "pat", speaker="Kira")
    gm.press(offer_with(table, "allow"))
    assert table.held("Kira")["level"] == "wounded"

    gm.do(f'set Kira name="{AWKWARD}"')
    gm.do("attack @party damage=11 resist=10")
    table.sees("@｛a|b｝ %｛c｝ ［［1d］］", "sam")
    assert "Lurker" not in str(table.game("chatOf", "sam"))


def test_ffg_with_the_dice_roller_alone(table):
    gm = table.bridge.gm
    gm.do("add Kira kind=pc wt=14 st=11 soak=3", "add Brute kind=rival wt=20 soak=4")
    table.pair(until="No Mod answers")

    def script_says(label, **reply):
        said = ffg_reply("Kira", label, **reply)
        table.game("post", {"who": said["who"], "playerid": "API"}, said["text"])

    script_says(weapon_label(qualities="Pierce 1"), Success=2, Threat=1)
    gm.press(offer_with(table, "allow"))
    gm.press(offer_with(table, "aim"), target=["Brute"])
    assert table.held("Brute")["wounds"] == 6
    table.sees("Brute is wounded", "pat")

    script_says(weapon_label("Rifle (old)"), Success=2)
    table.sees("label short")
    script_says(weapon_label(), graphics=False, Success=2)
    table.sees("graphics off")


def test_a_mod_that_is_added_later_takes_over(ffg_game):
    ffg_game.pair(until="No Mod answers")
    ffg_game.start_mods()
    ffg_game.soon(lambda: ffg_game.held("Kira")["wt"] == 14)
