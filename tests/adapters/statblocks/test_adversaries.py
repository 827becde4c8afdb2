import pytest

from tests.adapters.statblocks.invented import BARGE, SMUGGLER
from tests.adapters.statblocks.reading import arms, only, picked, read, refusal, traits, warned

NET = {"name": "Net gun", "skill": "Ranged: Heavy", "damage": 3, "qualities": ["Ensnare 2"]}


def test_an_adversary():
    keys = only([SMUGGLER])
    assert picked(keys, "name kind wt st soak cunning") == ["Vék’s Runner", "nemesis", 17, 13, 4, 5]
    assert picked(keys, "melee-defense ranged-defense adversary durable parry") == [2, 1, 2, 1, 4]
    assert keys["skills"] == {"ranged-light": 3, "outer-rim": 2, "lightsaber": 1}
    assert keys["skill-characteristics"] == {"lightsaber": "cunning"}
    assert arms(keys, "damage adds-brawn crit") == {"Hook": [2, True, 4]}


def test_a_vehicle():
    keys = only(BARGE)
    assert picked(keys, "ht sst armor handling fore aft port") == [41, 19, 4, -2, 2, 1, 0]
    assert arms(keys, "damage scale") == {"Cutter": [5, None], "Deck gun": [12, "personal"]}


def test_a_minion_lists_its_skills_and_a_slip_of_spelling_is_mended():
    group = {"type": "minion", "derived": {"soak": 3, "wounds": 5}}
    keys = only(SMUGGLER | group | {"skills": ["Resillience", "Falconry"]})
    assert keys["skills"] == {"resilience": 1, "falconry": 1}


@pytest.mark.parametrize(
    ("talents", "expected"),
    [
        (["Parry 2", "Improved Parry"], [2, 0, 0]),
        (["Unarmed Parry", "Starship Adversary 3"], [0, 0, 0]),
        ([{"name": "Lethal Blows 2"}], [0, 2, 0]),
        ([{"name": "Lethal Blow 1", "description": "Another ability altogether."}], [0, 0, 0]),
        ("Lethal Blows, Adversary 1", [0, 1, 1]),
    ],
)
def test_ranks_are_inside_the_names_of_talents(talents, expected):
    assert picked(only(SMUGGLER | {"talents": talents}), "parry lethal-blows adversary") == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"abilities": ["Droid"]}, [True, False]),
        ({"tags": ["species:Droid"]}, [True, False]),
        ({"abilities": ["Droid Commander"], "gear": ["Cortosis sword"]}, [False, False]),
        ({"gear": ["Mail (+2 Soak, Cortosis)"]}, [False, True]),
    ],
)
def test_droids_and_cortosis(fields, expected):
    assert picked(only(SMUGGLER | fields), "droid cortosis") == expected


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ({"damage": "7", "critical": "2"}, [7, False, 2]),
        ({"Damage": 7, "critical": "-"}, [7, False, 0]),
        ({"damage": None, "critical": None}, [0, False, 0]),
        ({"damage": "+3"}, [3, True, 0]),
        ({"damage": "", "plus-damage": 0}, [0, True, 0]),
    ],
)
def test_the_ways_of_writing_a_weapon(profile, expected):
    keys = only(SMUGGLER | {"weapons": [{"name": "Odd", **profile}]})
    assert arms(keys, "damage adds-brawn crit") == {"Odd": expected}


def test_a_cited_weapon_is_looked_up_in_a_list_that_comes_later():
    keys = only(SMUGGLER | {"weapons": ["net GUN"]}, [NET])
    assert arms(keys, "damage qualities") == {"Net gun": [3, {"ensnare": 2}]}


@pytest.mark.parametrize(
    ("weapon", "lists", "cause"),
    [
        ("Pike", [], "its profile is in weapons.json; import the two files together"),
        ("Pike", [[NET]], "the weapon list has no such name"),
        ({"name": "Pike"}, [], "its damage is missing"),
        (
            {"name": "Pike", "damage": "5/7"},
            [],
            "damage is “5/7”. Write a number, or +2 to add to Brawn",
        ),
    ],
)
def test_an_entry_loads_without_a_weapon_that_cannot_be_read(weapon, lists, cause):
    reading = read(SMUGGLER | {"weapons": [weapon, NET]}, *lists)
    assert [each["name"] for each in reading.blocks[0].statistics["weapons"]] == ["Net gun"]
    assert reading.warnings == [f"file 1: Vék’s Runner: loaded without Pike: {cause}."]
    assert reading.problems == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"type": ""}, "its type is missing"),
        ({"derived": {"wounds": 9, "soak": 2}}, "the strain threshold is missing"),
        ({"derived": {"wounds": 9, "strain": 2}}, "soak is missing"),
        ({"derived": {"wounds": 0, "soak": 2, "strain": 2}}, "`wt` must be at least 1"),
        ({"derived": {"wounds": 4.5, "soak": 2, "strain": 2}}, "not a whole number"),
        ({"characteristics": {"Brawn": 2}}, "Agility is missing"),
        ({"name": " "}, "entry 1: it needs a name"),
    ],
)
def test_no_number_is_guessed(fields, cause):
    assert cause in refusal(SMUGGLER | fields)


def test_every_trait_is_kept_with_its_rank_choice_and_text():
    glossary = [
        {"name": "Keen Nose", "description": "Add {ranks|boost} and :advantage: to smell."},
        {"id": "power-shove-old", "name": "Power: Shove", "description": "Up to {Brawn} feet."},
    ]
    entry = SMUGGLER | {
        "talents": ["Keen Nose 2", "Deadly Accuracy (Ranged: Light)", "Point Blank 2"],
        "abilities": ["power-shove-old", {"name": "Sly", "description": "Lies."}, "Point Blank 2"],
    }
    assert traits(only(entry, glossary), "rank choices text") == {
        "keen-nose": [2, [], "Add 2 boost and [advantage] to smell."],
        "deadly-accuracy": [1, ["Ranged: Light"], ""],
        "point-blank": [2, [], ""],
        "power-shove": [1, [], "Up to [Brawn] feet."],
        "sly": [1, [], "Lies."],
    }


def test_a_weapons_note_and_an_unknown_quality_are_kept():
    keys = only(SMUGGLER | {"weapons": [NET | {"qualities": ["Sling", ""], "notes": "It jams."}]})
    assert arms(keys, "qualities") == {"Net gun": [{"sling": 1}]}
    assert traits(keys, "text")["note-on-net-gun"] == "It jams."


def test_only_a_total_that_the_entry_spells_out_holds_its_talents():
    weapons = ["Net gun", NET | {"name": "Own net"}, *SMUGGLER["weapons"]]
    keys = only(SMUGGLER | {"weapons": weapons}, [NET])
    assert arms(keys, "totalled") == {"Net gun": [False], "Own net": [True], "Hook": [False]}


def test_weapons_are_counted_where_the_entry_counts_them():
    weapons = [NET, NET, NET | {"name": "Three darts"}, NET | {"name": "12 Defender"}]
    counts = arms(only(SMUGGLER | {"weapons": weapons}), "carried")
    assert counts == {"Net gun": [2], "Three darts": [3], "12 Defender": [None]}


def test_a_bare_stun_is_a_stun_setting_and_a_missing_rating_is_told():
    keys, warnings = warned(SMUGGLER | {"weapons": [NET | {"qualities": ["Stun", "Ensnare"]}]})
    assert arms(keys, "qualities") == {"Net gun": [{"stun-setting": 1, "ensnare": 1}]}
    assert warnings == [
        "Net gun: Stun has no rating, and is taken as a stun setting.",
        "Net gun: Ensnare has no rating, and is taken as 1.",
    ]


@pytest.mark.parametrize(
    ("text", "counts"),
    [("Its scales count as having Cortosis.", True), ("It can give armor Cortosis.", False)],
)
def test_an_ability_may_be_natural_cortosis(text, counts):
    keys, warnings = warned(SMUGGLER | {"abilities": [{"name": "Glassy", "description": text}]})
    assert (keys["cortosis"], keys["unapplied"]) == (counts, ["glassy"])
    assert warnings == ["Glassy is taken to give it Cortosis."] * counts


def test_a_rivals_strain_threshold_is_named_as_unused():
    assert warned(SMUGGLER | {"type": "Rival"})[1] == [
        "loaded without its strain threshold of 13: a rival takes strain as wounds."
    ]


@pytest.mark.parametrize(("owner", "text"), [("Vék’s Runner", "Own."), ("Another", "Common.")])
def test_one_characters_ability_does_not_hide_a_talent_of_its_name(owner, text):
    own = {"name": "Poise", "character": owner, "description": "Own."}
    glossary = [own, {"name": "Poise", "description": "Common."}]
    assert traits(only(SMUGGLER | {"talents": ["Poise 2"]}, glossary), "text") == {"poise": text}


def test_a_weapon_may_pair_its_skill_with_another_characteristic():
    saber = {"name": "Saber", "skill": "Lightsaber (Agility)", "damage": 6}
    keys = only(SMUGGLER | {"skills": {"Lightsaber": 2}, "weapons": [saber]})
    assert keys["skill-characteristics"] == {"lightsaber": "agility"}


def test_the_sites_lists_of_skills_and_qualities_are_no_broken_entries():
    skills = [{"name": "Falconry", "characteristic": "Cunning", "type": "General", "hide": True}]
    qualities = [{"name": "Loud", "description": "Bang.", "ranked": False, "type": "Passive"}]
    assert only([SMUGGLER], skills, qualities)["name"] == SMUGGLER["name"]


def test_the_sites_signs_become_words():
    ability = {"name": "Glare", "description": "Spend :forcepip: for a :hard-2: check or :boost:."}
    texts = traits(only(SMUGGLER | {"abilities": [ability]}), "text")
    assert texts["glare"] == "Spend [Force point] for a [hard, 2 upgrades] check or [boost]."
