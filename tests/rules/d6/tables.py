"""A D6 table, and hits of a known margin."""

from rules import rulebook_for
from rules.base import GM
from rules.views import entry_view, roll_views
from tests.table import Game

RESIST = 10


def d6(*setup, packs="none"):
    return Game(f"table system=d6 packs={packs}", *setup)


def hit(name, margin, *dice, **keys):
    faces = f" dice={','.join(map(str, dice))}" if dice else ""
    rest = "".join(f" {key}={value}" for key, value in keys.items())
    return f"attack {name} damage={RESIST + margin} resist={RESIST}{faces}{rest}"


def differences(game, name, expected):
    """Those of `key=value`, `+status` and `-status` that do not hold, with what does."""
    report, wrong = game[name], []
    for claim in expected.split():
        key, _, value = claim.partition("=")
        if claim[0] in "+-":
            if (claim[1:] in report["statuses"]) != (claim[0] == "+"):
                wrong.append((claim, report["statuses"]))
        elif str(report[key]) != value:
            wrong.append((claim, report[key]))
    return wrong


def expect(game, name, expected):
    wrong = differences(game, name, expected)
    assert not wrong, wrong


def faces_drawn(game):
    return [die.face for die in game.last.entries[0].dice]


def weapon_states(game, name):
    return [weapon["state"] for weapon in game[name]["armament"]]


def options(game):
    """The ids of the newest offer's."""
    return [option.id for option in game.offers()[-1].options]


def faces(*shown):
    """These first, and then a 2 on every die, so that a total is twice its dice."""
    return f"dice={','.join(map(str, (*shown, *[2] * 60)))}"


TWOS = faces()


def buttons(game, audience=GM):
    """Those of the last entry, by label."""
    entry = game.last.entries[-1]
    rules = rulebook_for(game.table.config)
    rolls = [
        roll for token in game.table.tokens.values() for roll in roll_views(token, rules, audience)
    ]
    view = entry_view(entry, audience)
    own = [action for roll in rolls if roll.entry == entry.number for action in roll.actions]
    return {action.label: action.call for action in (*(view.actions if view else ()), *own)}
