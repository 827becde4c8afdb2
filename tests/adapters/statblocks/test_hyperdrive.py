from tests.adapters.statblocks.invented import HYPERDRIVE
from tests.adapters.statblocks.reading import arms, only, picked, refusal, traits, warned


def test_a_character_has_its_totals_and_what_it_bought():
    keys = only(HYPERDRIVE)
    assert picked(keys, "kind wt st soak ranged-defense cunning") == ["pc", 14, 12, 4, 1, 5]
    assert traits(keys, "rank text") == {"point-blank": [2, "Close."], "wookiee-rage": [1, ""]}


def test_free_ranks_are_added_to_the_bought():
    assert only(HYPERDRIVE)["skills"] == {"brawl": 3, "piloting-space": 1, "survival": 1}


def test_weapons_have_their_attachments_qualities_and_are_counted():
    assert arms(only(HYPERDRIVE), "damage adds-brawn qualities carried") == {
        "Pistol": [6, False, {"pierce": 2}, None],
        "Bomb": [8, False, {"blast": 1}, 4],
        "Unarmed": [0, True, {}, None],
    }


def test_what_is_assumed_or_left_out_is_told():
    armor = {"Name": "Mail", "Qualities": [{"Key": "CORTOSIS"}]}
    keys, warnings = warned(
        HYPERDRIVE | {"Name": "", "Vehicles": [{"Name": "Tug"}], "Armor": [armor]}
    )
    assert picked(keys, "name cortosis") == ["Furry Scout", False]
    assert warnings == [
        "it has no name, and is named for its species and career.",
        "loaded without Tug: import a vehicle's own file.",
        "loaded without the Cortosis of Mail: it is not marked as worn.",
    ]


def test_no_number_is_guessed():
    assert refusal(HYPERDRIVE | {"Strain": None}) == "file 1: Tavi Oru: Strain is missing."
