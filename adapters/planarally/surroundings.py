"""What a location is like besides its tokens: its scale, and whether it may hide any of them."""

from typing import Any


class Surroundings:
    """For one connection. As with the board, an event may be heard twice."""

    def __init__(self) -> None:
        self._location = 0
        self._defaults: dict[str, Any] = {}
        self._options: dict[str, Any] = {}
        self._floors: set[str] = set()
        self._drawn_fog: set[str] = set()

    @property
    def unit_size(self) -> float:
        """The map units in one cell of the grid."""
        return float(self._option("unit_size", 5.0))

    @property
    def has_fog(self) -> bool:
        """Each browser works out what it sees, and another floor hides as well as any fog."""
        is_on = self._option("full_fow", True) or self._option("fow_los", True)
        return bool(is_on or self._drawn_fog or len(self._floors) > 1)

    def _option(self, name: str, unknown: object) -> Any:
        own = self._options.get(name)
        return self._defaults.get(name, unknown) if own is None else own

    def hear(self, event: str, payload: Any) -> None:
        if event.startswith("Location"):
            self._hear_options(event, payload)
        else:
            self._hear_map(event, payload)

    def _hear_options(self, event: str, payload: Any) -> None:
        """A load repeats the defaults, and `Location.Set`, as this connection first had them."""
        match event:
            case "Location.Set":
                self._location, self._options = payload["id"], dict(payload["options"] or {})
            case "Locations.Settings.Set":
                self._defaults = self._defaults or dict(payload["default"])
                self._options = dict(payload["locations"].get(str(self._location), {}))
            case "Location.Options.Set" if "location" not in payload:
                self._defaults |= payload["options"]
            case "Location.Options.Set" if payload["location"] == self._location:
                self._options |= payload["options"]

    def _hear_map(self, event: str, payload: Any) -> None:
        match event:
            case "CLEAR" | "PARTIAL-CLEAR":
                self._floors, self._drawn_fog = set(), set()
            case "Board.Floor.Set":
                self._add_floor(payload)
            case "Floor.Create":
                self._add_floor(payload["floor"])
            case "Shape.Add" | "Shape.Set":
                self._add_shapes([payload["shape"]])
            case "Shapes.Add":
                self._add_shapes([placed["shape"] for placed in payload])
            case "Shapes.Remove":
                self._drawn_fog -= set(payload)

    def _add_floor(self, floor: Any) -> None:
        self._floors.add(floor["name"])
        for layer in floor["layers"]:
            self._add_shapes(layer["shapes"])

    def _add_shapes(self, shapes: list[Any]) -> None:
        self._drawn_fog |= {each["uuid"] for each in shapes if '"preFogShape"' in each["options"]}
