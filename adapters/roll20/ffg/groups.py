"""A minion group's size, which GMs are used to lowering on the sheet as its members fall."""

from rules import Table, Token
from rules.ffg import Minions


def size_at_full_strength(on_sheet: int, known: Token | None, table: Table, wounds: int) -> int:
    """The group's wounds count its fallen already, so they must not come off its size as well.

    `wounds` are those that the tabletop shows, which the table may not have yet.
    """
    if not isinstance(known, Minions) or on_sheet >= known.stats.count:
        return on_sheet
    copies = (t for t in table.tokens.values() if isinstance(t, Minions) and t.stats == known.stats)
    is_for_the_fallen = any(copy.members_standing() <= on_sheet for copy in copies)
    has_losses = wounds > known.member_threshold or known.members_standing() < known.stats.count
    return known.stats.count if is_for_the_fallen or has_losses else on_sheet
