"""People who send what their browsers would, to the stand-in or to a real server."""

import json
import secrets
from contextlib import ExitStack
from urllib.parse import quote
from uuid import uuid4

import aiohttp
import socketio

from tests.standins.planarally.loop import PATIENCE, run
from tests.standins.planarally.payloads import SHAPE_DEFAULTS

NAMESPACE = "/planarally"


class Person:
    """A new account."""

    def __init__(self, address, role):
        self.address = address
        self.name, self.password = f"{role}-{secrets.token_hex(3)}", secrets.token_urlsafe()
        self.heard = []
        """Every (event, payload) that the server has sent."""
        self._client = None
        self._http = run(self._new_session())
        self.post("register", username=self.name, password=self.password)

    async def _new_session(self):
        return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))

    def post(self, what, **body):
        async def post():
            async with self._http.post(f"{self.address}/api/{what}", json=body) as response:
                response.raise_for_status()

        run(post())

    def enter(self, creator, campaign):
        async def enter():
            client = socketio.AsyncClient(
                reconnection=False, handle_sigint=False, http_session=self._http
            )
            client.on("*", lambda event, data=None: self.heard.append((event, data)), NAMESPACE)
            await client.connect(
                f"{self.address}?user={quote(creator, safe='')}&room={quote(campaign, safe='')}",
                transports=["websocket"],
                namespaces=[NAMESPACE],
                socketio_path="/".join([*self.address.split("/")[3:], "socket.io"]),
                wait_timeout=PATIENCE,
            )
            return client

        self.leave()
        self._client = run(enter())

    def leave(self):
        if self._client:
            run(self._client.disconnect())

    def close(self):
        self.leave()
        run(self._http.close())

    def send(self, event, payload=None, timeout=PATIENCE / 2):
        return run(self._client.call(event, payload, namespace=NAMESPACE, timeout=timeout))

    def all_heard(self, event):
        return [payload for name, payload in self.heard if name == event]

    def latest(self, event):
        """Load the location again, and return the last payload of an event."""
        self.send("Location.Load")
        return self.all_heard(event)[-1]

    def shapes(self):
        layers = self.latest("Board.Floor.Set")["layers"]
        return {shape["uuid"]: shape for layer in layers for shape in layer["shapes"]}

    def shape(self, uuid):
        return self.send("Shape.Get", uuid)["shape"]

    def trackers(self, uuid):
        return {t["name"]: (t["value"], t["maxvalue"]) for t in self.shape(uuid)["trackers"]}

    def auras(self, uuid):
        return [aura["name"] for aura in self.shape(uuid)["auras"]]

    def texts(self):
        return [shape for shape in self.shapes().values() if shape["type_"] == "text"]

    def chat(self):
        return ["".join(message["data"]) for message in self.all_heard("Chat.Add")]

    def add_token(self, name, *, owner=None, layer="tokens", x=425.0, y=325.0, image=None):
        """Add a token as the browser does: named after its letter at first."""
        uuid = str(uuid4())
        access = dict.fromkeys(["edit_access", "movement_access", "vision_access"], True)
        disc = {"radius": 25.0, "viewing_angle": None, "text": name[0], "font": "10px serif"}
        shape = SHAPE_DEFAULTS | {
            "uuid": uuid,
            "name": name[0],
            "x": x,
            "y": y,
            "trackers": [],
            "auras": [],
            "owners": [{"shape": uuid, "user": owner.name, **access}] if owner else [],
            "type_": "assetrect" if image else "circulartoken",
            **({"width": 100.0, "height": 100.0, "src": image} if image else disc),
        }
        self.add_shape(shape, layer)
        self.set_option(uuid, "Name", name)
        return uuid

    def add_shape(self, shape, layer="tokens"):
        placed = {"shape": shape, "floor": "ground", "layer": layer, "temporary": False}
        self.send("Shape.Add", placed)

    def draw_fog(self):
        """A disc drawn with the draw tool's Hide mode, but for its type."""
        disc = {"radius": 99.0, "viewing_angle": None, "text": "", "font": ""}
        shape = SHAPE_DEFAULTS | disc | {"uuid": str(uuid4()), "type_": "circulartoken"}
        shape |= {"name": "", "x": 0.0, "y": 0.0, "trackers": [], "auras": [], "owners": []}
        self.add_shape(shape | {"options": '[["preFogShape",true],["skipDraw",true]]'}, "fow")
        return shape["uuid"]

    def set_fog(self, *, everywhere=False, **options):
        where = {} if everywhere else {"location": self.location_of(self)}
        self.send("Location.Options.Set", {"options": options} | where)

    def paste(self, original):
        """Copy a shape. All that is on it gets new ids."""
        shape, uuid = self.shape(original), str(uuid4())
        for kind in ("trackers", "auras"):
            shape[kind] = [mark | {"uuid": str(uuid4()), "shape": uuid} for mark in shape[kind]]
        shape["owners"] = [owner | {"shape": uuid} for owner in shape["owners"]]
        self.add_shape(shape | {"uuid": uuid, "x": shape["x"] + 100})
        return uuid

    def delete(self, uuid):
        self.send("Shapes.Remove", {"uuids": [uuid], "temporary": False})

    def drag(self, uuid, x, y):
        moved = {"uuid": uuid, "position": {"angle": 0, "points": [[x, y]]}}
        self.send("Shapes.Position.Update", {"shapes": [moved], "temporary": False})

    def set_option(self, uuid, option, value):
        self.send(f"Shape.Options.{option}.Set", {"shape": uuid, "value": value})

    def set_layer(self, uuid, layer):
        self.send("Shapes.Layer.Change", {"uuids": [uuid], "floor": "ground", "layer": layer})

    def add_tracker(self, uuid, name, value, maxvalue):
        tracker = {"uuid": str(uuid4()), "shape": uuid, "name": name}
        numbers = {"value": value, "maxvalue": maxvalue, "visible": True, "draw": True}
        colours = {"primary_color": "#00FF00", "secondary_color": "#888888"}
        self.send("Shape.Options.Tracker.Create", tracker | numbers | colours)

    def add_aura(self, uuid, name):
        aura = {"uuid": str(uuid4()), "shape": uuid, "name": name, "value": 10, "dim": 0}
        flags = {"active": True, "visible": True, "vision_source": False}
        look = {"colour": "#0000ff22", "border_colour": "#00f", "angle": 360, "direction": 0}
        self.send("Shape.Options.Aura.Create", aura | flags | look)

    def edit_tracker(self, uuid, name, value):
        (tracker,) = (t for t in self.shape(uuid)["trackers"] if t["name"] == name)
        edit = {"uuid": tracker["uuid"], "shape": uuid, "value": value}
        self.send("Shape.Options.Tracker.Update", edit)

    def say(self, text, *, author=None, message_id=None):
        message = {"id": message_id or str(uuid4()), "author": author or self.name, "data": [text]}
        self.send("Chat.Add", message)

    def roll(self, faces, pips=0, *, die="d6", share="all"):
        dice = {"input": f"{len(faces)}{die}", "die": die, "amount": len(faces)}
        parts = [dice | {"output": [{"roll": f} for f in faces], "shortResult": str(sum(faces))}]
        if pips:
            parts += [{"input": text, "shortResult": text} for text in ("+", str(pips))]
        roll = json.dumps({"parts": parts, "result": str(sum(faces) + pips)})
        self.send("Dice.Roll.Result", {"player": self.name, "roll": roll, "shareWith": share})

    def form_group(self, *uuids):
        group = {"uuid": str(uuid4()), "character_set": "1,2,3", "creation_order": "incrementing"}
        members = [{"uuid": uuid, "badge": badge} for badge, uuid in enumerate(uuids)]
        self.send("Group.Create", group)
        self.send("Group.Join", {"group_id": group["uuid"], "members": members})

    def join_initiative(self, *uuids, group=False, visible=True):
        for uuid in uuids:
            entry = {"shape": uuid, "isVisible": visible, "isGroup": group, "effects": []}
            self.send("Initiative.Add", entry)

    def step_initiative(self, direction=1):
        order = self.latest("Initiative.Set")
        rounds, turn = divmod(order["turn"] + direction, len(order["data"]))
        if rounds:
            wrapped = {"round": order["round"] + rounds, "processEffects": False}
            self.send("Initiative.Round.Update", wrapped | {"direction": direction})
        step = {"turn": turn, "direction": direction, "processEffects": True}
        self.send("Initiative.Turn.Update", step)

    def location_of(self, person):
        return self._member(person)["location"]

    def set_role(self, person, role):
        """`person` may be an account's name."""
        self.send("Player.Role.Set", {"player": self._member(person)["id"], "role": role})

    def members(self):
        return {
            member["core"]["name"]: member["core"] for member in self.latest("Players.Info.Set")
        }

    def _member(self, person):
        return self.members()[getattr(person, "name", person)]

    def new_location(self, name):
        self.send("Location.New", name)
        self._show_location()
        return self.location_of(self)

    def go_to(self, location):
        self.bring(self, location)

    def bring(self, person, location):
        self.send("Location.Change", {"location": location, "users": [person.name]})
        person._show_location()

    def _show_location(self):
        self.send("Client.Viewport.Set", {"height": 900, "width": 1400, "zoom_factor": 1.0})

    def send_away(self, uuid, location):
        target = {"location": location, "floor": "ground", "x": 125.0, "y": 125.0}
        self.send("Shapes.Location.Move", {"shapes": [uuid], "target": target})


class Group(ExitStack):
    """A new campaign with its GM, a player, and a second DM's account for the bridge."""

    def __init__(self, address, campaign="Outer Rim"):
        super().__init__()
        self.address, self.campaign = address, campaign
        self.gm, self.player, self.bridge = map(self.register, ["gm", "player", "bridge"])
        self.gm.post("rooms", name=campaign, logo=-1)
        self.gm.enter(self.gm.name, campaign)
        self.invite(self.player)
        self.invite(self.bridge)
        self.gm.set_role(self.bridge, 1)
        self.player.enter(self.gm.name, campaign)

    def register(self, role):
        person = Person(self.address, role)
        self.callback(person.close)
        return person

    @property
    def invitation_code(self):
        return self.gm.latest("Room.Info.Set")["invitationCode"]

    def invite(self, person):
        person.post("invite", code=self.invitation_code)

    def invited_bridges(self):
        """The accounts that a bridge has registered for itself."""
        return [name for name in self.gm.members() if name.startswith("vttbridge-")]

    def come_back(self):
        """Reload both browsers, as after a restart of the server."""
        for person in (self.gm, self.player):
            person.enter(self.gm.name, self.campaign)

    def account(self, **changes):
        """What the GM types to connect the bridge."""
        return {
            "address": self.address,
            "campaign": self.campaign,
            "username": self.bridge.name,
            "password": self.bridge.password,
        } | changes
