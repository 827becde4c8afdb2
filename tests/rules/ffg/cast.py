"""The tokens that the FFG tests share, and short ways to ask about them."""

from rules.base.calls import Call
from rules.ffg.tokens.figures import POOL_IDS
from tests.table import Game

CAST = {
    "Kira": "kind=pc wt=12 st=11 soak=3",
    "Rex": "kind=pc wt=40 st=20 soak=3",
    "Doc": "kind=pc wt=11 st=13 soak=2",
    "R4": "kind=pc wt=20 st=11 soak=3 droid=yes",
    "Hunter": "kind=nemesis wt=15 st=14 soak=4",
    "Sergeant": "kind=rival wt=15 soak=5",
    "Troopers": "kind=minion count=3 wt=5 soak=5",
    "Freighter": "kind=vehicle ht=22 sst=15 armor=3 silhouette=4 speed=3 handling=-1 fore=1 aft=1",
    "Corvette": "kind=vehicle ht=50 sst=25 armor=5 silhouette=5 speed=3 "
    "fore=2 aft=2 port=1 starboard=1",
    "Truck": "kind=vehicle ht=10 sst=10 armor=2 silhouette=3 speed=2",
}


class Table(Game):
    """`Table("Kira", "set Kira wounds=3")`: a bare name adds that member of the cast."""

    def __init__(self, *setup):
        super().__init__(*(f"add {s} {CAST[s]}" if s in CAST else s for s in setup))

    def give(self, name, **statistics):
        """Sets what cannot be typed, such as skills and weapons."""
        self(Call(verb="set", targets=(name,), values=statistics))

    def crit(self, name, total, keys="", then=()):
        """Rolls a critical that comes to `total`. `then` are the faces of any further dice."""
        needed = total - 10 * len(self[name]["criticals"])
        faces = ",".join(map(str, [min(needed, 100), *then]))
        self(f"crit {name} bonus={max(0, needed - 100)} dice={faces} {keys}")

    def of(self, name, keys):
        """`table.of("Kira", "wounds strain") == (3, 0)`"""
        return tuple(self[name][key] for key in keys.split())

    def has(self, name, status):
        return status in self[name]["statuses"]

    def zones(self, name):
        return self.of(name, "fore aft port starboard")

    def pool(self, name, skill, keys=""):
        """What its injuries add, without the zeros."""
        figures = self(f"pool {name} skill={skill} {keys}")
        return {key: value for key, value in figures.items() if value and key in POOL_IDS}

    def options(self):
        """The ids of the newest offer's options, less Dismiss."""
        return [option.id for option in self.offers()[-1].options if option.id != "dismiss"]

    def buttons(self):
        return {button.option.id: button.option for button in self.last.entries[0].buttons}
