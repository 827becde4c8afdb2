"""What a rulebook offers, described so that a page can build its forms and complete its lines."""

from functools import lru_cache
from typing import cast

from pydantic import BaseModel

from rules.base.model import Keys
from rules.book.packs import shipped_packs
from rules.book.rulebook import Rulebook, titled
from rules.book.traits import Trait, spelling
from rules.engine.play import Game
from rules.state.tokens import Token
from rules.views.common import View
from rules.views.presentation import Presentation, presentation_of
from rules.views.tokens import Icon


class VerbInfo(View):
    id: str
    summary: str
    example: str
    keys: Keys
    """A JSON Schema."""


class KindInfo(View):
    id: str
    statistics: Keys
    """A JSON Schema."""
    tracks: tuple[str, ...]
    track_schema: Keys
    """A JSON Schema of its tracks."""
    references: tuple[str, ...]
    """The statistics that name other tokens."""


class RowInfo(View):
    id: str
    name: str
    rolls: tuple[int, ...]
    severity: int
    summary: str


class PackInfo(View):
    id: str
    name: str
    summary: str


class Term(View):
    """A name that the rulebook knows, for a form to suggest."""

    name: str
    spellings: tuple[str, ...]
    """Each way to name it, in lower case and without spaces or signs."""
    summary: str = ""
    rated: bool = True
    """Otherwise a stored rating of 1 means only that something has it."""


class Catalog(View):
    system: str
    title: str
    verbs: list[VerbInfo]
    kinds: list[KindInfo]
    statuses: list[Icon]
    skills: dict[str, str]
    terms: dict[str, list[Term]]
    """By sort: `skill`, and each sort of trait. Those of the packs in force are among them."""
    tables: dict[str, list[RowInfo]]
    shipped_packs: list[PackInfo]
    settings_schema: Keys
    settings: Keys
    """Those in force."""
    presentation: Presentation


@lru_cache(maxsize=256)
def _schema(model: type[BaseModel]) -> Keys:
    return model.model_json_schema()


def _statistics_schema(kind: type[Token]) -> Keys:
    schema = _schema(kind.stats_type())
    keys = cast("Keys", schema["properties"])
    return schema | {"properties": {key: keys[key] for key in keys if key not in kind.UNUSED}}


def _track_schema(kind: type[Token]) -> Keys:
    properties = kind.model_json_schema()["properties"]
    return {"properties": {track: properties[track] for track in kind.TRACKS}}


def _term(trait: Trait) -> Term:
    names = (trait.id, trait.name, *trait.other_names)
    shown = trait.model_dump(include={"name", "summary", "rated"})
    return Term(spellings=tuple(dict.fromkeys(map(spelling, names))), **shown)


def _terms(game: Game, rules: Rulebook) -> dict[str, list[Term]]:
    skills = [Term(name=titled(id), spellings=(spelling(id),)) for id in game.skills]
    traits = {sort: [*map(_term, rules.all_of(model))] for sort, model in game.traits.items()}
    return {"skill": skills} | traits


@lru_cache(maxsize=64)
def catalog_of(game: Game, rules: Rulebook) -> Catalog:
    return Catalog(
        system=game.id,
        title=game.title,
        verbs=[
            VerbInfo(id=id, summary=model.summary(), example=game.example(id), keys=_schema(model))
            for id, model in ((id, verb.model) for id, verb in game.verbs.items())
        ],
        kinds=[
            KindInfo(
                id=id,
                statistics=_statistics_schema(kind),
                tracks=kind.TRACKS,
                track_schema=_track_schema(kind),
                references=kind.stats_type().REFERENCES,
            )
            for id, kind in game.kinds.items()
        ],
        statuses=[
            Icon(id=status.id, name=status.name, icon=status.icon, summary=status.summary)
            for status in rules.statuses.values()
        ],
        skills=dict(game.skills),
        terms=_terms(game, rules),
        tables={
            id: [RowInfo.model_validate(row, from_attributes=True) for row in chart.rows]
            for id, chart in rules.charts.items()
        },
        shipped_packs=[
            PackInfo(id=id, name=pack.name or id, summary=pack.summary)
            for id, pack in shipped_packs(game.id).items()
        ],
        settings_schema=_schema(game.settings),
        settings=rules.settings.model_dump(mode="json"),
        presentation=presentation_of(game.id),
    )
