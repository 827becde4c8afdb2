import textwrap

import pytest

from tests.adapters.statblocks.invented import D6_CRAFT, D6_LONG, D6_SHORT
from tests.adapters.statblocks.reading import arms, only, picked, read, refusal, statistics, warned

THUG = "Thug: All stats are 2D except: blaster 3D. Move: 10. "


def test_the_short_form():
    keys = only(D6_SHORT)
    assert picked(keys, "name strength dexterity move") == ["Vék’s Bouncer", "3D", "2D+1", 9]
    assert picked(keys, "armor-physical armor-energy armor-penalty") == ["1D", "0D+1", "1D"]
    assert keys["skills"] == {"melee-combat-club": "4D+2", "brawling": "5D"}
    assert arms(keys, "damage type stun") == {
        "Club": ["STR+1D+1", "physical", False],
        "Stun pistol": ["3D+2", "energy", True],
    }


@pytest.mark.parametrize("width", range(14, 90))
def test_the_short_form_may_wrap_anywhere(width):
    assert only(textwrap.fill(D6_SHORT, width)) == only(D6_SHORT)


def test_the_long_form():
    keys = only(D6_LONG)
    assert picked(keys, "name strength perception move") == ["MARSH LURKER", "5D+2", "3D+1", 14]
    assert picked(keys, "armor-physical armor-energy scale") == ["1D", "0D", "speeder"]
    assert keys["skills"] == {"dodge": "3D", "tongue-lashing": "4D+1"}
    assert keys["skill-attributes"] == {"tongue-lashing": "dexterity"}
    assert arms(keys, "damage") == {"Bite": ["STR+0D+2"], "Tail": ["STR+1D"]}


def test_the_long_form_with_equipment():
    keys = only(
        "**Ilo**\nDEXTERITY: 3D (2D)\nSTRENGTH: 2D\nEquipment: Rope, carbine (5D), 9 credits"
    )
    assert picked(keys, "name dexterity") == ["Ilo", "3D"]
    assert arms(keys, "damage") == {"Carbine": ["5D"]}


def test_a_craft():
    keys = only(D6_CRAFT)
    assert picked(keys, "name kind scale body") == ["Picket Boat", "starship", "capital", "3D+2"]
    assert picked(keys, "shields maneuver space") == ["0D", "1D+1", 5]
    assert arms(keys, "damage ion scale fire-control skill") == {
        "2 Ion Cannons (fire-linked)": ["3D+1", True, None, "2D", "capital-ship-gunnery"],
        "Missile Rack": ["7D", False, "starfighter", "0D", "missile-weapons-rack"],
    }


def test_a_craft_without_a_heading_goes_by_its_craft_line():
    keys = only("Craft: Sled\nScale: Speeder\nMove: 70; 200 kmh\nBody Strength:\n1D+2")
    assert picked(keys, "name kind body maneuver space") == ["Sled", "vehicle", "1D+2", "0D", 70]


@pytest.mark.parametrize("between", ["", "\n", "\n## The next one\n\nSome prose (4D).\n\n"])
@pytest.mark.parametrize("turn", range(3))
def test_several_in_one_paste(between, turn):
    texts = [D6_SHORT, D6_LONG, D6_CRAFT] * 2
    texts = texts[turn : turn + 3]
    assert [*map(statistics, read(between.join(texts)).blocks)] == [*map(only, texts)]


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ("+1D physical and energy", ["1D", "1D"]),
        ("physical +2D, energy +1", ["2D", "0D+1"]),
        ("+1D+2 vs. physical; +2 vs. energy", ["1D+2", "0D+2"]),
        ("+2D physical/+1D energy", ["2D", "1D"]),
        ("+1D physical and +2 energy", ["1D", "0D+2"]),
        ("a +2D bonus against physical attacks and a +1D bonus against energy", ["2D", "1D"]),
        ("+2 to Strength to resist damage", ["0D+2", "0D+2"]),
        ("+2d", ["2D", "2D"]),
        ("+1D energy, +2D to swimming", ["0D", "1D"]),
    ],
)
def test_the_ways_of_writing_armor(figures, expected):
    assert picked(only(f"{THUG}Armor ({figures})."), "armor-physical armor-energy") == expected


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ("6D/4D/2D", ["6D/4D/2D", False]),
        ("damage STR+2, max 5D", ["STR+0D+2", False]),
        ("4D stun damage", ["4D", True]),
        ("5D/4D stun", ["5D", False]),
        ("5D, 4D stun", ["5D", False]),
        ("3-10/30/90, 4D + 1", ["4D+1", False]),
    ],
)
def test_the_ways_of_writing_damage(figures, expected):
    assert arms(only(f"{THUG}Thing ({figures})."), "damage stun") == {"Thing": expected}


@pytest.mark.parametrize(
    "written", ["Str 4D", "Str 4D in armor", "Strenght 4D", "Move 9. Strength 4D", "STRENGTH 4D6"]
)
def test_an_excepted_strength_never_falls_back_to_the_implied_one(written):
    assert only(f"Thug: All stats are 2D except: {written}.")["strength"] == "4D"


@pytest.mark.parametrize(
    ("gear", "told"),
    [
        ("Kit (security 4D).", "without “Kit (security 4D)”"),
        ("Heavy blaster.", "without Heavy blaster: it has no dice"),
        ("Cloak (+2D against blasters).", "without “Cloak"),
        ("Hound (Dexterity 3D, Strength 4D, bite (5D)).", "without “Hound"),
        ("Gun (4D, 6D if braced).", "Gun does 4D, and “6D if braced” is not applied"),
        ("Gun (4D, range 30/10).", "without the ranges of Gun"),
        ("Vest (+1D physical), screen (+3D to resist damage).", "of Vest and Screen, the best"),
        ("Shell (+2D physical while curled up).", "is always applied"),
        ("Character Points: 0-5.", "without “Character Points: 0-5"),
        ("\n\nLater he finds a rifle (5D) in a crate.", "without “Later he finds"),
        ("\n\n## Loot\nRifle (5D)", "lines 3 to 4: no D6 character or craft is in “## Loot Rifle"),
    ],
)
def test_a_figure_that_is_not_applied_is_a_warning(gear, told):
    (warning,) = read(THUG + gear).warnings
    assert told in warning


def test_text_that_changes_no_figure_is_listed_apart():
    reading = read(f"\n# Docks\nIt rains.\n\n{THUG}Scanner (+1D to search).\nCapsule: Surly.")
    assert (reading.warnings, reading.passed_over) == (
        [],
        [
            "file 1: lines 2 to 3: no D6 character or craft is in “# Docks It rains.”.",
            "file 1: Thug: “Scanner (+1D to search)”, “Capsule: Surly.”.",
        ],
    )


@pytest.mark.parametrize(
    ("gear", "figures"),
    [
        ("Carbine 5D", {"damage": "5D", "skill": ""}),
        ("Equipment: Blaster pistol 4D", {"damage": "4D", "skill": "blaster"}),
        ("Blade: Strength+3D (Max: 6D+2)", {"damage": "STR+3D", "max-damage": "6D+2"}),
        (
            "Blade (STR+3D, maximum 6D+2, Moderate)",
            {"max-damage": "6D+2", "difficulty": "moderate"},
        ),
        ("Rifle (5D damage, range: 3- 30/100/300)", {"ranges": "3-30/100/300"}),
        ("Tube (missile weapons skill, 6D, ammo 6)", {"skill": "missile-weapons"}),
        ("Frags (5D/3D [stun], blast radius 0-2/4)", {"stun": True, "blast-radius": "2/4"}),
        ("Frags (5D/4D/3D/2D, 0-2/4/6/10)", {"blast-radius": "2/4/6/10", "ranges": ""}),
        ("Thermal detonator (9D/6D)", {"damage": "9D/6D", "type": "physical"}),
        ("Suit (+2D physical, wrist laser (3D speeder-scale))", {"scale": "speeder"}),
        ("Special Abilities:\nHorns: STR −1D damage", {"damage": "STR-1D", "type": "physical"}),
        ("Special Abilities:\nTeeth: 8D damage", {"damage": "8D", "type": "physical"}),
    ],
)
def test_a_weapon_keeps_its_figures(gear, figures):
    (weapon,) = only(THUG + gear)["weapons"]
    assert {key: weapon[key] for key in figures} == figures


@pytest.mark.parametrize(
    "skills",
    [
        "blaster 4D, blaster (blaster pistol) 6D",
        "blaster 4D, blaster: blaster pistol 6D",
        "blaster 4D (blaster pistol 6D)",
        "blasters, 4D, (s) blaster pistol 6D",
    ],
)
def test_a_specialization_stands_beside_its_skill_and_goes_to_its_weapon(skills):
    keys = only(f"Ilo: Strength 2D, {skills}. Blaster pistols (4D), heavy blaster pistol (5D).")
    assert keys["skills"] == {"blaster": "4D", "blaster-blaster-pistol": "6D"}
    assert [weapon["skill"] for weapon in keys["weapons"]] == ["blaster-blaster-pistol", "blaster"]


def test_points_and_force_skills():
    keys = only(
        "Ilo\nSTRENGTH 2D\nTECHNICAL 2D\n(A) Medicine 1D\nSpecial Abilities:\n"
        "Force Skills: Control 3D, sense 2D+1\nForce Powers:\nControl: Calm\n"
        "Force Points: 2\nDark Side Points: 1\nCharacter Points 11\nMove: 10"
    )
    assert picked(keys, "force-points character-points") == [2, 11]
    assert keys["skills"] == {"medicine": "1D", "control": "3D", "sense": "2D+1"}


@pytest.mark.parametrize(
    ("text", "is_droid"),
    [
        ("KX-4\nType: Dunmar loader droid\nSTRENGTH 4D", True),
        ("Gate Droid: All stats are 2D.", True),
        ("KX-4\nSTRENGTH 4D\nEquipped With:\n• Treads", True),
        ("Ilo\nSpecies: Human\nType: Droid mechanic\nSTRENGTH 2D\nDroid repair 5D", False),
    ],
)
def test_a_droid_is_known(text, is_droid):
    assert only(text)["droid"] is is_droid


def test_a_scale_may_share_a_line():
    assert only("Drifter\nSTRENGTH 7D\nSize: 90 meters long Scale: Walker")["scale"] == "walker"


@pytest.mark.parametrize("name", ["B-4D Lancer", "Droid Starfighter", "Lt. Orsk’s “Prize”"])
def test_a_title_may_look_like_dice_skills_or_a_sentence(name):
    reading = read(D6_SHORT + D6_CRAFT.replace("## Picket Boat", name))
    assert [block.name for block in reading.blocks] == ["Vék’s Bouncer", name]


def test_a_craft_keeps_the_ranges_of_its_own_element():
    gun = "Weapons:\nGun\nSpace Range: 1-3/9/20\nAtmosphere Range: 50-300/1.2/2 km\nDamage: 4D"
    ship = only(f"Craft: Dart\nScale: Starfighter\nSpace: 8\nHull: 2D\n{gun}")
    sled = only(f"Craft: Sled\nScale: Speeder\nMove: 80\nBody Strength: 2D\n{gun}")
    assert [it["weapons"][0]["ranges"] for it in (ship, sled)] == ["1-3/9/20", "50-300/1200/2000"]


def test_a_crews_skills_are_not_the_crafts_figures():
    text = D6_CRAFT.replace("shields 4D", "shields 4D, Mechanical 3D, Shields 5D,")
    assert only(text) == only(D6_CRAFT)
    assert only(text)["skills"] == {"capital-ship-shields": "4D"}


def test_a_craft_in_a_line():
    keys = only(
        "Raid Sled. Speeder, vehicle blasters 3D, maneuverability OD, move 70; 200 kmh, body "
        "strength 1D+2. Weapons: twin gun (fire control 1D, 10-50/200/500, damage 4D)."
    )
    assert picked(keys, "name scale space body") == ["Raid Sled", "speeder", 70, "1D+2"]
    assert keys["skills"] == {"vehicle-blasters": "3D"}
    assert arms(keys, "damage fire-control ranges") == {"Twin gun": ["4D", "1D", "10-50/200/500"]}


def test_a_mount_that_does_no_damage_is_kept_as_such():
    keys, told = warned(
        f"{D6_CRAFT}Tractor Beam\nDamage: 5D\nScrambler\nDamage: -1D to sensors\n"
        "Bay (3 racks, 1/3/7)\nFire Arc: Back\nDamage: Varies\n"
    )
    assert [*arms(keys, "harmless damage").values()][2:] == [
        [True, "5D"],
        [True, None],
        [False, None],
    ]
    assert ["does no damage" in told[0], "so an attack asks for it" in told[1]] == [True, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Thug: Dexterity 3D, blaster 4D.", "no dice code for Strength"),
        ("Thug: All stats are 2D except: Strength 4.", "no dice code for Strength"),
        ("Thug: Strength 2D, dodge 3D, Strength 4D.", "Strength as both 2D and 4D"),
        ("Reefer\nDEXTERITY 1D/3D\nSTRENGTH 2D/4D", "it is a species"),
        ("Ilo\nDEX PER STR\n2D 3D", "not beside their attributes"),
        ("Dexterity 2D\nStrength 3D", "lines 1 to 2: it needs a name"),
        (D6_CRAFT.replace("Hull: 3D+2", ""), "neither a Hull nor a Body Strength"),
        (D6_CRAFT.replace("Hull: 3D+2", "Hull: varies"), "Hull is “varies”"),
        (D6_CRAFT.replace("Scale: Capital", ""), "no Scale line"),
        (D6_CRAFT.replace("Scale: Capital", "Scale: Huge"), "its scale is “Huge”"),
    ],
)
def test_no_number_is_guessed(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "faulty", ["Ghost\nType: Spirit\nDEXTERITY 2D\n", "Ghost: blaster 4D. Move: 9. Gun (6D).\n"]
)
def test_a_faulty_block_neither_takes_from_its_neighbours_nor_gives_to_them(faulty):
    reading = read(D6_SHORT + faulty + D6_LONG)
    assert [*map(statistics, reading.blocks)] == [only(D6_SHORT), only(D6_LONG)]
    assert reading.problems == ["file 1: Ghost: it gives no dice code for Strength."]


def test_weapons_may_have_labelled_lines_of_their_own():
    keys = only(
        "Ilo\nSTRENGTH 2D\nCP: 4\nWeapons:\nPistol\nDamage: 5D\nRange: 3-7/25/50\n"
        "Knife\nDamage: STR+1D (max 6D)\nArmor: Vest +1D physical, +1 energy"
    )
    assert picked(keys, "armor-physical character-points") == ["1D", 4]
    assert arms(keys, "ranges max-damage") == {"Pistol": ["3-7/25/50", None], "Knife": ["", "6D"]}


def test_a_crafts_labels_may_follow_commas():
    keys = only(
        "Hauler\nCraft: H-1, Scale: Capital, Hull: 4D, Space: 4\nWeapons:\nGun\n"
        "Fire Arc: Turret, Scale: Walker, Damage: 4D\nCapsule: Old. Its pilot has Dexterity 3D."
    )
    assert picked(keys, "scale body space") == ["capital", "4D", 4]
    assert arms(keys, "arc scale damage") == {"Gun": ["turret", "walker", "4D"]}


def test_a_label_may_touch_the_figure_before_it():
    assert only(D6_CRAFT.replace("1D+1\nSpace", "1D+1Space")) == only(D6_CRAFT)


def test_a_remark_on_the_kind_of_damage_is_told():
    keys, told = warned(f"{D6_CRAFT}Ion Bombs\nDamage: 7D (real damage, not ionization)")
    assert (arms(keys, "ion")["Ion Bombs"], len(told)) == ([False], 1)
