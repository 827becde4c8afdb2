"""The adapter on a table in memory, with payloads as the Mod builds them."""

import json
import re
from dataclasses import replace
from importlib.resources import files

from adapters.core.cards import CardMaker
from adapters.core.platform import Context
from adapters.core.sync import Report, push_for, take_report
from adapters.roll20.platform import PLATFORM
from tests.standins.roll20 import sheets
from tests.table import Game

_WATCHED = json.loads((files("adapters.roll20") / "watched.json").read_text(encoding="utf-8"))
_READ = re.compile("|".join(_WATCHED["read"]), re.IGNORECASE)

THE_GM = {"name": "Morgan", "gm": True}


def player(*pieces):
    return {"name": "Pat", "pieces": list(pieces)}


def bar(value="", most="", link=""):
    return {"value": str(value), "max": str(most), "link": link}


class Desk(Game):
    def __init__(self, system="ffg"):
        super().__init__(f"table system={system}")
        self.links, self.pieces = {}, {}

    @property
    def context(self):
        return Context(self.table, self.links)

    def place(self, name, sheet, *, id=None, bars=(), graphic=None, **piece):
        """A piece's id is its name, and so is its character's."""
        id = id or name
        shown = {"id": id, "name": name, "name_shown": True, "gm_only_tooltip": False}
        shown |= {"bars": [*bars, bar(), bar(), bar()][:4], "statusmarkers": "", "tooltip": ""}
        self.pieces[id] = {
            "name": name,
            "attributes": {k: v for k, v in sheets.attributes(sheet).items() if _READ.fullmatch(k)},
            "graphics": [shown | (graphic or {})],
            **piece,
        }
        self.sync()

    def place_hero(self, name, sheet, **more):
        played = {"players": ["pat"], "player_names": ["Pat"]}
        self.place(name, sheet, shared=True, controlled=True, **more | played)

    def graphic(self, id):
        return self.pieces[id]["graphics"][0]

    def sheet(self, id):
        return {name: value for name, (value, _) in self.pieces[id]["attributes"].items()}

    def sync(self):
        """Reports and writes until nothing changes."""
        for _ in range(5):
            read = {id: PLATFORM.read_token(id, p, self.context) for id, p in self.pieces.items()}
            synced = take_report(self.context, Report(sheets=read), self.history, lambda name: None)
            assert not synced.problems
            self.table, self.links = synced.table, synced.links
            pushes = [push_for(self.context, id, stale=read[id].stale) for id in read]
            if not any(pushes):
                return
            for push in filter(None, pushes):
                piece = self.pieces[push.id]
                _write(piece, PLATFORM.write_token(replace(push, reading=piece), self.context))
        raise AssertionError("the writes never settled")

    def do(self, *lines):
        self(*lines)
        self.sync()

    def roll_event(self, content, who, author=None, command=None, **more):
        """With `command`, it is the dice roller's reply to what `author` typed."""
        cast = [
            {"piece": id, "character": piece["name"], "names": [piece["name"]]}
            for id, piece in self.pieces.items()
        ]
        said = {"content": content, "who": who, "author": None if command else author}
        trail = [{"content": command, "author": author, **more}] if command else []
        return {
            "type": "roll",
            "said": said | ({} if command else more),
            "trail": trail,
            "cast": cast,
        }

    def read(self, event):
        return PLATFORM.read_event(event, self.context)

    def hear(self, event):
        if request := self.read(event):
            self.last = self.play(request)
            self.sync()
        return request

    def cards(self, event=None):
        """The messages of the last entry."""
        card = CardMaker(self.table).card(self.last.entries[-1], event, is_new=True)
        return PLATFORM.write_card(card, self.context)["messages"]


def _write(piece, write):
    attributes = piece["attributes"]
    for name, value in write["attributes"].items():
        if value is None:
            attributes.pop(name, None)
        elif _READ.fullmatch(name):
            attributes[name] = [value, attributes.get(name, ["", ""])[1]]
    for graphic in piece["graphics"]:
        graphic["memory"] = write["graphics"][graphic["id"]]["memory"]
        for name, value in write["graphics"][graphic["id"]]["set"].items():
            if found := re.fullmatch(r"bar(\d)_(\w+)", name):
                graphic["bars"][int(found[1]) - 1][found[2]] = value
            else:
                graphic[name] = value
    piece["stamp"] = write["stamp"]
