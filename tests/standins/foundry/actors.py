"""Stored Foundry documents, shaped as the game systems store them."""

import json
import secrets

from tests.samples import sample

CHARACTERISTICS = ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence")


def document(**fields):
    return {"_id": secrets.token_hex(8), "flags": {}, **fields}


def exported(name):
    """A real sample, migrated as Foundry does it: `data` of version 9 and earlier is `system`."""
    text = sample(f"samples/foundry/{name}.json").read_text(encoding="utf-8")

    def migrated(keys):
        if "data" in keys and "type" in keys:
            keys["system"] = keys.pop("data")
            keys.pop("token", None)
            keys.pop("id", None)
        if "changes" in keys:
            keys.setdefault("name", keys.get("label", "Effect"))
        return keys

    return json.loads(text.replace('"key": "data.', '"key": "system.'), object_hook=migrated)


def ffg_character(name, kind="character", *, wt=12, st=12, soak=3, wounds=0, count=1, items=()):
    stats = {
        "wounds": {"value": wounds, "min": 0, "max": wt},
        "soak": {"value": soak},
        "defence": {"melee": 0, "ranged": 0},
    }
    if kind != "rival":
        stats["strain"] = {"value": 0, "min": 0, "max": st}
    system = {
        "stats": stats,
        "characteristics": {key: {"value": 3} for key in CHARACTERISTICS},
    }
    if kind == "minion":
        system |= {"unit_wounds": {"value": wt}, "quantity": {"value": 1, "max": count}}
    return document(name=name, type=kind, system=system, items=list(items), effects=[])


def ffg_vehicle(name, *, ht=20, armor=3, crew=(), items=()):
    """`crew` is pairs of an actor and a role."""
    stats = {
        "silhouette": {"value": 4},
        "speed": {"value": 2, "max": 3},
        "handling": {"value": -1},
        "hullTrauma": {"value": 0, "min": 0, "max": ht},
        "systemStrain": {"value": 0, "min": 0, "max": 15},
        "shields": {"fore": 2, "port": 0, "starboard": 0, "aft": 1},
        "armour": {"value": armor},
    }
    aboard = [{"actor_id": a["_id"], "actor_name": a["name"], "role": role} for a, role in crew]
    return document(
        name=name,
        type="vehicle",
        system={"stats": stats},
        items=list(items),
        effects=[],
        flags={"starwarsffg": {"crew": aboard}},
    )


def quality(name, rank=1, import_id=None):
    flags = {"starwarsffg": {"ffgimportid": import_id}} if import_id else {}
    system = {"rank": rank, "attributes": {}}
    return document(name=name, type="itemmodifier", system=system, flags=flags)


def modifier(name, mod, import_id=None, value=1):
    """A quality item for which the system itself adds dice."""
    item = quality(name, 1, import_id)
    item["system"]["attributes"] = {"a": {"mod": mod, "modtype": "Roll Modifiers", "value": value}}
    return item


def attachment(*modifiers):
    installed = [each | {"system": each["system"] | {"active": True}} for each in modifiers]
    system = {"itemmodifier": installed, "attributes": {}}
    return document(name="Barrel", type="itemattachment", system=system)


def inherent(changes, **fields):
    """An item that adds to an actor by an effect, as a species does."""
    adds = [{"key": f"system.{key}", "mode": 2, "value": str(n)} for key, n in changes.items()]
    return document(**{"system": {}, **fields}, effects=[document(name="(inherent)", changes=adds)])


def ffg_weapon(name="Carbine", *, damage=9, crit=3, qualities=(), mounted=False):
    system = {
        "damage": {"value": damage, "adjusted": 0},
        "crit": {"value": crit, "adjusted": 0},
        "skill": {"value": "Gunnery" if mounted else "Ranged: Heavy"},
        "range": {"value": "Medium"},
        "characteristic": {"value": ""},
        "itemmodifier": list(qualities),
    }
    return document(name=name, type="shipweapon" if mounted else "weapon", system=system)


def talent(name, rank=1, import_id=None):
    flags = {"starwarsffg": {"ffgimportid": import_id}} if import_id else {}
    ranks = {"ranked": True, "current": rank}
    return document(name=name, type="talent", system={"ranks": ranks}, flags=flags)


def critical(name, lowest=0, highest=0, kind="criticalinjury"):
    return document(name=name, type=kind, system={"min": lowest, "max": highest, "severity": "2"})


def d6_character(name, kind="character", *, strength=9, wounds=0, points=0, items=()):
    """Scores are in pips, three to a die."""
    system = {
        "attributes": {"str": {"base": strength, "mod": 0, "score": 0}},
        "wounds": {"value": wounds, "body_points": {"max": 0, "current": 0}},
        "stuns": {"value": 0, "current": 0, "rounds": 0},
        "characterpoints": {"value": points},
        "fatepoints": {"value": 0},
        "pr": {"mod": 0, "score": 0},
        "er": {"mod": 0, "score": 0},
        "scale": {"score": 0},
    }
    return document(name=name, type=kind, system=system, items=list(items), effects=[])


def d6_craft(name, system_id, kind="starship", *, crew=()):
    prefix = system_id.upper().replace("-", "_")
    system = {
        "damage": {"value": f"{prefix}.NO_DAMAGE"},
        "toughness": {"score": 12},
        "armor": {"score": 0},
        "maneuverability": {"score": 9},
        "shields": {"value": 3},
        "move": {"value": 8},
        "scale": {"score": 18 if kind == "starship" else 6},
        "crewmembers": [{"uuid": f"Actor.{actor['_id']}", "name": actor["name"]} for actor in crew],
    }
    return document(name=name, type=kind, system=system, items=[], effects=[])
