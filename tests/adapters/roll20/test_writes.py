import re
from copy import deepcopy

import pytest

from adapters.roll20.marks import marker_for
from rules import Config, rulebook_for
from rules.base import ONLOOKER, Refusal
from tests.adapters.roll20.desk import bar
from tests.standins.roll20.sheets import ffg_sheet, row

RIVAL = ffg_sheet("rival", wt=9, soak=2)
HEAD_RINGER = "dice=48"
BUILT_IN = (
    "dead skull sleepy half-heart half-haze interdiction snail lightning-helix spanner "
    "chained-heart chemical-bolt death-zone drink-me edge-crack ninja-mask stopwatch fishing-net "
    "overdrive strong fist padlock three-leaves fluffy-wing pummeled tread arrowed aura back-pain "
    "black-flag bleeding-eye bolt-shield broken-heart cobweb broken-shield flying-flag radioactive "
    "trophy broken-skull frozen-orb rolling-bomb white-tower grab screaming grenade sentry-gun "
    "all-for-one angel-outfit archery-target"
)


def bars(desk, id):
    return [(each["value"], each["max"]) for each in desk.graphic(id)["bars"]]


@pytest.mark.parametrize("system", ["ffg", "d6"])
def test_every_status_has_a_marker_that_roll20_can_draw(system):
    statuses = rulebook_for(Config(system=system)).statuses
    assert {marker_for(id, system) for id in statuses} <= {*BUILT_IN.split()}


def test_what_a_round_leaves_on_a_character_can_be_told_apart():
    usual = ("aiming", "in-cover", "guarded", "boosted", "hindered", "helped", "harried", "prone")
    markers = {marker_for(id, "ffg") for id in (*usual, "wounded", "a status with no marker")}
    assert len(markers) == len(usual) + 2


class TestBars:
    def test_the_first_sync_changes_nothing(self, ffg):
        assert ffg.sheet("Kira") == {"wounds": "0", "strain": "0", "soak": "3", "brawn": "3"}
        assert bars(ffg, "Brute") == [("", "")] * 3

    def test_a_copys_damage_goes_on_its_bars_and_not_on_the_sheet(self, ffg):
        before = ffg.sheet("Brute")
        ffg.do("damage Brute wounds=5 strain=2")
        assert bars(ffg, "Brute")[:2] == [("5", "17"), ("2", "13")]
        assert ffg.sheet("Brute") == before

    @pytest.mark.parametrize(
        ("sheet", "given", "is_seen"),
        [
            (RIVAL, bar(), False),
            (RIVAL, bar(0, 9), True),
            (ffg_sheet("pc", wt=9, st=9, soak=0), bar(), True),
        ],
    )
    def test_players_see_a_foes_bar_only_if_the_gm_set_it_up(self, ffg, sheet, given, is_seen):
        shown = {"showplayers_bar1": True}
        ffg.place("Rex", sheet, bars=[given], graphic=shown, controlled=sheet is not RIVAL)
        ffg.do("damage Rex wounds=4")
        assert bars(ffg, "Rex")[0] == ("4", "9")
        assert ffg.graphic("Rex")["showplayers_bar1"] == is_seen

    def test_a_bar_that_the_gm_uses_is_left(self, ffg):
        ffg.place("Thug", RIVAL, bars=[bar(30, 40), bar(2, link="npc-soak")])
        ffg.do("damage Thug wounds=4")
        assert bars(ffg, "Thug")[:3] == [("30", "40"), ("2", ""), ("4", "9")]

    def test_a_bar_set_up_with_the_threshold_is_adopted(self, ffg):
        ffg.place("Thug", RIVAL, bars=[bar(), bar(), bar(2, 9)])
        ffg.do("damage Thug wounds=4")
        assert bars(ffg, "Thug")[:3] == [("", ""), ("", ""), ("6", "9")]

    def test_a_full_bar_of_hit_points_is_not_taken_for_damage(self, ffg):
        ffg.place("Thug", RIVAL, bars=[bar(9, 9)])
        assert ffg["Thug"]["wounds"] == 0

    def test_with_no_free_bar_the_bridge_still_keeps_count(self, ffg):
        ffg.place("Thug", RIVAL, bars=[bar(1), bar(2), bar(3)])
        ffg.do("damage Thug wounds=4")
        assert ffg["Thug"]["wounds"] == 4
        assert bars(ffg, "Thug")[:3] == [("1", ""), ("2", ""), ("3", "")]

    def test_an_unlinked_bar_and_the_sheet_follow_each_other(self, ffg):
        ffg.graphic("Kira")["bars"][0]["value"] = "4"
        ffg.sync()
        assert (ffg["Kira"]["wounds"], ffg.sheet("Kira")["wounds"]) == (4, "4")
        ffg.pieces["Kira"]["attributes"]["wounds"][0] = "1"
        ffg.sync()
        assert (ffg["Kira"]["wounds"], bars(ffg, "Kira")[0]) == (1, ("1", "14"))

    def test_a_fresh_token_of_a_hurt_character_heals_nobody(self, d6):
        d6.do("set Kira level=wounded")
        d6.pieces["Kira"]["graphics"] = [{"id": "new", "bars": [bar(0, 6), bar(), bar()]}]
        d6.sync()
        assert (d6["Kira"]["level"], bars(d6, "Kira")[0]) == ("wounded", ("2", "6"))

    @pytest.mark.parametrize("typed", ["3", "Wounded twice"])
    def test_a_d6_level_is_edited_on_the_bar(self, d6, typed):
        d6.graphic("Kira")["bars"][0]["value"] = typed
        d6.sync()
        assert d6["Kira"]["level"] == "wounded-twice"

    def test_a_level_off_the_track_is_refused(self, d6):
        d6.graphic("Kira")["bars"][0]["value"] = "12"
        with pytest.raises(Refusal, match="Kira: bar 1 is 12, and the levels run from 0 to 6"):
            d6.sync()

    def test_a_stamp_that_a_crash_brings_back_counts_no_hit_twice(self, ffg):
        ffg.do("damage Kira wounds=2")
        old = deepcopy(ffg.pieces["Kira"])
        ffg.do("damage Kira wounds=3")
        ffg.pieces["Kira"]["stamp"] = old["stamp"]
        ffg.graphic("Kira")["memory"] = old["graphics"][0]["memory"]
        ffg.sync()
        assert ffg["Kira"]["wounds"] == 5


class TestSheet:
    def test_a_critical_is_a_row_that_the_script_counts_and_can_heal(self, ffg):
        ffg.do(f"crit Kira {HEAD_RINGER}")
        fields = {name.rpartition("-crit")[2]: value for name, value in ffg.sheet("Kira").items()}
        assert [fields[key] for key in ("Name", "Range", "Total")] == [
            "Head Ringer",
            "46 to 50",
            "1",
        ]
        assert re.fullmatch(r"-[a-z\d]{19}", fields["Id"])
        attributes = ffg.pieces["Kira"]["attributes"]
        ffg.pieces["Kira"]["attributes"] = {
            name: value for name, value in attributes.items() if fields["Id"] not in name
        }
        ffg.sync()
        assert (ffg["Kira"]["criticals"], ffg.sheet("Kira")["character-critTotal"]) == ([], "0")

    def test_healing_removes_the_scripts_row_and_undo_puts_one_back(self, ffg):
        found = row("critcharacter", "-a", **{"character-critName": "Blinded"})
        ffg.place_hero("Rex", ffg_sheet("pc", wt=9, st=9, soak=1) | found)
        assert [each["active"] for each in ffg["Rex"]["injuries"]] == [False]
        ffg.do("heal Rex critical=blinded")
        assert "Blinded" not in ffg.sheet("Rex").values()
        ffg.do("undo")
        assert [*ffg.sheet("Rex").values()].count("Blinded") == 1
        assert ffg["Rex"]["criticals"] == ["blinded"]

    @pytest.mark.parametrize(
        ("level", "stored"),
        [("stunned", "1"), ("wounded", "1"), ("wounded-twice", "2"), ("mortally-wounded", "5")],
    )
    def test_wound_level_holds_the_penalty_and_the_bridge_the_level(self, d6, level, stored):
        d6.do(f"set Kira level={level}", f"set Brute level={level}")
        assert (d6.sheet("Kira")["WoundLevel"], d6.sheet("Kira")["WoundMod"]) == (stored, stored)
        assert d6["Kira"]["level"] == level
        assert "WoundLevel" not in d6.sheet("Brute")

    def test_resist_pain_still_lowers_the_penalty(self, d6):
        d6.pieces["Kira"]["attributes"]["PainResist"] = ["true", ""]
        d6.do("set Kira level=wounded-twice")
        assert (d6.sheet("Kira")["WoundLevel"], d6.sheet("Kira")["WoundMod"]) == ("2", "1")

    def test_destiny_flows_both_ways(self, ffg):
        points = {"lightSidePoints": ["3", ""], "darkSidePoints": ["1", ""]}
        ffg.pieces["destiny"] = {"attributes": points, "graphics": []}
        ffg.sync()
        ffg.do("crit Kira dice=28")
        assert ffg.sheet("destiny") == {"lightSidePoints": "2", "darkSidePoints": "2"}


class TestMarks:
    def test_the_gms_markers_stay_even_one_that_we_use_too(self, ffg):
        ffg.graphic("Brute")["statusmarkers"] = "red@3,back-pain,Bounty::12"
        ffg.do("status Brute add=prone,staggered")
        assert ffg.graphic("Brute")["statusmarkers"] == "red@3,back-pain,Bounty::12,pummeled"
        ffg.do("status Brute remove=prone,staggered")
        assert ffg.graphic("Brute")["statusmarkers"] == "red@3,back-pain,Bounty::12"

    def test_a_marker_that_was_taken_off_by_hand_comes_back(self, ffg):
        ffg.do("status Brute add=staggered")
        ffg.graphic("Brute")["statusmarkers"] = "red"
        ffg.sync()
        assert ffg.graphic("Brute")["statusmarkers"] == "red,pummeled"

    def test_a_group_shows_how_many_stand(self, ffg):
        ffg.place("Troopers", ffg_sheet("minion", wt=5, soak=0, count=3))
        ffg.do("damage Troopers wounds=6")
        assert ffg.graphic("Troopers")["statusmarkers"] == "half-heart,all-for-one@2"
        assert bars(ffg, "Troopers")[0] == ("6", "15")

    def test_a_pasted_token_sheds_the_marks_of_its_original(self, ffg):
        ffg.do("status Brute add=staggered")
        pasted = deepcopy(ffg.graphic("Brute")) | {"id": "copy", "memory": None}
        pasted["statusmarkers"] += ",red"
        ffg.place("Brute", ffg_sheet("nemesis", wt=17, st=13, soak=4), id="copy", graphic=pasted)
        assert (ffg.graphic("copy")["statusmarkers"], ffg.graphic("copy")["tooltip"]) == ("red", "")

    def test_a_token_removed_from_the_table_loses_our_marks(self, ffg):
        ffg.do("status Brute add=staggered")
        ffg.do("remove Brute")
        assert (ffg.graphic("Brute")["statusmarkers"], ffg.graphic("Brute")["tooltip"]) == ("", "")


class TestTooltip:
    def test_everyone_reads_a_player_characters_criticals_and_their_dice(self, ffg):
        ffg.do(f"crit Kira {HEAD_RINGER}")
        shown = ffg.graphic("Kira")
        assert "Head Ringer: ♦♦ Intellect and Cunning checks are one harder" in shown["tooltip"]
        assert (shown["show_tooltip"], shown["gm_only_tooltip"]) == (True, False)

    def test_a_foes_is_for_the_gm_and_is_put_back_as_it_was(self, ffg):
        ffg.graphic("Brute")["tooltip"] = "A spy"
        ffg.do(f"crit Brute {HEAD_RINGER}")
        shown = ffg.graphic("Brute")
        assert shown["tooltip"].startswith("A spy ⟦Head Ringer: ♦♦")
        assert (shown["show_tooltip"], shown["gm_only_tooltip"]) == (True, True)
        ffg.do("undo")
        assert shown["tooltip"] == "A spy"
        assert (shown["show_tooltip"], shown["gm_only_tooltip"]) == (False, False)

    def test_the_gms_hidden_note_on_a_player_character_stays_hidden(self, ffg):
        ffg.graphic("Kira")["tooltip"] = "Cursed"
        ffg.do("status Kira add=prone")
        assert ffg.graphic("Kira")["gm_only_tooltip"]

    @pytest.mark.parametrize(
        "graphic", [{"tooltip": "Big", "show_tooltip": True}, {"gm_only_tooltip": None}]
    )
    def test_where_players_read_a_foes_it_only_names_the_markers(self, ffg, graphic):
        ffg.graphic("Brute").update(graphic)
        ffg.do(f"crit Brute {HEAD_RINGER}")
        assert ffg.graphic("Brute")["tooltip"].endswith("⟦Critically Injured · Head Ringer⟧")


@pytest.mark.parametrize(
    ("graphic", "hidden", "name"),
    [
        ({}, False, "Thug"),
        ({"name_shown": False}, False, "Someone"),
        ({"in_sight": False}, True, "Someone"),
    ],
)
def test_players_know_what_roll20_shows_them(ffg, graphic, hidden, name):
    ffg.place("Thug", RIVAL, graphic=graphic)
    assert (ffg["Thug"]["hidden"], ffg.table.tokens["Thug"].name_for(ONLOOKER)) == (hidden, name)
