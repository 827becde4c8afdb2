import pytest

from tests.adapters.statblocks.invented import D6_SHORT, FFG_BOOK, FFG_CRAFT
from tests.adapters.statblocks.reading import arms, only, picked, read, refusal, traits, warned

FIGURES = "brawn agility intellect cunning willpower presence soak wt melee-defense ranged-defense"
PLAIN = """Dock Warden [Rival]
Brawn 3, Agility 4, Intellect 2, Cunning 5, Willpower 1, Presence 2
Soak Value 5, W. Threshold 15, M/R Defense 1/0
Skills: Melee 2, Ranged (Heavy) 3.
Talents: Adversary 1, Durable 2.
Equipment: Carbine (Ranged [Heavy]; Damage 9; Critical 3; Range [Medium]; Stun setting).
"""
MARKDOWN = """## Dock Warden
*Rival*

| Brawn | Agility | Intellect | Cunning | Willpower | Presence |
|:-:|:-:|---|---|---|---|
| 3 | 4 | 2 | 5 | 1 | 2 |

| Soak | Wounds | Melee Defense | Ranged Defense |
|-|-|-|-|
| 5 | 15 | 1 | 0 |

**Skills:** Melee 2, Ranged: Heavy 3

### Talents

- **Adversary 1:** attacks on it are upgraded, once.
- Durable 2

### Weapons

* Carbine (Ranged: Heavy, Damage: 9, Crit: 3, Range: Medium, Stun Setting)

He has worked here for years, and knows everyone.
"""
WIKI = """== Dock Warden (Rival) ==
'''Br''' 3 '''Ag''' 4 '''Int''' 2 '''Cun''' 5 '''Will''' 1 '''Pr''' 2
Soak - 5
Wound Threshold - 15
Defense (Ranged/Melee) - 0/1
'''Skills:''' [[Melee]] 2, Ranged (Heavy) 3
'''Talents:''' Adversary 1; Durable 2
'''Abilities:''' None
'''Gear:''' Carbine [Ranged (Heavy); Dam 9; Crit 3; Medium; Stun setting]
"""
NUMBERS_FIRST = PLAIN.replace(
    "Brawn 3, Agility 4, Intellect 2, Cunning 5, Willpower 1, Presence 2",
    "3\nBrawn\n4\nAgility\n2\nIntellect\n5\nCunning\n1\nWillpower\n2\nPresence",
)


def test_a_block_as_a_book_wraps_it():
    keys = only(FFG_BOOK)
    assert picked(keys, "name kind st silhouette") == ["Vék’s Warden", "nemesis", 13, 2]
    assert picked(keys, FIGURES) == [3, 4, 2, 5, 1, 2, 5, 15, 1, 0]
    assert keys["skills"] == {"melee": 2, "ranged-heavy": 3, "underworld": 1}
    assert [*traits(keys)] == ["adversary", "point-blank", "silhouette", "whistle", "cortosis"]
    assert traits(keys, "rank text")["point-blank"] == [2, "more damage when it is close"]
    assert arms(keys, "skill damage crit range totalled carried qualities") == {
        "Carbine": [
            "ranged-heavy",
            9,
            3,
            "medium",
            True,
            None,
            {"stun-setting": 1, "auto-fire": 1},
        ],
        "Flash grenades": ["ranged-light", 8, 0, "short", True, 2, {"limited-ammo": 1}],
        "Hook": ["melee", 2, 4, "engaged", False, None, {}],
    }


@pytest.mark.parametrize(
    "text", [PLAIN, MARKDOWN, WIKI, NUMBERS_FIRST, PLAIN.replace("\n", " ")], ids=range(5)
)
def test_every_layout_gives_the_same_rival(text):
    keys = only(text)
    assert picked(keys, "name kind") == ["Dock Warden", "rival"]
    assert picked(keys, FIGURES) == [3, 4, 2, 5, 1, 2, 5, 15, 1, 0]
    assert keys["skills"] == {"melee": 2, "ranged-heavy": 3}
    assert traits(keys) == {"adversary": 1, "durable": 2}
    assert arms(keys, "skill damage crit range qualities") == {
        "Carbine": ["ranged-heavy", 9, 3, "medium", {"stun-setting": 1}]
    }


def test_a_vehicle():
    keys = only(FFG_CRAFT)
    assert picked(keys, "name ht sst armor handling massive") == [
        "KT-4 Ore Barge",
        41,
        19,
        4,
        -2,
        1,
    ]
    assert picked(keys, "silhouette speed fore port starboard aft") == [5, 1, 2, 0, 0, 1]
    assert arms(keys, "skill damage scale qualities") == {
        "Turret-mounted cutter": ["gunnery", 5, None, {"linked": 1}],
        "Deck gun": ["gunnery", 12, "personal", {}],
    }


def test_a_minion_group_lists_its_skills():
    text = PLAIN.replace("Rival", "Minion").replace(
        "Skills: Melee 2,", "Skills (group only): Cool,"
    )
    assert only(text.replace(") 3.", ")."))["skills"] == {"cool": 1, "ranged-heavy": 1}


@pytest.mark.parametrize("gap", ["", "\n", "\nSome prose follows, with 2 numbers in 1 line.\n\n"])
def test_each_block_of_a_page_keeps_what_is_its_own(gap):
    texts = [PLAIN, FFG_CRAFT, FFG_BOOK]
    together = read(gap.join(texts))
    assert (together.problems, together.warnings) == ([], [])
    assert together.blocks == [read(text).blocks[0] for text in texts]


def test_a_weapon_may_pair_its_skill_with_another_characteristic():
    keys = only(PLAIN.replace("Ranged [Heavy]", "Lightsaber [Cunning]"))
    assert keys["skill-characteristics"] == {"lightsaber": "cunning"}


def test_one_paste_may_hold_both_games():
    assert [block.system for block in read(f"{PLAIN}\n{D6_SHORT}").blocks] == ["ffg", "d6"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (" [Rival]", "", "its type is missing"),
        ("Rival", "Nemesis", "the strain threshold is missing"),
        ("Soak Value 5, ", "", "soak is missing"),
        ("Cunning 5", "Cunning", "it has 9 numbers for 10 figures"),
        ("Cunning 5", "Brawn 5", "it gives `brawn` twice"),
    ],
)
def test_no_number_is_guessed(old, new, cause):
    assert f"Dock Warden: {cause}" in refusal(PLAIN.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("Damage 9", "Damage 9/7", "loaded without Carbine: its Damage is “9/7”"),
        ("Damage 9; ", "", "loaded without Carbine: its Damage is missing"),
        ("setting).", "setting), club: damage 5.", "a weapon's figures go in brackets"),
        ("Melee 2", "Melee", "loaded without the skill “Melee”: it has no rank"),
        (", M/R Defense 1/0", "", "it lists no defense, which is taken as 0"),
        ("15,", "15, S. Threshold 9,", "loaded without its strain threshold of 9"),
    ],
)
def test_what_is_left_out_or_assumed_is_told(old, new, warning):
    (told,) = warned(PLAIN.replace(old, new))[1]
    assert warning in told


def test_a_block_whose_figures_are_garbled_is_refused_and_lends_nothing_to_the_one_before():
    garbled = PLAIN.replace("Dock Warden", "Clerk").replace("Brawn", "Brwan").replace("Dur", "Un")
    reading = read(PLAIN + garbled)
    assert reading.blocks == read(PLAIN).blocks
    assert reading.problems == ["file 1: Clerk: no line has only its characteristics."]


@pytest.mark.parametrize("before", ["Durable 2", "Critical 3"])
def test_a_page_break_inside_a_list_loses_nothing(before):
    assert only(PLAIN.replace(before, f"\n\n{before}")) == only(PLAIN)
