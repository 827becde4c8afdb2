"""Translates between the system's wound and damage values and the bridge's levels."""

from rules.base.reading import Unreadable

_HURT = ("wounded", "wounded-twice")
_DYING = ("mortally-wounded", "dead")
_DOWN = ("incapacitated", *_DYING)

# A sheet stores an index into the deadliness table that the world has chosen for its actor type.
_DEADLINESS = {
    1: ("healthy", "stunned", "wounded", "wounded", *_HURT, *_DOWN),
    2: ("healthy", "stunned", "wounded", *_HURT, *_DOWN),
    3: ("healthy", "stunned", *_HURT, *_DOWN),
    4: ("healthy", *_HURT, *_DOWN),
    5: ("healthy", *_HURT, *_DYING),
}
_WHERE_A_TABLE_LACKS = {"stunned": "healthy", "incapacitated": "mortally-wounded"}

_DAMAGE = {
    "intact": "NO_DAMAGE",
    "light": "DAMAGE_LIGHT",
    "medium": "DAMAGE_LIGHT",
    "heavy": "DAMAGE_HEAVY",
    "severe": "DAMAGE_SEVERE",
    "destroyed": "DAMAGE_DESTROYED",
}
_CRAFT_LEVELS = {value: level for level, value in _DAMAGE.items() if level != "medium"} | {
    "": "intact",
    "DAMAGE_NONE": "intact",
    "DAMAGE_VERY_LIGHT": "intact",
}


def wound_level(index: int, deadliness: int) -> str:
    table = _table(deadliness)
    if not 0 <= index < len(table):
        raise Unreadable(
            f"system.wounds.value is {index}, which deadliness table {deadliness} does not have"
        )
    return table[index]


def wound_indexes(level: str) -> dict[int, list[int]]:
    """For each deadliness table, the indexes that stand for the level, with the best first."""
    found = {}
    for deadliness, table in _DEADLINESS.items():
        shown = level if level in table else _WHERE_A_TABLE_LACKS.get(level)
        indexes = [index for index, other in enumerate(table) if other == shown]
        # Table 1 has a first wound that costs no dice, which the rules' wound does.
        found[deadliness] = [*indexes[1:], indexes[0]] if len(indexes) > 2 else indexes
    return found


def craft_level(value: str) -> str:
    name = value.rpartition(".")[2]
    if name not in _CRAFT_LEVELS:
        raise Unreadable(f"system.damage.value is {value!r}, which is not a damage level")
    return _CRAFT_LEVELS[name]


def craft_damages(level: str) -> list[str]:
    """The values, less the system's prefix, that stand for the level, with the best first."""
    alike = (value for value, other in _CRAFT_LEVELS.items() if other == level)
    return list(dict.fromkeys([_DAMAGE[level], *alike])) if level in _DAMAGE else []


def _table(deadliness: int) -> tuple[str, ...]:
    if deadliness not in _DEADLINESS:
        raise Unreadable(f"the deadliness setting is {deadliness}, which is not 1 to 5")
    return _DEADLINESS[deadliness]
