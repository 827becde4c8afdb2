"""The statistics that `add` and `set` take as text: `skills`, `weapons` and `traits`."""

from collections.abc import Iterable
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
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.traits import Quality
from rules.state.tokens import Token

_WEAPON = "Ax (melee; damage +3; critical 3; engaged; Pierce 2)"
_NEAR = 0.72


def read_typed(play: Play, token: Token, keys: Keys, force: bool) -> Keys:
    """With that text turned into what a sheet would give. `force` keeps what looks like a slip."""
    reader = _Reader(play.rules, token, slug(str(keys.get("kind", token.kind))))
    read = dict(keys)
    if (text := _text_of(keys.get("traits"))) is not None:
        read["traits"] = [*items_in(text)]
    if (text := _text_of(keys.get("skills"))) is not None:
        read = reader.skills(text) | {key: read[key] for key in read if key != "skills"}
    if (text := _text_of(keys.get("weapons"))) is not None:
        read["weapons"] = [reader.weapon(*each) for each in weapons_in(text)]
    if reader.slips and not force:
        raise LimitReached(f"{' '.join(reader.slips)} If it is your own, add `force=yes`.")
    for note in reader.notes:
        play.log.say(token, f"{token}: {note}.")
    return read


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
        own = token.stats.skills if isinstance(token, Character) else None
        self._pairings = token.own_pairings if isinstance(token, FfgToken) else {}
        self._skills = {*SKILLS, *(own or ())}
        self.slips: list[str] = []
        self.notes: list[str] = []

    def skills(self, text: str) -> Keys:
        ranks: Keys = {}
        paired: Keys = {}
        is_group = self._kind in ("minion", "vehicle")
        for label, rank in ranked_skills(text):
            skill, characteristic = paired_skill(label)
            self._check_skill(label)
            if rank is None and not is_group:
                raise Refusal(f"`skills`: give the ranks of {brief(label)}, as in skills=cool 1.")
            ranks[skill] = 1 if rank is None else rank
            paired |= {skill: characteristic} if characteristic else {}
        self._skills |= ranks.keys()
        if self._kind == "vehicle":
            return {"skills": [*ranks]}
        pairings: Keys = {"skill-characteristics": {**self._pairings, **paired}} if paired else {}
        return {"skills": ranks} | pairings

    def _check_skill(self, label: str) -> None:
        skill = paired_skill(label)[0]
        if not skill or skill in self._skills:
            return
        if question := near_matches(skill, SKILLS):
            self.slips.append(f"There is no skill `{brief(label)}`. {question}")
        else:
            self.notes.append(f"{brief(label)} is no skill of the books, and is kept as your own")

    def weapon(self, name: str, figures: str | None) -> Keys:
        if figures is None:
            raise Refusal(f"`weapons`: give {brief(name)} its damage, as in weapons={_WEAPON}.")
        try:
            weapon, skill, qualities = read_weapon(self._rules, name, figures)
        except (Unreadable, ValidationError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else f"{error}."
            raise Refusal(f"`weapons`: {brief(name)}: {cause}") from None
        self._check_skill(skill)
        words = [*(quality.id for quality in self._rules.all_of(Quality)), *RANGES, *SKILLS]
        for clause in map(brief, qualities.unread):
            if question := near_matches(clause, [*words, "critical"]):
                self.slips.append(f"{name}: there is no quality `{clause}`. {question}")
            else:
                self.notes.append(f"{name}: {clause} is kept, but not known or applied")
        self.notes += [f"{name}: {clause}" for clause in qualities.assumed]
        return weapon.keys()


def name_slips_in_weapons(play: Play, before: Token, after: Token) -> None:
    """A form or a sheet is never refused for a name, which may be the GM's own."""
    had = before.weapons if isinstance(before, FfgToken) else ()
    own = after.stats.skills if isinstance(after, Character) else None
    qualities = [quality.id for quality in play.rules.all_of(Quality)]
    for weapon in after.weapons if isinstance(after, FfgToken) else ():
        unknown = [("quality", id, qualities) for id in weapon.qualities]
        unknown = [each for each in unknown if not play.rules.trait(Quality, each[1])]
        if weapon.skill not in SKILLS and weapon.skill not in (own or ()):
            unknown.append(("skill", weapon.skill, [*SKILLS]))
        for sort, id, known in () if weapon in had else unknown:
            if question := near_matches(id, known):
                play.log.say(
                    after, f"{after}: {weapon.name}: there is no {sort} `{id}`. {question}"
                )
