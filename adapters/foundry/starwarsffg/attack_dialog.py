"""An attack's dice in the system's roll dialog, without those that the system has added itself."""

from collections import Counter
from dataclasses import replace

from pydantic import JsonValue

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.qualities import IMPORT_ID
from rules import Rulebook
from rules.base import Keys
from rules.base.reading import Unreadable
from rules.ffg import Pool
from rules.ffg.notation import quality_id, skill_id

_OPENING_DIFFICULTY = 2
_ADDED = ("difficulty", "setback", "boost")
_DICE = ("ability", "proficiency", *_ADDED)
_LOWER_BY_HAND = "This sheet lacks one of the two skills, so lower the skill dice yourself."


def attack_dialog(result: Keys, report: JsonValue, rules: Rulebook) -> Keys:
    """The dice to set, and then the upgrades, which the system's own pool performs."""
    if "parts" not in result or not isinstance(report, dict):
        raise Unreadable("A roll dialog is an object, and goes with the query `pool`.")
    preview, dialog = Document(result), Document(report)
    counted = _counted_by_the_system(preview, dialog, rules)
    pool = Pool(**{die: dialog.number(f"pool.{die}") for die in _DICE}).plus(
        **{die: preview.number(die) - counted[die] for die in _ADDED},
        no_boost=preview.flag("no-boost"),
    )
    ability_upgrades = preview.number("ability-upgrades")
    parts = (f"{part.text('source')}: {part.text('text')}" for part in preview.each("parts"))
    notes = [preview.text("basis"), *parts, preview.text("obstacle")]
    match [_skill(dialog, id) for id in preview.texts("two-weapons")]:
        case [tuple() as rolled, tuple() as other]:
            # What the system has upgraded, for a talent or an attachment, stays upgraded.
            ability_upgrades += pool.ability_steps - Pool.of_skill(*rolled).ability_steps
            lower = Pool.of_two_skills(rolled, other)
            pool = replace(pool, ability=lower.ability, proficiency=lower.proficiency)
        case [_, _]:
            notes.append(_LOWER_BY_HAND)
    return {
        "dice": {die: getattr(pool, die) for die in _DICE},
        "ability-upgrades": ability_upgrades,
        "upgrades": preview.number("upgrades"),
        "notes": [note for note in notes if note],
    }


def _counted_by_the_system(preview: Document, dialog: Document, rules: Rulebook) -> Counter[str]:
    """The dice of the preview that are in the dialog's pool already."""
    counted = Counter(difficulty=_OPENING_DIFFICULTY, setback=dialog.number("markers"))
    # With no target or several, the preview has no defense, and the system's stays.
    if dialog.flag("hasTarget"):
        counted["setback"] += dialog.number("defense")
    # The system leaves a weapon's status out of a gunner's pool.
    if dialog.text("status") not in ("", "None") and not dialog.flag("crewed"):
        counted.update(_amounts(_parts(preview, "wear")))
    counted.update(_counted_for_qualities(_parts(preview, "quality"), dialog, rules))
    return counted


def _counted_for_qualities(
    parts: list[Document], dialog: Document, rules: Rulebook
) -> Counter[str]:
    """An imported Accurate has a modifier that the system applies, and one typed in has none."""
    qualities = {quality_id(rules, part.text("source")) for part in parts} - {None}
    added: Counter[str] = Counter()
    for modifier in dialog.each("modifiers"):
        if quality_id(rules, modifier.text(IMPORT_ID), modifier.name) in qualities:
            added.update({die: modifier.number(f"dice.{die}") for die in _ADDED})
    return added & _amounts(parts)


def _parts(preview: Document, origin: str) -> list[Document]:
    return [part for part in preview.each("parts") if part.text("origin") == origin]


def _amounts(parts: list[Document]) -> Counter[str]:
    amounts: Counter[str] = Counter()
    for part in parts:
        amounts[part.text("figure")] += part.number("amount")
    return amounts


def _skill(dialog: Document, id: str) -> tuple[int, int] | None:
    """Its characteristic and ranks, from the dialog, as the bridge keeps none of a player's."""
    skill = next((each for each in dialog.each("skills") if skill_id(each.name) == id), None)
    return (skill.number("characteristic"), skill.number("rank")) if skill else None
