"""Chromium with the real extension, at a stand-in Roll20 game that runs the real Mod."""

import json
import re
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.bridge import eventually
from tests.browser_fixtures import CHROMIUM_ARGS, watched
from tests.standins.roll20 import sheets
from tools.bundle import build

ORIGIN = "https://app.roll20.net"
SITE = Path(__file__).parent / "site"
IMITATION = SITE / "dice_roller.js"
_PAGES = {"/editor/": "editor.html", "/servers": "servers.html"}
_POLICY = "connect-src 'self'"
_SECRET_PLACE = "The extension's popup fills in the secret."


@cache
def extension():
    return build("roll20")


@contextmanager
def roll20(request, bridge):
    """Fails the test if the stand-in met anything at which the real Roll20 would have balked."""
    playwright = request.getfixturevalue("playwright")
    context = playwright.chromium.launch_persistent_context(
        request.getfixturevalue("tmp_path") / "profile",
        executable_path=request.getfixturevalue("chromium_path"),
        args=[*CHROMIUM_ARGS, f"--load-extension={extension()}"],
        ignore_default_args=["--disable-extensions"],
    )
    with watched(context):
        has_own = "dice_script" in request.fixturenames
        script = request.getfixturevalue("dice_script") if has_own else IMITATION
        table = Roll20(context, bridge, script)
        yield table
        table.fail_on_faults()


class Roll20:
    """The players are `gm`, `pat` and `sam`. `characters` and `tokens` have ids by name."""

    def __init__(self, context, bridge, dice_script):
        self.context, self.bridge, self.dice_script = context, bridge, dice_script
        self.characters, self.tokens, self._tabs = {}, {}, {}
        context.route(f"{ORIGIN}/**", self._serve)
        self.servers = context.pages[0]
        self.servers.goto(f"{ORIGIN}/servers")

    @staticmethod
    def _serve(route):
        path = urlsplit(route.request.url).path
        file = SITE / _PAGES.get(path, path.removeprefix("/"))
        if not file.is_file():
            return route.fulfill(status=404)
        kind = "text/html" if file.suffix == ".html" else "text/javascript"
        headers = {"Content-Type": kind, "Content-Security-Policy": _POLICY}
        return route.fulfill(body=file.read_bytes(), headers=headers)

    def game(self, name, *args):
        """Reads a property of the servers' `game`, or calls a method."""
        script = "([name, args]) => game[name]?.call ? game[name](...args) : game[name]"
        return self.servers.evaluate(script, [name, args])

    def soon(self, check):
        return eventually(check, self.pause)

    def pause(self, seconds):
        self.servers.wait_for_timeout(1000 * seconds)
        self.fail_on_faults()

    def fail_on_faults(self):
        if faults := self.game("faults"):
            pytest.fail("\n".join(faults))

    # Setting up

    @cached_property
    def secret(self):
        """The extension's own. It is given one if the Mod is to start before the pairing."""
        script = """async (key) => {
            const held = (await chrome.storage.local.get(key))[key] ?? "tatooine0123456789";
            await chrome.storage.local.set({[key]: held});
            return held;
        }"""
        self.soon(lambda: self.worker.evaluate("!!globalThis.chrome?.storage"))
        return self.worker.evaluate(script, "vttbridge.roll20.4242.secret")

    def mod_script(self, secret):
        built = (extension() / "vttbridge-mod.js").read_text(encoding="utf-8")
        return built.replace(_SECRET_PLACE, secret or _SECRET_PLACE)

    def start_mods(self, ours=None):
        """Roll20 joins them into one program, and not every Mod ends with a semicolon."""
        roller = self.dice_script.read_text(encoding="utf-8").rstrip(";\n")
        self.game("startMods", f"{roller}\n{ours or self.mod_script(self.secret)}")
        self.fail_on_faults()

    def lose(self, *things):
        """Makes this a Roll20 that lacks them. `game.missing` says which it knows."""
        self.servers.evaluate("(things) => game.missing = things", things)

    def restart_mods_without(self, *things):
        """The running Mod stops first, or a timer of its own could meet the loss."""
        self.game("stopMods")
        self.lose(*things)
        self.start_mods()

    def add_character(self, name, sheet, player=""):
        properties = {"name": name, "controlledby": player}
        self.characters[name] = self.game("addCharacter", properties, sheets.attributes(sheet))

    def add_token(self, name, character=None, links=(), key=None, **properties):
        """`links` are the attributes of bars 1, 2 and 3."""
        character = character or name
        for number, attribute in enumerate(links, 1):
            held = self.attribute(character, attribute)
            bar = {"link": held["_id"], "value": held["current"], "max": held["max"]}
            properties |= {f"bar{number}_{part}": value for part, value in bar.items()}
        given = {"name": name, "represents": self.characters.get(character, "")}
        properties = given | {"showplayers_name": True} | properties
        self.tokens[key or name] = self.game("add", "graphic", properties)

    def open_tab(self, player="gm"):
        page = self.context.new_page()
        page.goto(f"{ORIGIN}/editor/?player={player}")
        return page

    def tab(self, player="gm"):
        if player not in self._tabs:
            self._tabs[player] = self.open_tab(player)
        return self._tabs[player]

    @property
    def worker(self):
        self.soon(lambda: bool(self.context.service_workers))
        return self.context.service_workers[-1]

    def popup(self):
        page = self.context.new_page()
        page.goto(self.worker.url.replace("worker.js", "popup.html"))
        return page

    def pair(self, until="The Mod is running"):
        self.tab()
        with self.popup() as popup:
            code = f"{self.bridge.pairing_code()}@{self.bridge.url}"
            popup.get_by_label("Pairing code").fill(code)
            popup.get_by_role("button", name="Pair").click()
            expect(popup.get_by_text("Connected to")).to_be_visible()
            expect(popup.get_by_text(until)).to_be_visible()

    # Looking

    def token(self, name):
        return self.game("get", self.tokens[name])

    def markers(self, name):
        return [marker for marker in self.token(name)["statusmarkers"].split(",") if marker]

    def attributes(self, character):
        owner = self.characters[character]
        return {a["name"]: a for a in self.game("all", "attribute") if a["_characterid"] == owner}

    def attribute(self, character, name):
        return self.attributes(character)[name]

    def critical_rows(self, character):
        held = self.attributes(character)
        return [held[name]["current"] for name in held if name.endswith("-critName")]

    def chat(self, player="gm"):
        """All that this player is sent, but for the link's own frames."""
        messages = self.game("chatOf", player)
        return "\n".join(each["text"] for each in messages if each["who"] != "vttbridge link")

    def sees(self, text, player="gm"):
        def is_there():
            chat = self.chat(player)
            assert text in chat, f"{player} was not told {text!r}, but:\n{chat}"

        self.soon(is_there)

    def pool(self, number=1):
        """The dice that the dice roller threw for its reply of that number, as `1b 2g`."""

        def replies():
            said = [
                each["content"] for each in self.game("messages") if "{{roll=" in each["content"]
            ]
            return len(said) >= number and said

        return sheets.pool_in(self.soon(replies)[number - 1])

    def frames_typed(self):
        return sum(each["content"].startswith("!vb-link") for each in self.game("archive"))

    def hellos(self):
        typed = (each["content"] for each in self.game("messages") if each["type"] == "api")
        return sum("hello" in line for line in typed)

    def held(self, name):
        return self.bridge.gm.tokens[name]

    # Playing

    def edit(self, name, **properties):
        self.game("edit", self.tokens[name], properties)

    def edit_sheet(self, character, name, current):
        if held := self.attributes(character).get(name):
            self.game("edit", held["_id"], {"current": str(current)})
        else:
            given = {"_characterid": self.characters[character], "name": name}
            self.game("add", "attribute", given | {"current": str(current)})

    def say(self, text, player="gm", selected=(), **options):
        options["selected"] = [self.tokens[name] for name in selected]
        self.game("say", player, text, options)

    def eed(self, character, terms, player="gm", selected=()):
        self.say(f"!eed characterID({self.characters[character]}) {terms}", player, selected)

    def roll_ffg(self, character, label, player="gm", selected=(), dice="2g 1p", **symbols):
        """As a button of the sheet does. Symbols are by title: `Success=2`."""
        self.eed(character, sheets.ffg_check(label, dice, **symbols), player, selected)

    def roll_d6(self, character, name, total, player="gm", prefix=""):
        text = prefix + sheets.d6_roll(name, total)
        self.say(text, player, speaker=character, character=self.characters.get(character))

    def press(self, label, player="gm", pick=None, answers=()):
        """The newest button with that label, once there is one that has not been pressed."""
        tab = self.tab(player)
        button = tab.locator(
            "#textchat a:not([data-pressed])", has_text=re.compile(f"^{re.escape(label)}$")
        )
        given = {"picks": [self.tokens[pick]] if pick else [], "answers": answers}
        tab.evaluate("(given) => void Object.assign(window, given)", given)
        button.last.evaluate("(button) => { button.dataset.pressed = ''; button.click(); }")

    def settle(self):
        """A later command's answer shows that all before it has been dealt with."""
        marker = f"nobody{len(self.chat())}"
        self.say(f"!vb show {marker}")
        self.sees(marker)

    def set_turn_order(self, entries):
        self.game("edit", "campaign", {"turnorder": json.dumps(entries)})

    def turn_order(self):
        return json.loads(self.game("get", "campaign")["turnorder"] or "[]")

    def start_combat(self, *names):
        """A name with no token is a slot."""
        entries = [
            {"id": self.tokens[name], "_pageid": "page-1", "custom": ""}
            if name in self.tokens
            else {"id": "-1", "custom": name}
            for name in names
        ]
        self.set_turn_order([entry | {"pr": 20 - place} for place, entry in enumerate(entries)])

    def step(self, by=1):
        order = self.turn_order()
        self.set_turn_order(order[by:] + order[:by])

    def fill(self, system, cast, hidden=()):
        """Kira is Pat's, and has the only linked bars."""
        for name, keys in cast.items():
            sheet = (sheets.ffg_sheet if system == "ffg" else sheets.d6_sheet)(**keys)
            self.add_character(name, sheet, player="pat" if name == "Kira" else "")
            links = ("wounds", "strain") if keys["kind"] == "pc" else ()
            self.add_token(name, links=links, layer="gmlayer" if name in hidden else "objects")

    def connect(self):
        """Returns once the bridge has every token, and the Mod has its answer."""
        self.start_mods()
        self.pair()
        memories = "Object.keys(game.savedState().vttbridge.memories)"
        self.soon(lambda: {*self.tokens.values()} <= {*self.servers.evaluate(memories)})
