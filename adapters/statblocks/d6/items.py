"""A list of skills or gear: where each item ends, and where its name gives way to its figures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adapters.statblocks.d6.layout import has_dice, masked
from rules.d6 import BONUS, DICE

FIGURE = re.compile(
    rf"(?i)(?<![\w-])[+-] ?{BONUS}|(?<![a-z-]){DICE}(?!-\d*[a-z])"
    r"|\bSTR(?:ength)?(?: ?[+-] ?\d| damage|(?=\)|$))"
)
_BETWEEN_ITEMS = re.compile(
    r"[;•]|,(?!\d{3})|(?<!\bvs)(?<!\bmax)\.(?:\s|$)|\n+(?=[A-Z]|- ?[A-Za-z]|\d+ [A-Za-z]|‹_›)"
    r"|(?<=›)\s(?=[A-Za-z][^,;.‹]{0,60}‹)"
)
_MORE_FIGURES = re.compile(
    rf"(?i)\((?![as]\))|\+|-\d|{DICE}(?!-)|STR\b|\d+(?:-\d+)?/\d"
    r"|(?:max|maximum|damage|range|blast radius):? (?:\d|STR)"
    r"|(?:skill|ammo|difficulty|fire control):"
)
_WEAPON_NAME = re.compile(
    r"(?i)(?:blaster|pistol|rifle|carbine|gun|cannon|launcher|thrower|grenade|detonator|saber"
    r"|bow|bowcaster|laser|knife|knives|blade|dagger|sword|spear|pike|\baxe?|vibroaxe?|club"
    r"|baton|staff|whip)s?$"
)


class Item(NamedTuple):
    name: str
    figures: str

    @classmethod
    def of(cls, text: str) -> "Item":
        """The figures start at the first of them, or at the bracket or label that holds it."""
        if not (figure := FIGURE.search(text)):
            return cls(text, "")
        start = figure.start()
        outside = masked(text)[: start + 1]
        if (opened := max(outside.rfind("‹"), outside.find("("))) > outside.rfind("›"):
            start = opened
        if label := re.search(r"(?i): |, |\b(?:damage|does|do|skill:|range:)\b", outside[:start]):
            start = label.start()
        return cls(text[:start].strip(" :,-—"), text[start:].strip(" :,"))

    @property
    def words(self) -> list[str]:
        """Of its name, up to any bracket."""
        return masked(self.name).split("‹")[0].split()

    @property
    def is_named_as_a_weapon(self) -> bool:
        return bool(_WEAPON_NAME.search(" ".join(self.words)))

    def with_built_in_apart(self) -> tuple["Item", list[str]]:
        """A suit, and the weapons that are listed among its figures in brackets of their own."""
        if not self.figures.startswith("("):
            return self, []
        is_closed = re.fullmatch("‹_*›", masked(self.figures))
        own: list[str] = []
        built_in: list[str] = []
        for text in items_in(self.figures[1 : -1 if is_closed else None]):
            name, figures = Item.of(text)
            is_item = name[:1].isalpha() and figures.startswith("(") and has_dice(figures)
            (built_in if is_item else own).append(text)
        return (Item(self.name, f"({', '.join(own)})") if built_in else self), built_in


def items_in(text: str) -> Iterator[str]:
    """`rifle (5D), vest +1D physical, +1 energy` is two: figures stay with the name before them."""
    cuts = [found.span() for found in _BETWEEN_ITEMS.finditer(masked(text))]
    item, start = "", 0
    for end, next_start in [*cuts, (len(text), 0)]:
        words = re.sub(r"^(?:-(?!\d) ?|and )", "", " ".join(text[start:end].split()))
        if item and text[start - 1] != "•" and _MORE_FIGURES.match(words):
            item = f"{item}, {words}"
        else:
            if item:
                yield item
            item = words
        start = next_start
    if item:
        yield item
