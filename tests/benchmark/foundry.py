"""From a roll in the stand-in Foundry to the icon on its target, timed inside the GM's page."""

from playwright.sync_api import sync_playwright

from tests.bridge import RunningBridge
from tests.browser.foundry.game import STUNNED, Game
from tests.browser_fixtures import CHROMIUM_ARGS
from tests.standins.foundry.actors import ffg_character, ffg_weapon
from tests.standins.foundry.editions import Edition
from tools.chromium import find_headless_shell

_IMITATION = Edition("starwarsffg", 13)
_WATCH = """
const send = WebSocket.prototype.send;
let rolledAt = null, trips = [];
globalThis.timings = [];
WebSocket.prototype.send = function (frame) {
  const packet = typeof frame === "string" ? JSON.parse(frame) : { type: "bridge" };
  trips.push(packet.type);
  return send.call(this, frame);
};
Hooks.on("preCreateChatMessage", (message) => {
  if (message.rolls.length) [rolledAt, trips] = [performance.now(), []];
});
Hooks.on("createActiveEffect", (effect) => {
  const seconds = (performance.now() - rolledAt) / 1000;
  if (effect.name === "Staggered") timings.push([seconds, [...trips]]);
});
"""
_BARE_UPDATE = """
const started = performance.now();
await fromUuidSync($[0]).update({ "system.biography": $[1] });
return (performance.now() - started) / 1000;
"""


def roll_to_icon(folder, rolls):
    """The seconds of each roll, those of as many bare updates, and what one roll sends."""
    bridge = RunningBridge(folder)
    try:
        with sync_playwright() as driver:
            options = {"executable_path": find_headless_shell(), "args": CHROMIUM_ARGS}
            with (
                driver.chromium.launch(**options) as browser,
                Game(browser, bridge, _IMITATION) as game,
            ):
                return _play(game, rolls)
    finally:
        bridge.stop()


def _play(game, rolls):
    game.pair()
    kira = game.place(ffg_character("Kira", wt=20), "Ana")
    brute = game.place(ffg_character("Brute", "nemesis", items=[ffg_weapon()]))
    game.gm.run(_WATCH)
    bare = []
    for number in range(rolls):
        game.attack(brute, kira, critical=STUNNED)
        game.becomes(lambda: game.gm.run("return timings.length"), number + 1)
        game.soon(lambda: game.gm.get(kira.actor, "system.stats.wounds.value"))
        game.bridge.gm.do("undo")
        game.agrees(kira, "wounds", 0)
        bare.append(game.gm.run(_BARE_UPDATE, [kira.actor, str(number)]))
    timings = game.gm.run("return timings")
    return [seconds for seconds, _ in timings], bare, timings[-1][1]
