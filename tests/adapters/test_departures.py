"""A token that has left the map is out of the way, and is whole when it comes back."""

import json
from contextlib import closing

import pytest

from rules.base import GM, Request, limits
from tests.sheets import Tabletop, in_own_loop
from vttbridge.server.updates import token_views
from vttbridge.store.backups import back_up
from vttbridge.store.database import Database

PC = {"kind": "pc", "wt": 12, "st": 11}
RIVAL = {"kind": "rival", "wt": 10}
CRAFT = {"kind": "vehicle", "ht": 20, "sst": 10, "silhouette": 4}
STAGGERED, WHICH_LIMB = "crit thug dice=33", "crit thug bonus=50 dice=48"


class Scenes(Tabletop):
    def show(self, *ids):
        """Changes the scene, and starts the bridge again, so that all comes from the store."""
        self.report(*ids, present=[*ids])
        self.live = self.campaign.load()
        self.connect()
        self.report(*ids)

    def refusal(self, line):
        return in_own_loop(self.live.referee.play_own(Request(commands=[line]))).error

    def lasting(self, id):
        """The token, without its record of comings and goings."""
        return self[id].model_copy(update={"formerly": ()})

    @property
    def listed(self):
        table = self.live.table
        return [view.name for view in token_views(table, table.tokens, GM)]


@pytest.fixture
def scenes(tmp_path, plain_platform):
    scenes = Scenes(tmp_path)
    scenes.put("kira", statistics=PC)
    scenes.put("thug", statistics=RIVAL, tracks={"wounds": 0})
    yield scenes
    scenes.campaign.database.close()


def test_it_is_not_listed_or_hit_but_the_party_is(scenes):
    scenes.show()
    assert (scenes.listed, scenes.live.world.links) == (["Kira"], {})
    assert "No token is named" in scenes.refusal("damage THUG wounds=1")
    assert "Thug has left the map" in scenes.refusal("damage thug wounds=1")
    scenes.do("damage Kira wounds=1", "add Thug kind=rival wt=5")
    scenes.show("thug")
    assert scenes.listed == ["Kira", "Thug", "Thug 2"]


def test_it_counts_toward_no_limit(scenes, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 5)
    for scene in range(4):
        ids = [f"{scene}-{number}" for number in range(5)]
        scenes.sheets |= {id: {"name": "Trooper", "statistics": RIVAL} for id in ids}
        scenes.show(*ids)
        assert len(scenes.listed) == 6
    scenes.report("thug")
    assert "5 tokens at most" in scenes.live.connections.status().problems[0]


def test_its_injuries_and_its_offers_come_back_with_it(scenes):
    scenes.do("damage thug wounds=4", WHICH_LIMB, "crit thug dice=23")
    hurt, prompts = scenes.lasting("thug"), scenes.prompts
    scenes.show()
    assert (len(prompts), scenes.prompts) == (1, [])
    scenes.show("thug")
    assert (scenes.lasting("thug"), scenes.prompts) == (hurt, prompts)
    assert scenes.pushes()["thug"]["tracks"]["wounds"] == 4


PASSING = {
    "nothing": [],
    "a round": ["round"],
    "rounds": ["round"] * 4,
    "the encounter": ["end-encounter"],
    "hours": ["wait hours=2"],
    "days": ["end-encounter", "wait days=3", "round"],
}
AFFLICTED = {
    "ffg": {
        "timed statuses": (
            RIVAL,
            ["status X add=prone rounds=2", "status X add=disoriented encounter=yes"],
        ),
        "a countdown": (RIVAL, ["crit X bonus=100 dice=45"]),
        "doses": (RIVAL, ["damage X wounds=8", "stimpack X"]),
        "system strain": (CRAFT, ["damage X strain=5"]),
    },
    "d6": {
        "a stun": ({"kind": "character", "strength": "3D"}, ["attack X damage=11 resist=10"]),
        "a knock-out": (
            {"kind": "character", "strength": "3D"},
            ["attack X damage=15 resist=10 stun=yes"],
        ),
    },
}


def condition_of(token):
    tracks = token.tracks()
    return tracks, [each.status for each in token.conditions], len(token.criticals)


@pytest.mark.parametrize("passing", PASSING)
@pytest.mark.parametrize(
    ("system", "case"), [(s, case) for s in AFFLICTED for case in AFFLICTED[s]]
)
def test_time_has_passed_for_it_as_for_one_that_stayed(
    tmp_path, plain_platform, system, case, passing
):
    statistics, lines = AFFLICTED[system][case]
    scenes = Scenes(tmp_path, system)
    with closing(scenes.campaign.database):
        for id in ("stays", "goes"):
            scenes.put(id, statistics=statistics)
            scenes.do(*(line.replace("X", id) for line in lines))
        scenes.show("stays")
        scenes.do(*PASSING[passing])
        clock = scenes.live.table.clock
        scenes.show("stays", "goes")
        assert condition_of(scenes["goes"]) == condition_of(scenes["stays"])
        about = [offer.token for offer in scenes.live.table.offers.values()]
        assert (about.count("goes"), scenes.live.table.clock) == (about.count("stays"), clock)


def test_what_time_did_is_logged_and_a_plain_undo_looks_past_it(scenes):
    scenes.do(STAGGERED)
    scenes.show("kira")
    scenes.do("end-encounter", "damage Kira wounds=2")
    scenes.show("kira", "thug")
    assert scenes.entries[-1].title == "While Thug was off the map"
    scenes.do("undo")
    assert (scenes["kira"].wounds, scenes["thug"].has("staggered")) == (0, False)
    scenes.do(f"undo entry={scenes.entries[-1].number}")
    assert scenes["thug"].has("staggered")


def test_undo_and_redo_reach_it_where_it_is(scenes):
    scenes.do("damage thug wounds=4", WHICH_LIMB)
    hurt, prompts = scenes.lasting("thug"), scenes.prompts
    scenes.show()
    scenes.do("undo", "undo")
    scenes.show("thug")
    assert (scenes["thug"].wounds, scenes["thug"].criticals, scenes.prompts) == (0, (), [])
    scenes.show()
    scenes.do("redo", "redo")
    assert (scenes.listed, scenes.prompts) == (["Kira"], [])
    scenes.show("thug")
    assert (scenes.lasting("thug"), scenes.prompts) == (hurt, prompts)


def test_a_hit_on_it_can_be_amended(scenes):
    scenes.do("attack thug damage=5 successes=1")
    scenes.show()
    scenes.do("amend damage=7")
    assert scenes.live.table.token("thug").wounds == 8
    scenes.do("amend Kira")
    scenes.show("thug")
    assert (scenes["thug"].wounds, scenes["kira"].wounds) == (0, 8)


def test_a_crew_stays_while_its_craft_does_and_so_does_the_partys_craft(scenes):
    scenes.put("barge", statistics=CRAFT | {"pilot": "thug"})
    scenes.put("tramp", statistics=CRAFT | {"pilot": "kira"})
    scenes.show("barge")
    scenes.do("damage Thug wounds=1", "damage Tramp strain=1")
    scenes.show()
    assert scenes.listed == ["Kira", "Tramp"]
    scenes.show("barge")
    scenes.do("damage Thug wounds=1")
    assert scenes["thug"].wounds == 2
    scenes.do('set Barge pilot=""')
    assert "Thug" not in scenes.listed
    scenes.do("undo")
    assert "Thug" in scenes.listed


def test_it_still_lends_its_statistics_to_a_namesake(scenes):
    scenes.do("damage thug wounds=4")
    scenes.show()
    scenes.put("another", name="Thug 3")
    assert (scenes["another"].stats.wt, scenes["another"].wounds) == (10, 0)


def test_an_edit_made_while_it_was_away_is_taken_on_top(scenes):
    scenes.do("damage thug wounds=4")
    scenes.take_pushes()
    scenes.show()
    scenes.put("thug", tracks={"wounds": 3})
    assert (scenes["thug"].wounds, scenes.prompts) == (3, [])


def test_a_restored_backup_does_not_roll_its_sheet_back(scenes, tmp_path):
    scenes.show()
    back_up(scenes.campaign.database, tmp_path / "backup")
    scenes.campaign.database.close()
    scenes.campaign.database = Database(tmp_path / "backup")
    scenes.show()
    scenes.do("round", "round")
    stamp = {"revision": 2, "values": {"tracks": {"wounds": 9}}}
    scenes.put("thug", tracks={"wounds": 9}, stamp=stamp)
    assert scenes["thug"].wounds == 9


def test_it_does_not_stop_a_change_of_game_or_come_back_in_the_other(scenes):
    scenes.do("remove Kira")
    scenes.show()
    scenes.do("table system=d6")
    scenes.put("thug", statistics={"kind": "character", "strength": "2D"})
    assert scenes["thug"].kind == "character"


def test_one_that_cannot_be_read_is_named_and_its_sheet_is_taken(scenes):
    scenes.show()
    spoil = "UPDATE parts SET body = json_set(body, '$.token.wounds', 'x') WHERE part = 'departed'"
    scenes.campaign.database.query(spoil)
    scenes.put("thug", tracks={"wounds": 3})
    ((body, problem),) = scenes.campaign.database.query("SELECT body, problem FROM set_aside")
    assert (scenes["thug"].wounds, json.loads(body)["token"]["wounds"]) == (3, "x")
    assert "Thug cannot be read" in problem


@pytest.mark.parametrize("again", ["end-encounter", "redo"])
def test_time_that_was_undone_while_it_was_away_passes_once(scenes, again):
    scenes.do("crit thug bonus=50 dice=85", "status thug add=prone encounter=yes", "round")
    scenes.do("end-encounter")
    ended = condition_of(scenes["thug"])
    scenes.show()
    scenes.do("undo", again)
    scenes.show("thug")
    assert condition_of(scenes["thug"]) == ended


def test_undoing_a_removal_replaces_the_blank_shown_since(tmp_path, plain_platform):
    tabletop = Tabletop(tmp_path)
    tabletop.put("kira")
    tabletop.do("set Kira kind=pc wt=12 st=12", "damage Kira wounds=5", "remove Kira")
    tabletop.put("kira", name="Kira Vale")
    assert tabletop["kira"].kind == "blank"
    tabletop.do("undo")
    assert (tabletop["kira"].kind, tabletop["kira"].wounds) == ("pc", 5)
