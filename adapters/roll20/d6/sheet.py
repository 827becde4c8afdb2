"""Reading a sheet's statistics, and writing its wound penalty and its points."""

from collections.abc import Iterator
from itertools import islice

from adapters.notation.d6 import scale_in, skill_id, weapon
from adapters.roll20.attributes import Attributes, Changes, Read
from adapters.roll20.pieces import Piece
from rules import Rulebook, Token
from rules.base import Keys, limits
from rules.d6 import ATTRIBUTES, SKILLS, Character, Code
from rules.views import TokenView

PENALTIES = {
    "healthy": "0",
    "stunned": "1",
    "wounded": "1",
    "wounded-twice": "2",
    "incapacitated": "5",
    "mortally-wounded": "5",
    "dead": "5",
}
"""What `WoundLevel` stores for each level."""
LIKELIEST_LEVELS = {"0": "healthy", "1": "wounded", "2": "wounded-twice", "5": "incapacitated"}

_CRAFT = {"2": ("starship", "ship"), "4": ("vehicle", "vehicle")}
_POINTS = {"character-points": "characterPoints", "force-points": "forcePoints"}
_CONTAINER = "3"
_UNTOUCHED_DICE = 3
_SKILL_SECTIONS = dict(
    zip(
        ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical"),
        # The fourth is the sheet's own spelling.
        ("dexskill", "knowskill", "mechskill", "perckill", "strskill", "techskill"),
        strict=True,
    )
)


def read_sheet(piece: Piece, sheet: Attributes, known: Token | None, rules: Rulebook) -> Read:
    sheet_type = sheet.text("sheettype")
    if sheet_type in _CRAFT:
        return Read(statistics=_craft(sheet, *_CRAFT[sheet_type]))
    if sheet_type == _CONTAINER or not (piece.attributes or (piece.controlled and piece.name)):
        return Read()
    level = LIKELIEST_LEVELS.get(sheet.text("WoundLevel"), "healthy")
    statistics = _character(sheet) | {"player": piece.controlled and sheet_type != "1"}
    points = _points(sheet)
    # As statistics they are only a start, for a copy of an extra or for a ledger's sum.
    statistics |= {**points} | ({"character-points": _ledger(sheet)} if _has_ledger(sheet) else {})
    return Read(statistics=statistics, counts={**points}, on_arrival={"level": level})


def _has_ledger(sheet: Attributes) -> bool:
    """It then shows the sum of a list of gains and costs, which cannot be written."""
    return sheet.text("cptotalswitch") == "1"


def _ledger(sheet: Attributes) -> int:
    return max(0, sheet.number("cp_spent"))


def _points(sheet: Attributes) -> dict[str, int]:
    """Those that the sheet has a plain field for."""
    is_extra = sheet.text("sheettype") == "1"
    points = {"force-points": sheet.number(_POINTS["force-points"], 0 if is_extra else 1)}
    if not _has_ledger(sheet):
        points["character-points"] = sheet.number(_POINTS["character-points"])
    return {track: max(0, held) for track, held in points.items()}


def write_sheet(piece: Piece, sheet: Attributes, token: Token, view: TokenView) -> Changes:
    if not isinstance(token, Character):
        return {}
    held = token.tracks()
    changed = (track for track, shown in _points(sheet).items() if shown != held[track])
    return {_POINTS[track]: str(held[track]) for track in changed} | _write_wound(sheet, token)


def _write_wound(sheet: Attributes, character: Character) -> Changes:
    penalty = PENALTIES[character.shown_level]
    if penalty == (sheet.text("WoundLevel") or "0"):
        return {}
    # The rolls use `WoundMod`, and a Mod's write does not run the worker that derives it.
    resists_pain = sheet.text("PainResist") == "true" and penalty != "0"
    return {"WoundLevel": penalty, "WoundMod": "1" if resists_pain else penalty}


def _code(sheet: Attributes, dice: str, pips: str = "", untouched: int = 0) -> str:
    code = Code(sheet.number(dice, untouched), sheet.number(pips or f"{dice}pip"))
    if min(code.dice, code.pips) < 0:
        raise ValueError(f"`{sheet.name(dice)}` or its pips are below 0")
    return str(code)


def _character(sheet: Attributes) -> Keys:
    statistics: Keys = {
        "kind": "character",
        **{name: _code(sheet, name, untouched=_UNTOUCHED_DICE) for name in ATTRIBUTES},
        "move": sheet.number("move", 10),
        "weapons": [*islice(_hand_weapons(sheet), limits.RECORDS_A_TOKEN)],
        **_skills(sheet),
    }
    # The sheet does not say which armor is worn.
    armor = next(iter(sheet.rows("armors").values()), None)
    for key, field in (("armor-physical", "armorPh"), ("armor-energy", "armorEn")):
        statistics[key] = _code(armor, f"{field}Dice", f"{field}Pip", 1) if armor else "0D"
    is_hampered = sheet.text("curr_armor_dex_pen_switch") == "Yes"
    statistics["armor-penalty"] = _code(sheet, "curr_armor_dex_pen") if is_hampered else "0D"
    return statistics


def _skills(sheet: Attributes) -> Keys:
    codes: Keys = {}
    attributes: Keys = {}
    for attribute, stem in _SKILL_SECTIONS.items():
        for row in sheet.rows(f"{stem}s").values():
            if (id := skill_id(row.text(f"{stem}name"))) and len(codes) < limits.RECORDS_A_TOKEN:
                codes[id] = _code(row, f"{stem}dice", f"{stem}pip", _UNTOUCHED_DICE)
                if id not in SKILLS:
                    attributes[id] = attribute
    return {"skills": codes, "skill-attributes": attributes}


def _hand_weapons(sheet: Attributes) -> Iterator[Keys]:
    for row in sheet.rows("weapons").values():
        if name := row.text("weapon")[: limits.NAME_LENGTH]:
            yield weapon(name, _code(row, "damagedice", "damagepip", 1))


def _craft(sheet: Attributes, kind: str, stem: str) -> Keys:
    statistics: Keys = {
        "kind": kind,
        "body": _code(sheet, "hull"),
        "shields": _code(sheet, "shield"),
        "maneuver": _code(sheet, "maneuverability"),
        "space": sheet.number("ship_space" if kind == "starship" else "ship_ground"),
        "skill": skill_id(sheet.text("ship_skill")),
        "weapons": [*islice(_mounted_weapons(sheet, stem), limits.RECORDS_A_TOKEN)],
    }
    if scale := sheet.text(f"{stem}_scale"):
        statistics["scale"] = scale_in(scale)
    return statistics


def _mounted_weapons(sheet: Attributes, stem: str) -> Iterator[Keys]:
    for row in sheet.rows(f"{stem}weapon").values():
        damage = _code(row, "weapon_damage", "weapon_damage_pip", _UNTOUCHED_DICE)
        keys = weapon(row.text("weapon_name")[: limits.NAME_LENGTH] or "Weapon", damage)
        keys["fire-control"] = _code(row, "weapon_fire_control", "weapon_fire_control_pip")
        keys["arc"] = row.text("weapon_arc")[: limits.NAME_LENGTH]
        if scale := row.text("weapon_scale"):
            keys["scale"] = scale_in(scale)
        yield keys
