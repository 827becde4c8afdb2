"""One of the bridge's pages, used as a person uses it."""

import json
import re

from playwright.sync_api import expect


def upload(name, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def fill(within, fields):
    for label, value in fields.items():
        within.get_by_label(label, exact=True).fill(str(value))


def turn_of(name):
    return re.compile(f"{re.escape(name)}'s? turn")


class Screen:
    def __init__(self, page, link):
        self.page = page
        self.frames = []
        """Every message that the bridge has sent it."""
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        page.goto(link)
        self.dialog = page.get_by_role("dialog")
        self.attack = self.region("Attack")
        self.tracker = self.region("Turn tracker")
        self.selection = self.region("Selection")
        self.offers = self.region("Offers")
        self.log = self.region("Log")
        self.entries = self.log.get_by_role("article")
        self.command = page.get_by_role("combobox", name="Command")

    def _hear(self, frame):
        self.frames.append(frame)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def card(self, name):
        return self.page.get_by_role("listitem", name=name, exact=True)

    def piece(self, name):
        return button(self.region("Map"), re.compile(f"^{re.escape(name)}"))

    def go(self, *links):
        for name in links:
            self.page.get_by_role("link", name=re.compile(f"^{name}( \\d+)?$")).click()

    def click(self, name):
        button(self.page, name).click()

    def choose(self, label):
        self.page.get_by_role("radio", name=label).check()

    def select(self, name):
        button(self.card(name), name).click()

    def start_turn(self, name):
        self.click(f"Start {name}'s turn")
        expect(self.tracker).to_contain_text(turn_of(name))

    def claim_slot(self, name):
        button(self.tracker, name).click()
        expect(self.tracker).to_contain_text(turn_of(name))

    def actions(self, name):
        return self.region(f"{name}'s actions")

    def roll(self, name):
        """What is left of that token's roll."""
        return self.page.get_by_role("group", name=f"{name}'s roll", exact=True)

    def tap(self, within, **symbols):
        for symbol, count in symbols.items():
            for _ in range(count):
                button(within, re.compile(f"^{symbol.title()}( \\d+)?$")).click()

    def submit(self, label, fields=None):
        """Fills in the open dialog, sends it and sees it close."""
        fill(self.dialog, fields or {})
        button(self.dialog, label).click()
        expect(self.dialog).to_have_count(0)

    def add_token(self, kind, fields, *switches):
        self.click("Add token")
        self.dialog.get_by_label("Kind").select_option(label=kind)
        for label in switches:
            self.dialog.get_by_label(label, exact=True).check()
        self.submit("Add to the table", fields)

    def preview_files(self, *files):
        self.page.get_by_label("Choose stat block files").set_input_files(list(files))

    def preview_text(self, text):
        fill(self.page, {"Or paste a stat block": text})
        self.click("Read the text")

    def store_preview(self):
        self.click(re.compile(r"^Import [\d,]+ stat block"))

    def import_files(self, *files):
        self.preview_files(*files)
        self.store_preview()

    def import_text(self, text):
        self.preview_text(text)
        self.store_preview()

    def make_link(self, role, *characters):
        self.go("Settings", "Players and stream")
        self.choose(role)
        for name in characters:
            self.page.get_by_role("checkbox", name=name, exact=True).check()
        self.click("Make the link")
        expect(self.page.get_by_text(f"The link for {role} is ready")).to_be_visible()
        return self.page.get_by_label("The new link").input_value()
