"""An actor as the bridge's sheet, and a token's state as changes to its actor."""

from contextlib import suppress

from pydantic import JsonValue

from adapters.core.platform import Context, Push
from adapters.core.sheets import Tracks
from adapters.foundry.document import Document
from adapters.foundry.marks import paragraph, read_stamp, write_marks
from adapters.foundry.starwarsffg.statistics import STATISTIC_PATHS, read_kind, read_statistics
from adapters.foundry.starwarsffg.weapons import WEAPON_TYPES, read_weapon
from rules import FoundCritical, Rulebook, Token, rulebook_for
from rules.base import Keys, limits, slug
from rules.base.reading import Unreadable
from rules.ffg import SKILLS
from rules.ffg.notation import skill_id
from rules.views import Injury

_RIVAL = {"wounds": "system.stats.wounds.value", "stimpacks": "system.stats.medical.uses"}
_HERO = _RIVAL | {"strain": "system.stats.strain.value"}
_TRACK_PATHS = {
    "pc": _HERO,
    "nemesis": _HERO,
    "rival": _RIVAL,
    "minion": {"wounds": _RIVAL["wounds"]},
    "vehicle": {
        "wounds": "system.stats.hullTrauma.value",
        "strain": "system.stats.systemStrain.value",
    },
}
# The system's sheet refuses a critical on a minion.
_CRITICAL_TYPES = dict.fromkeys(("pc", "nemesis", "rival"), "criticalinjury") | {
    "vehicle": "criticaldamage"
}
_VITAL = ("wt", "st", "soak", "count", "ht", "sst", "armor")
_OF_A_CRAFT = ("traits", "skills", "agility")
_SYSTEM_STATUSES = {
    status: f"starwarsffg-{status}"
    for status in ("defeated", "disoriented", "immobilized", "staggered")
}


def statistics(actor: Document, known: Token | None, rules: Rulebook) -> Keys | None:
    """None while the system has suspended the effects that most statistics come from."""
    is_suspended = actor.flag("suspended") or actor.flag("switching")
    if known and (is_suspended or actor.flag("flags.starwarsffg.config.enableEditMode")):
        return None
    kind = read_kind(actor)
    if is_suspended and kind == "pc":
        raise Unreadable("its effects are switched off. Leave edit mode, or finish the purchase")
    actor.require(*(path for key, path in STATISTIC_PATHS[kind].items() if key in _VITAL))
    read: Keys = {"kind": kind, **read_statistics(actor, rules), "weapons": _weapons(actor, rules)}
    read |= _crew(actor) if kind == "vehicle" else _skills(actor)
    if kind == "vehicle":
        read["current-speed"] = actor.number("system.stats.speed.value")
    # What the sheet has no place for, such as Massive, stays as the GM has set it in the bridge.
    held = known.stat_block() if known and known.kind == kind else {}
    unlisted = ("massive", "count", "silhouette", *_OF_A_CRAFT * (kind == "vehicle"))
    kept = {key: held[key] for key in unlisted if key in held}
    return kept | read | ({"droid": True} if held.get("droid") else {})


def tracks(actor: Document) -> Tracks:
    paths = _TRACK_PATHS[read_kind(actor)]
    actor.require(*(path for key, path in paths.items() if key != "stimpacks"))
    return {key: max(0, actor.number(path)) for key, path in paths.items()}


def criticals(actor: Document, known: Token | None) -> tuple[FoundCritical, ...] | None:
    if (item_type := _CRITICAL_TYPES.get(read_kind(actor))) is None:
        return None
    stamp = read_stamp(actor)
    expected = {
        *(stamp.values.criticals if stamp else ()),
        *(record.id for record in (known.criticals if known else ())),
    }
    return tuple(
        FoundCritical(
            id=item.text("record") or item.text("_id"),
            name=item.name[: limits.NAME_LENGTH],
            severity=_lenient_number(item, "system.severity"),
            roll=_lenient_number(item, "system.min") or None,
        )
        for item in actor.items(item_type)
        # One of ours that nobody expects is left from a write that was cut short, then undone.
        if item.text("record") in ("", *expected) or known is None
    )


def write(push: Push, context: Context) -> Keys | None:
    token = context.token(push.id)
    if push.view is None or token is None or token.kind not in _TRACK_PATHS:
        return write_marks(push, {}, {})
    base, effective = token.stats.model_dump(), push.view.model_dump()
    losses = {path: effective[key] - base[key] for key, path in STATISTIC_PATHS[token.kind].items()}
    if (marks := write_marks(push, losses, _SYSTEM_STATUSES)) is None:
        return None
    values = push.stamp.values.tracks
    item_type = _CRITICAL_TYPES.get(token.kind)
    items: Keys = {"type": item_type, "items": [*map(_item, push.view.injuries)]}
    return marks | {
        "tracks": {path: values[key] for key, path in _TRACK_PATHS[token.kind].items()},
        "criticals": items if item_type else None,
        "dice": {
            "pools": {skill: pool.model_dump() for skill, pool in push.view.pools.items()},
            "shared": _shared_setback(push, context),
        },
    }


def _shared_setback(push: Push, context: Context) -> Keys:
    """The setback in our pools that the system's own marker for the same status adds as well."""
    pool = rulebook_for(context.table.config).status("disoriented").pool
    applies = pool and push.view and "disoriented" in push.view.statuses
    return (
        {_SYSTEM_STATUSES["disoriented"]: pool.amounts.get("setback", 0)}
        if pool and applies
        else {}
    )


def _item(injury: Injury) -> Keys:
    lowest, highest = (injury.rolls[0], injury.rolls[-1]) if injury.rolls else (0, 0)
    system: Keys = {
        "min": lowest,
        "max": highest,
        "severity": injury.severity,
        "description": paragraph(injury.summary),
    }
    return {"record": injury.id, "name": injury.name, "system": system}


def _lenient_number(item: Document, path: str) -> int:
    """A critical counts whatever its figures say, and its name usually finds the right ones."""
    try:
        return min(max(0, item.number(path)), limits.AMOUNT)
    except Unreadable:
        return 0


def _weapons(actor: Document, rules: Rulebook) -> list[JsonValue]:
    weapons: list[JsonValue] = []
    for item in actor.items(*WEAPON_TYPES)[: limits.RECORDS_A_TOKEN]:
        # A slip in a weapon is reported when it is fired, and need not keep its owner out.
        with suppress(Unreadable):
            weapon = read_weapon(item, rules)
            name, reach = weapon.name[: limits.NAME_LENGTH], weapon.range[: limits.NAME_LENGTH]
            weapons.append({"name": name, "range": reach, **weapon.figures()})
    return weapons


def _skills(actor: Document) -> Keys:
    skills = {skill_id(skill.name): skill for skill in actor.each("skills")}
    pairings: Keys = {
        id: characteristic
        for id, skill in skills.items()
        if (characteristic := slug(skill.text("characteristic"))) != SKILLS.get(id)
    }
    trained = "groupskill" if actor.type == "minion" else "rank"
    ranks: Keys = {
        id: _lenient_number(skill, "rank") for id, skill in skills.items() if skill.get(trained)
    }
    # The bridge rolls a check itself when it knows the ranks, and players want their own dice.
    return {"skill-characteristics": pairings, "skills": None if actor.flag("player") else ranks}


def _crew(actor: Document) -> Keys:
    aboard = actor.each("crew")
    pilot = next((member.text("id") for member in aboard if member.flag("pilots")), "")
    return {"crew": list(dict.fromkeys(member.text("id") for member in aboard)), "pilot": pilot}
