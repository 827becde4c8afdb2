"""A fight as a player's own browser shows it. Screenshots go to pytest's temporary folder."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from adapters.planarally import following
from adapters.planarally.login import TESTED_RELEASE
from tests.bridge import eventually
from tests.planarally.game import KIRA

pytestmark = pytest.mark.planarally

# The map is a canvas, so note each text that the page paints on it.
WATCH_CANVAS = """
window.painted = new Set();
const paint = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
  window.painted.add(text.trim());
  paint.call(this, text, ...place);
};
"""


@pytest.fixture
def address(real_address):
    return real_address


def log_in(context, group, person):
    credentials = {"username": person.name, "password": person.password}
    assert context.request.post(f"{group.address}/api/login", data=credentials).ok
    skip_the_news = f"localStorage.setItem('last-version', '{TESTED_RELEASE}');"
    context.add_init_script(f"if (location.host) {skip_the_news}")
    context.add_init_script(WATCH_CANVAS)
    page = context.new_page()
    page.goto(f"{group.address}/game/{group.gm.name}/{quote(group.campaign)}")
    page.wait_for_function("window.state?.game?.raw.boardInitialized")
    page.locator("#chat-title").click()
    return page


def select(page, x, y):
    # A round token's exact centre cannot be grabbed.
    point = page.evaluate("([x, y]) => window.g2l({x, y})", [x + 8, y + 8])
    page.mouse.click(point["x"], point["y"])


def test_a_hit_a_critical_bleeding_a_stimpack_and_an_undo_all_show(game, context, tmp_path):
    kira = game.place("Kira", KIRA, owner=game.player, x=725.0, y=175.0)
    troopers = game.place("Troopers", "kind=minion wt=5 soak=5 count=3", x=575.0, y=325.0)
    game.place("Sergeant", "kind=rival wt=10 soak=4", x=875.0, y=375.0)
    game.gm.join_initiative(troopers, kira)
    page = log_in(context, game.group, game.player)
    chat, panel = page.locator("#chat-container"), page.locator("#selection-values")
    select(page, 725, 175)

    def shows(step, wounds, said):
        expect(panel.locator(".selection-tracker-value").first).to_have_text(f"{wounds} / 12")
        expect(chat.locator(".message").last).to_contain_text(said)
        page.screenshot(path=tmp_path / f"{step}.png", animations="disabled")

    game.do("attack Troopers damage=9 successes=2", "attack Sergeant damage=15 successes=1")
    game.do("attack Kira by=Troopers damage=7 successes=2")
    shows("1-hit", 6, "Kira")

    game.do("crit Kira bonus=100 dice=35")
    eventually(lambda: any("Bleeding" in text for text in page.evaluate("[...window.painted]")))
    expect(panel).to_contain_text("Critical: Bleeding Out")
    shows("2-critical", 6, "Bleeding Out")

    game.gm.step_initiative()
    shows("3-bleeding", 7, "Kira")

    game.bridge.restart()
    eventually(lambda: game.status["connected"])
    game.do("stimpack Kira")
    shows("4-stimpack", 2, "stimpack")

    game.do("undo")
    shows("5-undo", 7, "Undone")


def test_a_name_that_is_markdown_stays_text(game, context):
    name = "![x](/x.png) **b** `c` <i>d</i> example.com"
    game.place(name, KIRA)
    page = log_in(context, game.group, game.player)
    game.do(f'attack "{name}" damage=7 successes=2')
    message = page.locator("#chat-container .message").last
    expect(message).to_contain_text(name)
    expect(message.locator("img, a, strong, code, i")).to_have_count(0)


def test_the_bridge_follows_a_gm_who_changes_location_in_the_browser(game, context, monkeypatch):
    monkeypatch.setattr(following, "ROUTINE_SECONDS", 600)
    start = game.gm.location_of(game.gm)
    game.gm.new_location("hangar")
    game.place("Rancor", "kind=rival wt=40")
    game.gm.go_to(start)
    game.has_left("Rancor")
    page = log_in(context, game.group, game.gm)
    page.locator("#rm-locations").click()

    def has_moved():
        # The menu may miss a click while it opens.
        page.locator(".location", has_text="hangar").locator(".location-name").click()
        page.wait_for_timeout(1000)
        return game.gm.location_of(game.gm) != start

    eventually(has_moved)
    game.holds("Rancor", on_map=True)


def test_a_players_browser_that_arrives_ends_a_locations_secrecy(game, context, monkeypatch):
    monkeypatch.setattr(following, "ROUTINE_SECONDS", 600)
    log_in(context, game.group, game.player)
    lair = game.gm.new_location("lair")
    game.place("Rancor", "kind=rival wt=40")
    game.holds("Rancor", hidden=True)
    game.gm.send("Location.Change", {"location": lair, "users": [game.player.name]})
    game.holds("Rancor", hidden=False)


def test_a_roll_of_the_dice_tool_is_offered(game, context):
    game.do("table system=d6")
    page = log_in(context, game.group, game.player)
    page.locator("li.tool").last.click()
    page.wait_for_function("window.state.dice.raw.systems")  # An earlier roll is never sent.
    page.locator("#dice #input").press_sequentially("3d6 + 1d6e6 + 2")
    page.locator("#dice #input").press("Enter")
    (offer,) = eventually(lambda: game.bridge.gm.offers or False)
    (roll,) = eventually(lambda: game.gm.all_heard("Dice.Roll.Result") or False)
    assert f"Damage {json.loads(roll['roll'])['result']}" in offer["prompt"]
