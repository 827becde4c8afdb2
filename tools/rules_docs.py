"""Fills the marked regions of the docs from the rules' data: `python -m tools.rules_docs`.

A region runs from `<!-- rules: GAME WHAT [packs=A,B] [by=HEADING] -->` to `<!-- end -->`. WHAT is
`settings`, `statuses`, `figures`, `tags`, `names`, `lists`, a sort of trait or a table's id.
With `packs`, `settings` lists only what those packs change. `by` heads the first column of a table
that is looked up by something other than a roll.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path
from typing import cast

from pydantic import JsonValue

from rules import (
    OFFERING,
    Chart,
    Config,
    Effect,
    Row,
    Rulebook,
    catalog_for,
    game_named,
    rulebook_for,
)
from rules.base import Keys, hyphenated
from rules.ffg import Maneuver, Purchase, Quality, Result, Talent

DOCS = Path(__file__).parent.parent / "docs"
_EXAMPLES = 3
_REGION = re.compile(
    r"(?P<opening><!-- rules: (?P<game>\S+) (?P<what>\S+)(?: packs=(?P<packs>\S+))?"
    r"(?: by=(?P<by>\S+))? -->).*?<!-- end -->",
    re.DOTALL,
)


def pages() -> list[Path]:
    return [page for page in sorted(DOCS.glob("*.md")) if _REGION.search(page.read_text("utf-8"))]


def filled(page: str) -> str:
    return _REGION.sub(lambda found: f"{found['opening']}\n{_region(found)}\n<!-- end -->", page)


def _region(found: re.Match[str]) -> str:
    packs = tuple(found["packs"].split(",")) if found["packs"] else ()
    rules = rulebook_for(Config(system=found["game"], packs=packs))
    match found["what"]:
        case "settings":
            return _changed_settings(rules) if packs else _settings(rules)
        case "statuses":
            return _statuses(rules)
        case "figures":
            rows = [(f"`{f.id}`", f.holder, f.summary) for f in game_named(rules.system).figures]
            return _markdown(("Figure", "Usual holder", "Meaning"), rows)
        case "names":
            return _actions_and_tests(rules)
        case "lists":
            return _other_names(rules)
        case "tags":
            return _tags(rules)
        case "talent":
            return _talents(rules)
        case "quality":
            return _qualities(rules)
        case "maneuver":
            kinds = ((f"`{m.id}`", m.by, m.takes, m.summary) for m in rules.all_of(Maneuver))
            return _markdown(("`what`", "For", "Takes", "Effect"), kinds)
        case "result":
            results = ((f"`{r.id}`", r.price, r.summary) for r in rules.all_of(Result))
            return _markdown(("Result", "Price", "Effect"), results)
    return _chart(rules, rules.chart(found["what"]), found["by"] or "Roll")


def _settings(rules: Rulebook) -> str:
    fields = {hyphenated(name): field for name, field in type(rules.settings).model_fields.items()}
    rows = [
        (f"`{key}`", _typed(value), fields[key].description or "")
        for key, value in rules.settings.model_dump(mode="json").items()
    ]
    return _markdown(("Setting", "Default", "Meaning"), rows)


def _changed_settings(rules: Rulebook) -> str:
    """The game's own table of settings says what each means."""
    usual = rulebook_for(Config(system=rules.system)).settings.model_dump(mode="json")
    values = rules.settings.model_dump(mode="json").items()
    return ", ".join(f"`{key}={_typed(value)}`" for key, value in values if value != usual[key])


def _typed(value: JsonValue) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


def _statuses(rules: Rulebook) -> str:
    """Those that are rows of a table are described there."""
    rows = {row.id for chart in rules.charts.values() for row in chart.rows if row.icon}
    own = [status for status in rules.statuses.values() if status.id not in rows]
    return _markdown(("Status", "Meaning"), [(f"`{status.id}`", status.summary) for status in own])


def _tags(rules: Rulebook) -> str:
    """Skills, statuses and traits have lists of their own."""
    game = game_named(rules.system)
    stand_ins = dict.fromkeys((trait.id for trait in rules.traits), "TRAIT")
    by_prefix = {"skill": dict.fromkeys(game.skills, "SKILL")}
    by_prefix |= dict.fromkeys(("actor", "target"), dict.fromkeys(rules.statuses, "STATUS"))
    by_prefix |= dict.fromkeys(("quality", "buying", "using"), stand_ins)
    groups: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for tag in game.tags(rules):
        prefix, _, name = tag.rpartition(":")
        groups[prefix][by_prefix.get(prefix, {}).get(name, name)] = None
    rows = [
        (f"`{prefix}:`" if prefix else "", ", ".join(f"`{name}`" for name in names))
        for prefix, names in groups.items()
    ]
    return _markdown(("Prefix", "Tags"), rows)


def _actions_and_tests(rules: Rulebook) -> str:
    """One that no row uses is a step of another's, and no use to a pack."""
    shipped = catalog_for(Config(system=rules.system)).shipped_packs
    packs = [Config(system=rules.system, packs=(pack.id,)) for pack in shipped]
    users: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for book in (rules, *map(rulebook_for, packs)):
        rows = (row for chart in book.charts.values() for row in chart.rows)
        uses = [(row.id, row.names_used()) for row in rows]
        uses += [(each.id, each.names_used()) for each in (*book.statuses.values(), *book.traits)]
        for id, used in uses:
            for name in used:
                users[name][id] = None
    game = game_named(rules.system)
    names = [("do", "action", name) for name in game.actions]
    names += [("when", "test", name) for name in game.tests]
    lines = (
        (f"`{key}`", f"`{name}`", ", ".join(f"`{id}`" for id in [*users[sort, name]][:_EXAMPLES]))
        for key, sort, name in names
        if users[sort, name]
    )
    return _markdown(("Key", "Name", "Used by, for example"), lines)


def _other_names(rules: Rulebook) -> str:
    names = game_named(rules.system).lexicon(()).names
    amounts = dict.fromkeys(
        re.sub(r"^(?!skill-).*-ranks$", "SKILL-ranks", a) for a in names["amount"]
    )
    kinds = catalog_for(Config(system=rules.system)).kinds
    schemas = {
        k: str(v) for kind in kinds for k, v in cast("Keys", kind.statistics["properties"]).items()
    }
    unlowered = {
        key for key, schema in schemas.items() if re.search("'(array|object|boolean)'", schema)
    }
    unlowered |= {key for kind in kinds for key in kind.references}
    lists = {
        "Tables": rules.charts,
        "Statistics, for `lower`, `cap` and `halve`": [
            name for name in dict.fromkeys(names["statistic"]) if name not in unlowered
        ],
        "Amounts, for `add` and `less`": amounts,
        "Skills": names["skill"],
    }
    rows = ((what, ", ".join(f"`{name}`" for name in each)) for what, each in lists.items())
    return _markdown(("What", "Names"), rows)


def _talents(rules: Rulebook) -> str:
    """One with no summary is only known to change nothing."""
    talents = sorted((t for t in rules.all_of(Talent) if t.summary), key=lambda t: t.name)
    rows = [(talent.name, talent.summary, talent.handling) for talent in talents]
    return _markdown(("Talent or ability", "Effect", "Handling"), rows)


def _qualities(rules: Rulebook) -> str:
    def price(buy: Purchase | None) -> str:
        after_a_miss = f"{buy.on_a_miss} after a miss" if buy and buy.on_a_miss else ""
        return ", ".join(filter(None, (str(buy.advantage or ""), after_a_miss))) if buy else ""

    qualities = sorted(rules.all_of(Quality), key=lambda quality: quality.name)
    rows = [(quality.name, price(quality.buy), quality.summary) for quality in qualities]
    return _markdown(("Quality", "Advantage to trigger", "Effect"), rows)


def _chart(rules: Rulebook, chart: Chart, looked_up_by: str) -> str:
    enforced = {status.id for status in rules.statuses.values() if status.rules}
    columns = {
        looked_up_by: [_rolls(row) for row in chart.rows],
        "Result": [row.name for row in chart.rows],
        "Severity": [str(row.severity or "") for row in chart.rows],
        "Effect": [row.summary for row in chart.rows],
        "Handling": [", ".join(handling(row, enforced)) for row in chart.rows],
    }
    if not any(row.effects for row in chart.rows):
        # It only looks something up, which the summary states.
        del columns["Severity"], columns["Handling"]
    elif set(columns["Handling"]) == {"automatic"}:
        del columns["Handling"]
    used = {heading: cells for heading, cells in columns.items() if any(cells)}
    return _markdown(tuple(used), zip(*used.values(), strict=True))


def _rolls(row: Row) -> str:
    if len(row.rolls) == 1:
        return f"{row.rolls[0]}+"
    return "–".join(map(str, dict.fromkeys(row.rolls)))


def handling(row: Row, enforced: Container[str] = ()) -> list[str]:
    """Which of `automatic`, `offered` and `reminder` its effects are. Text alone is a reminder.

    `enforced` has the ids of the statuses with rules of their own, and a row may be such a status.
    """
    found = {way for top in row.effects for effect in top.walk() for way in _ways(effect)}
    if row.icon and row.id in enforced:
        found.add("automatic")
    return [way for way in ("automatic", "offered", "reminder") if way in found] or ["reminder"]


def _ways(effect: Effect) -> Iterator[str]:
    offers = (effect.do or "").startswith(OFFERING)
    acts = effect.suffer or effect.roll or (effect.do and not offers)
    # A status that comes with a reminder is only that reminder's icon.
    marks = effect.status and not any(each.remind for each in effect.walk())
    if acts or marks or effect.pool or effect.rules or effect.statistics_changed():
        yield "automatic"
    if offers or effect.choose:
        yield "offered"
    if effect.remind:
        yield "reminder"


def _markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(
        f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |" for line in lines
    )


def main() -> None:
    for page in pages():
        before = page.read_text("utf-8")
        if (after := filled(before)) != before:
            page.write_text(after, "utf-8", newline="\n")
            print(f"Updated {page.name}")


if __name__ == "__main__":
    main()
