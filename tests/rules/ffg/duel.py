"""An attacker, Ana, and her target, Bo, with whatever traits a test gives them."""

from rules.base import Call
from tests.table import Game


def weapon(name, skill, damage, **more):
    qualities = {key.replace("_", "-"): rating for key, rating in more.pop("has", {}).items()}
    return {
        "name": name,
        "skill": skill,
        "damage": damage,
        "crit": 3,
        "qualities": qualities,
    } | more


def gun(**has):
    return weapon("Gun", "ranged-heavy", 9, has=has)


ARMS = [
    gun(),
    weapon("Pistol", "ranged-light", 6),
    weapon("Ax", "melee", 7),
    weapon("Fist", "brawl", 4),
    weapon("Saber", "lightsaber", 6),
]
SHIP = {"kind": "vehicle", "ht": 40, "sst": 30, "armor": 1, "silhouette": 3}


def add(name, **statistics):
    return Call(verb="add", targets=[name], values=statistics)


def duel(ana="", bo="", *, arms=ARMS, attacker=None, target=None):
    """Ana has 2 in each characteristic and no ranks. Bo has soak 3."""
    sheet = {"wt": 60, "st": 30, "skills": {}}
    return Game(
        add("Ana", kind="pc", traits=listed(ana), weapons=arms, **sheet | (attacker or {})),
        add("Bo", kind="nemesis", traits=listed(bo), **sheet | {"soak": 3} | (target or {})),
        "destiny light=2 dark=2",
    )


def listed(traits):
    return [trait for trait in traits.split(", ") if trait]


def dealt(game, keys, track="wounds", target="Bo"):
    before = game[target][track]
    game(f"attack {target} by=Ana {keys}" + " successes=1" * ("successes" not in keys))
    return game[target][track] - before


def dice(game, keys):
    return game(f"pool Ana against=Bo {keys}")["dice"]


def buttons(game):
    return {button.option.label: button for button in game.last.entries[0].buttons}


def press(game, label, **request):
    game(buttons(game)[label].option.calls[0], **request)
