"""Other makers' initiative extensions, each writing the metadata that its source does.

Each has `start(*order)`, which leaves it the first one's turn, `next`, `back` and `end`.
"""


class PrettySordid:
    KEY = "com.pretty-initiative/metadata"

    def __init__(self, room):
        self.room, self.order, self.place = room, [], 0

    def start(self, *order):
        # The numbers are out of order, as it goes by the last sort and not by them.
        rows = {id: {"count": str(n), "active": False, "group": 1} for n, id in enumerate(order)}
        self.room.set_metadata({id: {self.KEY: row} for id, row in rows.items()})
        self.sort(*order)

    def sort(self, *order):
        self.order, self.place = order, 0
        self.room.set_scene_metadata({"com.pretty-initiative/order": self._numbered()})
        self._move(0)

    def _numbered(self):
        return {str(place): id for place, id in enumerate(self.order)}

    def _write(self, fields):
        held = {id: self.room.item(id)["metadata"][self.KEY] for id in self.order}
        self.room.set_metadata({id: {self.KEY: row | fields(id)} for id, row in held.items()})

    def _move(self, by):
        self.place = (self.place + by) % len(self.order)
        self._write(lambda id: {"active": id == self.order[self.place]})

    def next(self):
        self._move(1)

    def back(self):
        self._move(-1)

    def end(self):
        self.room.set_metadata({id: {self.KEY: None} for id in self.order})

    def start_checkboxes(self, *ids):
        self.order = ids
        self.room.set_room_metadata({"com.pretty-initiative/zipperEnabled": True})
        self.room.set_metadata({id: {self.KEY: {"count": "0", "active": False}} for id in ids})

    def tick(self, ticked):
        self._write(lambda id: {"active": True, "ready": False} if id == ticked else _IDLE)

    def untick(self, unticked, before):
        self._write(
            lambda id: {"active": id == before} | ({"ready": True} if id == unticked else {})
        )

    def reset(self):
        self._write(lambda id: _IDLE | {"ready": True})


_IDLE = {"active": False}


class BattleBoard:
    """A place in the order may be a tuple, for a group."""

    PREFIX = "com.missing-link-dev.battle-board/"

    def __init__(self, room):
        self.room, self.places, self.place, self.round = room, [], 0, 0

    def start(self, *order):
        self.places = [place if isinstance(place, tuple) else (place,) for place in order]
        self._activate(None)
        self._activate(0)
        self._count(1)

    def _activate(self, active):
        self.place, rows = active, {}
        for place, ids in enumerate(self.places):
            group = {"groupId": f"g{place}", "groupName": "Group"} if len(ids) > 1 else {}
            for id in ids:
                row = {"name": id, "initiative": 20 - place, "active": place == active}
                rows[id] = {f"{self.PREFIX}metadata": row | group | {"inInitiative": True}}
        self.room.set_metadata(rows)

    def _count(self, round_number):
        self.round = round_number
        state = {"started": round_number > 0, "round": round_number}
        self.room.set_scene_metadata({f"{self.PREFIX}sceneState": state})

    def _move(self, by):
        laps, place = divmod(self.place + by, len(self.places))
        self._activate(place)
        if laps:
            self._count(max(1, self.round + laps))

    def next(self):
        self._move(1)

    def back(self):
        self._move(-1)

    def end(self):
        self._activate(None)
        self._count(0)


class Clash:
    PREFIX = "com.battle-system.clash/"

    def __init__(self, room):
        self.room, self.order, self.place, self.round = room, [], 0, 1

    def start(self, *order):
        """Everyone joins at 1, and the top changes hands as the numbers are typed."""
        self.order = order
        joined = {"clash": True, "clash_initiative": 1}
        self.set({id: joined | {"clash_unitName": id} for id in order})
        for number, id in enumerate(reversed(order), 5):
            self.set({id: {"clash_initiative": str(number)}})

    def set(self, fields):
        self.room.set_metadata(
            {id: {self.PREFIX + key: v for key, v in own.items()} for id, own in fields.items()}
        )

    def _count(self, round_number, place):
        self.round, self.place = round_number, place
        counters = {"setting_roundcounter": round_number, "setting_turncounter": place}
        self.room.set_scene_metadata({self.PREFIX + key: n for key, n in counters.items()})

    def next(self):
        laps, place = divmod(min(self.place + 1, len(self.order)), len(self.order))
        self._count(self.round + laps, place)

    def back(self):
        """From the top it stores a place past the end, and shows the last."""
        if self.place == 0:
            self._count(self.round - 1, len(self.order))
        else:
            self._count(self.round, min(self.place, len(self.order) - 1) - 1)

    def end(self):
        self._count(1, 0)
