"""What holds for every format."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.statblocks import limits, read_files, token_of
from tests.adapters.statblocks import invented
from tests.adapters.statblocks.invented import BARGE, D6_SHORT, OGGDUDE_WEAPONS, SMUGGLER
from tests.adapters.statblocks.reading import only, read, refusal

DOCUMENTS = [SMUGGLER, BARGE, invented.FOUNDRY_HERO, invented.FOUNDRY_D6_GUARD, invented.HYPERDRIVE]
TEXTS = [
    invented.OGGDUDE_CHARACTER,
    invented.OGGDUDE_VEHICLE,
    invented.FFG_BOOK,
    invented.FFG_CRAFT,
    D6_SHORT,
    invented.D6_LONG,
    invented.D6_CRAFT,
]
FILES = TEXTS + [json.dumps(each, indent=2, ensure_ascii=False) for each in DOCUMENTS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", FILES, ids=range(len(FILES)))
def test_a_file_reads_the_same_as_windows_saves_it(text, encoding):
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert only(saved, OGGDUDE_WEAPONS) == only(text, OGGDUDE_WEAPONS)


@pytest.mark.parametrize("text", FILES, ids=range(len(FILES)))
def test_a_paste_may_be_in_a_code_fence(text):
    assert only(f"```text\r\n{text}\r\n```", OGGDUDE_WEAPONS) == only(text, OGGDUDE_WEAPONS)


@pytest.mark.parametrize(
    "comment",
    [
        "// Saved today",
        "# From the site\n\n# v2",
        "/* Ours */",
        "/* Ours,\n   v2 */",
        "Our barges",
        "; v2",
    ],
)
def test_json_may_follow_comment_lines(comment):
    assert only(f"{comment}\n{json.dumps([BARGE])}") == only(BARGE)
    assert only(f"{comment}\n{json.dumps(BARGE, indent=1)}") == only(BARGE)


def test_json_may_hold_one_record_a_line():
    reading = read(f"{json.dumps(BARGE)}\n\n{json.dumps(SMUGGLER)}\n// The end")
    assert (reading.blocks, reading.problems) == (read([BARGE, SMUGGLER]).blocks, [])


def test_a_fault_after_a_comment_is_placed_by_the_files_lines():
    assert "not valid JSON (Expecting value: line 3" in refusal('// Ours\n{"name":\n}')


def test_an_ansi_file_keeps_its_numbers_and_says_what_a_name_lost():
    reading = read(D6_SHORT.encode("cp1252"))
    assert reading.blocks[0].statistics == read(D6_SHORT).blocks[0].statistics
    assert "save the file as UTF-8" in reading.warnings[0]


def test_the_rest_load_beside_a_bad_file_and_a_bad_entry():
    reading = read("[{", [7, SMUGGLER | {"type": "Boss"}, BARGE], D6_SHORT)
    assert [(block.name, block.system, block.source) for block in reading.blocks] == [
        ("Ore Barge", "ffg", "file 2"),
        ("Vék’s Bouncer", "d6", "file 3"),
    ]
    assert [problem.split(": ")[:2] for problem in reading.problems[1:]] == [
        ["file 2", "entry 1"],
        ["file 2", "Vék’s Runner"],
    ]
    assert re.match("file 1: it is not valid JSON .*line 1", reading.problems[0])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "it is empty"),
        ("[]", "its list is empty"),
        ("Dear diary", "has no D6 stat block"),
        (b"%PDF-1.7\x00\xff", "has no D6 stat block"),
        ("<Vehicle>", "not well-formed XML"),
        ("<html/>", "it holds <html>"),
        ("[" * 100_000, "nested too deeply"),
        (OGGDUDE_WEAPONS, "a list of weapons or talents loads nothing by itself"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_with_no_stat_block_says_why(content, cause):
    assert cause in refusal(content)


def test_a_repeated_entry_loads_once_and_a_namesake_is_numbered():
    reading = read([BARGE, BARGE, SMUGGLER | {"name": "ore barge"}])
    assert [block.name for block in reading.blocks] == ["Ore Barge", "ore barge (2)"]
    assert "loaded as ore barge (2)" in reading.warnings[0]


def test_a_name_stays_one_line_of_text():
    assert only(BARGE | {"name": "<b>Ore</b>\n\x1bBarge"})["name"] == "<b>Ore</b> Barge"


def test_a_whole_collection_loads():
    reading = read([SMUGGLER | {"name": f"Runner {n}"} for n in range(1_500)])
    assert (len(reading.blocks), reading.problems) == (1_500, [])


def test_limits():
    assert "at most 16 MB" in refusal(b" " * (limits.BYTES + 1))
    assert "at most 1,000 files" in refusal(*[""] * (limits.FILES + 1))
    assert "at most 5,000 entries" in refusal([{}] * (limits.ENTRIES + 1))
    assert "at most 5,000 entries" in refusal(D6_SHORT * (limits.ENTRIES + 1))
    assert "at most 2,000,000 characters" in refusal("x" * (limits.TEXT_LENGTH + 1))
    assert "more than 1,000 talents" in refusal(SMUGGLER | {"talents": ["Grit"] * 1_001})
    assert "runs past 20,000 characters" in refusal(D6_SHORT + "x" * limits.BLOCK_LENGTH)
    assert read([{}] * (limits.MESSAGES + 7)).problems[limits.MESSAGES :] == ["And 7 more."]


def assert_a_result_or_a_problem(content):
    reading = read_files([("file", content), ("weapons", OGGDUDE_WEAPONS.encode())])
    assert reading.blocks or reading.problems
    for block in reading.blocks:
        assert token_of(block).stat_block() == block.statistics
    assert all(message.isprintable() for message in reading.problems + reading.warnings)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "a"]), inner)
    ),
    max_leaves=4,
)


@st.composite
def mutated(draw, value):
    if not (value and isinstance(value, dict | list)) or draw(st.integers(0, 7)) == 7:
        return draw(json_values)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(mutated(value[key]))
    return copy


@st.composite
def garbled(draw):
    pieces = re.split(r"(\W)", draw(st.sampled_from(TEXTS)))
    words = st.sampled_from(pieces) | st.text(max_size=4) | st.integers().map(str)
    for _ in range(draw(st.integers(1, 4))):
        pieces[draw(st.integers(0, len(pieces) - 1))] = draw(words)
    return "".join(pieces)


@settings(deadline=None, max_examples=300)
@given(st.sampled_from(DOCUMENTS).flatmap(mutated))
def test_any_json_gives_a_result_or_a_problem(document):
    assert_a_result_or_a_problem(json.dumps(document).encode())


@settings(deadline=None, max_examples=300)
@given(garbled().map(str.encode) | st.binary())
def test_any_text_gives_a_result_or_a_problem(content):
    assert_a_result_or_a_problem(content)
