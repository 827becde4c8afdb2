import pytest

from adapters.notation.ffg.qualities import qualities_in
from adapters.notation.ffg.talents import talents_in
from adapters.notation.ffg.weapons import crit_of, damage_of


@pytest.mark.parametrize(
    ("text", "read"),
    [
        *[("7", (7, False)), (" 6 + 1", (7, False)), (9.0, (9, False))],
        *[("+2", (2, True)), ("Brawn +1", (1, True))],
    ],
)
def test_damage_as_people_write_it(text, read):
    assert damage_of(text) == read


@pytest.mark.parametrize("text", ["", "7/5", "8 stun", "2d6", "+", "6 1", 7.5, True])
def test_damage_that_is_no_one_number_is_refused(text):
    with pytest.raises(ValueError, match="Write a number"):
        damage_of(text)


def test_critical_ratings_as_people_write_them():
    written = ["3", "2 Adv", "(4)", 5.0, "-", "--", "—", "N/A", "", None]
    assert [*map(crit_of, written)] == [3, 2, 4, 5, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("text", ["3/2", "2.5", "-3", "?", "high"])
def test_a_critical_rating_that_is_no_one_number_is_refused(text):
    with pytest.raises(ValueError, match="Write a number"):
        crit_of(text)


@pytest.mark.parametrize(
    ("text", "known", "doubtful"),
    [
        ("Burn 1, Pierce 2 against droids", {"burn": 1}, {"pierce": 2, "against-droids": 1}),
        ("Pierce 2 (droids, mostly), Sunder", {"sunder": 1}, {"pierce": 2}),
        ("Deals 2 stun", {}, {"deals": 2, "stun": 1}),
        ("Mk2-scope 3", {}, {"mk2-scope": 3}),
        ("(Stun setting), None", {"stun-setting": 1}, {}),
    ],
)
def test_a_quality_among_other_words_is_doubtful(text, known, doubtful):
    listed = qualities_in(text)
    assert (listed.known, listed.doubtful) == (known, doubtful)


def test_talents_are_found_in_prose():
    prose = "Adversary 2 (upgrade twice), Parry (Improved) 5, reflects light; Durable, 3 blasters"
    found = [(talent.id, talent.rank) for talent in talents_in(prose)]
    assert found == [("adversary", 2), ("parry", 5), ("durable", None)]
