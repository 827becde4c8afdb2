"""The rolls on which something may still be spent, as each audience may see them."""

from rules.base.actors import Actor
from rules.book.rulebook import Rulebook
from rules.state.tokens import Token
from rules.views.common import Action, View, button_action


class RollView(View):
    entry: int
    """The number of the log entry that shows it."""
    rolled: str
    left: str
    owner: str | None
    actions: list[Action]


def roll_views(token: Token, rules: Rulebook, audience: Actor) -> list[RollView]:
    if audience.role == "viewer" or not token.roll_entries:
        return []
    views = []
    for roll in token.open_rolls(rules):
        own = [button_action(each) for each in roll.buttons if audience.controls(each.owner)]
        if own or audience.controls(roll.owner):
            views.append(
                RollView(
                    entry=roll.entry,
                    rolled=roll.rolled,
                    left=roll.left,
                    owner=roll.owner,
                    actions=own,
                )
            )
    return views
