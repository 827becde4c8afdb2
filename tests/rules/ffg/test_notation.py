import pytest

from rules.ffg.notation import Mention, crit_of, damage_of, mentions_in, qualities_in, trait_keys
from tests.adapters.statblocks.reading import RULES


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
        ("Pierce 2 (droids, mostly), Sunder", {"sunder": 1}, {"pierce": 2, "droids-mostly": 1}),
        ("Deals 2 stun", {}, {"deals": 2, "stun-setting": 1}),
        ("Mk2-scope 3", {}, {"mk2-scope": 3}),
        ("(Stun setting), None", {"stun-setting": 1}, {}),
    ],
)
def test_a_quality_among_other_words_is_doubtful(text, known, doubtful):
    listed = qualities_in(RULES, text)
    assert (listed.known, listed.doubtful) == (known, doubtful)


def held(*mentions, printed=False):
    return trait_keys(RULES, mentions, printed=printed)["traits"]


def test_talents_are_found_in_prose():
    prose = "Adversary 2 (upgrade twice, no more), Parry (Improved) 5; Durable 3 at all times\n"
    prose += "* Long Reach: strikes at short range, as if engaged."
    found = [(t["id"], t.get("rank"), t.get("text")) for t in held(*mentions_in(prose))]
    assert found == [
        ("adversary", 2, "upgrade twice, no more"),
        ("parry-improved", 5, None),
        ("durable", 3, "Durable 3 at all times"),
        ("long-reach", None, "strikes at short range, as if engaged."),
    ]


@pytest.mark.parametrize(
    ("label", "choices"),
    [
        ("Deadly Accuracy (Ranged [Light]) 2", ["Ranged (Light)"]),
        ("Deadly Accuracy 2 (Ranged: Heavy, Melee)", ["Ranged: Heavy", "Melee"]),
        ("deadly accuracy x2 (Brawl) (adds its ranks to one hit)", ["Brawl"]),
    ],
)
def test_a_choice_is_told_from_a_rank_and_a_remark(label, choices):
    (trait,) = held(Mention(label))
    assert (trait["id"], trait["rank"], trait["choices"]) == ("deadly-accuracy", 2, choices)


@pytest.mark.parametrize(("printed", "rank"), [(True, 2), (False, 3)])
def test_purchases_add_up_and_printed_totals_do_not(printed, rank):
    (trait,) = held(Mention("Point Blank 2"), Mention("Bout portant", "POINTBL"), printed=printed)
    assert trait["rank"] == rank


def test_a_silhouette_with_no_number_sets_nothing():
    assert trait_keys(RULES, [Mention("Silhouette 0")])["silhouette"] == 0
    assert "silhouette" not in trait_keys(RULES, [Mention("Silhouette")])


def test_a_long_text_is_cut_and_loses_its_markup():
    (trait,) = held(Mention("Odd", text="<p>Add&nbsp;<b>one</b> [B]die[b].</p>" + " More." * 500))
    assert (trait["text"][:18], trait["text"][-1]) == ("Add one die. More.", "…")
