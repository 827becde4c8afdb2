"""A weapon's qualities, which are free text on the sheet and in a roll's label."""

from itertools import islice

from adapters.notation.ffg.qualities import qualities_in
from rules.base import Keys, limits


def qualities_of(text: str) -> Keys:
    """The field holds no prose, so a label that is no quality is kept for the rules to report."""
    listed = qualities_in(text[: limits.TEXT_LENGTH])
    return dict(islice((listed.doubtful | listed.known).items(), limits.RECORDS_A_TOKEN))
