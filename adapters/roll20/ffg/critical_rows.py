"""The sheet's list of criticals, in the form in which the dice roller script keeps it."""

import re
from hashlib import blake2s

from adapters.roll20.attributes import Attributes, Changes
from adapters.roll20.ffg.sections import Section
from rules import FoundCritical
from rules.base import limits
from rules.views import Injury


def _rows(sheet: Attributes, section: Section) -> dict[str, Attributes]:
    """By record id. A row that we did not write is known by its own id."""
    kind = section.criticals
    return {
        row.text(f"{kind}-critRecord") or id: row
        for id, row in sheet.rows(f"crit{kind}").items()
        if row.text(f"{kind}-critName")
    }


def read_criticals(sheet: Attributes, section: Section) -> tuple[FoundCritical, ...]:
    def found(id: str, row: Attributes) -> FoundCritical:
        lowest = re.match(r"\d{1,3}", row.text(f"{section.criticals}-critRange"))
        return FoundCritical(
            id=id,
            name=row.text(f"{section.criticals}-critName")[: limits.NAME_LENGTH],
            severity=row.number(f"{section.criticals}-critSeverity"),
            roll=int(lowest[0]) if lowest else None,
        )

    return tuple(found(id, row) for id, row in _rows(sheet, section).items())


def write_criticals(sheet: Attributes, section: Section, injuries: list[Injury]) -> Changes:
    rows, kind = _rows(sheet, section), section.criticals
    changes: Changes = {}
    for id in rows.keys() - {injury.id for injury in injuries}:
        changes |= dict.fromkeys([*rows[id].names(), rows[id].name(f"{kind}-critSummary")])
    for injury in injuries:
        if injury.id not in rows:
            changes |= _new_row(kind, injury)
    # The script adds 10 to its rolls for each of these.
    if changes or sheet.number(f"{kind}-critTotal") != len(injuries):
        changes[f"{kind}-critTotal"] = str(len(injuries))
    return changes


def _new_row(kind: str, injury: Injury) -> Changes:
    id = f"-vb{blake2s(injury.id.encode()).hexdigest()[:17]}"
    fields = {
        "Name": injury.name,
        "Severity": str(injury.severity),
        "Range": " to ".join(map(str, injury.rolls)),
        "Summary": injury.summary,
        "Id": id,
        "Record": injury.id,
    }
    return {f"repeating_crit{kind}_{id}_{kind}-crit{key}": value for key, value in fields.items()}
