"""An entry's talents and abilities, whose texts are mostly in files of their own."""

import re
from collections.abc import Iterator, Mapping

from adapters.foundry.document import Document
from adapters.statblocks.adversaries.records import folded, label_of, labels, listed
from adapters.statblocks.entries import Omissions
from rules.base import counted, slug
from rules.ffg.notation import Mention, cortosis_in

_GLOSSARY_KEYS = {"name", "description", "ranked", "id", "character"}
_SIGNS = {
    "force": "Force die",
    "forcepip": "Force point",
    "darkside": "dark side point",
    "lightside": "light side point",
}
_RANK = re.compile(r" (\d{1,3})$")
_NATURAL_CORTOSIS = re.compile(
    r"(?i)\b(hide|skin|scales|shell|carapace|plating|armou?r)\b[^.]{0,40}"
    r"\b(ha(s|ve|ving)|counts? as)[^.]{0,20}cortosis"
)


class Glossary:
    def __init__(self) -> None:
        self._records: dict[str, list[Document]] = {}

    def take(self, record: Document) -> bool:
        """False if it is no record of talents.json, abilities.json or force-powers.json."""
        if not {"name", "description"} <= record.data.keys() <= _GLOSSARY_KEYS:
            return False
        self._records.setdefault(slug(record.text("id") or record.name), []).append(record)
        return True

    def mentions(self, record: Document, omissions: Omissions) -> Iterator[Mention]:
        for cited in (*listed(record, "talents"), *listed(record, "abilities")):
            yield (mention := self._mention(cited, record.name))
            if _NATURAL_CORTOSIS.search(mention.text):
                omissions.assume(f"{mention.label} is taken to give it Cortosis")
                yield from cortosis_in(mention.text)
        for item in labels(record, "gear"):
            yield from cortosis_in(item) if re.search("(?i)soak|armou?r", item) else ()
        if "species-droid" in map(slug, labels(record, "tags")):
            yield Mention("Droid")

    def _mention(self, cited: object, owner: str) -> Mention:
        label = label_of(cited)
        if isinstance(cited, Mapping):
            return Mention(label, text=filled(folded(cited).text("description"), label))
        name = _RANK.sub("", label)
        records = self._records.get(slug(name)) or self._records.get(slug(name.partition("(")[0]))
        if not records:
            return Mention(label)
        # One character's own ability may have the name of a common talent.
        found = max(records, key=lambda r: (r.text("character") == owner, not r.get("character")))
        is_an_id = found.text("id") == label
        return Mention(
            found.name if is_an_id else label, text=filled(found.text("description"), label)
        )


def filled(template: str, label: str = "") -> str:
    """The site draws `:boost:` as a die, and works `{ranks|setback}` out from the label's rank."""
    rank = int(found[1]) if (found := _RANK.search(label)) else 1

    def amount(found: re.Match[str]) -> str:
        match (found[1] or "words").split("-"):
            case ["words"]:
                return str(rank)
            case ["plus", more] if more.isdecimal():
                return str(rank + int(more))
            case ["multiply", factor] if factor.isdecimal():
                return str(rank * int(factor))
            case _:
                return f"{rank} {found[1]}"

    text = re.sub(r"\{ranks?(?:\|([^{}]{1,30}))?\}", amount, template)
    text = re.sub(r"\{([^{}]{1,30})\}", r"[\1]", text)
    return re.sub(r":([a-z]+)(?:-(\d))?:", _drawn, text).replace("**", "")


def _drawn(found: re.Match[str]) -> str:
    """`:hard-2:` is a hard check's dice, upgraded twice."""
    upgrades = f", {counted(int(found[2]), 'upgrade')}" if found[2] else ""
    return f"[{_SIGNS.get(found[1], found[1])}{upgrades}]"
