"""A token's skills, as they are typed and stored."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.base import limits
from rules.base.model import Slug
from rules.d6.tokens.codes import DiceCode

_SKILL = re.compile(r"(.*?)[\s:]*(\d+\s*d.*)", re.IGNORECASE)


def _typed_skills(given: object) -> object:
    """Typed as a stat block lists them: `blaster 4D, dodge 3D+1`."""
    if not isinstance(given, str | list):
        return given
    items = [given] if isinstance(given, str) else given
    matches = [_SKILL.fullmatch(str(item)[: limits.NAME_LENGTH]) for item in items if item]
    if not all(match and match[1] for match in matches):
        raise ValueError("give each skill with its dice, like skills=blaster 4D,dodge 3D+1")
    return {match[1]: match[2] for match in matches if match}


_Listed = Field(max_length=limits.RECORDS_A_TOKEN)
Skills = Annotated[dict[Slug, DiceCode], _Listed, BeforeValidator(_typed_skills)]
SkillAttributes = Annotated[dict[Slug, Slug], _Listed]
