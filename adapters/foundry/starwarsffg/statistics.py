"""Reads an actor's statistics, under the names that the bridge's commands use."""

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.qualities import IMPORT_ID, read_qualities
from adapters.notation.ffg.talents import TALENTS, talent_of
from rules.base import slug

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


def read_statistics(actor: Document) -> dict[str, int | bool]:
    kind = read_kind(actor)
    numbers: dict[str, int | bool] = {
        # Somebody's effect can take a statistic below 0, which only handling may be.
        key: actor.base(path) if key == "handling" else max(0, actor.base(path))
        for key, path in STATISTIC_PATHS[kind].items()
    }
    if kind == "vehicle":
        return numbers
    return numbers | _talents(actor) | {"cortosis": _has_cortosis(actor), "droid": _is_droid(actor)}


def _talents(actor: Document) -> dict[str, int]:
    ranks = dict.fromkeys(TALENTS, 0)
    import_ids = {item.name: item.text(IMPORT_ID) for item in actor.items("talent")}
    for row in actor.each("talentList"):
        # Imported adversaries carry the rank in the name, and a tree's nodes have no import id.
        talent = talent_of(row.name, import_ids.get(row.name, ""))
        if talent and not talent.is_upgrade:
            listed = 1 if row.get("rank") == "N/A" else row.number("rank", 1)
            ranks[talent.id] += talent.rank_or(listed)
    return ranks


def _has_cortosis(actor: Document) -> bool:
    return any(
        armor.flag("system.equippable.equipped") and "cortosis" in read_qualities(armor).ranks
        for armor in actor.items("armour")
    )


def _is_droid(actor: Document) -> bool:
    labels = [actor.text("system.species.value")]
    for item in actor.items("species", "ability"):
        if item.type == "species" or slug(item.name) == "droid":
            labels += [item.name, item.text(IMPORT_ID)]
    return any("droid" in slug(label).split("-") for label in labels)
