"""The same words give the same figures, wherever a person typed them."""

import pytest

from adapters.foundry.document import Document
from adapters.foundry.starwarsffg.statistics import read_statistics
from adapters.foundry.starwarsffg.weapons import read_weapon
from adapters.roll20.ffg.weapons import qualities_of
from tests.adapters.statblocks.invented import SMUGGLER
from tests.adapters.statblocks.reading import RULES, only
from tests.standins.foundry.actors import ffg_character, ffg_weapon, talent
from tests.table import Game


def imported_weapon(**profile):
    [weapon] = only(SMUGGLER | {"weapons": [{"name": "Odd", "damage": 5} | profile]})["weapons"]
    return weapon


def in_foundry(text):
    item = ffg_weapon()
    item["system"]["special"] = {"value": text}
    return read_weapon(Document(item), RULES).qualities.ranks


def in_a_stat_block(text):
    return imported_weapon(qualities=[text])["qualities"]


def in_roll20(text):
    return qualities_of(text, RULES)


def typed(text):
    game = Game(f"add Kira kind=rival wt=9 weapons=Odd (melee; damage 5; {text})")
    return game["Kira"]["weapons"][0]["qualities"]


@pytest.mark.parametrize("reader", [in_foundry, in_a_stat_block, in_roll20, typed])
@pytest.mark.parametrize(
    ("text", "qualities"),
    [
        ("Pierce 2 Vicious 1", {"pierce": 2, "vicious": 1}),
        ("Pierce (2) Sunder", {"pierce": 2, "sunder": 1}),
        ("Pierce Quality 2", {"pierce": 2}),
        ("Innacurate 1, Limited 3", {"inaccurate": 1, "limited-ammo": 3}),
        ("SLOWFIRING 2; StunSetting", {"slow-firing": 2, "stun-setting": 1}),
        ("Stun Damage (Droids only) Disorient 5", {"stun-damage-droid": 1, "disorient": 5}),
        ("Autofire, Knockdown Sunder", {"auto-fire": 1, "knockdown": 1, "sunder": 1}),
        ("Blast 4, Blast 6", {"blast": 4}),
    ],
)
def test_qualities(reader, text, qualities):
    assert reader(text) == qualities


def test_a_critical_rating_may_name_its_advantage():
    assert imported_weapon(critical="2 Adv")["crit"] == 2
    assert read_weapon(Document(ffg_weapon(crit="2 Adv")), RULES).crit == 2


def test_a_stat_blocks_damage_may_name_brawn():
    weapon = imported_weapon(damage="Brawn + 2")
    assert (weapon["damage"], weapon["adds-brawn"]) == (2, True)


@pytest.mark.parametrize("label", ["Lethal Blows 2", "Lethal Blows (2)"])
def test_a_talents_rank_may_be_in_its_name(label):
    live = ffg_character("Kira") | {"talentList": [{"name": label, "rank": 1}]}
    (held,) = read_statistics(Document(live), RULES)["traits"]
    assert (held["id"], held["rank"]) == ("lethal-blows", 2)
    assert only(SMUGGLER | {"talents": [label]})["lethal-blows"] == 2


def test_a_translated_talent_counts_in_an_export_as_on_the_live_sheet():
    export = ffg_character("Brute", "nemesis", items=[talent("Adversaire", 2, "ADV")])
    assert only(export)["adversary"] == 2
