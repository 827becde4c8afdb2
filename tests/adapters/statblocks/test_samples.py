"""Real exports, which are not part of the project."""

import pytest

from tests.adapters.statblocks.reading import arms, picked, read, statistics
from tests.samples import sample, samples

PERSON = "kind wt st soak brawn agility intellect cunning willpower presence droid"
VEHICLE = "silhouette speed handling armor ht sst fore aft port starboard massive"
D6_PERSON = "strength dexterity armor-physical armor-energy move"
D6_CRAFT = "kind scale body shields maneuver space"

FIGURES = {
    "statblocks/swa-minion-stormtrooper.json": (
        PERSON,
        [["minion", 5, 0, 5, 3, 3, 2, 2, 3, 1, False]],
    ),
    "statblocks/swa-rival-sergeant.json": (PERSON, [["rival", 15, 0, 5, 3, 3, 2, 2, 3, 1, False]]),
    "statblocks/swa-nemesis-vader.json": (
        f"{PERSON} durable adversary parry reflect",
        [["nemesis", 24, 19, 7, 5, 3, 3, 4, 5, 4, False, 3, 4, 5, 5]],
    ),
    "statblocks/swa-nemesis-rancor.json": (
        f"{PERSON} silhouette",
        [["nemesis", 40, 15, 12, 6, 2, 1, 3, 3, 1, False, 3]],
    ),
    "statblocks/swa-droid-minion-b1.json": (PERSON, [["minion", 5, 0, 4, 2, 2, 1, 1, 1, 1, True]]),
    "statblocks/swa-droid-nemesis-assassin.json": (
        f"{PERSON} melee-defense ranged-defense",
        [["nemesis", 19, 10, 7, 4, 3, 3, 3, 1, 1, True, 0, 1]],
    ),
    "statblocks/swa-vehicles.json": (
        VEHICLE,
        [
            [3, 5, 3, 2, 6, 8, 0, 0, 0, 0, 0],
            [5, 3, -1, 5, 50, 25, 2, 2, 1, 1, 0],
            [3, 2, 0, 3, 15, 12, 0, 0, 0, 0, 0],
        ],
    ),
    "statblocks/oggdude-vehicle-landspeeder.xml": (VEHICLE, [[2, 2, 0, 0, 4, 5, 0, 0, 0, 0, 0]]),
    "statblocks/oggdude-vehicle-yt1300.xml": (VEHICLE, [[4, 3, -1, 3, 22, 15, 1, 1, 0, 0, 0]]),
    "statblocks/oggdude-vehicle-star-destroyer.xml": (
        VEHICLE,
        [[8, 2, -3, 10, 145, 60, 3, 2, 3, 3, 2]],
    ),
    "statblocks/d6-characters-short.txt": (
        f"name {D6_PERSON} armor-penalty",
        [
            ["Imperial Stormtrooper", "2D", "3D", "2D", "1D", 10, "1D"],
            ["Gamorrean Guard", "4D", "3D", "0D", "0D", 8, "0D"],
            ["Scout Trooper", "2D", "2D", "0D+2", "0D+2", 10, "0D"],
        ],
    ),
    "statblocks/d6-character-long.txt": (
        f"name {D6_PERSON} technical",
        [["SULAHB", "1D+1", "1D", "0D", "0D", 10, "3D+2"]],
    ),
    "statblocks/d6-vehicle-at-st.txt": (D6_CRAFT, [["vehicle", "walker", "3D", "0D", "1D", 30]]),
    "statblocks/d6-starship-x-wing.txt": (
        D6_CRAFT,
        [["starship", "starfighter", "4D", "1D", "3D", 8]],
    ),
    "foundry/ffg-1.901-vehicle-tie-ln.json": (VEHICLE, [[3, 5, 3, 2, 6, 8, 0, 0, 0, 0, 0]]),
    "foundry/ffg-1.901-vehicle-yt-1300.json": (VEHICLE, [[4, 3, -1, 3, 22, 15, 1, 1, 0, 0, 0]]),
    "foundry/ffg-1.901-vehicle-cr90.json": (VEHICLE, [[5, 3, -1, 5, 50, 25, 2, 2, 1, 1, 0]]),
    "foundry/ffg-2.0.4-vehicle-with-crit.json": (VEHICLE, [[3, 4, 1, 1, 15, 12, 1, 1, 0, 0, 0]]),
    "foundry/od6s-0.7.11-npc-r2.json": (D6_PERSON, [["1D", "1D", "0D", "0D", 5]]),
    "foundry/od6s-legacy-npc-stormtrooper.json": (D6_PERSON, [["2D", "2D", "2D", "1D", 10]]),
    "foundry/od6s-0.7.11-starship-x-wing.json": (
        D6_CRAFT,
        [["starship", "starfighter", "4D", "1D", "3D", 8]],
    ),
}


def entries_of(name):
    names = (name, "statblocks/swa-weapons-lookup.json", "statblocks/oggdude-weapons-lookup.xml")
    reading = read(*(sample(f"samples/{each}").read_bytes() for each in names))
    assert (reading.problems, reading.warnings) == ([], [])
    return [statistics(block) for block in reading.blocks]


@pytest.mark.parametrize("name", FIGURES)
def test_a_sample_has_its_printed_numbers(name):
    keys, expected = FIGURES[name]
    assert [picked(entry, keys) for entry in entries_of(name)] == expected


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        (
            "statblocks/swa-rival-sergeant.json",
            "damage adds-brawn crit",
            [[10, False, 3], [1, True, 2], [8, False, 4]],
        ),
        ("statblocks/swa-vehicles.json", "damage scale", [[4, None], [5, None], [10, "personal"]]),
        ("statblocks/oggdude-vehicle-star-destroyer.xml", "damage", [[11], [9], [9], [6], [0]]),
        ("foundry/ffg-1.901-vehicle-tie-ln.json", "damage qualities", [[6, {"linked": 1}]]),
        (
            "statblocks/d6-characters-short.txt",
            "damage",
            [["3D+2"], ["4D"], ["5D"], ["5D/4D/3D/2D"]],
        ),
        ("statblocks/d6-starship-x-wing.txt", "damage fire-control", [["6D", "3D"], ["9D", "2D"]]),
        (
            "statblocks/d6-vehicle-at-st.txt",
            "damage skill",
            [
                ["4D", "vehicle-blasters"],
                ["2D", "vehicle-blasters"],
                ["3D", "missile-weapons-grenade-launcher"],
            ],
        ),
        ("foundry/od6s-0.7.11-starship-x-wing.json", "damage", [["9D"], ["6D"]]),
    ],
)
def test_the_last_entry_of_a_sample_has_its_weapons(name, fields, expected):
    assert [*arms(entries_of(name)[-1], fields).values()] == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("path", samples("samples/statblocks/*-*"))
def test_a_sample_reads_the_same_as_windows_saves_it(path, encoding):
    saved = path.read_text("utf-8").replace("\n", "\r\n").encode(encoding, errors="replace")
    reading, clean = read(saved), read(path.read_bytes())
    # A curly apostrophe is all that ANSI costs these files.
    restored = repr(reading.blocks).replace("\ufffd", "’").replace("-s-", "s-")
    assert restored == repr(clean.blocks)
    assert reading.problems == clean.problems
