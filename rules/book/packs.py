"""Loads a game's tables, and the packs that override them, into a rulebook."""

import tomllib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import TypeVar, get_args

from pydantic import ConfigDict, Field, ValidationError

from rules.base.errors import Refusal, explain, suggest
from rules.base.model import Frozen, Keys, Model, Name, Slug, Text, hyphenated, slug
from rules.book.charts import Chart, ChartHead, Row
from rules.book.config import Config, Settings
from rules.book.rulebook import Rulebook, titled
from rules.book.traits import Status, Trait
from rules.book.vocabulary import Effect

M = TypeVar("M", bound=Model)
STATUSES = "status"
_OF_A_STATUS = {"id", "name", "icon", "summary"}


@dataclass(frozen=True, slots=True)
class Lexicon:
    """What a game lets its data name."""

    system: str
    title: str
    settings: type[Settings]
    names: Mapping[str, Collection[str]]
    """By sort of thing: `action`, `test`, `statistic`, `skill` and so on."""
    traits: Mapping[str, type[Trait]]
    """Its sorts of trait, by the key under which a pack lists them."""
    tags: Callable[[Rulebook], Iterable[str]]


class Pack(Frozen):
    """One TOML file. Each further key is a table's rows, `status`, or a sort of trait."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, list[Keys]] = Field(init=False)

    name: Name = ""
    summary: Text = ""
    system: Slug | None = None
    settings: Keys = Field(default_factory=dict)
    tables: dict[Slug, ChartHead] = Field(default_factory=dict)


def read_pack(file: str, text: str) -> Pack:
    try:
        keys = tomllib.loads(text.removeprefix("\ufeff"))
        _check_headings(file, keys)
        return _validate(Pack, keys, file)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{file} is not valid TOML: {error}.") from None
    except RecursionError:
        raise Refusal(f"{file} is nested too deeply.") from None


def _check_headings(file: str, keys: Keys) -> None:
    own = Pack.key_names()
    for key, value in keys.items():
        if key in own or isinstance(value, list):
            continue
        if not isinstance(value, dict):
            raise Refusal(f"{file}: `{key}` is not a key here. {suggest(key, own)}")
        if near := get_close_matches(key, ("settings", "tables"), cutoff=0.75):
            raise Refusal(f"{file}: there is no [{key}]. Did you mean [{near[0]}]?")
        raise Refusal(f"{file}: [{key}] has single brackets. Write each row as [[{key}]].")


@cache
def _folder(package: str, folder: str) -> dict[str, Pack]:
    home = files(package) / folder
    found = sorted(home.iterdir(), key=lambda file: file.name) if home.is_dir() else []
    return {
        file.name.removesuffix(".toml"): read_pack(file.name, file.read_text(encoding="utf-8"))
        for file in found
        if file.name.endswith(".toml")
    }


def shipped_packs(system: str) -> Mapping[str, Pack]:
    return _folder(f"rules.{system}", "packs")


def base_packs(system: str) -> list[tuple[str, Pack]]:
    """A game's own tables."""
    return [*_folder("rules", "data").items(), *_folder(f"rules.{system}", "data").items()]


def load_rulebook(lexicon: Lexicon, config: Config) -> Rulebook:
    layers = _Layers(lexicon)
    base = base_packs(lexicon.system)
    for name, pack in [*base, *((name, _pack(lexicon, config, name)) for name in config.packs)]:
        layers.add(f"{name}.toml", pack)
    return layers.rulebook(config.settings)


def _pack(lexicon: Lexicon, config: Config, name: str) -> Pack:
    if name in config.house_packs:
        return read_pack(f"{name}.toml", config.house_packs[name])
    if name not in shipped_packs(lexicon.system):
        known = [*shipped_packs(lexicon.system), *config.house_packs]
        raise Refusal(f"{lexicon.title} has no pack `{name}`. {suggest(name, known)}")
    return shipped_packs(lexicon.system)[name]


def _validate(model: type[M], keys: Mapping[str, object], where: str) -> M:
    try:
        return model.model_validate(keys)
    except ValidationError as error:
        within = _keys_within([model, Effect])
        raise Refusal(f"{where}: {explain(error, model.key_names(), within)}") from None


def _keys_within(models: list[type[Model]]) -> dict[str, list[str]]:
    """By each key of these models that holds another, at any depth, the keys of that one."""
    found: dict[str, list[str]] = {}
    for model in models:
        for name, field in model.model_fields.items():
            parts = [field.annotation]
            for part in parts:
                parts += get_args(part)
                if isinstance(part, type) and issubclass(part, Model):
                    found.setdefault(hyphenated(name), part.key_names())
                    models += [] if part in models else [part]
    return found


class _Layers:
    """Packs laid over each other, each row remembering the file that last wrote it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.settings: Keys = {}
        self.heads: dict[str, ChartHead] = {}
        self.rows: dict[str, dict[str, Keys]] = {STATUSES: {}}
        self.traits: dict[str, dict[str, Keys]] = {sort: {} for sort in lexicon.traits}
        self.row_files: dict[tuple[str, str], str] = {}
        self.table_files: dict[str, str] = {}

    def add(self, file: str, pack: Pack) -> None:
        if pack.system not in (None, self.lexicon.system):
            raise Refusal(
                f"{file} is for `{pack.system}`, and this table plays {self.lexicon.title}."
            )
        _validate(self.lexicon.settings, pack.settings, f"{file}, settings")
        self.settings |= {hyphenated(key): value for key, value in pack.settings.items()}
        self.heads |= pack.tables
        for table in pack.tables:
            self.rows.setdefault(table, {})
            self.table_files[table] = file
        for table, rows in pack.__pydantic_extra__.items():
            if table not in (known := self.traits | self.rows):
                raise Refusal(f"{file}: there is no table `{table}`. {suggest(table, known)}")
            self.table_files[table] = file
            ids = Counter(slug(str(row.get("id", ""))) for row in rows)
            if twice := [id for id, count in ids.items() if id and count > 1]:
                raise Refusal(f"{file}, {table} row `{twice[0]}`: the id is used twice.")
            for number, row in enumerate(rows, 1):
                self._add_row(file, table, number, row, known[table])

    def _add_row(
        self, file: str, table: str, number: int, row: Keys, rows: dict[str, Keys]
    ) -> None:
        id = slug(str(row.get("id", "")))
        if not id:
            raise Refusal(f"{file}, {table} row {number}: `id` is missing.")
        self.row_files[table, id] = file
        if row.get("remove") is not True:
            rows[id] = rows.get(id, {"name": titled(id)}) | row
        elif rows.pop(id, None) is None:
            raise Refusal(f"{self._where(table, id)}: there is no such row to remove.")

    def _where(self, table: str, id: str) -> str:
        return f"{self.row_files[table, id]}, {table} row `{id}`"

    def _validated(self, model: type[M], table: str, rows: Mapping[str, Keys]) -> list[M]:
        return [_validate(model, row, self._where(table, id)) for id, row in rows.items()]

    def rulebook(self, own_settings: Keys) -> Rulebook:
        settings = _validate(self.lexicon.settings, self.settings | own_settings, "Settings")
        charts = {table: self._chart(table) for table in self.heads}
        statuses = self._statuses(charts.values())
        traits = {
            sort: self._validated(model, sort, self.traits[sort])
            for sort, model in self.lexicon.traits.items()
        }
        rules = Rulebook(
            self.lexicon.system, settings, charts, statuses, [*chain(*traits.values())]
        )
        known = _known_names(self.lexicon, rules)
        self._check_names(STATUSES, statuses.values(), known)
        for sort, rows in traits.items():
            self._check_names(sort, rows, known)
        for chart in charts.values():
            self._check_names(chart.id, chart.rows, known)
        return rules

    def _statuses(self, charts: Iterable[Chart]) -> dict[str, Status]:
        """A row with an icon is one too, to which a `status` of its id may add."""
        keys: dict[str, Keys] = {
            row.id: row.model_dump(mode="json", include=_OF_A_STATUS, exclude_defaults=True)
            for chart in charts
            for row in chart.rows
            if row.icon
        }
        of_rows = {id: Status.model_validate(each) for id, each in keys.items()}
        declared = {id: keys.get(id, {}) | own for id, own in self.rows[STATUSES].items()}
        return of_rows | {each.id: each for each in self._validated(Status, STATUSES, declared)}

    def _chart(self, table: str) -> Chart:
        rows = sorted(self._validated(Row, table, self.rows[table]), key=lambda row: row.rolls)
        chart = Chart(table, self.heads[table], tuple(rows))
        rolled = [row.id for row in rows if row.rolls]
        if (fault := chart.fault()) and fault[0] and rolled and fault[0] not in rolled:
            raise Refusal(
                f"{self._where(table, fault[0])}: there is no such row. "
                f"{suggest(fault[0], rolled)} A new one needs `rolls`."
            )
        if fault:
            row = f" row `{fault[0]}`" if fault[0] else ""
            raise Refusal(f"{self.table_files[table]}, {table}{row}: {fault[1]}.")
        return chart

    def _check_names(
        self, table: str, rows: Iterable[Row | Trait], known: Mapping[str, Collection[str]]
    ) -> None:
        for row in rows:
            for sort, name in row.names_used():
                if name not in known[sort]:
                    problem = f"there is no {sort} `{name}`. {suggest(name, known[sort])}"
                    raise Refusal(f"{self._where(table, row.id)}: {problem}")


def _known_names(lexicon: Lexicon, rules: Rulebook) -> dict[str, Collection[str]]:
    switches = [hyphenated(key) for key, value in rules.settings if isinstance(value, bool)]
    return {
        **lexicon.names,
        "status": [*rules.statuses],
        "test": [*lexicon.names["test"], *switches],
        "tag": [*lexicon.tags(rules), *(f"setting:{switch}" for switch in switches)],
        "trait": [trait.id for trait in rules.traits],
        "table": [*rules.charts],
        "rolled table": [id for id, chart in rules.charts.items() if chart.head.die],
    }
