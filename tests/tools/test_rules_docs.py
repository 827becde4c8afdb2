import pytest

from rules import Row
from rules.base import Refusal
from tools.rules_docs import filled, handling, pages


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.name)
def test_the_page_is_current(page):
    text = page.read_text("utf-8")
    assert filled(text) == text, "Run `python -m tools.rules_docs`."


def test_a_region_is_replaced_and_the_prose_is_kept():
    page = filled("Before\n<!-- rules: ffg injury -->\nstale\n<!-- end -->\nAfter\n")
    assert page.startswith("Before\n<!-- rules: ffg injury -->\n| Roll | Result | Severity |")
    assert "| 1–5 | Minor Nick | 1 | 1 strain. | automatic |" in page
    assert page.endswith("| 151+ | Dead |  | Killed outright. | automatic |\n<!-- end -->\nAfter\n")
    assert "stale" not in page


def test_settings_show_their_defaults_as_they_are_typed():
    assert "| `both-criticals` | yes |" in filled("<!-- rules: ffg settings --><!-- end -->")


def test_a_pack_lists_only_the_settings_that_it_changes():
    page = filled("<!-- rules: ffg settings packs=oakthorne --><!-- end -->")
    assert "`down-at-threshold=yes`, `tools-difficulty=0`" in page
    assert "both-criticals" not in page


def test_a_table_that_is_all_automatic_does_not_say_so_in_every_row():
    page = filled("<!-- rules: d6 ion-damage by=Margin --><!-- end -->")
    assert "| Margin | Result | Effect |\n" in page
    assert "automatic" not in page


def test_a_row_whose_status_has_rules_is_more_than_a_reminder():
    page = filled("<!-- rules: ffg injury --><!-- end -->")
    assert "| Hamstrung | 2 | No free maneuver this encounter. | automatic, reminder |" in page


def test_an_unknown_table_is_an_error():
    with pytest.raises(Refusal, match="nonsense"):
        filled("<!-- rules: ffg nonsense --><!-- end -->")


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([], ["reminder"]),
        ([{"each-turn": [{"remind": "Limps."}]}], ["reminder"]),
        ([{"status": "prone", "remind": "Crawls."}], ["reminder"]),
        ([{"do": "flip-destiny"}], ["automatic"]),
        ([{"do": "offer-piloting"}], ["offered"]),
        ([{"choose": "limb"}, {"pool": {"setback": 1}}], ["automatic", "offered"]),
    ],
)
def test_handling_follows_from_the_effects(effects, expected):
    assert handling(Row(id="row", effects=effects)) == expected
