"""The bridge's copy of the location that it is in, kept current by the server's events."""

import json
from collections.abc import Callable
from typing import Any

from adapters.planarally.shapes import DM_ROLE, Aura, Member, Owner, Shape, Tracker
from adapters.planarally.surroundings import Surroundings

GRID_PIXELS = 50
BRIDGE_VIEWPORT = {"height": 1, "width": 1, "zoom_factor": 1.0}
"""A screen that no browser has, by which one bridge knows another."""
EVERYONE = "all players"
"""In place of a name, for a shape that anyone may edit."""
READ_BACK = "read back"
"""Not an event of the server's, but its answer to `Shape.Get`."""

_FIELDS = {
    "Shape.Options.Name.Set": "name",
    "Shape.Options.NameVisible.Set": "name_visible",
    "Shape.Options.Invisible.Set": "is_invisible",
    "Shape.Options.Defeated.Set": "is_defeated",
}

_Handler = Callable[["Board", str, Any], None]
_HANDLERS: dict[str, _Handler] = {}


def _on(*events: str) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        _HANDLERS.update(dict.fromkeys(events, handler))
        return handler

    return register


def _for_marks(verb: str) -> tuple[str, str]:
    return f"Shape.Options.Tracker.{verb}", f"Shape.Options.Aura.{verb}"


def _marks(shape: Shape, event: str) -> list[Any]:
    return shape.trackers if ".Tracker." in event else shape.auras


class Board:
    """An event may be heard twice, or of a shape that is elsewhere. Neither does harm."""

    def __init__(self) -> None:
        self.loaded = False
        self.is_whole = True
        """False once a part of a load could not be read."""
        self.location = 0
        self.locations: list[int] = []
        self.shapes: dict[str, Shape] = {}
        self.members: list[Member] = []
        self.has_bridge = False
        self.surroundings = Surroundings()

    def hear(self, event: str, payload: Any) -> None:
        self.surroundings.hear(event, payload)
        if handler := _HANDLERS.get(event):
            handler(self, event, payload)

    @property
    def is_ready(self) -> bool:
        return self.loaded and self.is_whole

    @property
    def tokens(self) -> dict[str, Shape]:
        return {uuid: shape for uuid, shape in self.shapes.items() if shape.is_token}

    @property
    def players_are_elsewhere(self) -> bool:
        """The campaign has players, and all of them are in other locations."""
        theirs = {member.location for member in self.members if member.role != DM_ROLE}
        return bool(theirs) and self.location not in theirs

    def owned_by(self, user: str) -> list[str]:
        owner = Owner(user=user, edit_access=True)
        return [uuid for uuid, token in self.tokens.items() if owner in token.owners]

    def players_of(self, shape: Shape) -> list[str]:
        """Who may edit it, besides DMs. PlanarAlly gives a shape's maker that right."""
        dms = {member.name for member in self.members if member.role == DM_ROLE}
        users = [owner.user for owner in shape.owners if owner.edit_access]
        return [user for user in users if user not in dms] + [EVERYONE] * shape.default_edit_access

    def fellows(self, uuid: str) -> list[str]:
        """The other tokens of a shape's group."""
        group = self.shapes[uuid].group if uuid in self.shapes else None
        return [id for id, t in self.tokens.items() if group and t.group == group and id != uuid]

    def map_units(self, pixels: float) -> float:
        return pixels / GRID_PIXELS * self.surroundings.unit_size

    def member(self, name: str) -> Member:
        return next(m for m in self.members if m.name.lower() == name.lower())

    def is_dm_client(self, client: str) -> bool:
        """A client that arrived since the last load may be a DM's."""
        return not any(client in m.clients and m.role != DM_ROLE for m in self.members)

    def leader(self, creator: str, follower: str) -> Member:
        """The DM to follow: the campaign's creator, unless only another DM is present."""
        present = [
            member
            for member in self.members
            if member.role == DM_ROLE and member.clients and member is not self.member(follower)
        ]
        first = self.member(creator)
        return first if first.clients or not present else present[0]

    @_on(READ_BACK)
    def _refresh(self, _event: str, answer: Any) -> None:
        if known := self.shapes.get(answer["shape"]["uuid"]):
            self._place(answer["shape"], known.floor, known.layer)

    def _place(self, payload: dict[str, Any], floor: str, layer: str) -> None:
        if payload["type_"] in ("circulartoken", "assetrect", "text"):
            shape = Shape.model_validate(payload | {"floor": floor, "layer": layer})
            self.shapes[shape.uuid] = shape

    @_on("CLEAR", "PARTIAL-CLEAR")
    def _begin_loading(self, _event: str, _payload: None) -> None:
        self.loaded, self.shapes = False, {}

    @_on("Location.Loaded")
    def _end_loading(self, _event: str, _payload: None) -> None:
        self.loaded = True

    @_on("Players.Info.Set")
    def _set_members(self, _event: str, members: list[Any]) -> None:
        self.members = [
            Member(**member["core"], clients={c["client"] for c in member.get("clients", [])})
            for member in members
        ]
        dms = (member for member in members if member["core"]["role"] == DM_ROLE)
        clients = (client for dm in dms for client in dm.get("clients", []))
        self.has_bridge = any(client.get("viewport") == BRIDGE_VIEWPORT for client in clients)

    @_on("Location.Set")
    def _set_location(self, _event: str, location: Any) -> None:
        self.location = location["id"]

    @_on("Board.Locations.Set")
    def _set_locations(self, _event: str, locations: list[Any]) -> None:
        self.locations = [location["id"] for location in locations]

    @_on("Board.Floor.Set")
    def _set_floor(self, _event: str, floor: Any) -> None:
        for layer in floor["layers"]:
            for shape in layer["shapes"]:
                self._place(shape, floor["name"], layer["name"])

    @_on("Shape.Add", "Shape.Set")
    def _add(self, _event: str, placed: Any) -> None:
        # A ruler is temporary, and an asset's template is on no floor.
        if not placed.get("temporary") and "floor" in placed:
            self._place(placed["shape"], placed["floor"], placed["layer"])

    @_on("Shapes.Add")
    def _add_all(self, event: str, arrivals: list[Any]) -> None:
        for placed in arrivals:
            self._add(event, placed)

    @_on("Shapes.Remove")
    def _remove(self, _event: str, uuids: list[str]) -> None:
        for uuid in uuids:
            self.shapes.pop(uuid, None)

    @_on("Shapes.Position.Update")
    def _move(self, _event: str, moves: list[Any]) -> None:
        for move in moves:
            x, y = move["position"]["points"][0]
            self._change(move["uuid"], x=x, y=y)

    @_on("Shapes.Floor.Change", "Shapes.Layer.Change")
    def _restack(self, _event: str, change: Any) -> None:
        for uuid in change["uuids"]:
            self._change(uuid, **{key: change[key] for key in ("floor", "layer") if key in change})

    @_on("Shape.Circle.Size.Update")
    def _resize_disc(self, _event: str, change: Any) -> None:
        self._change(change["uuid"], radius=change["r"])

    @_on("Shape.Rect.Size.Update")
    def _resize_image(self, _event: str, change: Any) -> None:
        self._change(change["uuid"], width=change["w"], height=change["h"])

    @_on("Shape.Text.Value.Set")
    def _set_text(self, _event: str, change: Any) -> None:
        self._change(change["uuid"], text=change["text"])

    @_on(*_FIELDS)
    def _set_field(self, event: str, change: Any) -> None:
        self._change(change["shape"], **{_FIELDS[event]: change["value"]})

    @_on("Shape.Options.SkipDraw.Set")
    def _switch_variant(self, _event: str, change: Any) -> None:
        self._change(change["shape"], options=json.dumps([["skipDraw", change["value"]]]))

    @_on("Group.Join")
    def _join_group(self, _event: str, change: Any) -> None:
        for member in change["members"]:
            self._change(member["uuid"], group=change["group_id"])

    def _change(self, uuid: str, **fields: Any) -> None:
        if shape := self.shapes.get(uuid):
            self.shapes[uuid] = shape.model_copy(update=fields)

    @_on("Shape.Owner.Add", "Shape.Owner.Update", "Shape.Owner.Delete")
    def _set_owner(self, event: str, change: Any) -> None:
        if shape := self.shapes.get(change["shape"]):
            shape.owners = [owner for owner in shape.owners if owner.user != change["user"]]
            if not event.endswith("Delete"):
                shape.owners.append(Owner.model_validate(change))

    @_on(*_for_marks("Create"))
    def _create_mark(self, event: str, mark: Any) -> None:
        shape = self.shapes.get(mark["shape"])
        if shape and all(known.uuid != mark["uuid"] for known in _marks(shape, event)):
            kind = Tracker if ".Tracker." in event else Aura
            _marks(shape, event).append(kind.model_validate(mark))

    @_on(*_for_marks("Update"))
    def _update_mark(self, event: str, change: Any) -> None:
        if shape := self.shapes.get(change["shape"]):
            marks = _marks(shape, event)
            marks[:] = [
                mark.model_validate(mark.model_dump() | change)
                if mark.uuid == change["uuid"]
                else mark
                for mark in marks
            ]

    @_on(*_for_marks("Remove"))
    def _remove_mark(self, event: str, change: Any) -> None:
        if shape := self.shapes.get(change["shape"]):
            marks = _marks(shape, event)
            marks[:] = [mark for mark in marks if mark.uuid != change["value"]]
