"""What the growth benchmark plays. In each case only the last line is timed."""

from rules import GAMES
from rules.base import Call

_TUBE = {
    "name": "Tube rifle",
    "skill": "ranged-heavy",
    "damage": 9,
    "range": "long",
    "qualities": {"limited-ammo": 1, "prepare": 1},
}
_ARMED = Call(verb="set", targets="Kira", values={"weapons": [_TUBE]})
CASTS = {
    "ffg": [
        *(f"add {name} kind=pc wt=40 st=12" for name in ("Kira", "Rex", "Doc")),
        "add R4 kind=pc wt=12 st=12 droid=yes",
        "add Troopers kind=minion count=3 wt=5",
        "add Freighter kind=vehicle ht=22 sst=15 silhouette=4 fore=1 pilot=Kira",
        "add Corvette kind=vehicle ht=30 sst=20 silhouette=5",
        "add TIE kind=vehicle ht=6 sst=8 silhouette=3",
        _ARMED,
        "damage Kira,R4,Freighter wounds=6 strain=4",
    ],
    "d6": [
        *(f"add {name} kind=character strength=3D player=yes" for name in ("Tirog", "Rhen", "Ana")),
        *(f"add {name} kind=character strength=2D" for name in ("Kira", "Troopers")),
        *(f"add {name} kind=vehicle body=2D maneuver=2D" for name in ("Skiff", "Airspeeder")),
        "add Cutter kind=starship body=4D maneuver=1D space=6",
        "set Tirog,Ana level=wounded",
    ],
}
EXTRAS = {
    "ffg": [{"kind": "pc", "wt": 12, "st": 12}, {"kind": "rival", "wt": 12}],
    "d6": [
        {"kind": "character", "strength": "3D", "player": True},
        {"kind": "character", "strength": "2D"},
    ],
}
"""The statistics of the tokens that fill the table: half of the party, and half foes."""
HURT = {"ffg": "damage @party wounds=3 strain=2", "d6": "set @party level=wounded"}
UNAIMED = {"ffg": "attack damage=5 successes=1", "d6": "attack damage=4D"}

REFUSED = ["remove Nobody", "activate Kira critical=none"]
"""D6 has no table of criticals, so it can only refuse the last."""
_EPISODE = "table packs=episode-d6"
_PACK = 'pack my-rules toml="# Nothing"'
_BLINDED = Call(verb="edit", targets="Kira", values={"added": [{"id": "a", "name": "Blinded"}]})
_SHARED = {
    "pack": [_PACK, None],
    "choose": ["choose dismiss"],
    "undo": ["round", None],
    "redo": ["round", "undo", None],
}
_PREPARED = {
    "ffg": _SHARED
    | {
        "add": ["add Newcomer kind=rival wt=9"],
        "escape": ["attack Kira damage=5 successes=1 advantage=2 ensnare=2 spend=ensnare", None],
        "activate": [_BLINDED, None],
        "spend": ["attack Kira damage=7 successes=2 advantage=2 linked=1", None],
        "use": ['set Kira traits="Dodge 2"', None],
        "buy": ["attack Troopers by=Kira damage=1 successes=1 advantage=2", None],
        "flip": ["destiny light=2", None],
        "roll-destiny": ["roll-destiny players=4"],
        "initiative": ["initiative Kira successes=2"],
        "next": ["initiative Kira successes=2", None],
        "gain-advantage": [
            "add Fighter kind=vehicle ht=9 sst=9 silhouette=3 speed=5 current-speed=4",
            None,
        ],
        "treat": ["crit Kira dice=33", None],
        "resilience": [
            "crit Kira dice=73",
            "resilience Kira critical=hamstrung successes=1 force=yes",
        ],
        "worsen": ["expose Kira disease=swamp-fever difficulty=2 successes=0", None],
        "emergency-repair": ["damage Freighter wounds=20", None],
        "regain-control": ["crit Freighter dice=40", None],
        "amend": ["attack Kira damage=7 successes=2", None],
    },
    "d6": _SHARED
    | {
        "add": ["add Newcomer kind=character strength=2D"],
        "table": [_EPISODE],
        "activate": [REFUSED[-1]],
        "aim": [_EPISODE, None],
        "strike": [
            "add Guard kind=character strength=2D",
            "set Tirog skills=blaster 5D weapons=Blaster pistol (4D)",
            None,
        ],
        "character-point": ["set Tirog character-points=5", "dodge Tirog total=9", None],
        "force-point": ["set Tirog force-points=1", None],
        "lightsaber-combat": ["set Tirog skills=control 5D,sense 4D", None],
        "next": ["initiative Tirog total=9", None],
        "shields": ["set Cutter shields=2D", None],
        "first-aid": ["set Tirog level=mortally-wounded", None],
        "repair": ["set Skiff level=light", "repair Skiff what=all"],
        "shut-down": ["attack Cutter damage=23 resist=10 dice=2,1", None],
        "amend": ["attack Tirog damage=15 resist=10", None],
    },
}
"""By verb, where its own example needs something first, or another line. None is that example."""

_ON_MANY = [
    ["copy @all times={times}"],
    ["remove @all"],
    ["remove @all", "undo"],
    ["remove @all", "undo", "redo"],
    ["remove {everyone}"],
    ["status @all add=prone rounds=2"],
    ["status @all add=prone rounds=2", "round"],
    ["status @all add=prone rounds=2", "end-encounter"],
    ["set @all hidden=yes"],
    ["show"],
    ["wait days=7"],
    ["rest @party {night}"],
    ["downtime days=7 rest=@party"],
    ["attack @party {hit}"],
    ["undo entry={oldest} force=yes"],
    ["undo entry={oldest} force=yes", "redo"],
]
_OWN = {"ffg": [["damage @party wounds=20"], ["crit @party"]], "d6": [["fall @party meters=15"]]}
WORDS = {
    "ffg": {"night": "nights=1", "hit": "damage=5 successes=1"},
    "d6": {"night": "days=1", "hit": "damage=4D"},
}


def cases(system):
    """Each verb of the game once, and then those that take in the whole table."""
    game = GAMES[system]
    each = [
        [line or game.example(verb) for line in _PREPARED[system].get(verb, [None])]
        for verb in game.verbs
    ]
    return [*each, *_ON_MANY, *_OWN[system], *([line] for line in REFUSED[:-1])]
