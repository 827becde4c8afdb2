"""The oakthorne pack."""

from importlib.resources import files

import pytest

from rules.base.calls import Call
from rules.registry import rulebook_for
from tests.rules.ffg.cast import Table


def oakthorne(*lines):
    return Table("table packs=oakthorne", "Kira", "Doc", *lines)


def test_it_is_an_ordinary_pack():
    text = (files("rules.ffg") / "packs/oakthorne.toml").read_text("utf-8")
    own = Table()
    own(Call(verb="pack", targets=("mine",), values={"toml": text}))
    assert (
        rulebook_for(own.table.config).settings == rulebook_for(oakthorne().table.config).settings
    )


def test_the_threshold_incapacitates_but_only_passing_it_rolls():
    table = oakthorne("damage Kira wounds=12")
    assert table.of("Kira", "statuses criticals") == (["incapacitated", "wounded"], [])
    table("damage Kira wounds=1 dice=11")
    assert table["Kira"]["criticals"] == ["sudden-jolt"]
    table("bacta Kira hours=14")
    assert table["Kira"]["wounds"] == 10


@pytest.mark.parametrize(
    ("keys", "setback"), [("tools=poor", 1), ("tools=poor setback=1", 2), ("tools=no", 3)]
)
def test_tools_add_setback_instead_of_difficulty(keys, setback):
    figures = oakthorne()(f"medicine Kira by=Doc successes=1 {keys}")
    assert figures == {"difficulty": 1, "setback": setback}


@pytest.mark.parametrize(
    ("keys", "wounds", "strain", "criticals"),
    [
        ("successes=2 advantage=3", 4, 1, ["hamstrung"]),
        ("successes=0 advantage=3", 6, 1, ["hamstrung"]),
        ("successes=2 threat=2", 4, 6, ["hamstrung"]),
        ("successes=1 triumph=1", 5, 4, []),
        ("successes=0 despair=1 dice=1", 6, 4, ["hamstrung", "sudden-jolt"]),
        ("critical=hamstrung successes=3 advantage=1", 6, 3, []),
        ("critical=hamstrung successes=2 triumph=2 threat=1", 2, 5, []),
        ("critical=hamstrung successes=1 despair=1 dice=11", 6, 4, ["sudden-jolt"]),
    ],
)
def test_every_symbol_of_first_aid_counts(keys, wounds, strain, criticals):
    table = oakthorne("crit Kira dice=71", "set Kira wounds=6 strain=4")
    table(f"medicine Kira by=Doc {keys}")
    assert table.of("Kira", "wounds strain criticals") == (wounds, strain, criticals)


@pytest.mark.parametrize("keys", [("", "critical=hamstrung"), ("critical=hamstrung", "")])
def test_wounds_and_criticals_share_the_one_first_aid(keys):
    table = oakthorne("crit Kira dice=71", f"medicine Kira successes=0 {keys[0]}")
    assert "once this encounter" in table.refusal(f"medicine Kira successes=1 {keys[1]}")


def test_first_aid_cannot_reach_an_earlier_encounters_critical():
    table = oakthorne("crit Kira dice=71", "end-encounter", "turn Kira")
    assert "`resilience`" in table.refusal("medicine Kira critical=hamstrung successes=1")


def test_resilience_comes_weekly_from_the_injury_rested_or_not():
    table = oakthorne("rest Kira nights=3", "crit Kira dice=71", "wait days=6")
    line = "resilience Kira critical=hamstrung successes=0"
    assert "in 1 day" in table.refusal(line)
    table("rest Kira nights=7", line)
    assert "in 7 days" in table.refusal(line)
    table("bacta Kira hours=24", line, "wait days=6", "choose roll successes=1")
    assert table["Kira"]["criticals"] == []
