"""The statistics that `add` and `set` take as text: `skills`, `weapons` and `traits`."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from pydantic import JsonValue, ValidationError

from rules.base.errors import LimitReached, Refusal, explain
from rules.base.model import Keys, slug
from rules.base.reading import Unreadable, brief
from rules.base.words import listed
from rules.book.rulebook import Rulebook
from rules.engine.play import Play
from rules.ffg.notation.brackets import items_in
from rules.ffg.notation.skills import paired_skill, ranked_skills
from rules.ffg.notation.weapons import RANGES, read_weapon, weapons_in
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.held import HeldTrait, statistics_among
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.traits import Quality
from rules.ffg.tokens.weapons import Weapon
from rules.state.tokens import Token

_WEAPON = "Ax (melee; damage +3; critical 3; engaged; Pierce 2)"
_IF_MEANT = "If it is your own, add `force=yes`."
_NEAR = 0.72


def read_typed(play: Play, token: Token, keys: Keys, force: bool) -> Keys:
    """With that text turned into what a sheet would give. `force` keeps what looks like a slip."""
    kind = slug(str(keys.get("kind", token.kind)))
    reader = _Reader(play.rules, token, kind)
    read = dict(keys)
    if (text := _text_of(keys.get("traits"))) is not None:
        read["traits"] = [*items_in(text)]
    elif isinstance(rows := keys.get("traits"), list):
        known = play.game.kind(kind).stats_type().key_names()
        read = {k: v for k, v in _set_by_new_rows(token, rows).items() if k in known} | read
    if (text := _text_of(keys.get("skills"))) is not None:
        read["skills"] = reader.skills(text)
    if (text := _text_of(keys.get("weapons"))) is not None:
        read["weapons"] = [reader.weapon(*each) for each in weapons_in(text)]
    if reader.pairings:
        had = token.own_pairings if isinstance(token, FfgToken) else {}
        read.setdefault("skill-characteristics", {**had, **reader.pairings})
    if reader.slips and not force:
        raise LimitReached(f"{' '.join(reader.slips)} {_IF_MEANT}")
    for note in reader.notes:
        play.log.say(token, f"{token}: {note}.")
    return read


def _set_by_new_rows(token: Token, rows: list[JsonValue]) -> Keys:
    """A form sends the old traits too, whose statistics may have been changed since."""
    held = token.stats.traits if isinstance(token, FfgToken) else ()
    had = statistics_among(held)
    try:
        given = statistics_among([*map(HeldTrait.model_validate, rows)])
    except ValidationError:
        return {}  # The token's own validation words the refusal.
    return {key: value for key, value in given.items() if had.get(key) != value}


def _text_of(value: JsonValue) -> str | None:
    """A line has been split at every comma, those in brackets too."""
    items = value if isinstance(value, list) else [value]
    texts = [item for item in items if isinstance(item, str)]
    return ", ".join(texts) if texts and len(texts) == len(items) else None


def near_matches(word: str, known: Iterable[str]) -> str:
    """A question, or nothing where no name is near or starts so."""
    names, id = [*known], slug(word)[:60].rstrip("-0123456789")
    near = [name for name in names if id and name.startswith(id)]
    near = near or get_close_matches(id, names, n=3, cutoff=_NEAR)
    return f"Did you mean {listed(near[:3], 'or')}?" if near else ""


class _Reader:
    def __init__(self, rules: Rulebook, token: Token, kind: str) -> None:
        self._rules, self._kind = rules, kind
        self.pairings: dict[str, str] = {}
        self._skills = _skills_of(token)
        self.slips: list[str] = []
        self.notes: list[str] = []

    def skills(self, text: str) -> JsonValue:
        ranks: Keys = {}
        for label, rank in ranked_skills(text):
            if rank is None and self._kind not in ("minion", "vehicle"):
                raise Refusal(f"`skills`: give the ranks of {brief(label)}, as in skills=cool 1.")
            ranks[self._skill(label)] = 1 if rank is None else rank
        self._skills |= ranks.keys()
        return [*ranks] if self._kind == "vehicle" else ranks

    def _skill(self, label: str) -> str:
        skill, characteristic = paired_skill(label)
        if characteristic:
            self.pairings[skill] = characteristic
        if not skill or skill in self._skills:
            return skill
        if question := near_matches(skill, SKILLS):
            self.slips.append(f"There is no skill `{brief(label)}`. {question}")
        else:
            self.notes.append(f"{brief(label)} is no skill of the books, and is kept as your own")
        return skill

    def weapon(self, name: str, figures: str | None) -> Keys:
        if figures is None:
            raise Refusal(f"`weapons`: give {brief(name)} its damage, as in weapons={_WEAPON}.")
        try:
            weapon, skill, qualities = read_weapon(self._rules, name, figures)
        except (Unreadable, ValidationError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else f"{error}."
            raise Refusal(f"`weapons`: {brief(name)}: {cause}") from None
        self._skill(skill)
        words = [*_qualities(self._rules), *RANGES, *SKILLS]
        for clause in map(brief, qualities.unread):
            if question := near_matches(clause, [*words, "critical"]):
                self.slips.append(f"{name}: there is no quality `{clause}`. {question}")
            else:
                self.notes.append(f"{name}: {clause} is kept, but not known or applied")
        self.notes += [f"{name}: {clause}" for clause in qualities.assumed]
        return weapon.keys()


def check_typed_skill(skill: str, roller: Token | None) -> None:
    if skill not in _skills_of(roller) and (question := near_matches(skill, SKILLS)):
        raise LimitReached(f"There is no skill `{skill}`. {question} {_IF_MEANT}")


def name_slips_in_weapons(play: Play, before: Token, after: Token) -> None:
    """A form or a sheet is never refused for a name, which may be the GM's own."""
    had = before.weapons if isinstance(before, FfgToken) else ()
    for weapon in after.weapons if isinstance(after, FfgToken) else ():
        for slip in () if weapon in had else _slips_in(play.rules, weapon, after):
            play.log.say(after, f"{after}: {weapon.name}: {slip}")


def _slips_in(rules: Rulebook, weapon: Weapon, holder: Token) -> Iterator[str]:
    if weapon.skill not in _skills_of(holder) and (question := near_matches(weapon.skill, SKILLS)):
        yield f"there is no skill `{weapon.skill}`. {question}"
    for id in weapon.qualities:
        if not rules.trait(Quality, id) and (question := near_matches(id, _qualities(rules))):
            yield f"there is no quality `{id}`. {question}"


def _skills_of(token: Token | None) -> set[str]:
    if not isinstance(token, Character):
        return {*SKILLS}
    return {*SKILLS, *(token.stats.skills or ()), *token.own_pairings}


def _qualities(rules: Rulebook) -> list[str]:
    return [quality.id for quality in rules.all_of(Quality)]
