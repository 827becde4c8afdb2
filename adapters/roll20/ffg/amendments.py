"""How the Mod changes a token's `!eed` commands before the dice roller hears them.

The sheet's own pool fields cannot do this job: they hold for every skill and every copy, and are
the player's to fill in. The patterns here are for JavaScript, and ignore case.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from pydantic import JsonValue

from adapters.roll20.attributes import Attributes
from adapters.roll20.ffg.sections import BEAST, COMPANION, NPC, Section, section_of
from adapters.roll20.pieces import Piece
from rules import Token
from rules.ffg import COMBAT_SKILLS, SKILLS, FfgToken, Minions
from rules.views import TokenView

_Change = tuple[str, str]
"""In the dice roller's terms, and in words."""

_NO_CHANGE = ("", "")
_DICE = {"difficulty": "p", "setback": "blk", "boost": "b"}
_STEPS = {"upgrades": ("difficulty", "challenge"), "ability-upgrades": ("ability", "proficiency")}
_NO_BOOST = "-99b"
_PARTS = {COMPANION: r"\|Companion Name:|Weapon:Companion ", BEAST: "Riding Beast-"}
_BEFORE_A_SKILL = (
    r"skill(?: name)?:\s*(?:Riding Beast-|Companion-|NPC-)?(?:Initiative |Knowledge\W+)?"
)
_GUNNERS_RANKS = {"gunnery": "rankGunnery", "ranged-heavy": "rankHeavy"}


def amendments(piece: Piece, sheet: Attributes, token: Token, view: TokenView) -> JsonValue:
    """Copies have the same patterns, and the Mod picks the one that is meant."""
    if not (piece.character and isinstance(token, FfgToken)):
        return None
    section = section_of(piece, sheet, token) or NPC
    own = rf"characterID\({re.escape(piece.character)}\)"
    return {
        "checks": {
            "pattern": _whose_check(piece, sheet, section, own),
            "dice": _dice(token, view),
            "members": _members(token),
        },
        "criticals": {
            "pattern": rf"{own}.*crit(?:ship)?\((?:roll|add)\|{section.criticals}",
            "kind": section.criticals,
            "held": None if piece.shared else len(token.criticals),
        },
    }


def _whose_check(piece: Piece, sheet: Attributes, section: Section, own: str) -> str:
    if section.is_vehicle:
        name = sheet.text(f"transport-{section.damage}name") or piece.name
        return rf"\|Vehicle:\s*{re.escape(name)}\s*[|)]"
    part = (
        f"=.*(?:{_PARTS[section]})" if section in _PARTS else f"!.*(?:{'|'.join(_PARTS.values())})"
    )
    return rf"^(?=.*label\()(?{part}).*(?:{own}|\(character:{re.escape(piece.name)}\|)"


def _members(token: FfgToken) -> int | None:
    """The dice roller gives a group one rank less than this, however many that makes."""
    if not isinstance(token, Minions):
        return None
    return 1 + max(map(token.ranks, token.stats.skills or ()), default=0)


def _dice(token: FfgToken, view: TokenView) -> list[JsonValue]:
    """The first row that fits counts. A roll of no known skill gets what all its like would."""
    changes = {skill: (_terms(pool.model_dump()), pool.text) for skill, pool in view.pools.items()}

    def least(skills: Iterable[str]) -> _Change:
        return min((changes.get(skill, _NO_CHANGE) for skill in skills), key=lambda it: len(it[0]))

    of_any, named = least(SKILLS), defaultdict[_Change, list[str]](list)
    for skill, change in changes.items():
        if change != of_any:
            named[change] += _names_of(skill, token)
    rows = [*named.items(), (least(COMBAT_SKILLS), ["Weapon:"]), (of_any, [""])]
    return [
        {"pattern": "|".join(patterns), "terms": terms, "note": re.sub(r"[^\w +,-]", "", note)}
        for (terms, note), patterns in rows
        if terms
    ]


def _names_of(skill: str, token: FfgToken) -> list[str]:
    """A weapon's roll does not name its skill, unless it is a vehicle's."""
    words = r"\W*".join(map(re.escape, skill.split("-")))
    weapons = (re.escape(weapon.name) for weapon in token.weapons if weapon.skill == skill)
    return [
        rf"{_BEFORE_A_SKILL}{words}[\s\]]*[|)]",
        *(rf"Weapon:(?:Companion )?\s*{name}\s*\|" for name in weapons),
        *([rf",{_GUNNERS_RANKS[skill]}\)"] if skill in _GUNNERS_RANKS else []),
    ]


def _terms(pool: dict[str, int]) -> str:
    terms = [f"{pool[figure]}{die}" for figure, die in _DICE.items() if pool[figure]]
    for figure, (low, high) in _STEPS.items():
        if steps := pool[figure]:
            terms.append(f"upgrade({low}|{steps})" if steps > 0 else f"downgrade({high}|{-steps})")
    return " ".join([*terms, _NO_BOOST] if pool["no-boost"] else terms)
