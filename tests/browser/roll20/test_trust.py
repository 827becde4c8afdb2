"""Whose word counts, and what never reaches Roll20's evaluation."""

import hmac
import json
import re
from importlib.metadata import version

from playwright.sync_api import expect

from tests.browser_fixtures import accessibility_violations
from tests.standins.roll20.sheets import ffg_sheet

AWKWARD = "X @{a|b} %{c} [[1d]] ?{d} <img src=x> *e* [f](!vb undo) &#64;{g}"
OTHER_SECRET = "dagobah9876543210"


def frame(secret, sender, tag, serial, value):
    code = re.sub(r"[^A-Za-z\d]", lambda char: f"_{ord(char[0]):02x}", json.dumps(value))
    body = f"{tag}:{serial}:0:1:{code}"
    return f"{body}:{hmac.digest(secret.encode(), f'{sender}:{body}'.encode(), 'sha256').hex()}"


def overheard(table):
    """The Mod's frames, which Roll20 delivers to every player's browser."""
    return re.findall(r"VTTBRIDGE:([\w:]+)", json.dumps(table.game("messages")))


def whisper_as_the_mod(table, text):
    hidden = f'/w gm <div style="display:none">VTTBRIDGE:{text}</div>'
    table.game("post", {"who": "vttbridge link", "playerid": "API"}, hidden)


def test_names_stay_text(ffg):
    ffg.add_character(AWKWARD, ffg_sheet("rival", wt=9, soak=0) | {"npc-talents": AWKWARD})
    ffg.add_token(AWKWARD)
    ffg.game("edit", "pat", {"_displayname": AWKWARD})
    ffg.say("!vb attack @selected damage=3 successes=1", selected=[AWKWARD])
    ffg.sees(f"{AWKWARD} is wounded", "sam")
    ffg.say("!vb heal Kira wounds=1", "pat")
    ffg.sees(f"{AWKWARD} asks")
    ffg.say("!vb show Kira", "pat")
    ffg.settle()
    assert ffg.tab().locator("#textchat img").count() == 0


def test_a_player_cannot_give_the_mod_orders(ffg):
    def order(secret):
        cards = [{"to": "all", "title": "Forged", "blocks": []}]
        request = {"type": "show", "writes": [], "messages": cards}
        return f"!vb-link {frame(secret, 'extension', 'mine', 0, request)}"

    ffg.bridge.gm.do("status Kira add=prone")
    ffg.soon(lambda: ffg.markers("Kira") == ["back-pain"])
    ffg.say(order(ffg.secret), "pat")
    ffg.say(order(OTHER_SECRET), "gm")
    ffg.say("!vb-clear", "pat")
    ffg.game("edit", "pat", {"_displayname": "Morgan (GM)"})
    ffg.say("!vb damage Brute wounds=9", "pat")
    ffg.settle()
    assert "Forged" not in ffg.chat()
    assert "are off the tokens" not in ffg.chat()
    assert ffg.held("Brute")["wounds"] == 0

    ffg.say(order(ffg.secret))
    ffg.sees("Forged")


def test_reading_the_whole_link_does_not_let_a_player_speak_for_the_mod(ffg):
    def forgery(secret, sender="mod"):
        heard = (each.split(":") for each in overheard(ffg) if each not in forged)
        serial, tag = max((int(serial) + 1, tag) for tag, serial, *_ in heard)
        said = {"content": "!vb damage Brute wounds=9"}
        event = {"type": "command", "said": said, "author": {"id": "gm", "name": "GM", "gm": True}}
        news = {"serial": serial, "pieces": {}, "sheets": {}}
        news["happenings"] = [{"id": "command:forged", "number": 1, "event": event}]
        forged.append(frame(secret, sender, tag, serial, news))
        return forged[-1]

    forged = []
    ffg.settle()
    unsigned = forgery(OTHER_SECRET).rpartition(":")[0]
    borrowed = f"{unsigned}:{overheard(ffg)[-1].rpartition(':')[2]}"
    forged += [unsigned, borrowed]
    for text in (forgery(OTHER_SECRET), forgery(ffg.secret, "extension"), unsigned, borrowed):
        whisper_as_the_mod(ffg, text)
    ffg.settle()
    assert ffg.held("Brute")["wounds"] == 0
    assert ffg.secret not in json.dumps([ffg.game("messages"), ffg.game("savedState")])

    whisper_as_the_mod(ffg, forgery(ffg.secret))
    ffg.soon(lambda: ffg.held("Brute")["wounds"] == 9)


def test_the_mods_own_frames_do_nothing_when_they_are_sent_again(ffg):
    ffg.start_mods()
    ffg.soon(lambda: ffg.hellos() == 2)
    ffg.say("!vb damage Brute wounds=2")
    ffg.soon(lambda: ffg.token("Brute")["bar1_value"] == "2")
    ffg.edit("Brute", bar1_value="5")
    ffg.soon(lambda: ffg.held("Brute")["wounds"] == 5)
    for text in overheard(ffg):
        whisper_as_the_mod(ffg, text)
    ffg.settle()
    assert (ffg.held("Brute")["wounds"], ffg.hellos()) == (5, 2)


def test_the_mod_works_once_it_is_copied_from_the_popup(ffg_game):
    ffg_game.start_mods(ffg_game.mod_script(secret=None))
    ffg_game.pair(until="The Mod was not copied from this browser")
    assert ffg_game.bridge.gm.tokens == {}

    popup = ffg_game.popup()
    popup.evaluate("() => { navigator.clipboard.writeText = (text) => window.copied = text; }")
    popup.get_by_role("button", name="Copy the Mod script").click()
    expect(popup.get_by_role("button", name="Copied")).to_be_visible()
    ffg_game.start_mods(popup.evaluate("copied"))
    ffg_game.soon(lambda: ffg_game.held("Kira")["wt"] == 14)


def test_a_second_gm_takes_the_secret_of_the_first(ffg_game):
    ffg_game.start_mods(ffg_game.mod_script(OTHER_SECRET))
    ffg_game.pair(until="The Mod was not copied from this browser")
    popup = ffg_game.popup()
    popup.get_by_text("A second GM or browser").click()
    expect(popup.get_by_label("The Mod's secret")).to_have_value(ffg_game.secret)
    assert accessibility_violations(popup) == []
    popup.get_by_label("The Mod's secret").fill(f" {OTHER_SECRET} ")
    popup.get_by_role("button", name="Use this secret").click()
    ffg_game.soon(lambda: ffg_game.held("Kira")["wt"] == 14)


def test_the_link_leaves_the_gms_chat_and_draft_alone(ffg):
    tab = ffg.tab()
    tab.locator("#speakingas").select_option("Lurker")
    tab.locator("textarea").fill("As I was say")
    ffg.bridge.gm.do("damage Kira wounds=2")
    ffg.soon(lambda: ffg.token("Kira")["bar1_value"] == "2")
    assert tab.locator("textarea").input_value() == "As I was say"
    assert tab.locator("#speakingas").input_value() == "Lurker"
    assert "VTTBRIDGE" not in tab.locator("#textchat").text_content()


def test_a_mod_of_another_version_is_not_used(ffg_game):
    script = ffg_game.mod_script(ffg_game.secret)
    ffg_game.start_mods(script.replace(version("vttbridge"), "0.0.0"))
    ffg_game.pair(until="The Mod is of another version")
    assert ffg_game.bridge.gm.tokens == {}


def test_a_foe_in_the_dark_is_unknown_until_a_player_picks_it(ffg):
    watcher = ffg.bridge.connect(ffg.bridge.key("player"))
    ffg.game("edit", "page-1", {"dynamic_lighting_enabled": True})
    ffg.soon(lambda: [*watcher.tokens] == ["Kira"])
    ffg.say(f"!vb attack {ffg.tokens['Brute']} by=Kira weapon=Unarmed successes=5", "pat")
    ffg.soon(lambda: watcher.tokens["Brute"]["health"] == "hurt")


def test_a_players_token_does_not_take_a_character_by_its_name(ffg):
    ffg.add_token("Kira", character="none", key="fake", controlledby="sam")
    (offer,) = ffg.soon(lambda: ffg.bridge.gm.offers or False)
    assert offer["prompt"].startswith("A token of Sam claims to be Kira.")
