"""A character's weapons and armor, from its equipment and its special abilities."""

import re
from collections.abc import Iterable

from pydantic import JsonValue

from adapters.statblocks.d6.armor import Armor, is_protective
from adapters.statblocks.d6.items import FIGURE, Item, items_in
from adapters.statblocks.d6.layout import ATTRIBUTE
from adapters.statblocks.d6.weapons import checked, skill_for, tell_unread
from adapters.statblocks.entries import Omissions, quoted
from rules.base import Keys, slug
from rules.base.limits import NAME_LENGTH
from rules.d6 import DAMAGE, DICE, SKILLS, read_weapon

_HURTS = re.compile(
    rf"(?i)^{DAMAGE}(?:$|[,.]| \()|\bSTR\w* ?[+-]|{DAMAGE}(?: \w+)? damage|damage:? {DAMAGE}"
)
_OF_A_COMPANION = re.compile(rf"(?i)\b(?:{ATTRIBUTE}|all stats(?: are)?):? {DICE}")
_ABOUT_HARM = re.compile(r"(?i)damage|physical|energy|\bstun\b")
_ABOUT_A_ROLL = re.compile(
    rf"\b(?:{'|'.join(SKILLS.keys() - {'strength'})}|climbing|jumping|skills?|rolls?)\b"
)
_RANGES_IN_BRACKETS = re.compile(r"\([^)]{0,80}\d-\d+/\d+/\d")
_MOST_WORDS = 8


class Gear:
    def __init__(self, omissions: Omissions) -> None:
        self.weapons: list[Keys] = []
        self._armor = Armor(omissions)
        self._omissions = omissions

    def keys(self, skills: Iterable[str]) -> Keys:
        weapons: list[JsonValue] = [
            weapon | {"skill": weapon.get("skill") or skill_for(str(weapon["name"]), skills)}
            for weapon in self.weapons
        ]
        return self._armor.keys() | {"weapons": weapons}

    def add_item(self, text: str, *, is_weapon: bool = False) -> None:
        """`blaster rifle (5D)`, `vibroblade STR+2D` or `blast vest (+1D physical, +1 energy)`."""
        item = Item.of(text[:1].upper() + text[1:])
        has_a_name = 0 < len(item.words) <= _MOST_WORDS
        if not item.figures:
            is_armor = has_a_name and slug(item.words[-1]) in ("armor", "armour", "vest")
            if is_armor or (has_a_name and item.is_named_as_a_weapon):
                self._omissions.leave_out(item.name, "it has no dice")
            elif has_a_name and _RANGES_IN_BRACKETS.search(text):
                self._omissions.leave_out(" ".join(item.words), "it has no dice")
        elif not has_a_name or _OF_A_COMPANION.search(item.figures):
            self._tell_unused(text)
        else:
            item, built_in = item.with_built_in_apart()
            is_plain = bool(re.search(r"(?i)^\(|\bSTR|damage", item.figures))
            if not self._add(item, may_hurt=is_weapon or is_plain or item.is_named_as_a_weapon):
                self._tell_unused(text)
            for each in built_in:
                self.add_item(each)

    def add_ability(self, text: str) -> None:
        """`Claws: Do STR+1D damage`. Other abilities mention dice too."""
        name, _, effect = text.partition(": ")
        if FIGURE.search(name):
            for item in items_in(text):
                self.add_item(item)
            return
        lead, *more = re.split(r"(?<!\bvs)(?<![Mm]ax)\. ", effect, maxsplit=1)
        hurts = bool(_HURTS.search(lead))
        if _OF_A_COMPANION.search(effect) or not self._add(Item(name, lead), may_hurt=hurts):
            self._tell_unused(text)
        elif more and _ABOUT_HARM.search(more[0]) and FIGURE.search(more[0]):
            self._omissions.assume(f"{name}: {quoted(more[0])} is not applied")
        elif more:
            self._omissions.pass_over(f"{name}: {more[0]}")

    def _add(self, item: Item, *, may_hurt: bool) -> bool:
        name, figures = item
        if self._armor.add(name, figures):
            return True
        keys, _, unread = read_weapon(name[:NAME_LENGTH], figures)
        is_armor = is_protective(name) and not item.is_named_as_a_weapon
        if "damage" not in keys or not may_hurt or (is_armor and "damage" not in figures.lower()):
            return False
        self.weapons.append(weapon := checked(keys, self._omissions))
        tell_unread(weapon, unread, self._omissions)
        return True

    def _tell_unused(self, text: str) -> None:
        """A bonus to a skill is the GM's to add. Any other figure is worth a warning."""
        is_a_bonus = re.search(r"[+-] ?\d|\badd", text) and _ABOUT_A_ROLL.search(slug(text))
        matters = _ABOUT_HARM.search(text) or _OF_A_COMPANION.search(text) or not is_a_bonus
        if FIGURE.search(text) and matters:
            self._omissions.leave_out(quoted(text), "it reads as neither a weapon nor armor")
        else:
            self._omissions.pass_over(text)
