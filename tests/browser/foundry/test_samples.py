"""Real exports, prepared by the stand-in as their game system prepares them."""

import pytest

from tests.browser.foundry.game import STUNNED, cards, press
from tests.standins.foundry.actors import exported, ffg_character
from tests.standins.foundry.editions import EVERY_D6, on

VEHICLE_KEYS = ("silhouette", "speed", "handling", "ht", "sst", "armor", "fore", "port", "aft")


def test_every_ffg_vehicle_is_read_to_its_numbers(ffg):
    expected = {
        "ffg-1.901-vehicle-tie-ln": (3, 5, 3, 6, 8, 2, 0, 0, 0),
        "ffg-1.901-vehicle-yt-1300": (4, 3, -1, 22, 15, 3, 1, 0, 1),
        "ffg-1.901-vehicle-cr90": (5, 3, -1, 50, 25, 5, 2, 1, 2),
        # Its armor is stored as 0, and its critical's own effect adds 1.
        "ffg-2.0.4-vehicle-with-crit": (3, 4, 1, 15, 12, 1, 1, 0, 1),
    }
    for name, numbers in expected.items():
        data = exported(name)
        held = ffg.held(ffg.place(data.get("documents", {"actor": data})["actor"]))
        assert tuple(held[key] for key in VEHICLE_KEYS) == numbers, name
    assert len(held["criticals"]) == 1
    turbolaser = ffg.bridge.gm.tokens[exported("ffg-1.901-vehicle-cr90")["name"]]["weapons"][0]
    assert turbolaser["qualities"] == {"breach": 3, "slow-firing": 1, "linked": 1}


@on(EVERY_D6)
def test_every_d6_actor_is_read_to_its_numbers(game):
    game.pair()
    expected = {
        "od6s-0.7.11-npc-r2": {"strength": "1D", "armor-physical": "0D", "level": "healthy"},
        "od6s-legacy-npc-stormtrooper": {
            "strength": "2D",
            "armor-physical": "2D",
            "armor-energy": "1D",
        },
        "od6s-0.7.11-starship-x-wing": {
            "body": "4D",
            "shields": "1D",
            "maneuver": "3D",
            "space": 8,
            "scale": "starfighter",
            "level": "intact",
        },
    }
    for name, numbers in expected.items():
        held = game.held(game.place(exported(name)))
        assert {key: held[key] for key in numbers} == numbers, name
    assert [weapon["damage"] for weapon in held["armament"]] == ["9D", "6D"]


def test_real_talents_count_from_items_and_from_a_tree(ffg):
    durable, lethal_blows, tree = exported("ffg-1.901-talents-and-tree")
    nodes = [node for node in tree["system"]["talents"].values() if node["name"] == "Lethal Blows"]
    for node in nodes[:2]:
        node["islearned"] = True
    held = ffg.held(ffg.place(ffg_character("Marauder", items=[durable, lethal_blows, tree])))
    assert (held["durable"], held["lethal-blows"]) == (1, 3)


def test_a_real_weapon_wounds_and_crits_and_undo_removes_the_lot(ffg):
    """The system adds Kira's Brawn of 3 to the ax, and Vicious adds 30 to the critical."""
    ax = next(each for each in exported("ffg-1.901-weapons") if each["name"] == "Vibro-ax")
    ffg.gm.embed(ffg.kira.actor, "Item", ax)
    rating = ax["system"]["crit"]["value"]
    ffg.attack(ffg.kira, ffg.brute, weapon="Vibro-ax", critical=STUNNED - 30, advantage=rating)
    ffg.agrees(ffg.brute, "wounds", 8)
    if ffg.bridge.gm.offers:  # Its other qualities compete for the Advantage.
        ffg.bridge.gm.do("choose critical")
    ffg.becomes(lambda: list(ffg.gm.criticals(ffg.brute.actor)), ["Stunned"])
    ffg.becomes(lambda: "Staggered" in ffg.gm.icons(ffg.brute.actor), True)

    while ffg.held(ffg.brute)["wounds"]:
        shown = cards(ffg.gm).locator("[data-entry]").get_attribute("data-entry")
        press(cards(ffg.gm), "Undo")
        cards(ffg.gm).locator(f'[data-entry="{shown}"]:not(.undone)').wait_for(state="detached")
    ffg.agrees(ffg.brute, "wounds", 0)
    assert ffg.gm.criticals(ffg.brute.actor) == {} and ffg.gm.icons(ffg.brute.actor) == []


def test_a_weapon_with_no_damage_and_a_null_quality_deals_its_successes(ffg):
    if ffg.edition.folder and ffg.gm.act("isFork"):
        pytest.skip("the fork cannot draw a sheet that has such a weapon")
    weapon = exported("ffg-legacy-weapon-null-modifier")
    ffg.forgive("_getSummarizedQualities")  # The system cannot draw its own card for it.
    ffg.gm.embed(ffg.kira.actor, "Item", weapon)
    ffg.attack(ffg.kira, ffg.brute, weapon=weapon["name"], success=6, advantage=5)
    ffg.agrees(ffg.brute, "wounds", 2)
    assert ffg.held(ffg.brute)["criticals"] == []
