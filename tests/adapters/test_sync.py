"""Staying in step, case by case. The simulation tries the orders that nobody thought of."""

import weakref

import pytest

from adapters.core.sheets import StatBlock
from tests.sheets import PlainPlatform, Tabletop, in_own_loop
from vttbridge.protocol.tabletop import MissedEvents, TabletopEvent
from vttbridge.server.connections import Connection
from vttbridge.server.world import Binding
from vttbridge.store.backups import back_up
from vttbridge.store.database import Database

PC = {"kind": "pc", "wt": 12, "st": 11, "soak": 3}
RIVAL = {"kind": "rival", "wt": 10}
HIT = "attack kira damage=7 successes=1"


@pytest.fixture
def tabletop(tmp_path, plain_platform):
    tabletop = Tabletop(tmp_path)
    tabletop.put("kira", statistics=PC, tracks={"wounds": 2, "strain": 0}, criticals={})
    yield tabletop
    tabletop.campaign.database.close()


def test_arrival_and_statistics_trigger_nothing_and_write_nothing(tabletop):
    tabletop.put("kira", statistics=PC | {"wt": 1})
    assert (tabletop["kira"].wounds, tabletop["kira"].stats.wt) == (2, 1)
    assert (tabletop["kira"].criticals, tabletop.entries, tabletop.pushes()) == ((), [], {})


def test_a_table_that_is_let_go_is_freed_without_a_collection(tabletop):
    table = weakref.ref(tabletop.campaign.load())
    assert table() is None


def test_the_echo_of_a_write_is_not_an_edit_and_brings_no_further_write(tabletop):
    tabletop.do(HIT)
    tabletop.take_pushes()
    assert tabletop.sheets["kira"]["tracks"]["wounds"] == tabletop["kira"].wounds == 7
    assert (len(tabletop.entries), tabletop.pushes()) == (1, {})


def test_an_edit_that_races_a_hit_lands_on_top_of_it(tabletop):
    tabletop.do(HIT)
    tabletop.put("kira", tracks={"wounds": 1, "strain": 0})
    assert tabletop.pushes()["kira"]["tracks"]["wounds"] == 6


def test_an_edit_past_the_threshold_offers_its_critical(tabletop):
    tabletop.put("kira", tracks={"wounds": 13})
    assert tabletop["kira"].criticals == ()
    tabletop.do("choose critical dice=13")
    assert [record.row for record in tabletop["kira"].criticals] == ["sudden-jolt"]


def test_a_rise_equal_to_the_last_hit_offers_to_take_it_back(tabletop):
    tabletop.do(HIT)
    tabletop.take_pushes()
    tabletop.put("kira", tracks={"wounds": 12})
    assert "counted twice" in tabletop.prompts[0]
    tabletop.do("choose take-back")
    assert tabletop["kira"].wounds == 7


def test_a_hit_that_never_reached_the_sheet_is_pushed_again(tabletop):
    tabletop.do(HIT)
    tabletop.connect()
    tabletop.report("kira")
    assert (tabletop.pushes()["kira"]["tracks"]["wounds"], tabletop.prompts) == (7, [])


def test_or_offered_if_the_sheet_was_edited_meanwhile(tabletop):
    tabletop.do(HIT)
    tabletop.connect()
    tabletop.put("kira", tracks={"wounds": 4, "strain": 0})
    assert tabletop["kira"].wounds == 4
    tabletop.do("end-encounter", "choose allow")
    assert tabletop["kira"].wounds == 9


def test_a_store_restored_from_a_backup_does_not_roll_the_sheets_back(tabletop):
    stamp = {"revision": 900, "values": {"tracks": {"wounds": 9}}}
    tabletop.put("kira", tracks={"wounds": 9}, stamp=stamp)
    assert tabletop["kira"].wounds == 9


def test_nor_does_one_that_was_played_on_before_the_tabletop_connected(tabletop, tmp_path):
    back_up(tabletop.campaign.database, tmp_path / "backup")
    tabletop.campaign.database.close()
    tabletop.campaign.database = Database(tmp_path / "backup")
    tabletop.live = tabletop.campaign.load()
    tabletop.do("round", "round", "round")
    tabletop.connect()
    tabletop.put(
        "kira", tracks={"wounds": 9}, stamp={"revision": 2, "values": {"tracks": {"wounds": 9}}}
    )
    assert tabletop["kira"].wounds == 9


@pytest.mark.parametrize("written_to", [True, False])
def test_a_sheet_edited_while_unpaired_keeps_its_damage(tabletop, written_to):
    if written_to:
        tabletop.do(HIT)
        tabletop.take_pushes()
    in_own_loop(tabletop.live.tabletop.unbind())
    in_own_loop(tabletop.live.tabletop.bind(Binding(platform="plain", world="w")))
    tabletop.connect()
    tabletop.put("kira", tracks={"wounds": 9, "strain": 0})
    tabletop.take_pushes()
    assert tabletop["kira"].wounds == tabletop.sheets["kira"]["tracks"]["wounds"] == 9


def test_a_fault_in_a_reader_or_a_writer_stops_no_other_token(tabletop, monkeypatch):
    tabletop.sheets |= {
        "a": {"nmae": "Typo"},
        "b": {"name": "Sound", "statistics": RIVAL, "tracks": {"wounds": 0}},
    }
    tabletop.report("a", "b")
    assert "met a fault" in tabletop.live.connections.status().problems[0]
    monkeypatch.setattr(PlainPlatform, "write_card", lambda *_: 1 / 0)
    tabletop.do("damage b wounds=1")
    assert [*tabletop.pushes()] == ["b"]


def test_a_critical_found_on_a_sheet_counts_and_waits_to_be_switched_on(tabletop):
    tabletop.put("kira", criticals={"a": "Blinded", "b": "Stubbed Toe"})
    assert [(c.row, c.active) for c in tabletop["kira"].criticals] == [
        ("blinded", False),
        ("stubbed-toe", False),
    ]
    assert not tabletop["kira"].has("blinded")
    tabletop.do("activate kira critical=blinded", "crit kira dice=13")
    assert tabletop["kira"].has("blinded")
    assert tabletop["kira"].criticals[-1].row == "stunned"

    tabletop.take_pushes()
    tabletop.put("kira", criticals={})
    assert (tabletop["kira"].criticals, tabletop["kira"].conditions) == ((), ())


def test_a_sheet_that_cannot_be_read_is_named_and_stops_no_other(tabletop):
    tabletop.sheets |= {
        "a": {"name": "Garbled", "fault": "no such type"},
        "b": {"name": "Soggy", "statistics": RIVAL | {"soak": "abc"}},
        "c": {"name": "Sound", "statistics": RIVAL},
    }
    tabletop.report("a", "b", "c")
    assert [*tabletop.live.table.tokens] == ["kira", "c"]
    assert tabletop.live.connections.status().problems == [
        "Garbled: no such type",
        "Soggy, a rival: `soak` must be a whole number, not 'abc'.",
    ]
    tabletop.put("b", statistics=RIVAL)
    tabletop.report(gone=["a"])
    assert tabletop.live.connections.status().problems == []


def test_equal_names_are_numbered_and_damage_stays_with_its_own_token(tabletop):
    for id in "abc":
        tabletop.put(id, name="Thug", statistics=RIVAL, tracks={"wounds": 0})
    tabletop.do('damage "Thug 3" wounds=5')
    assert [(tabletop[id].name, tabletop[id].wounds) for id in "abc"] == [
        ("Thug", 0),
        ("Thug 2", 0),
        ("Thug 3", 5),
    ]


def test_a_token_that_leaves_the_map_keeps_what_it_has_suffered(tabletop):
    tabletop.do("crit kira dice=33")
    tabletop.report(present=[])
    assert not tabletop["kira"].on_map
    tabletop.report("kira")
    assert tabletop["kira"].on_map
    assert tabletop["kira"].has("staggered")


def test_a_token_with_no_sheet_takes_its_statistics_by_name(tabletop):
    tabletop.put("scene-2", name="kira")
    tabletop.put("thug", name="Thug 4")
    assert (tabletop.live.world.context.token_id("scene-2"), tabletop["thug"].kind) == (
        "kira",
        "blank",
    )

    block = StatBlock(name="Thug", system="ffg", statistics=RIVAL)
    tabletop.campaign.database.commit([tabletop.live.state.library.save(block)])
    in_own_loop(tabletop.live.intake.give_stat_blocks())
    assert tabletop["thug"].stats.wt == 10


def test_the_destiny_pool_flows_both_ways(tabletop):
    tabletop.put("destiny", tracks={"light": 2, "dark": 1})
    tabletop.do("crit kira dice=28")
    tabletop.put("destiny", tracks={"light": 3, "dark": 1})
    assert tabletop.pushes()["destiny"]["tracks"] == {"light": 2, "dark": 2}


def test_an_event_is_played_once_whoever_relays_it_and_one_connection_writes(tabletop):
    second = []
    tabletop.live.tabletop.attach(Connection(second.append))
    assert tabletop.event("roll-1", line=HIT) == tabletop.event("roll-1", line=HIT)
    assert (tabletop["kira"].wounds, len(tabletop.entries)) == (7, 1)
    assert [message.active for message in second] == [False]
    tabletop.live.tabletop.detach(tabletop.connection)
    assert second[1].active
    assert second[2].cards == [{"entry": tabletop.entries[0].number, "new": False, "offers": 0}]


def test_rolls_made_while_the_bridge_was_off_wait_as_one_offer(tabletop):
    payloads = [
        {"line": HIT},
        {"line": "damage nobody wounds=1"},
        {"turn": "kira", "round": 2},
        {"line": HIT},
    ]
    events = [TabletopEvent(id=number, payload=payload) for number, payload in enumerate(payloads)]
    for id in ("first", "a second GM's"):
        in_own_loop(tabletop.live.intake.missed(MissedEvents(id=id, events=events), lambda _: None))
    tabletop.event(0, line=HIT)
    assert (tabletop["kira"].wounds, tabletop.live.table.clock.round) == (2, 2)
    (prompt,) = tabletop.prompts
    assert prompt.startswith("2 rolls made while the bridge was off (1 other no longer fit")
    tabletop.do("choose allow")
    assert tabletop["kira"].wounds == 12


def test_stepping_the_tracker_back_and_forth_ticks_nothing_twice(tabletop):
    tabletop.put("thug", statistics=RIVAL)
    tabletop.do("crit kira bonus=50 dice=85")
    steps = [
        ("kira", 1),
        ("thug", 1),
        ("kira", 1),
        ("thug", 1),
        ("kira", 2),
        ("thug", 1),
        ("kira", 2),
    ]
    for id, (token, round_number) in enumerate(steps):
        tabletop.event(id, turn=token, round=round_number)
    assert (tabletop["kira"].wounds, tabletop.live.table.clock.round) == (4, 2)
