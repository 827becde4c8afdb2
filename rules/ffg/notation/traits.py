"""Talents and abilities: `Adversary 2`, `Parry (Improved) 5`, `Flyer (it can fly)`, or a key."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.base import limits
from rules.base.model import Keys, slug, tidy_name
from rules.base.reading import brief, plain_text
from rules.book.rulebook import Rulebook
from rules.book.traits import trait_id
from rules.ffg.notation.brackets import items_in, pieces_of
from rules.ffg.notation.skills import skill_id
from rules.ffg.tokens.held import HeldTrait
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.traits import Talent

_RANKED = re.compile(r"(?P<name>.*?[^\s:])[\s:]+[x×]?(?P<rank>\d{1,3})")
_EXPLAINED = re.compile(
    r"(?P<label>[^()]{1,60}?(?:\([^()]{1,20}\)[^():]{0,5})?)(?::| [-–—]) (?P<text>.+)"
)
_GRADES = ("improved", "supreme")
_WORDS_OF_A_NAME = 4
_NEGATED = re.compile(r"(?i)\b(no|not|non|without|ignores?)\b[^.,;()]{0,30}cortosis")


class Mention(NamedTuple):
    """A trait as one source lists it."""

    label: str
    """Its name, with any rank, choice or text that is written into it."""
    key: str = ""
    """A data set's id for it, which is the same in every language."""
    rank: int | None = None
    """Counts where the label gives none."""
    text: str = ""


def mentions_in(prose: str) -> list[Mention]:
    """Of a list that commas or lines separate. A line may also be `Name: what it does`."""
    mentions = []
    for line in items_in(prose, "\n"):
        found = _EXPLAINED.fullmatch(line := line.lstrip("-•*· "))
        if found and "," not in found["label"] and _is_prose(items_in(found["text"] + ",_")[0]):
            mentions.append(Mention(found["label"], text=found["text"]))
        else:
            items = (re.sub(r"^and ", "", item) for item in items_in(line, ",;."))
            mentions += [Mention(item) for item in items if slug(item) not in ("", "none")]
    return mentions


def cortosis_in(armor: str) -> list[Mention]:
    """From a description of what is worn. Its other qualities are in the wearer's numbers."""
    has_it = "cortosis" in armor.casefold() and not _NEGATED.search(armor)
    return [Mention("Cortosis", text=armor)] if has_it else []


def trait_keys(rules: Rulebook, mentions: Iterable[Mention], *, printed: bool = False) -> Keys:
    """`traits`, and the statistics that are listed among them.

    A sheet lists each purchase, and they add up. What is `printed` is a total, and does not.
    """
    keys: Keys = {}
    held: dict[str, HeldTrait] = {}
    for trait, has_rank in _read(rules, mentions):
        earlier = held.get(trait.id)
        held[trait.id] = earlier.joined(trait, adds_up=not printed) if earlier else trait
        if trait.id == "droid":
            keys["droid"] = True
        elif trait.id == "silhouette" and has_rank:
            keys["silhouette"] = trait.rank
    traits = [*held.values()]
    if len(traits) > limits.RECORDS_A_TOKEN:
        traits = [t for t in traits if not ((known := rules.trait(Talent, t.id)) and known.quiet)]
    return keys | {"traits": [trait.keys() for trait in traits]}


def _read(rules: Rulebook, mentions: Iterable[Mention]) -> Iterator[tuple[HeldTrait, bool]]:
    for mention in mentions:
        name, rank, choices, remarks = _parts_of(mention.label[: limits.LINE_LENGTH])
        rank = mention.rank if rank is None else rank
        talent = rules.trait(Talent, mention.key) if mention.key else None
        talent = talent or rules.trait(Talent, name)
        if not talent and (within := _talent_that_leads(rules, name)):
            remarks, (talent, name, rank) = [name, *remarks], within
        name = name or (talent.name if talent else tidy_name(mention.key))
        if not slug(name):
            continue
        text = tidy_name(plain_text(mention.text or "; ".join(remarks)))
        trait = HeldTrait(
            id=talent.id if talent else trait_id(name)[: limits.NAME_LENGTH],
            name=brief(name, limits.NAME_LENGTH - 1),
            rank=1 if rank is None else min(max(0, rank), limits.AMOUNT),
            choices=tuple(choices[: limits.RECORDS_A_TOKEN]),
            text=brief(text, limits.TEXT_LENGTH - 1),
        )
        yield trait, rank is not None


def _talent_that_leads(rules: Rulebook, name: str) -> tuple[Talent, str, int] | None:
    """`Adversary 2 against all attacks`: a rank ends a name, bracket or no bracket."""
    found = re.match(r"(\D+?)\W*(\d{1,2})\b", name)
    talent = rules.trait(Talent, found[1]) if found else None
    return (talent, found[1], int(found[2])) if found and talent else None


def _parts_of(label: str) -> tuple[str, int | None, list[str], list[str]]:
    """Its name, rank, choices and remarks."""
    name, rank, choices, remarks = "", None, [], []
    for outside, bracket in pieces_of(label):
        name, inside = name + outside, tidy_name(bracket or "")
        if slug(inside) in _GRADES:
            name += f"({inside})"
        elif re.fullmatch(r"(?i)(ranks? )?\d{1,3}( ranks?)?", inside):
            rank = int(re.sub(r"\D", "", inside))
        elif (listed := items_in(inside)) and all(skill_id(each) in SKILLS for each in listed):
            choices += [brief(each) for each in listed]
        elif _is_prose(inside):
            remarks.append(inside)
        elif inside:
            choices.append(brief(inside))
    if found := _RANKED.fullmatch(name := tidy_name(name)[: limits.TEXT_LENGTH]):
        name, rank = found["name"], int(found["rank"])
    return name, rank, choices, remarks


def _is_prose(text: str) -> bool:
    return len(text.split()) >= _WORDS_OF_A_NAME
