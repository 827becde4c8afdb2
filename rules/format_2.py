"""What a token, an offer and an entry of store format 1 become in format 2.

It works on plain JSON and has its own copy of every name, as those of format 1 will never change.
"""

import re
from collections.abc import Callable
from typing import Any

Stored = dict[str, Any]

_TRAITS = ("adversary", "parry", "reflect", "durable", "lethal-blows", "cortosis")
_TRIED = {"first aid": "first-aid", "Damage Control on its hull": "hull-repair"}
_ONE_JOB = (
    *("damage-control", "emergency-repair", "regain-control", "land", "recover", "expose"),
    *("worsen", "first-aid", "medpac", "bacta", "shut-down", "rest"),
)
_CRITICALS = {
    "the weapon's critical": "weapon-critical",
    "the threshold's critical": "threshold-critical",
    "Bleeding Out's critical": "bleeding-critical",
    "the jury-rigged craft's critical": "jury-rigged-critical",
    "suffocation's critical": "suffocation-critical",
}
_WILD = "the wild die of "


def upgraded_token(token: Stored) -> Stored:
    """Also for the few fields of one that a change holds."""
    upgrades: dict[str, Callable[[Any], Any]] = {
        "stats": _stats,
        "marks": _marks,
        "conditions": _conditions,
    }
    return {key: upgrades[key](part) if key in upgrades else part for key, part in token.items()}


def _stats(stats: Stored) -> Stored:
    traits = [
        {"id": id, "name": id.replace("-", " ").title()} | ({"rank": rank} if rank > 1 else {})
        for id in _TRAITS
        if (rank := int(stats.get(id, 0)))
    ]
    kept = {key: value for key, value in stats.items() if key not in _TRAITS}
    return kept | {"traits": traits} if traits else kept


def _conditions(conditions: list[Stored]) -> list[Stored]:
    """A condition holds its effect, so those whose rulings have changed are brought along."""
    upgraded = []
    for held in conditions:
        effect = dict(held.get("effect", {}))
        if held["status"] == "at-the-brink" and "each-check" in effect:
            effect["each-action"] = effect.pop("each-check")
        if held["status"] == "ruined-heart" and "then" in effect:
            effect["outlasts-healing"] = True
        upgraded.append(held | {"effect": effect} if effect else held)
    return upgraded


def _marks(old: Stored) -> Stored:
    marks: Stored = {}
    for key, value in old.items():
        match key.split(":", 1):
            case ["rested-with", record]:
                marks.setdefault("rested-with", []).append(record)
            case [group, name]:
                marks.setdefault(group, {})[_TRIED.get(name, name)] = value
            case ["no-hero-aboard" | "stalled"]:
                marks[key] = True
            case _:
                marks[key] = value
    records = marks.pop("rested-with", [])
    for total, by_record in (("nights-rested", "nights-with"), ("bacta-hours", "bacta-hours-with")):
        if (spent := marks.pop(total, 0)) and records:
            marks[by_record] = dict.fromkeys(records, spent)
    return marks


def upgraded_offer(offer: Stored) -> Stored:
    options = offer.get("options") if offer.get("token") else None
    calls = options[0].get("calls") if options else None
    job = _job(offer, calls[0]["verb"], calls[0].get("values", {})) if calls else []
    return offer | {"job": job} if job else offer


def _job(offer: Stored, verb: str, values: Stored) -> list[str]:
    is_check = bool(offer.get("skills"))
    match verb:
        case "medicine" | "treat" if values.get("critical"):
            return ["treat", values["critical"]] if is_check else ["treat"]
        case "medicine":
            return [verb]
        case "resilience":
            return [verb, "infection" if values.get("infection") else "critical"]
        case "operate":
            return [verb, "land" if values.get("land") else "fly"]
        case "repair" if not is_check:
            return [verb, "all"]
        case "escape" | "repair":
            return [verb, values.get("what", "")] if is_check else []
    return [verb] if verb in _ONE_JOB else []


def upgraded_entry(entry: Stored) -> Stored:
    """Its text and its faces stay as they are."""
    upgraded = dict(entry)
    if changes := entry.get("changes"):
        upgraded["changes"] = [*map(_change, changes)]
    if dice := entry.get("hit", {}).get("dice"):
        steps = entry.get("steps", [])
        aboard = ((re.fullmatch(r"(.+) takes \d+D aboard\.", s.get("text", "")), s) for s in steps)
        ids = {found[1]: step["token"] for found, step in aboard if found}
        named = [die | {"purpose": _purpose(die["purpose"], ids)} for die in dice]
        upgraded["hit"] = entry["hit"] | {"dice": named}
    return upgraded


def _change(change: Stored) -> Stored:
    upgrade = {"token": upgraded_token, "offer": upgraded_offer}.get(change["part"])
    sides = [side for side in ("before", "after") if change.get(side)]
    return change | {side: upgrade(change[side]) for side in sides} if upgrade else change


def _purpose(label: str, ids: dict[str, str]) -> str:
    """The id of a die of a hit, which format 1 knew by its label. `ids` are by name."""
    if label.startswith(_WILD):
        return f"wild-die-of-{_purpose(label.removeprefix(_WILD), ids)}"
    if label in _CRITICALS or label in ("rounds", "minutes"):
        return _CRITICALS.get(label, label)
    if label.startswith("the chance of "):
        return "chance"
    if re.fullmatch(r"the (\S+ (die|table)|damage|resistance|weapon hit)", label):
        return label.removeprefix("the ").replace(" ", "-")
    if found := re.fullmatch(r"(.+)'s (damage|resistance)", label):
        return f"{found[2]}:{ids.get(found[1], found[1])}"
    return "amount"
