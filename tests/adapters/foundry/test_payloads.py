"""Cases that differ only in their figures. The browser tests play one of each kind."""

import pytest

from rules import catalog_for
from tests.adapters.foundry.desk import Desk
from tests.standins.foundry.actors import (
    d6_character,
    exported,
    ffg_character,
    ffg_vehicle,
    ffg_weapon,
    quality,
)

STUNNED = 33


@pytest.fixture
def ffg():
    desk = Desk()
    desk.place(ffg_character("Kira", wt=20), player=True)
    desk.place(ffg_character("Brute", "nemesis", wt=30, soak=4))
    return desk


@pytest.mark.parametrize(("name", "rows"), [("criticalinjury", 29), ("criticaldamage", 19)])
def test_every_real_critical_item_finds_its_row(ffg, name, rows):
    items = exported(f"ffg-1.809-{name}-items")
    actor = ffg_character("Veteran") if rows == 29 else exported("ffg-1.901-vehicle-yt-1300")
    held = ffg.place(actor | {"items": items})
    table = catalog_for(ffg.table.config).tables["injury" if rows == 29 else "critical-hit"]
    assert held["criticals"] == [row.id for row in table] and len(table) == rows


# One success against soak 4, and what Vicious adds to the critical.
@pytest.mark.parametrize(
    ("name", "wounds", "vicious"),
    [
        ("Blaster Pistol", 3, 0),
        ("Lightsaber", 11, 20),
        ("Disruptor Pistol", 7, 40),
        ("Thermal Detonator", 21, 40),
    ],
)
def test_each_real_weapon_wounds_and_crits_and_undo_removes_the_lot(ffg, name, wounds, vicious):
    weapon = next(each for each in exported("ffg-1.901-weapons") if each["name"] == name)
    face, row, icon = (
        (STUNNED - vicious, "Stunned", "Staggered") if vicious < 40 else (3, "Bowled Over", "Prone")
    )
    ffg.random.faces.append(face)
    symbols = {"success": 1, "advantage": weapon["system"]["crit"]["value"]}
    ffg.roll("Kira", "Brute", item=weapon, symbols=symbols)
    on_sheet = ffg.actors["Brute"]["system"]["stats"]["wounds"]
    assert (ffg["Brute"]["wounds"], on_sheet["value"]) == (wounds, wounds)
    if ffg.offers():  # Its other qualities compete for the Advantage.
        ffg.do("choose critical")
    assert ffg.criticals("Brute") == [row]
    assert icon in ffg.icons("Brute")

    while ffg["Brute"]["wounds"]:
        ffg.do("undo")
    assert (on_sheet["value"], ffg.criticals("Brute"), ffg.icons("Brute")) == (0, [], [])


@pytest.mark.parametrize(
    ("line", "skill", "key"),
    [
        ("medicine Brute by=Kira", "Medicine", "wounds"),
        ("recover Kira", "Cool", "strain"),
        ("recover Kira", "Discipline", "strain"),
        ("damage-control Skiff by=Kira what=hull", "Mechanics", "wounds"),
    ],
)
def test_a_skill_roll_answers_the_offer_that_waits_for_it(ffg, line, skill, key):
    ffg.place(ffg_vehicle("Skiff"))
    patient, ana = line.split()[1], ffg.player("Kira")
    ffg.do(f"set {patient} {key}=8", line)
    [offer] = ffg.offers(ana)
    assert "Enter the roll" in [option.label for option in offer.options]
    ffg.roll("Kira", skill=skill, symbols={"success": 2})
    assert (ffg[patient][key], ffg.offers(ana)) == (6, [])


@pytest.mark.parametrize(
    ("deadliness", "indexes"),
    [(1, [3, 5, 6]), (2, [2, 4, 5]), (3, [2, 3, 4]), (4, [1, 2, 3]), (5, [1, 2, 3])],
)
def test_each_deadliness_table_stores_a_level_that_reads_back_the_same(deadliness, indexes):
    d6 = Desk("d6")
    d6.place(d6_character("Thug", "npc"), settings={"deadliness": deadliness})
    for level, index in zip(["wounded", "wounded-twice", "incapacitated"], indexes, strict=True):
        d6.do(f"set Thug level={level}")
        assert (d6["Thug"]["level"], d6.actors["Thug"]["system"]["wounds"]["value"]) == (
            level,
            index,
        )


@pytest.mark.parametrize(("attributes", "criticals"), [([], 1), ([{"mod": "Add Advantage"}], 0)])
def test_superiors_advantage_is_added_unless_the_system_has(ffg, attributes, criticals):
    superior = quality("Superior")
    superior["system"]["attributes"] = attributes
    weapon = ffg_weapon(crit=3, qualities=[superior])
    ffg.roll("Kira", "Brute", item=weapon, symbols={"success": 1, "advantage": 2})
    assert len(ffg["Brute"]["criticals"]) == criticals
