"""The craft of 1Bln21/swd6-character-generator, from the folder that SWD6_DIR names.

It holds fields that were cut from books, with the slips of that. Each is put back under its label,
and all are pasted as one text. `-s` prints the counts.
"""

import json
import re
from collections import Counter
from functools import cache

import pytest

from adapters.statblocks import read_files
from rules.base import Call
from tests.adapters.statblocks.test_real_sets import files
from tests.table import Game

pytestmark = pytest.mark.slow

OF_A_CRAFT = {
    "craft": "Craft",
    "type": "Type",
    "scale": "Scale",
    "length": "Length",
    "skill": "Skill",
    "crew": "Crew",
    "crewSkill": "Crew Skill",
    "maneuver": "Maneuverability",
    "space": "Space",
    "move": "Move",
    "atmosphere": "Atmosphere",
    "hull": "Hull",
    "shields": "Shields",
}
OF_A_WEAPON = {
    "arc": "Fire Arc",
    "crew": "Crew",
    "scale": "Scale",
    "skill": "Skill",
    "fireControl": "Fire Control",
    "spaceRange": "Space Range",
    "atmRange": "Atmosphere Range",
    "damage": "Damage",
}


@cache
def records():
    (path,) = files("SWD6_DIR", "pdfdata-craft.js")
    script = path.read_text("utf-8")
    starts = re.finditer(r"const PDF_(?:SHIPS|VEHICLES) = ", script)
    return [each for at in starts for each in json.JSONDecoder().raw_decode(script, at.end())[0]]


def printed(record, labels):
    lines = (f"{label}: {record[key]}" for key, label in labels.items() if record[key])
    return "\n".join([record["name"], *lines])


def block_of(craft):
    hull = {"hull": "Body Strength"} if craft["kind"] == "vehicle" else {}
    weapons = (printed(weapon, OF_A_WEAPON) for weapon in craft["weapons"])
    note = [f"Note: {craft['notes']}"] if craft["notes"] else []
    return "\n".join([printed(craft, OF_A_CRAFT | hull), "Weapons:", *weapons, *note])


@cache
def reading():
    return read_files([("craft", "\n\n".join(map(block_of, records())).encode())])


def test_each_craft_is_read_or_named():
    causes = Counter(re.sub("“.*”", "…", line.split(": ")[-1]) for line in reading().problems)
    print(f"\n{len(records())} craft, {len(reading().blocks)} read; {dict(causes)}")
    assert len(reading().blocks) + len(reading().problems) == len(records())


def test_each_weapon_that_does_damage_strikes():
    game = Game(
        "table system=d6",
        "add Ana kind=character strength=2D dexterity=9D mechanical=9D",
        "add Foe kind=starship body=4D",
    )
    start, counts = game.table, Counter()
    for block in reading().blocks:
        game.table = start
        game(Call(verb="add", targets=("It",), values=block.statistics | {"crew": ["Ana"]}))
        crewed = game.table
        for weapon in game["It"]["armament"]:
            counts.update(["weapons", *(key for key in ("harmless", "ranges") if weapon[key])])
            # The set has put a few people's blades on a craft, which has no Strength to add.
            if (weapon["damage"] or "")[:1].isdigit() and not weapon["harmless"]:
                game.table = crewed
                values = {"by": "Ana", "weapon": weapon["name"], "total": 99, "difficulty": 10}
                asked = {"range": "short"} | ({} if weapon["skill"] else {"skill": "blaster"})
                game(Call(verb="strike", targets=("Foe",), values=values | asked))
                assert game.last.figures["hit"], (block.name, game.text())
                counts["strikes"] += 1
    print(f"\n{dict(counts)}")
