"""D6 stat blocks on a whole page: among prose, across page breaks and in broken columns."""

import pytest

from tests.adapters.statblocks.reading import arms, only, picked, read, statistics, warned

LURKER = "MARSH LURKER\nDEXTERITY 2D\nSTRENGTH 5D\nMove: 14\nSize: 2 meters"
BARGE = """Ore Barge
Craft: Dunmar
Scale: Starfighter
Skill: Space transports: barge
Space: 3
Hull: 4D
Weapons:
Cutter
Fire Arc: Front
Skill: Starship gunnery
Damage: 5D"""
TEMPLATE = """Character Name: Type: Reef Diver

DEXTERITY | 3D | PERCEPTION | 2D+1
Dodge |  | Search

KNOWLEDGE | 2D | STRENGTH | 4D
Survival |  | Swimming
{first}

MECHANICAL | 2D+2 | TECHNICAL | 1D
Sensors |  | First aid

{second}

SPECIAL ABILITIES
Move: 9
Equipment: Spear (STR+1D)"""


@pytest.mark.parametrize(
    "prose",
    [
        "## Fair Fights\n\nPicture a thug who has Dexterity 3D, Strength 4D and little else.",
        "A tame one was raised to have\nKnowledge 2D, which is rare.",
        "Say that she had Dexterity 3D and Strength 2D. Her twin, with Dexterity 4D, is faster.",
        "Ilo gives it the following scores: Knowledge 2D, Strength 3D, and Technical 1D.",
    ],
)
def test_prose_that_lists_attributes_is_no_block_and_joins_none(prose):
    reading = read(f"{LURKER}\n\n{prose}")
    assert (reading.problems, [*map(statistics, reading.blocks)]) == ([], [only(LURKER)])
    assert "no D6 character or craft is in" in reading.warnings[0]


def test_a_block_may_open_as_a_sentence():
    keys = only("Dock Guard\nEach has Dexterity 3D, Strength 4D. Move: 10.")
    assert picked(keys, "name strength") == ["Dock Guard", "4D"]


def test_the_prose_of_the_next_page_is_no_part_of_a_figure():
    keys, _ = warned(f"{BARGE}\n\n[page 9]\n\nrocks fall, causing 2D damage.")
    assert arms(keys, "damage") == {"Cutter": ["5D"]}


@pytest.mark.parametrize("place", ["first", "second"])
def test_a_skill_that_is_not_the_books_does_not_end_a_template(place):
    keys = only(TEMPLATE.format(**{"first": "", "second": "", place: "Kelp Lore"}))
    assert picked(keys, "name technical move") == ["Reef Diver", "1D", 9]
    assert arms(keys, "damage") == {"Spear": ["STR+1D"]}


def test_a_title_still_ends_a_template_that_has_only_attributes_and_skills():
    reading = read("Diver\nDEXTERITY 3D\nDodge\nSTRENGTH 2D\nSwimming\n\n" + LURKER)
    assert [block.name for block in reading.blocks] == ["Diver", "MARSH LURKER"]


@pytest.mark.parametrize("below", ["4D", "4D Lifting", "4D\nValue"])
def test_a_code_that_fell_below_its_column_is_taken_with_a_warning(below):
    text = TEMPLATE.format(first=f"\n{below}", second="").replace("STRENGTH | 4D", "STRENGTH")
    keys, warnings = warned(text)
    assert picked(keys, "knowledge strength") == ["2D", "4D"]
    assert warnings == ["Strength has no dice code beside it, and the 4D below it is taken."]


@pytest.mark.parametrize("below", ["4D\n\n3D", "4D\n3D\nValue"])
def test_of_two_codes_below_a_column_neither_is_taken(below):
    text = TEMPLATE.format(first=f"\n{below}", second="").replace("STRENGTH | 4D", "STRENGTH")
    assert "no dice code for Strength" in read(text).problems[0]


def test_a_sentence_under_skills_is_no_skill():
    keys, warnings = warned(f"{LURKER}\nSkills: Dodge 4D, the rest are bought with 9D.")
    assert keys["skills"] == {"dodge": "4D"}
    assert "bought with 9D" in warnings[0]


def test_an_attribute_may_be_pips_alone():
    assert only(LURKER.replace("5D", "+2"))["strength"] == "0D+2"


def test_a_craft_keeps_an_advanced_skill():
    keys = only(BARGE.replace("Space transports: barge", "(A) Sled racing (unskilled: -1)"))
    assert keys["skill"] == "sled-racing"


@pytest.mark.parametrize(
    "written", ["All skills usually at 5D", "5D in all relevant skills", "About 5D in most skills"]
)
def test_one_code_for_a_crew_is_that_of_each_skill_that_the_craft_uses(written):
    keys = only(BARGE.replace("Space: 3", f"Crew Skill: {written}, sensors 2D\nSpace: 3"))
    assert keys["skills"] == {"sensors": "2D", "space-transports": "5D", "starship-gunnery": "5D"}


def test_a_fixed_gun_is_its_own_weapon():
    keys = only(
        "Ridge Gun\nType: Field piece\nScale: Walker\nSkill: Blaster artillery\nCrew: 2\nAmmo: 40\n"
        "Body: 2D+1\nFire Control: 1D\nRange: 20-400/1/4 km\nDamage: 5D"
    )
    assert picked(keys, "body scale skill") == ["2D+1", "walker", ""]
    assert arms(keys, "damage skill fire-control ranges") == {
        "Ridge Gun": ["5D", "blaster-artillery", "1D", "20-400/1000/4000"]
    }


def test_an_item_with_ranges_and_no_damage_is_named():
    _, warnings = warned(f"{LURKER}\nEquipment: net caster (range 3-5/10/20, see its notes)")
    assert warnings == ["loaded without Net caster: it has no dice."]


@pytest.mark.parametrize("name", ["Bone saw", "Hull shears", "Dart thrower", "Shell launcher"])
def test_what_cuts_or_is_thrown_does_physical_damage(name):
    assert arms(only(f"{LURKER}\nWeapons: {name} (4D damage)"), "type") == {name: ["physical"]}
