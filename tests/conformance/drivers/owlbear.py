"""Owlbear has no sheets and no chat: the GM works in the popover, and the map shows the result."""

import json
import re

import msgpack
from websockets.sync.client import connect

from rules.base import Call, slug
from tests.bridge import PATIENCE
from tests.conformance.driver import CAST, HIDDEN, Shown, Tabletop
from tests.standins.owlbear.room import Room, build_extension, image_item, same_site
from vttbridge.protocol import MSGPACK

OTHERS_KEY = "com.example.markers/metadata"


class Driver(Tabletop):
    def open(self):
        build_extension()
        self.bridge.restart()
        page = self.request.getfixturevalue("page")
        self._sent = []
        page.on("websocket", self._listen_to)
        self.room = room = Room(page, same_site(self.request.getfixturevalue("serve")))
        self.ids = {name: room.drop(name, visible=name != HIDDEN) for name in CAST[self.system]}
        self._round = 0
        room.gm.pair(self.bridge)
        room.soon(lambda: self.bridge.gm.tokens.keys() == self.ids.keys())
        for name, statistics in CAST[self.system].items():
            self.bridge.gm.do(Call(verb="set", targets=(name,), values=statistics).line())
        self.player = room.join("Ana")
        self.player.install(self.bridge.url)
        self.player.select(self.ids["Kira"])
        room.soon(lambda: "Attack" in self.player.menu)

    def _listen_to(self, socket):
        frames = []
        self._sent.append(frames)
        socket.on("framesent", lambda frame: frames.append(frame))  # noqa: PLW0108 - needs a function

    def pause(self, seconds):
        self.room.pause(seconds)

    def attack(self, *, critical=False):
        gm, kira = self.room.gm, self.ids["Kira"]
        if self.system == "d6":
            gm.roll(*[5, 5, 5] if critical else [3, 4, 5])
            gm.click_menu("Hit with my roll", kira)
            return
        form = gm.click_menu("Attack", kira).get_by_role("region", name="Attack")
        form.get_by_label("Attacker").select_option(label="Brute")
        form.get_by_label("Damage").fill("7")
        form.get_by_label("Crit").fill("3")
        for symbol in ["Success"] * 2 + ["Advantage"] * 3 * critical:
            form.get_by_role("button", name=re.compile(f"^{symbol}")).click()
        form.get_by_role("button", name="Apply hit").click()

    def repeat_attack(self):
        """Sends the extension's own frames again, from a second socket."""
        hello, attack = next(
            (frames[0], frame)
            for frames in self._sent
            for frame in frames
            if msgpack.unpackb(frame)["type"] in ("command", "event")
        )
        address = f"ws://127.0.0.1:{self.bridge.port}/ws"
        with connect(address, subprotocols=[MSGPACK], proxy=None) as socket:
            socket.send(hello)
            socket.send(attack)
            while (answer := msgpack.unpackb(socket.recv(PATIENCE)))["type"] != "result":
                pass
        assert answer["ok"]

    def start_turn(self, name, round_number):
        if not self._round:
            self.room.roll_initiative(self.ids["Brute"], self.ids["Kira"])
        assert self.room.next_turn() == self.ids[name]
        self._round = round_number

        def has_followed():
            self.bridge.gm.catch_up()
            table = next(m["table"] for m in reversed(self.bridge.gm.received) if "table" in m)
            assert (table["turn"], table["round"]) == (self.ids[name], round_number)

        self.room.soon(has_followed)

    def _log(self):
        popover = self.room.gm.open_action()
        popover.get_by_role("button", name="Log", exact=True).click()
        return popover

    def edit_damage(self, name, damage):
        box = self._log().get_by_label("Command")
        box.fill(f"set {name} {'wounds' if self.system == 'ffg' else 'level'}={damage}")
        box.press("Enter")

    def undo(self):
        self.room.gm.close_popovers()
        self._log().get_by_role("region", name="Log").get_by_role(
            "button", name="Undo"
        ).first.click()

    def undo_older(self, entry):
        self.room.gm.close_popovers()
        popover = self._log()
        hits = popover.locator("article.entry:not(.void)", has_text="Adjust")
        hits.nth(1).get_by_role("button", name="Undo").click()
        popover.get_by_role("button", name="Go ahead").click()

    def add_marker(self, name):
        self._marker = image_item("Marker", layer="ATTACHMENT", attachedTo=self.ids[name])
        self.room.add(self._marker)
        self.room.set_metadata({self.ids[name]: {OTHERS_KEY: {"enabled": True}}})

    def shown(self, name):
        id, marks = self.ids[name], self.room.marks(self.ids[name])
        if self.system == "ffg":
            damage = int(marks["bar/wounds/text"]["text"]["plainText"].partition("/")[0])
        else:
            damage = slug(marks["bar/level/text"]["text"]["plainText"])
        badge = marks.get("status/critically-injured/face")
        attached = [item["name"] for item in self.room.items if item.get("attachedTo") == id]
        return Shown(
            damage=damage,
            criticals=badge["name"].partition(": ")[2].split(", ") if badge else [],
            statuses=self.statuses(name),
            has_marker="Marker" in attached and OTHERS_KEY in self.room.item(id)["metadata"],
        )

    def statuses(self, name):
        return self.room.statuses(self.ids[name])

    def told_to_players(self):
        sent = [*self.room.traffic("_ADD_"), *self.room.traffic("_UPDATE_")]
        return json.dumps([sent, self.room.traffic("BROADCAST"), self.player.notifications])
