"""What PlanarAlly 2026.1.2 accepts: no field may be missing, added or of another type."""

from typing import Literal

from pydantic import ConfigDict, TypeAdapter, create_model

# A new shape's fields, but for those of its type.
SHAPE_DEFAULTS = {
    "name_visible": True,
    "fill_colour": "rgba(255, 255, 255, 1)",
    "stroke_colour": "rgba(0, 0, 0, 1)",
    "vision_obstruction": 0,
    "movement_obstruction": False,
    "draw_operator": "source-over",
    "options": "[]",
    "badge": 0,
    "show_badge": False,
    "default_edit_access": False,
    "default_vision_access": False,
    "default_movement_access": False,
    "is_invisible": False,
    "is_defeated": False,
    "is_locked": False,
    "angle": 0.0,
    "stroke_width": 5,
    "asset": None,
    "group": None,
    "character": None,
    "ignore_zoom_size": False,
    "is_door": False,
    "is_teleport_zone": False,
    "odd_hex_orientation": False,
    "size_x": 0,
    "size_y": 0,
    "show_cells": False,
    "cell_fill_colour": "rgba(225, 0, 0, 0.2)",
    "cell_stroke_colour": "rgba(225, 0, 0, 0.8)",
    "cell_stroke_width": 5,
    "custom_data": [],
    "notes": [],
}


def record(optional=None, **required):
    fields = {name: (kind, ...) for name, kind in required.items()}
    fields |= {name: (kind, None) for name, kind in (optional or {}).items()}
    return create_model("Payload", __config__=ConfigDict(extra="forbid", strict=True), **fields)


_TRACKER = {
    **dict.fromkeys(["name", "primary_color", "secondary_color"], str),
    **dict.fromkeys(["value", "maxvalue"], int),
    **dict.fromkeys(["visible", "draw"], bool),
}
_AURA = {
    **dict.fromkeys(["name", "colour", "border_colour"], str),
    **dict.fromkeys(["value", "dim", "angle", "direction"], int),
    **dict.fromkeys(["active", "visible", "vision_source"], bool),
}
_ACCESS = dict.fromkeys(["edit_access", "movement_access", "vision_access"], bool)
_Tracker = record(uuid=str, shape=str, **_TRACKER)
_Aura = record(uuid=str, shape=str, **_AURA)
_Owner = record(shape=str, user=str, **_ACCESS)
_Flag = record(shape=str, value=bool)
_Text = record(shape=str, value=str)
_Direction = Literal[-1, 0, 1]


def _shape(kind, **own):
    core = {name: type(value) for name, value in SHAPE_DEFAULTS.items()}
    core |= dict.fromkeys(["cell_fill_colour", "cell_stroke_colour"], str | None)
    core |= {"cell_stroke_width": int | None, "group": str | None}
    core |= {"trackers": list[_Tracker], "auras": list[_Aura], "owners": list[_Owner]}
    return record(uuid=str, type_=Literal[kind], name=str, x=float, y=float, **core, **own)


_Shape = (
    _shape("circulartoken", radius=float, viewing_angle=float | None, text=str, font=str)
    | _shape("assetrect", width=float, height=float, src=str)
    | _shape("text", text=str, font_size=float)
)
_Position = record(uuid=str, position=record(angle=float, points=list[list[float]]))

_ACCEPTED = {
    "Location.Load": None,
    "Location.New": str,
    "Location.Change": record(location=int, users=list[str]),
    "Location.Options.Set": record(
        {"location": int}, options=record({"full_fow": bool | None, "fow_los": bool | None})
    ),
    "Player.Role.Set": record(player=int, role=int),
    "Client.Viewport.Set": record(height=int, width=int, zoom_factor=float),
    "DataBlock.Load": record(source=str, name=str, category=Literal["room"]),
    "Chat.Add": record(id=str, author=str, data=list[str]),
    "Dice.Roll.Result": record(player=str, roll=str, shareWith=Literal["all", "dm", "none"]),
    "Shape.Get": str,
    "Shape.Add": record(shape=_Shape, floor=str, layer=str, temporary=bool),
    "Shapes.Remove": record(uuids=list[str], temporary=bool),
    "Shapes.Position.Update": record(shapes=list[_Position], temporary=bool),
    "Shapes.Layer.Change": record(uuids=list[str], floor=str, layer=str),
    "Shapes.Location.Move": record(
        shapes=list[str], target=record(location=int, floor=str, x=float, y=float)
    ),
    "Shape.Text.Value.Set": record(uuid=str, text=str, temporary=bool),
    "Shape.Owner.Add": _Owner,
    "Shape.Options.Name.Set": _Text,
    "Shape.Options.NameVisible.Set": _Flag,
    "Shape.Options.Defeated.Set": _Flag,
    "Shape.Options.Invisible.Set": _Flag,
    "Shape.Options.Tracker.Create": _Tracker,
    "Shape.Options.Tracker.Update": record(_TRACKER, uuid=str, shape=str),
    "Shape.Options.Tracker.Remove": _Text,
    "Shape.Options.Aura.Create": _Aura,
    # Without `visible` the real server duplicates the aura in players' browsers.
    "Shape.Options.Aura.Update": record(
        {name: kind for name, kind in _AURA.items() if name != "visible"},
        uuid=str,
        shape=str,
        visible=bool,
    ),
    "Shape.Options.Aura.Remove": _Text,
    "Group.Create": record(uuid=str, character_set=str, creation_order=str),
    "Group.Join": record(group_id=str, members=list[record(uuid=str, badge=int)]),
    "Initiative.Add": record(shape=str, isVisible=bool, isGroup=bool, effects=list),
    "Initiative.Value.Set": record(shape=str, value=int),
    "Initiative.Remove": str,
    "Initiative.Wipe": None,
    "Initiative.Active.Set": bool,
    "Initiative.Turn.Update": record(turn=int, direction=_Direction, processEffects=bool),
    "Initiative.Round.Update": record(round=int, direction=_Direction, processEffects=bool),
}
ACCEPTED = {event: TypeAdapter(kind) for event, kind in _ACCEPTED.items()}
