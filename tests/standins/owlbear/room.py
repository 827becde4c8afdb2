"""Acts in the stand-in room as its people, and the official extensions, would."""

import itertools
import json
import shutil
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import quote

from tests.bridge import eventually
from tools.bundle import build, bundle_script

INITIATIVE = "rodeo.owlbear.initiative-tracker/metadata"
DICE = "rodeo.owlbear.dice"
MARK = "vttbridge/mark"
TAG = "vttbridge/token"
_HOST = Path(__file__).parent / "host"
_ids = itertools.count(1)


@cache
def _site():
    folder = tempfile.TemporaryDirectory()
    shutil.copy(_HOST / "index.html", folder.name)
    bundle_script(_HOST / "main.ts", Path(folder.name, "main.js"))
    return folder


def site_folder():
    return Path(_site().name)


def same_site(serve):
    """The stand-in's address on the bridge's host: a test's context blocks third-party storage."""
    return serve(site_folder()).replace("127.0.0.1", "localhost")


@cache
def build_extension():
    """Call it before the bridge starts, which is when it lists its files."""
    build("owlbear")


def _portrait(colour):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 300">'
        f'<circle cx="150" cy="150" r="142" fill="{colour}" stroke="#222" stroke-width="12"/>'
        '<circle cx="150" cy="125" r="52" fill="#e8d5bd"/>'
        '<path d="M60 255q10-75 90-75t90 75a140 140 0 01-180 0" fill="#ddd"/></svg>'
    )
    return f"data:image/svg+xml,{quote(svg)}"


def image_item(name, *, x=0, y=0, colour="#56708f", labelled=True, **fields):
    style = {"padding": 8, "fontFamily": "Roboto", "fontSize": 24, "fontWeight": 400}
    style |= {"textAlign": "CENTER", "textAlignVertical": "BOTTOM", "lineHeight": 1.5}
    style |= {"fillColor": "white", "fillOpacity": 1}
    style |= {"strokeColor": "white", "strokeOpacity": 1, "strokeWidth": 0}
    text = {"richText": [], "plainText": name if labelled else "", "style": style}
    return {
        "id": f"item-{next(_ids)}",
        "type": "IMAGE",
        "name": name,
        "layer": "CHARACTER",
        "createdUserId": "user-GM",
        "lastModifiedUserId": "user-GM",
        "lastModified": "2026-01-01T00:00:00.000Z",
        "zIndex": 1,
        "visible": True,
        "locked": False,
        "metadata": {},
        "position": {"x": x, "y": y},
        "rotation": 0,
        "scale": {"x": 1, "y": 1},
        "image": {"width": 300, "height": 300, "mime": "image/png", "url": _portrait(colour)},
        "grid": {"dpi": 300, "offset": {"x": 150, "y": 150}},
        "text": text | {"type": "PLAIN", "width": "AUTO", "height": "AUTO"},
        "textItemType": "LABEL",
    } | fields


class Room:
    """Tokens are named by their item's id."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        self.gm = self.join("GM", "GM")

    def run(self, script, argument=None):
        return self.page.evaluate(
            f"(it) => {{ const {{ room }} = owlbear; return {script} }}", argument
        )

    def pause(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)

    def soon(self, check):
        return eventually(check, self.pause)

    def join(self, name, role="PLAYER"):
        person = {"id": f"user-{name}", "connectionId": f"connection-{name}", "name": name}
        self.run("void owlbear.join(it)", person | {"role": role, "metadata": {}})
        return Seat(self, name)

    def open_scene(self, name):
        self.run("room.open(it)", name)

    def fill_fog(self, filled=True):
        self.run("(room.fog.filled = it, room.tell('fog'))", filled)

    def set_scene_metadata(self, values):
        self.run("room.setSceneMetadata(it)", values)

    def set_room_metadata(self, values):
        self.run("room.setMetadata(it)", values)

    def break_off(self, *ids):
        """These requests are refused from now on, and these events are never sent."""
        self.run("room.broken = it", ids)

    # Items

    @property
    def items(self):
        return json.loads(self.run("JSON.stringify(room.items)"))

    def item(self, id):
        return next(item for item in self.items if item["id"] == id)

    def add(self, *items):
        self.run("room.add(it)", items)

    def drop(self, name, **fields):
        self.add(item := image_item(name, **fields))
        return item["id"]

    def paste(self, item, **fields):
        self.add(copy := item | {"id": f"item-{next(_ids)}"} | fields)
        return copy["id"]

    def update(self, id, **fields):
        self.run("room.update([it], 'user-GM')", {"id": id, **fields})

    def label(self, id, words):
        self.update(id, text=self.item(id)["text"] | {"plainText": words})

    def set_metadata(self, values):
        """By item id, the keys to set. None removes a key."""
        self.run(
            """room.update(Object.entries(it).map(([id, keys]) => {
                const held = room.items.find((item) => item.id === id).metadata;
                const kept = Object.entries({ ...held, ...keys }).filter(([, v]) => v !== null);
                return { id, metadata: Object.fromEntries(kept) };
            }), 'user-GM')""",
            values,
        )

    def delete(self, *ids):
        self.run("room.delete(it)", ids)

    def marks(self, id):
        """By their part."""
        attached = (item for item in self.items if item.get("attachedTo") == id)
        ours = [item for item in attached if MARK in item["metadata"]]
        by_part = {item["metadata"][MARK]["part"]: item for item in ours}
        assert len(by_part) == len(ours), "a mark is there twice"
        return by_part

    def words_on(self, id, part):
        return self.marks(id)[part]["text"]["plainText"]

    def statuses(self, id):
        parts = (part.split("/") for part in self.marks(id) if part.endswith("/face"))
        return {part[1] for part in parts if part[0] == "status"}

    def traffic(self, kind=""):
        """The extension's requests whose id has `kind` in it."""
        script = "JSON.stringify(owlbear.traffic.filter(({ id }) => id.includes(it)))"
        return json.loads(self.run(script, kind))

    # The official initiative tracker

    def roll_initiative(self, *order):
        counts = {id: str(20 - place) for place, id in enumerate(order)}
        self.set_metadata(
            {id: {INITIATIVE: {"count": n, "active": False}} for id, n in counts.items()}
        )

    def next_turn(self):
        rows = {
            i["id"]: i["metadata"][INITIATIVE] for i in self.items if INITIATIVE in i["metadata"]
        }
        order = sorted(rows, key=lambda id: -float(rows[id]["count"]))
        active = next((place for place, id in enumerate(order) if rows[id]["active"]), -1)
        due = order[(active + 1) % len(order)]
        self.set_metadata({id: {INITIATIVE: rows[id] | {"active": id == due}} for id in order})
        return due


class Seat:
    def __init__(self, room, name):
        self.room = room
        self.name = name
        self.id = f"user-{name}"
        self._die_ids = itertools.count(1)
        self._tray = None

    def run(self, script, argument=None):
        seat = f"owlbear.seats[{json.dumps(self.name)}]"
        return self.room.run(f"((seat) => {script})({seat})", argument)

    def install(self, bridge_url):
        self.run("seat.install(it)", f"{bridge_url}/owlbear/manifest.json")

    def frame(self, kind):
        return self.room.page.frame_locator(f"iframe[title='{self.name} {kind}']")

    def open_action(self):
        self.run("seat.openAction()")
        return self.frame("action")

    def close_popovers(self):
        self.run("seat.closeFrames('action', 'popover')")

    def pair(self, bridge):
        self.install(bridge.url)
        popover = self.open_action()
        popover.get_by_label("Pairing code").fill(bridge.pairing_code())
        popover.get_by_role("button", name="Pair").click()
        popover.get_by_role("button", name="Roster").wait_for()
        self.close_popovers()
        self.room.soon(lambda: self.badge != "!")

    def change(self, **fields):
        self.run("room.changePerson(seat.person, it)", fields)

    def select(self, *ids):
        self.change(selection=ids)

    @property
    def menu(self):
        return self.run("seat.menuLabels()")

    def click_menu(self, label, *ids):
        """Returns the popover that it may open."""
        self.select(*ids)
        self.room.soon(lambda: label in self.menu)
        self.run("seat.clickMenu(it)", label)
        return self.frame("popover")

    @property
    def notifications(self):
        return self.run("seat.notifications")

    @property
    def badge(self):
        return self.run("seat.badge")

    def broadcast(self, channel, data):
        self.run(
            "room.tell('broadcast', { ...it, from: seat.person })",
            {"channel": channel, "data": data},
        )

    # The official dice extension

    def reload_dice(self):
        self._die_ids = itertools.count(1)

    def roll(self, *faces, bonus=0, die="D6", hidden=False):
        dice = [{"id": "", "style": "GALAXY", "type": die} for _ in faces]
        self._tray = {"roll": {"dice": dice, "bonus": bonus, "hidden": hidden}, "faces": [*faces]}
        self.reroll(dict(enumerate(faces)))

    def reroll(self, faces):
        """By the die's place."""
        roll, shown = self._tray["roll"], self._tray["faces"]
        for place, face in faces.items():
            roll["dice"][place]["id"], shown[place] = str(next(self._die_ids)), face
        ids = [die["id"] for die in roll["dice"]]
        throws = {id: {"position": {"x": next(_ids)}} for id in ids}
        rolling = [None if place in faces else face for place, face in enumerate(shown)]
        for values in (rolling, shown):
            told = {"rollThrows": throws, "rollValues": dict(zip(ids, values, strict=True))}
            told = {"roll": roll} | ({} if roll["hidden"] else told)
            self.change(metadata={f"{DICE}/{key}": value for key, value in told.items()})

    def put_dice_away(self):
        self.change(metadata={f"{DICE}/roll": None, f"{DICE}/rollValues": {}})
