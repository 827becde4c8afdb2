"""A block's numbers. Pages put each after, before or below its label, but keep their order."""

import re
from collections.abc import Sequence

from rules.base.reading import Unreadable

_THRESHOLD = r"(?:\.? ?thres(?:hold|h)?\b\.?)"
_DEFENSE = r"def(?:en[cs]e)?"
_LABELS = {
    "brawn": "brawn|br",
    "agility": "agility|agi?",
    "intellect": "intellect|int",
    "cunning": "cunning|cun",
    "willpower": "willpower|will?",
    "presence": "presence|pre?s?",
    "soak": "soak(?: value)?",
    "ht": rf"(?:hull(?: trauma)?|ht){_THRESHOLD}?",
    "sst": rf"(?:sys(?:tem|\.)? strain|ss){_THRESHOLD}?|sst",
    "wt": rf"wounds?{_THRESHOLD}?|w{_THRESHOLD}|wt",
    "st": rf"strain{_THRESHOLD}?|s{_THRESHOLD}|st",
    "melee-defense ranged-defense": rf"m(?:elee)? ?/ ?r(?:anged)? {_DEFENSE}"
    rf"|{_DEFENSE}\W{{0,3}}m(?:elee)? ?/ ?r(?:anged)?",
    "ranged-defense melee-defense": rf"r(?:anged)? ?/ ?m(?:elee)? {_DEFENSE}"
    rf"|{_DEFENSE}\W{{0,3}}r(?:anged)? ?/ ?m(?:elee)?",
    "melee-defense": rf"m(?:elee|\.)? {_DEFENSE}|{_DEFENSE}\W{{0,3}}melee",
    "ranged-defense": rf"r(?:anged|\.)? {_DEFENSE}|{_DEFENSE}\W{{0,3}}ranged",
    "fore": rf"(?:{_DEFENSE}\W{{0,3}})?(?:fore|forward)",
    "port": "port",
    "starboard": "starboard|starbd|stbd",
    "aft": "aft",
    "defense": _DEFENSE,
    "armor": "armou?r",
    "silhouette": "silhouette|sil",
    "speed": "speed",
    "handling": "handling",
    "force-rating": "force rating",
    "": "characteristics|attributes|derived",
}
_LABEL = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(f'({p})' for p in _LABELS.values())})(?![a-z])")
_LONGEST_LINE = 500
_KEYS = [keys.split() for keys in _LABELS]
_VALUE = re.compile(r"(?:(?<!\w)[+−–-])?\d{1,6}|(?<![\w−–—-])[−–—-](?![\w−–—-])")


def labels_in(line: str) -> list[str] | None:
    """None for a line that holds other words than labels."""
    if len(line) > _LONGEST_LINE or re.search(r"[^\W\d_]", _LABEL.sub("", line)):
        return None
    return [key for found in _LABEL.finditer(line) for key in _KEYS[(found.lastindex or 0) - 1]]


def read_figures(lines: Sequence[str], *, is_craft: bool) -> dict[str, int]:
    labels = [label for line in lines for label in labels_in(line) or ()]
    values = [value for line in lines for value in _VALUE.findall(_LABEL.sub(" ", line))]
    numbers = [value for value in values if value[-1].isdecimal()]
    plain = (
        ("fore", "port", "starboard", "aft") if is_craft else ("melee-defense", "ranged-defense")
    )
    spelt_out = [key for label in labels for key in (plain if label == "defense" else [label])]
    # A dash is a figure that is not there, unless it only stands between a label and its number.
    for keys, given in ((spelt_out, numbers), (spelt_out, values), (labels, numbers)):
        if len(keys) == len(given) and len({*keys}) == len(keys):
            figures = dict(zip(keys, map(_number, given), strict=True))
            return figures | dict.fromkeys(
                plain if "defense" in keys else (), figures.get("defense", 0)
            )
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        raise Unreadable(f"it gives `{twice}` twice")
    raise Unreadable(
        f"it has {len(numbers)} numbers for {len(spelt_out)} figures ({', '.join(spelt_out)}); "
        "write each after its label"
    )


def _number(value: str) -> int:
    return int(re.sub("[−–]", "-", value)) if value[-1].isdecimal() else 0
