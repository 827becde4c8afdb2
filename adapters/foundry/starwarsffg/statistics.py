"""Reads an actor's statistics, under the names that the bridge's commands use."""

from collections.abc import Iterator

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.qualities import IMPORT_ID, read_qualities
from rules import Rulebook
from rules.base import Keys, slug
from rules.ffg.notation import Mention, trait_keys

KINDS = {
    "character": "pc",
    "nemesis": "nemesis",
    "rival": "rival",
    "minion": "minion",
    "vehicle": "vehicle",
}

_CHARACTERISTICS = {
    name.lower(): f"system.characteristics.{name}.value"
    for name in ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence")
}
_PERSON = {
    "wt": "system.stats.wounds.max",
    "soak": "system.stats.soak.value",
    "melee-defense": "system.stats.defence.melee",
    "ranged-defense": "system.stats.defence.ranged",
    **_CHARACTERISTICS,
}
_HERO = _PERSON | {"st": "system.stats.strain.max"}

STATISTIC_PATHS = {
    "pc": _HERO,
    "nemesis": _HERO,
    "rival": _PERSON,
    "minion": _PERSON | {"wt": "system.unit_wounds.value", "count": "system.quantity.max"},
    "vehicle": {
        "ht": "system.stats.hullTrauma.max",
        "sst": "system.stats.systemStrain.max",
        "armor": "system.stats.armour.value",
        "silhouette": "system.stats.silhouette.value",
        "speed": "system.stats.speed.max",
        "handling": "system.stats.handling.value",
        **{zone: f"system.stats.shields.{zone}" for zone in ("fore", "aft", "port", "starboard")},
    },
}


def read_kind(actor: Document) -> str:
    kind = actor.kind_among(KINDS)
    # Many GMs build a villain on the full character sheet, which must not put it in the party.
    return "nemesis" if kind == "pc" and actor.flag("hostile") else kind


def read_statistics(actor: Document, rules: Rulebook) -> Keys:
    kind = read_kind(actor)
    numbers: Keys = {
        # Somebody's effect can take a statistic below 0, which only handling may be.
        key: actor.base(path) if key == "handling" else max(0, actor.base(path))
        for key, path in STATISTIC_PATHS[kind].items()
    }
    if kind == "vehicle":
        return numbers
    return numbers | {"droid": _is_droid(actor)} | trait_keys(rules, _traits(actor, rules))


def _traits(actor: Document, rules: Rulebook) -> Iterator[Mention]:
    import_ids = {item.name: item.text(IMPORT_ID) for item in actor.items("talent")}
    for row in actor.each("talentList"):
        rank = None if row.get("rank") == "N/A" else row.number("rank", 1)
        key = row.text("importId") or import_ids.get(row.name, "")
        if rank != 0:
            yield Mention(row.name, key, rank, row.text("description"))
    for item in actor.items("ability", "signatureability", "forcepower"):
        name = f"Force Power: {item.name}" if item.type == "forcepower" else item.name
        key = item.text(IMPORT_ID) if item.type == "ability" else ""
        yield Mention(name, key, text=item.text("system.description"))
    worn = (armor for armor in actor.items("armour") if armor.flag("system.equippable.equipped"))
    if any("cortosis" in read_qualities(armor, rules).ranks for armor in worn):
        yield Mention("Cortosis")


def _is_droid(actor: Document) -> bool:
    labels = [actor.text("system.species.value")]
    labels += [
        text for item in actor.items("species") for text in (item.name, item.text(IMPORT_ID))
    ]
    return any("droid" in slug(label).split("-") for label in labels)
