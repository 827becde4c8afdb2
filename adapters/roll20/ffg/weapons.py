"""A weapon's qualities, which are free text on the sheet and in a roll's label."""

from itertools import islice

from rules import Rulebook
from rules.base import Keys, limits
from rules.ffg.notation import qualities_in


def qualities_of(text: str, rules: Rulebook) -> Keys:
    """The field holds no prose, so a label that is no quality is kept for the rules to report."""
    listed = qualities_in(rules, text[: limits.TEXT_LENGTH])
    return dict(islice((listed.doubtful | listed.known).items(), limits.RECORDS_A_TOKEN))
