"""An actor as the bridge's sheet, and a token's state as changes to its actor."""

from pydantic import JsonValue

from adapters.core.platform import Context, Push
from adapters.core.sheets import Tracks
from adapters.foundry.document import Document
from adapters.foundry.marks import read_stamp, write_marks
from adapters.foundry.od6s import levels
from adapters.foundry.od6s.statistics import CRAFT_DICE_PATHS, read_kind, read_statistics
from adapters.notation.d6 import code_of_pips
from rules import Rulebook, Token
from rules.base import Keys, limits, slug
from rules.base.reading import Unreadable
from rules.d6 import Code

_SYSTEM_STATUSES = {
    "wounded-twice": "severely_wounded",
    "mortally-wounded": "mortally_wounded",
    **{s: s for s in ("stunned", "wounded", "incapacitated", "dead", "unconscious", "prone")},
}
_POINTS = {
    "character-points": "system.characterpoints.value",
    "force-points": "system.fatepoints.value",
}
# The system deletes any effect called "Stunned" by its own count of rounds.
_NAMES = {"stunned": "Briefly stunned"}


def statistics(actor: Document, known: Token | None, rules: Rulebook) -> Keys:
    kind = read_kind(actor)
    read: Keys = {"kind": kind, **read_statistics(actor)}
    if kind == "character":
        # The system rolls to hit by itself, so skills and weapons are what the GM has set, if any.
        held = known.stats.keys() if known and known.kind == kind else {}
        species = slug(actor.text("system.species.content")).split("-")
        read |= {"droid": True} if "droid" in species else {}
        return held | read | {"player": actor.type == "character" and actor.flag("player")}
    crew = [member.text("id") for member in actor.each("crew")]
    # The system has the first of the crew roll for the craft.
    return read | {"crew": [*crew], "pilot": next(iter(crew), ""), "weapons": _weapons(actor)}


def tracks(actor: Document) -> Tracks:
    """A value that can stand for several levels means the one that we wrote, while it is there."""
    stamp = read_stamp(actor)
    written = str(stamp.values.tracks.get("level", "")) if stamp else ""
    if read_kind(actor) != "character":
        actor.require("system.damage.value", "system.toughness.score")
        value = actor.text("system.damage.value")
        level = levels.craft_level(value)
        stands = written and value.rpartition(".")[2] in levels.craft_damages(written)
        return {"level": written if stands else level}
    if actor.number("settings.bodypoints"):
        raise Unreadable("this world counts body points, and the bridge needs wound levels")
    actor.require("system.wounds.value", "system.attributes.str.score")
    index, deadliness = actor.number("system.wounds.value"), actor.number("settings.deadliness")
    level = levels.wound_level(index, deadliness)
    stands = written and index in levels.wound_indexes(written)[deadliness]
    kept = {track: path for track, path in _POINTS.items() if actor.get(path) is not None}
    points = {track: max(0, actor.number(path)) for track, path in kept.items()}
    return {"level": written if stands else level, **points}


def criticals(actor: Document, known: Token | None) -> None:
    """The system has no place for them."""


def write(push: Push, context: Context) -> Keys | None:
    token = context.token(push.id)
    if push.view is None or token is None or "level" not in token.TRACKS:
        return write_marks(push, {}, {})
    level = str(push.stamp.values.tracks["level"])
    values: Keys
    if token.kind == "character":
        losses = {}
        held = sum(condition.status == "stunned" for condition in token.conditions)
        values = {
            "wounds": {str(table): [*each] for table, each in levels.wound_indexes(level).items()},
            "tracks": {path: push.stamp.values.tracks[key] for key, path in _POINTS.items()},
            "stuns": max(held, int(level == "stunned")),
        }
    else:
        base, effective = token.stats.model_dump(), push.view.model_dump()
        losses = {
            path: _pips(effective[key]) - _pips(base[key]) for key, path in CRAFT_DICE_PATHS.items()
        }
        losses["system.move.value"] = effective["space"] - base["space"]
        values = {"damage": [*levels.craft_damages(level)]}
    # The system's one icon for a second wound stands for the first as well.
    covered = {"wounded": _SYSTEM_STATUSES[level]} if level == "wounded-twice" else {}
    marks = write_marks(push, losses, _SYSTEM_STATUSES | covered, _NAMES)
    return marks and marks | values


def _pips(text: str) -> int:
    code = Code.read(text)
    return 3 * code.dice + code.pips


def _weapons(actor: Document) -> list[JsonValue]:
    return [
        {
            "name": item.name[: limits.NAME_LENGTH],
            "damage": code_of_pips(item.number("system.damage.score")),
            "type": "physical" if item.text("system.damage.type") == "p" else "energy",
            "fire-control": code_of_pips(item.number("system.fire_control.score")),
        }
        for item in actor.items("vehicle-weapon", "starship-weapon")[: limits.RECORDS_A_TOKEN]
    ]
