"""A cast whose secret names and numbers can be told from all else that a table says."""

SECRET_NAMES = {"lurker": "Xorvath", "ghost": "Quillrunner", "masked": "Zebulith"}
OTHER_NAMES = {"lurker": "e", "ghost": "is", "masked": "B"}
"""Each is also part of ordinary sentences."""

_CASTS = {
    "ffg": """
        add Kira kind=pc wt=30 st=30 soak=2 parry=2
        add "{lurker}" kind=nemesis wt=7919 st=6007 soak=1013 wounds=2203 hidden=yes
        add "{masked}" kind=rival wt=8111 soak=1201 wounds=3301
        add Troopers kind=minion count=3 wt=5003 soak=1301
        add Tramp kind=vehicle ht=22 sst=15 silhouette=4 speed=3 pilot="{lurker}" crew=Kira
        add "{ghost}" kind=vehicle ht=9001 sst=4111 silhouette=5 crew=Kira,"{masked}" hidden=yes
    """,
    "d6": """
        table system=d6
        add Kira kind=character strength=3D technical=3D player=yes
        add "{lurker}" kind=character strength=2D perception=71D hidden=yes
        add "{masked}" kind=character strength=2D knowledge=73D weapons=Cannon (61D)
        add Guard kind=character strength=37D armor-energy=41D
        add Skiff kind=vehicle body=2D maneuver=2D weapons=2 pilot="{lurker}" crew=Kira
        add "{ghost}" kind=starship body=3D maneuver=79D weapons=2 crew=Kira,"{masked}" hidden=yes
    """,
}
_LARGE = 1_000
_MANY_DICE = 30


def cast(system, names):
    return [line.strip().format(**names) for line in _CASTS[system].strip().splitlines()]


def secret_numbers(views):
    """Those of the GM's views of everyone but the party that are large enough to recognize."""
    values = [v for view in views if not view.party for v in view.model_dump().values()]
    codes = [value.partition("+")[0] for value in values if isinstance(value, str)]
    return {str(value) for value in values if isinstance(value, int) and value > _LARGE} | {
        code for code in codes if code[:-1].isdigit() and int(code[:-1]) > _MANY_DICE
    }


def with_large_hits(call, game, random):
    """So that a blow gets past a foe's soak."""
    foes = [
        id for id, token in game.table.tokens.items() if getattr(token.stats, "soak", 0) > _LARGE
    ]
    if call.verb == "attack" and call.targets and {*call.targets} <= {*foes}:
        return call.with_values({"damage": random.randrange(1_400, 2_000)})
    return call
