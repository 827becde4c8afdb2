"""A campaign on the stand-in server: its state, and who is told of each change.

A handler that raises gets no acknowledgement, as on the real server. One that merely returns
early, for want of permission, is acknowledged like a success.
"""

from dataclasses import dataclass, field
from itertools import count
from uuid import uuid4

DM = 1
LAYERS = ["map", "grid", "tokens", "dm", "fow", "fow-players", "draw"]
HANDLERS = {}
_ids = count(1)


def on(*events):
    def register(handler):
        HANDLERS.update(dict.fromkeys(events, handler))
        return handler

    return register


@dataclass
class Member:
    name: str
    role: int
    location: int
    id: int = field(default_factory=lambda: next(_ids))


@dataclass
class Placed:
    shape: dict
    location: int
    layer: str


class Campaign:
    def __init__(self, name, creator):
        self.name, self.creator, self.code = name, creator, str(uuid4())
        start = next(_ids)
        self.locations = {start: "start"}
        self.members = {creator: Member(creator, DM, start)}
        self.shapes = {}
        self.options = {None: {"unit_size": 5.0, "full_fow": False, "fow_los": False}}
        """By location. Those under None are the defaults."""
        self._first_read = {}
        self.initiatives = {}
        self.clients = {}
        self.viewports = {}
        self.outbox = []

    def send(self, sids, event, payload=None):
        self.outbox += [(sid, event, payload) for sid in sids]

    def others(self, sid):
        return [other for other in self.clients if other != sid]

    def at(self, location, but=None):
        return [sid for sid in self.others(but) if self.clients[sid].location == location]

    def beside(self, sid):
        return self.at(self.clients[sid].location, but=sid)

    def clients_of(self, member):
        return [sid for sid, client in self.clients.items() if client is member]

    def may_edit(self, sid, uuid):
        placed, member = self.shapes[uuid], self.clients[sid]
        owners = [owner["user"] for owner in placed.shape["owners"] if owner["edit_access"]]
        return member.role == DM or (placed.layer == "tokens" and member.name in owners)

    def may_see(self, sid, uuid):
        return self.clients[sid].role == DM or self.shapes[uuid].layer != "dm"

    def seen_by(self, sid, uuid):
        shape = self.shapes[uuid].shape
        if self.may_edit(sid, uuid):
            return shape
        shown = {kind: [m for m in shape[kind] if m["visible"]] for kind in ("trackers", "auras")}
        return shape | shown | {"name": shape["name"] if shape["name_visible"] else "?"}

    def placed_for(self, sid, uuid):
        layer = self.shapes[uuid].layer
        return {"shape": self.seen_by(sid, uuid), "floor": "ground", "layer": layer}

    def load(self, sid, *, whole):
        for event, payload in self._loading(sid, whole):
            self.send([sid], event, payload)

    def _loading(self, sid, whole):
        here = self.clients[sid].location
        places = [{"id": i, "name": name, "archived": False} for i, name in self.locations.items()]
        yield "CLEAR" if whole else "PARTIAL-CLEAR", None
        if whole:
            room = {"name": self.name, "creator": self.creator, "invitationCode": self.code}
            features = {"chat": True, "dice": True}
            rest = {"isLocked": False, "clientUrl": "", "features": features, "mods": []}
            yield "Room.Info.Set", room | rest
        yield "Players.Info.Set", [self._describe(m, sid) for m in self.members.values()]
        yield "Player.Options.Set", {}
        if whole:
            yield "Characters.Set", []
        # The real server reads these once for a connection, and again only when it moves.
        defaults = self._first_read.setdefault(sid, {**self.options[None]})
        if not whole or (sid, here) not in self._first_read:
            self._first_read[sid, here] = {**self.options.get(here, {})}
        options = self._first_read[sid, here]
        yield "Location.Set", next(p for p in places if p["id"] == here) | {"options": options}
        if whole:
            fresh = {str(id): self.options.get(id, {}) for id in self.locations}
            settings = {"default": defaults, "active": here, "locations": fresh}
            yield "Locations.Settings.Set", settings
        yield "Board.Locations.Set", places
        layers = [{"name": name, "shapes": self._layer(sid, name)} for name in LAYERS]
        yield "Board.Floor.Set", {"index": 0, "name": "ground", "layers": layers}
        if here in self.initiatives:
            yield "Initiative.Set", self.initiatives[here]
        yield "Markers.Set", []
        if whole:
            yield "Asset.Shortcuts.Set", []
        yield "Location.Loaded", None

    def _describe(self, member, sid):
        if self.clients[sid].role != DM:
            return {"core": vars(member)}
        clients = [self.viewports.get(c, {"client": c}) for c in self.clients_of(member)]
        return {"core": vars(member), "clients": clients}

    def _layer(self, sid, layer):
        where = (self.clients[sid].location, layer)
        return [
            self.seen_by(sid, uuid)
            for uuid, placed in self.shapes.items()
            if (placed.location, placed.layer) == where and self.may_see(sid, uuid)
        ]

    def move(self, member, location):
        member.location = location
        for sid in self.clients_of(member):
            self.load(sid, whole=False)


@on("Location.Load")
def load(campaign, sid, event, payload):
    campaign.load(sid, whole=True)


@on("Location.New")
def new_location(campaign, sid, event, name):
    location = next(_ids)
    campaign.locations[location] = name
    campaign.move(campaign.clients[sid], location)


@on("Location.Change")
def change_location(campaign, sid, event, payload):
    if campaign.clients[sid].role == DM:
        for member in map(campaign.members.get, payload["users"]):
            campaign.send(campaign.clients_of(member), "Location.Change.Start")
            campaign.move(member, payload["location"])


@on("Location.Options.Set")
def set_options(campaign, sid, event, payload):
    campaign.options.setdefault(payload.get("location"), {}).update(payload["options"])
    told = campaign.beside(sid) if "location" in payload else campaign.others(sid)
    campaign.send(told, event, payload)


@on("Player.Role.Set")
def set_role(campaign, sid, event, payload):
    (member,) = (m for m in campaign.members.values() if m.id == payload["player"])
    member.role = payload["role"]
    campaign.send(campaign.clients_of(member), "disconnect")


@on("Client.Viewport.Set")
def set_viewport(campaign, sid, event, viewport):
    campaign.viewports[sid] = {"client": sid, "viewport": viewport}
    campaign.send(campaign.others(sid), event, campaign.viewports[sid])


@on("DataBlock.Load")
def load_block(campaign, sid, event, payload):
    return None


@on("Chat.Add")
def chat(campaign, sid, event, payload):
    campaign.send(campaign.others(sid), event, payload)
    if any(part.startswith("http") for part in payload["data"]):
        raise ValueError("the real server would send a request to that address")


@on("Dice.Roll.Result")
def roll(campaign, sid, event, payload):
    roles = {"all": (0, DM), "dm": (DM,), "none": ()}[payload["shareWith"]]
    told = [other for other in campaign.others(sid) if campaign.clients[other].role in roles]
    campaign.send(told, event, payload)
