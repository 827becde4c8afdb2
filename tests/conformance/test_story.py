"""One story, which every platform must pass in both games."""

import re

import pytest

from adapters.core.platform import platform_ids
from tests.conformance.driver import HIDDEN
from tests.conformance.story import PLATFORMS


def test_every_platform_has_a_driver():
    assert sorted(PLATFORMS) == sorted(platform_ids())


@pytest.mark.browser
class TestStory:
    def test_a_hit_shows_its_damage_critical_and_icon(self, story):
        story.hit()
        story.sees_the_critical_hit()
        story.soon(lambda: "Kira" in story.tabletop.told_to_players())

    def test_an_icon_goes_when_its_effect_ends(self, story):
        story.tabletop.start_turn("Brute", 1)
        story.hit(critical=story.tabletop.system == "ffg")
        passing = story.script.passing
        story.soon(lambda: passing in story.tabletop.shown("Kira").statuses)
        for name, round_number in [("Kira", 1), ("Brute", 2), ("Kira", 2), ("Brute", 3)]:
            story.tabletop.start_turn(name, round_number)
        story.soon(lambda: passing not in story.tabletop.shown("Kira").statuses)
        assert story.tabletop.shown("Kira").criticals == story.script.criticals

    @pytest.mark.parametrize("system", ["ffg"])
    def test_a_boost_passes_from_one_token_to_anothers_next_roll(self, story):
        gm, tabletop = story.bridge.gm, story.tabletop
        gm.do(f"roll {HIDDEN} skill=cool advantage=1", f"buy {HIDDEN} what=boost-next-ally")
        story.soon(lambda: "boosted" in tabletop.statuses("Brute"))
        assert story.held("Brute")["pools"]["ranged-light"]["boost"] == 1

        story.hit()
        story.soon(lambda: "boosted" not in tabletop.statuses("Brute"))
        gm.do("amend spend=none")
        (roll,) = story.held("Brute")["rolls"]
        gm.press(next(each for each in roll["actions"] if each["id"] == "boost-next-ally"))
        told = gm.do(f"roll {HIDDEN} skill=cool pool=2a")["lines"]
        assert any("rolls 2a1b:" in line["text"] for line in told)

    def test_a_hit_lands_on_top_of_a_hand_edit(self, story):
        story.tabletop.edit_damage("Kira", story.script.edited)
        story.sees(story.script.edited)
        story.hit()
        story.sees(story.script.edited_then_hit)

    def test_a_repeated_event_changes_nothing(self, story):
        story.hit()
        story.sees_the_critical_hit()
        story.tabletop.repeat_attack()
        story.drains()
        story.sees_the_critical_hit()
        assert story.bridge.gm.offers == []

    def test_play_goes_on_after_the_bridge_restarts(self, story):
        story.hit()
        story.sees_the_critical_hit()
        story.bridge.restart()
        story.drains()
        story.sees_the_critical_hit()

    def test_undo_removes_the_whole_hit(self, story):
        story.hit()
        story.sees_the_critical_hit()
        story.tabletop.undo()
        story.sees(story.script.unhurt, criticals=[], absent=story.script.left_by_critical_hit)

    def test_an_old_hit_is_moved_to_another_target_and_the_later_one_stays(self, story):
        script, first = story.script, story.hit_twice()
        story.bridge.gm.do(f"amend Brute entry={first}")
        story.sees(script.after_later_hit_alone, criticals=[], absent="staggered")
        story.bridge.restart()
        story.bridge.gm.do("undo")
        story.sees(script.after_both_hits, criticals=script.criticals)

    def test_an_old_hit_is_undone_and_the_later_one_stays(self, story):
        story.tabletop.undo_older(story.hit_twice())
        story.sees(story.script.after_later_hit_alone, criticals=[], absent="staggered")

    def test_players_learn_nothing_of_a_hidden_foe_and_no_foes_numbers(self, story):
        script = story.script
        assert story.held(HIDDEN)["hidden"]
        story.bridge.gm.do(script.hurt_foe.format(HIDDEN), script.hurt_foe.format("Brute"))
        story.drains()
        story.soon(lambda: "Brute" in story.tabletop.told_to_players())
        told = story.tabletop.told_to_players()
        assert HIDDEN not in told
        assert not re.search(script.secrets, told)

    def test_someone_elses_marker_stays(self, story):
        story.tabletop.add_marker("Kira")
        story.hit()
        story.sees_the_critical_hit()
        assert story.tabletop.shown("Kira").has_marker
        story.tabletop.undo()
        story.sees(story.script.unhurt, absent=story.script.left_by_critical_hit)
        assert story.tabletop.shown("Kira").has_marker
