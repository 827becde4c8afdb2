"""A stand-in world with the real module installed, beside the real bridge."""

import json
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import expect

from tests.bridge import eventually
from tests.standins.foundry.world import World

STUNNED = 33


def download_module(bridge):
    """As Foundry installs it: from the address in the manifest."""
    fetch = build_opener(ProxyHandler({})).open
    with fetch(f"{bridge.url}/foundry/module.json") as manifest:
        address = json.load(manifest)["download"]
    with fetch(address) as archive:
        return archive.read()


def indicator(tab):
    return tab.page.locator("#vttbridge-indicator")


def shows_state(tab, state):
    expect(indicator(tab)).to_have_attribute("data-state", state)


def open_panel(tab):
    if indicator(tab).get_attribute("open") is None:
        indicator(tab).locator("summary").click()
    return indicator(tab)


def cards(tab):
    return tab.page.locator(".vttbridge-card")


def open_hud(tab, placed):
    tab.page.click(f"#token-{placed.token.split('.')[3]}", button="right")
    return tab.page.locator(".vttbridge-hud")


def press(where, label):
    where.get_by_role("button", name=label, exact=True).last.click()


def fill_in(tab, **values):
    """Fill the open dialog's fields, by their keys, and apply it."""
    dialog = tab.page.locator(".vttbridge-dialog")
    for key, value in values.items():
        field = dialog.locator(f'[name="{key.replace("_", "-")}"]')
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(node) => node.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
    press(dialog, "Apply")


class Game(World):
    def __init__(self, browser, bridge, edition):
        super().__init__(browser, edition)
        self.bridge = bridge
        self.server.install(download_module(bridge))
        self.gm = self.join()

    def pair(self, tab=None, state="connected"):
        tab = tab or self.gm
        panel = open_panel(tab)
        panel.get_by_label("Pairing code").fill(f"{self.bridge.pairing_code()}@{self.bridge.url}")
        press(panel, "Pair")
        shows_state(tab, state)

    def forget_pairing(self):
        press(open_panel(self.gm), "Forget this pairing")
        press(self.gm.page.locator(".vttbridge-dialog"), "Forget this pairing")
        shows_state(self.gm, "unpaired")

    def restart_with(self, setting, value):
        """Change a setting for which the game system reloads every page."""
        key = f"{self.system}.{setting}"
        self.server.changes.append({"type": "Setting", "key": key, "value": value})
        self.gm.reload()
        shows_state(self.gm, "connected")

    def soon(self, check):
        page = next(page for context in self._contexts.values() for page in context.pages)
        return eventually(check, lambda seconds: page.wait_for_timeout(1000 * seconds))

    def held(self, placed):
        """The bridge's report of a token, once it has one."""
        return self.soon(lambda: {t["id"]: t for t in self.bridge.gm.tokens.values()}[placed.actor])

    def has_left(self, placed):
        self.soon(lambda: all(t["id"] != placed.actor for t in self.bridge.gm.tokens.values()))

    def place(self, *arguments, **options):
        """Put a token on the map, and wait until the bridge has it."""
        placed = self.gm.place(*arguments, **options)
        self.held(placed)
        return placed

    def becomes(self, read, expected):
        def holds():
            assert read() == expected

        self.soon(holds)

    def agrees(self, placed, key, value, path=None, stored=None, tab=None):
        """Wait until the bridge has `value` under `key`, and the sheet has it at `path`."""
        path = path or f"system.stats.{key}.value"
        expected = (value, value if stored is None else stored)
        tab = tab or self.gm
        self.becomes(lambda: (self.held(placed)[key], tab.get(placed.actor, path)), expected)

    def clock(self):
        table = self.bridge.connect(self.bridge.gm_key).welcome["table"]
        return table["encounter"], table["round"], table["turn"]

    def offer(self, words):
        def waiting():
            [found] = [o for o in self.bridge.gm.offers if words in o["prompt"]] or [None]
            assert found, self.bridge.gm.offers
            return found

        return self.soon(waiting)

    def drain(self, placed, tab=None):
        """A later change reaching a sheet shows that nothing earlier is still on its way."""
        tab = tab or self.gm
        self.held(placed)
        for key, shown in [("add", True), ("remove", False)]:
            self.bridge.gm.do(f"status {placed.actor} {key}=prone")
            self.becomes(lambda: "Prone" in tab.icons(placed.actor), shown)

    def attack(self, attacker, *targets, tab=None, weapon="Carbine", mode=None, **symbols):
        """Roll an FFG attack. `critical` is the d100, and `gunner` fires a vehicle's weapon."""
        tab = tab or self.gm
        gunner = symbols.pop("gunner", None)
        if critical := symbols.pop("critical", None):
            self.bridge.dice.faces.append(critical)
            symbols.setdefault("advantage", 3)
        tab.target(*targets)
        tab.act("openRoll", actor=attacker.actor, weapon=weapon, gunner=gunner and gunner.actor)
        return tab.act("submitRoll", symbols={"success": 1} | symbols, mode=mode)

    def sent_to_players(self):
        """Our chat messages whole, as Foundry sends whispers to every browser too."""
        script = "return game.messages.filter((m) => m.flags.vttbridge?.card).map((m) => m._source)"
        return json.dumps(
            [
                [each["content"], each["flags"]["vttbridge"]["parts"]]
                for each in self.gm.run(script)
            ],
            ensure_ascii=False,
        )
