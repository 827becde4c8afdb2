"""What everything is made of: models, limits, refusals, actors and commands as data."""

from rules.base.actors import GM, ONLOOKER, Actor, Request
from rules.base.calls import Call
from rules.base.dice import Dice
from rules.base.errors import Refusal, explain, suggest
from rules.base.language import parse
from rules.base.model import (
    Amount,
    Frozen,
    Keys,
    Model,
    Name,
    References,
    Signed,
    Slug,
    hyphenated,
    slug,
    tidy_name,
)
from rules.base.words import counted, listed

__all__ = [
    "GM",
    "ONLOOKER",
    "Actor",
    "Amount",
    "Call",
    "Dice",
    "Frozen",
    "Keys",
    "Model",
    "Name",
    "References",
    "Refusal",
    "Request",
    "Signed",
    "Slug",
    "counted",
    "explain",
    "hyphenated",
    "listed",
    "parse",
    "slug",
    "suggest",
    "tidy_name",
]
