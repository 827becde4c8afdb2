"""What a character's armor, hide or plating adds against each kind of damage."""

import re
from itertools import pairwise

from adapters.notation.d6 import bonus_code
from adapters.statblocks.entries import Omissions, quoted
from rules.base import Keys, listed
from rules.d6 import BONUS, Code

_TYPES = ("physical", "energy")
_PROTECTIVE = re.compile(
    r"(?i)armou?r|\bvest\b|helmet|\bhide\b|\bskin\b|\bshell\b|carapace|plat(?:es|ing)|exoskeleton"
    r"|\bscales\b"
)
_AGAINST_ALL = re.compile(
    r"(?:resist\w*|against|vs\.?) (?:all |any )?(?:damage|attacks)(?! from| caused)"
)
_OFFENSIVE = re.compile(r"\bstr(?:ength)? ?\+|\bto (?!resist)(?:\w+ )?damage")


def is_protective(name: str) -> bool:
    return bool(_PROTECTIVE.search(name))


class Armor:
    def __init__(self, omissions: Omissions) -> None:
        self._pieces: dict[str, dict[str, Code]] = {}
        self._omissions = omissions

    def add(self, name: str, figures: str) -> bool:
        """Whether it is armor: `+2D physical, +1 energy, -1D Dexterity`, `physical +2D`, `+1D`."""
        protection: dict[str, Code] = {}
        unused: list[str] = []
        for clause in re.split(r"[,;]|(?<!vs)\.\s", figures.casefold()):
            for part in _one_bonus_each(clause.strip(" .()")):
                given = _given_by(part, is_armor=is_protective(name))
                if given and all(protection.get(key, it) == it for key, it in given.items()):
                    protection |= given
                    if re.search(r"\b(?:if|while|unless|when(?! resist))\b", part):
                        self._omissions.assume(f"{name}: {quoted(part)} is always applied")
                elif re.search(r"\dd\b|[+-]\d", part):
                    unused.append(part)
        if not (protection.keys() & _TYPES or (protection and is_protective(name))):
            return False
        self._pieces[name if name not in self._pieces else f"another {name}"] = protection
        for part in unused:
            if re.search(r"dex|physical|energy|damage|against|\bvs", part):
                self._omissions.assume(f"{name}: {quoted(part)} is not applied")
            else:
                self._omissions.pass_over(f"{name}: {part}")
        return True

    def keys(self) -> Keys:
        """Pieces mostly cover different parts of the body, so the best counts, not their sum."""
        if len(self._pieces) > 1:
            self._omissions.assume(
                f"of {listed([*self._pieces])}, the best against each kind of damage counts, "
                "and not their sum"
            )
        best = {
            what: max((piece.get(what, Code()) for piece in self._pieces.values()), default=Code())
            for what in (*_TYPES, "penalty")
        }
        return {f"armor-{what}": str(code) for what, code in best.items()}


def _given_by(part: str, *, is_armor: bool) -> dict[str, Code]:
    signed = re.search(rf"(?i)([+-]|(?<=\bby )) ?({BONUS})", part)
    if not signed or _OFFENSIVE.search(part):
        return {}
    code = Code.read(bonus_code(signed[2]))
    if signed[1] == "-" or re.search("reduc|lower", part):
        return {"penalty": code} if "dex" in part else {}
    if against := [each for each in _TYPES if each in part]:
        return dict.fromkeys(against, code)
    is_general = part == signed[0] or re.search(r"\ball$|resist\w*$|\bstr\w*$|armou?r$", part)
    is_plain = _AGAINST_ALL.search(part) or (is_armor and is_general)
    return dict.fromkeys(_TYPES, code) if is_plain else {}


def _one_bonus_each(clause: str) -> list[str]:
    """Each bonus with the words after it, or with those before if the clause starts with a kind."""
    bonuses = [*re.finditer(rf"(?i)[+-] ?{BONUS}", clause)]
    cuts = (
        [it.end() for it in bonuses[:-1]]
        if clause.startswith(_TYPES)
        else [it.start() for it in bonuses[1:]]
    )
    return [clause[start:end].strip() for start, end in pairwise([0, *cuts, len(clause)])]
