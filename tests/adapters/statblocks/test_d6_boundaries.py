"""However D6 blocks are pasted together, none vanishes and none takes from another."""

import re
import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.statblocks.d6.blocks import split
from tests.adapters.statblocks.reading import read, statistics

NAMES = ["Ilo Brack", "Reef Warden", "KX-4 Loader", "Con Artist", "Old Mara", "Security Chief"]
CHARACTERS = [
    "{name}: All stats are 2D except: Strength {n}D. Move: {n}. {gear}.",
    "{name}: All stats are {n}D except: dodge 7D. {gear}.",
    "{name}. DEX 2D, PER 3D, STR {n}D. Move {n}. {gear}.",
    "{name}: Dexterity 3D, blaster 4D, Strength {n}D, brawling 9D.\nEquipment: {gear}",
    "{name}\nDEX 3D\nSTR {n}D\nMove: {n}\nEquipment: {gear}",
    "{name}\nSTRENGTH {n}D\nGear: {gear}",
    "{name}\n(As of the siege)\nType: Guard\n• Dexterity 3D\n  ◦ Dodge 5D\n"
    "• Strength {n}D\nGear: {gear}",
    "{name}\nShe counts crates and avoids trouble.\nDEXTERITY 2D\nSTRENGTH {n}D\nEquipment: {gear}",
    "Name: {name}\nSpecies: Human\nType: Scout\nDexterity: 4D\nStrength: {n}D\nEquipment: {gear}",
    "### {name}\n- Dex 2D, Str {n}D\n- Skills: Dodge 4D\n- Gear: {gear}\n- Notes: Lazy.",
    "#### {name}\n\nType: Hunter DEXTERITY 2D\n\nDodge 3D STRENGTH {n}D\nEquipment: {gear}\n"
    "Special Abilities:\n\nNight Eyes: +2D to search.\nMove: {n}\nSize: 2 meters",
    "{name}\n| DEX | PER | STR |\n|---|---|---|\n| 2D | 3D | {n}D |\nEquipment: {gear}",
]
CRAFT = [
    "{name}\nCraft: Dunmar\nScale: Capital\nSpace: 4\nHull: {n}D\nWeapons:\nGun {n}\n"
    "Fire Arc: Front\nDamage: {n}D",
    "{name}\nScale: Speeder\nMove: 70\nBody Strength: {n}D\nWeapons: gun {n} ({n}D)",
    "{name}. Walker, maneuverability 1D, move 21, body strength {n}D. Weapons: gun {n} ({n}D).",
]
FAULTY = [
    "{name}: blaster 4D. Move: 9. {gear}.",
    "{name}\nType: Spirit\nDEXTERITY 2D\nEquipment: {gear}",
    "{name}\nDestreza 3D\nVigor 3D\nEquipment: {gear}",
    "{name}\nCraft: Dunmar\nScale: Capital\nWeapons:\nGun {n}\nFire Arc: Front\nDamage: {n}D",
]
BETWEEN = ["\n", "\n\n", "\n\n\n[page 9]\n\n", "\n\n## Part Two\n\nThey wait by the gate.\n\n"]


@st.composite
def pastes(draw, forms):
    """A text, and each block's name, number and form. Its figures are all made of its number."""
    names = draw(st.permutations(NAMES))[: draw(st.integers(2, len(NAMES)))]
    blocks = [(name, n, draw(st.sampled_from(forms))) for n, name in enumerate(names, start=1)]
    text = ""
    for name, n, form in blocks:
        gear = f"gun {n} ({n}D), armor (+{n}D physical)"
        text += form.format(name=name, n=n, gear=gear) + draw(st.sampled_from(BETWEEN))
    return text, blocks


def assert_only_its_own_figures(block, n):
    keys = statistics(block)
    assert [(w["name"], w["damage"]) for w in keys["weapons"]] == [(f"Gun {n}", f"{n}D")]
    assert {keys.get(key, f"{n}D") for key in ("strength", "body", "armor-physical")} == {f"{n}D"}


@settings(deadline=None, max_examples=400)
@given(pastes(CHARACTERS + CRAFT + FAULTY))
def test_each_block_is_read_whole_or_named(paste):
    text, blocks = paste
    reading = read(text)
    loaded = {block.name: block for block in reading.blocks}
    assert [*loaded] == [name for name, _, form in blocks if form not in FAULTY]
    told = "\n".join(reading.problems + reading.warnings)
    for name, n, _ in blocks:
        if name in loaded:
            assert_only_its_own_figures(loaded[name], n)
        elif loaded:
            assert name in told


@settings(deadline=None)
@given(pastes(CHARACTERS[:3]), st.integers(30, 2_000))
def test_short_forms_may_run_on_in_one_paragraph(paste, width):
    text, blocks = paste
    lines = [line for line in text.splitlines() if line.startswith(tuple(NAMES))]
    reading = read(textwrap.fill(" ".join(lines), width, break_on_hyphens=False))
    assert len(reading.blocks) == len(blocks)
    for block, (_, n, _) in zip(reading.blocks, blocks, strict=True):
        assert_only_its_own_figures(block, n)


@settings(deadline=None, max_examples=300)
@given(pastes(CHARACTERS + CRAFT + FAULTY), st.randoms())
def test_the_parts_of_any_text_are_all_of_it_in_order(paste, random):
    words = re.split(r"(\s)", paste[0].replace("[page 9]", "").replace("| DEX", "| Size"))
    for _ in range(random.randint(0, 12)):
        words.insert(random.randrange(len(words)), words.pop(random.randrange(len(words))))
    text = "".join(words)
    kept = "".join(piece.text for part in split(text) for piece in part.pieces)
    assert re.findall(r"\w", kept) == re.findall(r"\w", text)


@settings(deadline=None, max_examples=400)
@given(pastes(CHARACTERS + CRAFT + FAULTY), st.data())
def test_a_lost_line_never_moves_gear_unnoticed(paste, data):
    """A block's weapon is on that block, or else the import has something to say."""
    text, blocks = paste
    lines = text.splitlines()
    lines.pop(data.draw(st.integers(0, len(lines) - 1)))
    reading = read("\n".join(lines))
    guns = [[w["name"] for w in statistics(block)["weapons"]] for block in reading.blocks]
    if not reading.problems + reading.warnings:
        assert all(len(own) <= 1 for own in guns)
        assert sum(map(len, guns)) >= len(blocks) - 1
