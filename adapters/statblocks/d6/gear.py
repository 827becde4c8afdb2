"""Weapons and armor, from a list of items with their figures in brackets."""

import re

from pydantic import JsonValue

from adapters.notation.d6 import BONUS, DICE, bonus_code, weapon
from adapters.statblocks.entries import Omissions
from rules.base import Keys
from rules.base.limits import NAME_LENGTH
from rules.d6 import Code

_TYPES = ("physical", "energy")
_BEFORE_A_NAME = re.compile(r"[,;:•]|\.\s|\n(?=[A-Z\-\d])")
_CODE = rf"STR(?:ength)?(?: ?\+ ?{BONUS}|(?= damage|$|,))|(?<![+-])(?<![+-] ){DICE}"
_DAMAGE = re.compile(
    rf"(?i)(?:^|[,;] |\b(?:damage|does|do|inflicts?):? )(?:ammo:? \d+, )?((?:{_CODE}).*)"
    rf"|((?:{_CODE})(?: \w+)? damage.*)"
)
_PROTECTIVE = re.compile(r"(?i)armou?r|\bvest\b|helmet|\bhide\b|\bshell\b|carapace|plat(es|ing)")


class Gear:
    def __init__(self, omissions: Omissions) -> None:
        self.weapons: list[JsonValue] = []
        self._armor: dict[str, Code] = {}
        self._omissions = omissions

    @property
    def protects(self) -> bool:
        return bool(self._armor)

    def keys(self) -> Keys:
        armor: Keys = {f"armor-{what}": str(code) for what, code in self._armor.items()}
        return armor | {"weapons": self.weapons}

    def add_items(self, text: str) -> None:
        """`blaster rifle (5D), blast vest (+1D physical, +1 energy)`."""
        position = 0
        while (bracket := text.find("(", position)) >= 0:
            before = text[position:bracket].rpartition(")")[2]
            figures = re.split(r"[()]", text[bracket + 1 :], maxsplit=1)[0]
            name = " ".join(_BEFORE_A_NAME.split(before)[-1].split())
            # After a code, brackets hold a remark on a skill, such as its value in armor.
            if name and not re.search(rf"(?i){DICE}$", name):
                self._add(re.sub(r"^(?:- ?|and )", "", name), " ".join(figures.split()))
            position = bracket + 1

    def add_abilities(self, text: str) -> None:
        """`Claws: Do STR+1D damage`. Other abilities mention dice too, and are passed over."""
        abilities = text.partition("\n#")[0]
        for name, effect in re.findall(r"(?m)^[-• ]{0,3}([^:\n]{1,40}): (.*)", abilities):
            lead = re.split(r"(?<!vs)\. ", effect)[0]
            hurts = re.search(rf"(?i)^STR ?\+|(?:{_CODE})(?: \w+)? damage", lead)
            if hurts or _PROTECTIVE.search(name):
                self._add(name, lead)

    def _add(self, name: str, figures: str) -> None:
        name = (name[:1].upper() + name[1:])[:NAME_LENGTH]
        protective = bool(_PROTECTIVE.search(name))
        if protection := _protection(figures, is_armor=protective):
            # Pieces cover different parts of the body, so the best one counts, not their sum.
            for what, code in protection.items():
                self._armor[what] = max(code, self._armor.get(what, Code()))
        elif damage := _DAMAGE.search(figures):
            self.weapons.append(weapon(name, damage[1] or damage[2]))
        elif re.search(rf"(?i){_CODE}", figures) or (
            re.search("(?i)armou?r", name) and re.search(r"\d", figures)
        ):
            self._omissions.leave_out(name, "its figures read as neither damage nor protection")


def _protection(figures: str, *, is_armor: bool) -> dict[str, Code]:
    """`+2D physical, +1 energy, -1D Dexterity`, `physical +2D` or `+1D physical and energy`."""
    protection: dict[str, Code] = {}
    for clause in re.split(r"[,;]|(?<!vs)\.\s", figures.casefold()):
        for part in _one_bonus_each(clause.strip()):
            signed = re.search(rf"(?i)([+-]) ?({BONUS})", part)
            if not signed:
                continue
            code = Code.read(bonus_code(signed[2]))
            against = [each for each in _TYPES if each in part]
            general = part == signed[0].casefold() or re.search(r"\ball\b|resist|\bstr", part)
            if signed[1] == "-":
                protection |= {"penalty": code} if "dex" in part else {}
            elif against and not re.search(r"\bstr(ength)? ?\+", part):
                protection |= dict.fromkeys(against, code)
            elif is_armor and general and not re.search(r"\bstr(ength)? ?\+|skill|lifting", part):
                protection = dict.fromkeys(_TYPES, code) | protection
    return protection if is_armor or protection.keys() & _TYPES else {}


def _one_bonus_each(clause: str) -> list[str]:
    if clause.startswith(_TYPES):
        return re.split(r"(?<=[\dd])(?: and |/| )(?=physical|energy)", clause)
    return re.split(r"(?<=[a-z]{2})[ /](?=[+-] ?\d)(?<!str )(?<!strength )", clause)
