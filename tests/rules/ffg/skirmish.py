"""Two heroes against a rival, a nemesis and a minion group, on foot or in two craft."""

from rules.base import GM
from tests.table import Game

_ARMS = (
    "weapons=Rifle (ranged-heavy; damage 9; critical 3; long),"
    "Pistol (ranged-light; damage 6; critical 3; medium),"
    "Knife (melee; damage +1; critical 3; engaged)"
)
_SHEET = f"agility=3 skills=ranged-heavy 2,gunnery 1 {_ARMS}"
_GUN = "weapons=Laser (gunnery; damage 6; critical 3; close)"


def skirmish(*more):
    return Game(
        f"add Kira kind=pc wt=30 st=12 {_SHEET}",
        f"add Rex kind=pc wt=30 st=12 {_SHEET}",
        f"add Thug kind=rival wt=50 {_SHEET}",
        f"add Boss kind=nemesis wt=50 st=20 {_SHEET}",
        f"add Troopers kind=minion count=3 wt=5 agility=3 skills=ranged-heavy {_ARMS}",
        *more,
    )


def dogfight(*more):
    """Kira flies the Fighter, with Rex aboard, and the Boss flies the Raider."""
    craft = f"kind=vehicle ht=40 sst=15 speed=5 {_GUN}"
    return skirmish(
        f"add Fighter silhouette=3 current-speed=4 pilot=Kira crew=Rex {craft}",
        f"add Raider silhouette=4 current-speed=5 pilot=Boss {craft}",
        *more,
    )


def shot(game, by="Kira", at="Thug", keys="weapon=Rifle range=medium"):
    """Unchanged, it is 2p1a2d."""
    return game(f"pool {by} against={at} {keys}")["dice"]


def volley(game, by="Fighter", at="Raider", keys=""):
    """Unchanged, it is 1p2a2d."""
    return shot(game, by, at, f"weapon=Laser {keys}")


def check(game, by, skill="cool"):
    """Unchanged, Cool is 2a1d."""
    return game(f"pool {by} skill={skill} difficulty=1")["dice"]


def spending(game, name, audience=GM):
    """The buttons of its open roll, by id."""
    return {each.id: each for roll in game.views(audience)[name].rolls for each in roll.actions}


def one_click(game, name, **request):
    return {each["id"]: each for each in game(f"actions {name}", **request)["actions"]}
