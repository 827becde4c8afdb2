"""What format 1 stored for some commands, once upgraded, is what those commands store today.

The JSON is what the release that wrote format 1 made of them, less the keys that play no part.
"""

import pytest

from rules import upgraded_entry, upgraded_offer, upgraded_token
from tests.table import Game

KIRA = "add Kira kind=pc wt=12 st=11 soak=3"
HURT = f"{KIRA}; set Kira wounds=9"
INJURED = f"{KIRA}; crit Kira dice=33"
BLEEDING = f"{KIRA}; crit Kira dice=100 bonus=35"
INFECTED = f"{KIRA}; expose Kira difficulty=3 failures=1"
SHIP = "add Tramp kind=vehicle ht=22 sst=15 silhouette=5 speed=3"
DENTED = f"{SHIP}; set Tramp wounds=5 strain=3"
ADRIFT = f"{SHIP}; damage Tramp wounds=23 dice=1"
TIROG = "table system=d6; add Tirog kind=character strength=3D player=yes"
WOUNDED = f"{TIROG}; attack Tirog damage=15 resist=10"
SKIFF = f"{TIROG}; add Skiff kind=vehicle body=2D maneuver=2D weapons=2 pilot=Tirog"
SLUGGISH = f"{SKIFF}; attack Skiff damage=15 resist=10 dice=1"


def played(commands):
    return Game(*commands.split("; "))


def stored(model):
    return model.model_dump(mode="json", exclude_defaults=True)


@pytest.mark.parametrize(
    ("commands", "marks"),
    [
        (f"{HURT}; medicine Kira successes=1", {"tried:first aid": 2}),
        (f"{INJURED}; wait hours=1; treat Kira failures=1", {"treated:2.1": 60}),
        (f"{HURT}; wait hours=1; stimpack Kira", {"doses-since": 60}),
        (
            f"{INJURED}; crit Kira dice=1; rest Kira nights=2",
            {"nights-rested": 2, "rested-with:2.1": 1, "rested-with:3.1": 1},
        ),
        (
            f"{HURT}; crit Kira dice=33; bacta Kira hours=3",
            {"spare-bacta-hours": 1, "bacta-hours": 3, "rested-with:3.1": 1},
        ),
        (
            f"{INFECTED}; resilience Kira infection=yes failures=1 advantage=1 triumph=1 despair=1",
            {
                "infection:difficulty": 3,
                "infection:boost": 1,
                "infection:helped": 1,
                "infection:hindered": 1,
                "infection:next-try": 11520,
            },
        ),
        (f"{BLEEDING}; damage Kira wounds=25 dice=1,1,1", {"wounds-past-cap": 1}),
        (
            f"{SHIP}; set Tramp wounds=5; damage-control Tramp what=hull successes=1",
            {"tried:Damage Control on its hull": 2},
        ),
        (
            f"add Guard kind=rival wt=9; {SHIP} pilot=Guard; damage Tramp strain=16; round",
            {"no-hero-aboard": 1, "no-strain-since": 0, "stalled": 1},
        ),
        (f"{WOUNDED}; medpac Tirog total=1", {"medpacs-used": 1, "medpac-day-started": 0}),
        (f"{WOUNDED}; rest Tirog days=1", {"resting-at": 2, "minutes-rested": 1440}),
        (
            f"{TIROG}; attack Tirog damage=24 resist=10; round dice=6,6; round dice=6,6",
            {"rounds-dying": 2},
        ),
    ],
)
def test_a_token_remembers_what_it_did(commands, marks):
    *_, token = played(commands).table.tokens.values()
    upgraded = upgraded_token({"marks": marks})["marks"]
    remembered = stored(token.marks)
    remembered.pop("next-night", None)  # Format 1 knew only whole days of rest.
    assert remembered == upgraded


def test_talents_that_were_statistics_become_traits():
    old = {"wt": 12, "adversary": 1, "parry": 0, "lethal-blows": 2, "cortosis": True}
    traits = [
        {"id": "adversary", "name": "Adversary"},
        {"id": "lethal-blows", "name": "Lethal Blows", "rank": 2},
        {"id": "cortosis", "name": "Cortosis"},
    ]
    upgraded = upgraded_token({"name": "Hunter", "stats": old})
    assert upgraded == {"name": "Hunter", "stats": {"wt": 12, "traits": traits}}
    assert upgraded_token({"stats": {"wt": 12}}) == {"stats": {"wt": 12}}


def check(verb, **values):
    return question(verb, **values) | {"skills": ["a-skill"]}


def question(verb, **values):
    call = {"verb": verb} | ({"values": values} if values else {})
    return {"token": "t1.1", "options": [{"calls": [call]}]}


@pytest.mark.parametrize(
    ("commands", "offer"),
    [
        (f"{HURT}; medicine Kira", check("medicine")),
        (f"{INJURED}; medicine Kira critical=stunned", check("medicine", critical="2.1")),
        (f"{INJURED}; treat Kira", check("treat", critical="2.1")),
        (f"{INJURED}; crit Kira dice=1; treat Kira", question("treat", critical="2.1")),
        (f"{INJURED}; rest Kira nights=7", check("resilience", critical="2.1")),
        (f"{INFECTED}; resilience Kira infection=yes", check("resilience", infection=True)),
        (f"{INFECTED}; worsen Kira", question("worsen", symptom="fever")),
        (f"{KIRA}; expose Kira", check("expose")),
        (f"{KIRA}; set Kira strain=3; recover Kira", check("recover")),
        (
            f"{KIRA}; attack Kira damage=7 successes=1 advantage=2 ensnare=2 spend=ensnare; "
            "escape Kira",
            check("escape", what="ensnare"),
        ),
        (f"{DENTED}; damage-control Tramp", question("damage-control", what="strain")),
        (f"{ADRIFT}; emergency-repair Tramp", check("emergency-repair")),
        (f"{SHIP}; crit Tramp dice=30; turn Tramp", check("regain-control")),
        (f"{SHIP}; crit Tramp dice=50 component=landing-gear", question("land")),
        (f"{TIROG}; attack Tirog damage=20 resist=10; first-aid Tirog", check("first-aid")),
        (f"{WOUNDED}; medpac Tirog", check("medpac")),
        (f"{WOUNDED}; bacta Tirog", check("bacta")),
        (f"{WOUNDED}; downtime days=3 rest=Tirog", check("rest", roll=True)),
        (f"{SKIFF}; operate Skiff difficulty=10", check("operate", difficulty=10)),
        (f"{SKIFF}; operate Skiff land=yes difficulty=10", check("operate", land=True)),
        (f"{SLUGGISH}; repair Skiff", question("repair", what="maneuver")),
        (f"{SLUGGISH}; repair Skiff what=maneuver", check("repair", what="maneuver")),
        (f"{SKIFF}; attack Skiff damage=24 resist=10 dice=3; shut-down Skiff", check("shut-down")),
    ],
)
def test_an_offer_gets_the_job_that_withdraws_it(commands, offer):
    *_, today = played(commands).table.offers.values()
    assert upgraded_offer(offer) == offer | {"job": [*today.job]}


@pytest.mark.parametrize(
    "offer",
    [
        question("passenger-damage", level="light"),
        {"token": "t1.1", "options": [{"id": "left-arm"}]},
        {"options": [{"id": "allow", "calls": [{"verb": "medicine", "targets": ["t1.1"]}]}]},
    ],
)
def test_an_offer_that_no_command_overtakes_gets_no_job(offer):
    assert upgraded_offer(offer) == offer


EPISODE = "table system=d6 packs=episode-d6"
INJURY = f"{EPISODE}; add Tirog kind=character strength=3D; attack Tirog damage=20 resist=10"


@pytest.mark.parametrize(
    ("commands", "labels"),
    [
        (
            f"{KIRA}; attack Kira damage=15 successes=1 advantage=3 crit=3 dice=5,7",
            ["the weapon's critical", "the threshold's critical"],
        ),
        (
            f"{BLEEDING}; attack Kira damage=20 successes=1 dice=5,7",
            ["the threshold's critical", "Bleeding Out's critical"],
        ),
        (
            f"{KIRA}; attack Kira damage=7 pool=1a1d dice=4,1",
            ["the ability die", "the difficulty die"],
        ),
        (
            f"{ADRIFT}; emergency-repair Tramp successes=1; set Tramp wounds=5; "
            "attack Tramp damage=3 successes=1 dice=1",
            ["the jury-rigged craft's critical"],
        ),
        (
            f"{TIROG}; attack Tirog damage=2D dice=3,4,1,2,3",
            [
                *("the damage", "the wild die of the damage"),
                *("the resistance", "the wild die of the resistance"),
            ],
        ),
        (
            f"{SKIFF}; attack Skiff damage=15 resist=10 dice=4,2,1,1,2,3",
            [
                *("the vehicle-light table", "the weapon hit", "the wild die of Tirog's damage"),
                *("Tirog's resistance", "the wild die of Tirog's resistance"),
            ],
        ),
        (f"{TIROG}; attack Tirog damage=20 resist=10", ["minutes"]),
        (f"{INJURY} dice=1", ["the incapacitated-injury table", "the chance of Groin Wound"]),
        (f"{INJURY} dice=4", ["the incapacitated-injury table", "rounds"]),
        (
            f"{EPISODE}; add Cutter kind=starship body=2D weapons=3; "
            "attack Cutter damage=24 resist=10 dice=2,6",
            ["the ship-medium table", "Weapons"],
        ),
    ],
)
def test_a_corrected_hit_will_find_its_dice(commands, labels):
    steps = [{"kind": "arithmetic"}, {"token": "t2.1", "text": "Tirog takes 1D aboard."}]
    dice = [{"purpose": label, "sides": 6, "face": 4} for label in labels]
    upgraded = upgraded_entry({"steps": steps, "dice": dice, "hit": {"origin": 4, "dice": dice}})

    today = dict.fromkeys(die.purpose for die in played(commands).last.entries[0].hit.dice)
    named = [{"purpose": purpose, "sides": 6, "face": 4} for purpose in today]
    assert upgraded == {"steps": steps, "dice": dice, "hit": {"origin": 4, "dice": named}}


def test_what_an_undo_would_bring_back_is_upgraded_too():
    def entry(marks, offer):
        changes = [
            {"part": "token", "id": "t1.1", "before": {}, "after": {"marks": marks}},
            {"part": "offer", "id": "3.1", "before": offer, "after": None},
            {"part": "clock", "before": {"round": 1}, "after": {"round": 2}},
        ]
        return {"number": 4, "changes": changes}

    old = entry({"tried:first aid": 2}, check("medicine"))
    new = entry({"tried": {"first-aid": 2}}, check("medicine") | {"job": ["medicine"]})
    assert upgraded_entry(old) == new


@pytest.mark.parametrize(
    ("commands", "status", "effect"),
    [
        (
            f"{KIRA}; crit Kira dice=93",
            "at-the-brink",
            {"each-check": [{"when": "in-encounter", "suffer": {"strain": 1}}]},
        ),
        (
            f"{EPISODE}; add Ana kind=character strength=3D; "
            "attack Ana damage=23 resist=10 dice=6,1,12,1",
            "ruined-heart",
            {"then": [{"do": "kill"}]},
        ),
    ],
)
def test_a_condition_follows_todays_ruling(commands, status, effect):
    (token,) = played(commands).table.tokens.values()
    (upgraded,) = upgraded_token({"conditions": [{"status": status, "effect": effect}]})[
        "conditions"
    ]
    assert upgraded["effect"] == stored(token.conditions[0].effect)
