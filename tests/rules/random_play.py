"""Random commands, built from each verb's own schema so that a new verb is tried unasked."""

from rules.base.calls import Call
from rules.registry import catalog_for

SETUPS = {
    "ffg": [
        "add Kira kind=pc wt=12 st=11 soak=3 parry=2",
        "add R4 kind=pc wt=10 st=10 soak=2 droid=yes",
        "add Hunter kind=nemesis wt=15 st=14 soak=4 lethal-blows=1",
        "add Sergeant kind=rival wt=14 soak=4",
        "add Troopers kind=minion count=3 wt=5 soak=3",
        "add Tramp kind=vehicle ht=22 sst=15 silhouette=4 speed=3 fore=1 pilot=Kira crew=R4",
        "add Corvette kind=vehicle ht=30 sst=20 armor=3 silhouette=5 speed=2 aft=2 pilot=Hunter",
        "add Fighters kind=vehicle count=3 ht=6 sst=8 armor=1 silhouette=3 speed=5",
        "destiny light=2 dark=2",
    ],
    "d6": [
        "table system=d6",
        "add Tirog kind=character strength=3D armor-energy=1D player=yes dexterity=3D "
        "perception=3D mechanical=3D character-points=9 force-points=2 weapons=Blaster (4D)",
        "add Guard kind=character strength=2D+1 dexterity=2D perception=2D character-points=9 "
        "weapons=Grenade (5D/3D; radius 2/4)",
        "add Skiff kind=vehicle body=2D shields=1D maneuver=2D weapons=2 pilot=Tirog",
        "add Cutter kind=starship body=4D shields=2D maneuver=1D space=6 weapons=2 crew=Guard",
    ],
}
PACKS = {"ffg": "oakthorne", "d6": "episode-d6"}
_USUAL_VERBS = ["attack"] * 12 + ["choose"] * 8 + ["turn", "round", "amend", "undo", "redo"] * 3
_USUAL_IN = {"ffg": ["crit"] * 8, "d6": ["strike", "character-point"] * 6 + ["dodge", "next"]}
_TOKEN_KEYS = {
    "by",
    "gunner",
    "target",
    "engaged",
    "also",
    "against",
    "deflector",
    "others",
    "crit-on",
    "on",
    "rest",
    "bacta",
    "oil",
    "dock",
}
_ODD_VALUES = [
    "",
    "-1",
    "0",
    "99999",
    "4D+2",
    "lots",
    "@all",
    ["1", "2"],
    {"a": 1},
    None,
    True,
    2.5,
]


def random_call(game, random, reference=lambda token: token.name):
    """Mostly sensible, and now and then not."""
    catalog = catalog_for(game.table.config)
    verbs = {verb.id: verb for verb in catalog.verbs}
    verb = random.choice([*verbs, *_USUAL_VERBS, *_USUAL_IN[catalog.system]])
    names = [reference(token) for token in game.table.tokens.values()] or ["Nobody"]
    if verb == "choose" and game.table.offers:
        action = random.choice(random.choice(game.offers()).options)
        asked = {key: _plausible(key, {}, names, catalog, random) for key in action.asks[:1]}
        return action.call.with_values(asked)

    schema = verbs["attack" if verb == "amend" else verb].keys
    keys = {
        key: each for key, each in schema["properties"].items() if key not in ("targets", "dice")
    }
    chosen = [key for key in keys if key in schema.get("required", ()) or random.random() < 0.12]
    chosen += ["damage", "successes", "advantage", "crit"] * (verb == "attack")
    values = {
        key: _plausible(key, keys[key], names, catalog, random) for key in chosen if key in keys
    }
    if verb == "strike":
        values = dict(random.sample([*values.items()], min(2, len(values))))
        values |= {"by": random.choice(names), "range": "short"}
    if verb == "crit":
        values["bonus"] = random.choice([0, 0, 50])
    if verb in ("add", "set"):
        kind = random.choice(catalog.kinds)
        statistics = kind.statistics["properties"]
        wanted = [*kind.statistics.get("required", ()), random.choice([*statistics, *kind.tracks])]
        values |= {
            key: _plausible(key, statistics.get(key, {}), names, catalog, random) for key in wanted
        }
        values |= {"kind": kind.id} if verb == "add" or random.random() < 0.1 else {}
    if values and random.random() < 0.05:
        values[random.choice([*values])] = random.choice(_ODD_VALUES)

    takes_targets = verbs[verb].example.split()[1:] and "=" not in verbs[verb].example.split()[1]
    count = random.choice([1, 1, 1, 1, 1, 2, 0]) if takes_targets else 0
    targets = [f"New {random.randrange(3)}"] if verb == "add" else random.choices(names, k=count)
    return Call(verb=verb, targets=targets, values=values)


def _plausible(key, schema, names, catalog, random):
    forms = schema.get("anyOf", [schema])
    if key in _TOKEN_KEYS or key in ("crew", "pilot", "gunners"):
        return random.choice(names)
    if choices := [choice for form in forms for choice in form.get("enum", ())]:
        return random.choice(choices)
    if any(form.get("type") == "boolean" for form in forms):
        return random.random() < 0.5
    rows = [row.id for table in catalog.tables.values() for row in table]
    words = {
        "add": [status.id for status in catalog.statuses],
        "remove": [status.id for status in catalog.statuses],
        "skill": [*catalog.skills],
        "critical": rows,
        "component": rows,
        "level": ["healthy", "stunned", "wounded", "mortally-wounded", "intact", "light", "heavy"],
        "pool": ["2p1a2d1s", "4D+2"],
        "damage": [4, 7, 12] if catalog.system == "ffg" else ["3D", "5D+1", "7D", 14],
        "total": [3, 12, 25],
    }
    is_text = all(form.get("type") in ("string", "null") for form in forms) and schema
    return random.choice(words.get(key) or (["1D", "2D+1"] if is_text else [0, 1, 1, 2, 3, 5]))
