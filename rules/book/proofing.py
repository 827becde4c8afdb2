"""What is asked of a pack only as it is saved, so that one that is stored always opens."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rules.base.errors import Refusal, suggest
from rules.base.model import slug
from rules.book.charts import Row
from rules.book.packs import STATUSES, Pack, base_packs, shipped_packs
from rules.book.rulebook import Rulebook
from rules.book.traits import Status, Trait

_ONLY_ON_MACROS = (
    *("anticlockwise-rotation", "broken-bone", "checkered-flag", "first-aid-kit"),
    *("night-sleep", "sticking-plaster", "syringe"),
)


class _Written(NamedTuple):
    where: str
    icon: str
    row: Row | Trait


def shipped_icons(systems: Iterable[str]) -> set[str]:
    packs = (pack for id in systems for _, pack in (*base_packs(id), *shipped_packs(id).items()))
    rows = (row for pack in packs for rows in pack.__pydantic_extra__.values() for row in rows)
    return {str(row["icon"]) for row in rows if "icon" in row}.union(_ONLY_ON_MACROS)


def proofread(
    file: str, pack: Pack, rules: Rulebook, *, icons: Collection[str], figures: Collection[str]
) -> list[str]:
    """Refuses its slips. Of a pack for any game, returns the keys of a pool that this one lacks."""
    idle: dict[str, None] = {}
    for where, icon, row in _rows_of(pack, rules):
        problems = [("icon", icon, icons)] if icon else []
        if isinstance(row, Status):
            problems += [("status", id, rules.statuses.keys()) for id in row.ends_with]
        for sort, name in row.names_used():
            if sort == "key of a pool" and name not in figures:
                idle[name] = None
                problems += [(sort, name, figures)] if pack.system else []
        for sort, name, known in problems:
            if name not in known:
                choices = suggest(name, sorted(known))
                raise Refusal(f"{file}, {where}: there is no {sort} `{name}`. {choices}")
    return [*idle]


def _rows_of(pack: Pack, rules: Rulebook) -> Iterator[_Written]:
    for table, written in pack.__pydantic_extra__.items():
        in_force: Iterable[Row | Trait] = rules.traits
        if table == STATUSES:
            in_force = rules.statuses.values()
        elif table in rules.charts:
            in_force = rules.charts[table].rows
        by_id = {row.id: row for row in in_force}
        for keys in written:
            if row := by_id.get(slug(str(keys["id"]))):
                yield _Written(f"{table} row `{row.id}`", slug(str(keys.get("icon", ""))), row)
