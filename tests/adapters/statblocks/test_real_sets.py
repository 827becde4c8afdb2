"""Whole published collections, from the folders that these variables name. `-s` prints the counts.

SWA_DIR is `src/media/data` of stoogoff/sw-adversaries. OGGDUDE_DIR is `DataCustom` of
Septaris/OggDudes-Custom-Dataset-SW. FOUNDRY_ACTORS_DIR holds JSON lists of exported FFG actors.
"""

import json
import os
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from adapters.statblocks import read_files, token_of
from rules.base import Call, slug
from rules.ffg import Quality
from tests.adapters.statblocks.reading import RULES
from tests.table import Game

pytestmark = pytest.mark.slow

FILES = {
    "SWA_DIR": ["adversaries/*.json", "vehicles/*.json", "talents/*.json", "weapons.json"],
    "OGGDUDE_DIR": ["Vehicles/*.xml", "Weapons.xml"],
    "FOUNDRY_ACTORS_DIR": ["*.json"],
}
TARGETS = {
    False: "add Foe kind=nemesis wt=60 st=40 soak=2 weapons=Gun (ranged-heavy; damage 12; crit 2)",
    True: "add Foe kind=vehicle ht=90 sst=60 silhouette=4 weapons=Gun (gunnery; damage 12; crit 2)",
}


def files(variable, *patterns):
    if variable not in os.environ:
        pytest.skip(f"needs {variable}")
    folder = Path(os.environ[variable])
    return [path for pattern in patterns for path in sorted(folder.glob(pattern))]


@cache
def reading_of(variable):
    return read_files([(p.name, p.read_bytes()) for p in files(variable, *FILES[variable])])


def held_by(block):
    return token_of(block).report(RULES).held


@pytest.mark.parametrize("variable", FILES)
def test_every_entry_attacks_and_is_attacked(variable):
    reading, attacks = reading_of(variable), 0
    for seed, block in enumerate(reading.blocks):
        add = Call(verb="add", targets=("It",), values=block.statistics)
        game = Game(add, TARGETS[block.statistics["kind"] == "vehicle"], seed=seed)
        start = game.table
        sides = [("Foe", "It", weapon["name"]) for weapon in game["It"]["weapons"]]
        for target, by, weapon in [*sides, ("It", "Foe", "Gun")]:
            knows_its_dice = game[by]["skills"] is not None
            rolled = {} if knows_its_dice else {"pool": "2p2a"}
            for roll in (rolled, {"successes": 2, "advantage": 3, "triumph": 1}):
                game.table = start
                # Forced, since a weapon may first need preparing.
                values = {"by": by, "weapon": weapon, "force": True, **roll}
                game(Call(verb="attack", targets=(target,), values=values))
                assert game.last.entries[-1].hit, (block.name, weapon, game.text())
                assert game.views()
                attacks += 1
    print(f"\n{variable}: {len(reading.blocks)} entries, {attacks} attacks", *reading.problems)
    assert len(reading.problems) <= 0.02 * len(reading.blocks)


def mentions():
    """Each entry's name and a talent or ability of it, read without the importer."""
    for path in files("SWA_DIR", "adversaries/*.json"):
        for entry in json.loads(path.read_text("utf-8-sig", errors="replace")):
            for each in (*entry.get("talents", ()), *entry.get("abilities", ())):
                yield entry["name"], each if isinstance(each, str) else each["name"]


def words(label):
    """Whatever their order, and less any rank."""
    return {*slug(re.sub(r"\d+$|-rots$", "", label)).split("-")}


def test_nearly_every_mention_of_a_trait_is_kept():
    held = {slug(block.name): held_by(block) for block in reading_of("SWA_DIR").blocks}
    counts, unknown = Counter(), Counter()
    for name, label in mentions():
        fitting = (t for t in held.get(slug(name), ()) if words(t.title) == words(label))
        trait = next(fitting, None)
        counts[trait.handling if trait else "lost"] += 1
        if trait is None or trait.handling == "unknown":
            unknown[trait.id if trait else f"lost: {name}: {label}"] += 1
    print(f"\n{counts.total()} mentions: {dict(counts)}\n{unknown.most_common()}")
    assert counts["lost"] <= 0.01 * counts.total()


@pytest.mark.parametrize("variable", FILES)
def test_nearly_every_quality_is_known(variable):
    blocks = reading_of(variable).blocks
    weapons = (weapon for block in blocks for weapon in token_of(block).weapons)
    ids = Counter(id for weapon in weapons for id in weapon.qualities)
    unknown = Counter({id: n for id, n in ids.items() if not RULES.trait(Quality, id)})
    traits = Counter(trait.handling for block in blocks for trait in held_by(block))
    print(f"\n{variable}: {ids.total()} qualities, unknown {dict(unknown)}; traits {dict(traits)}")
    assert unknown.total() <= 0.02 * ids.total()
