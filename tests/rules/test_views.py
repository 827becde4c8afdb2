"""What each audience's view of a token, the table and the log holds."""

import pytest

from rules import rulebook_for
from rules.base import GM, ONLOOKER, Call
from rules.views import entry_view, table_view
from tests.rules.d6.tables import d6, hit
from tests.rules.ffg.cast import Table


def ends(table, name, status):
    return next(icon["ends"] for icon in table[name]["icons"] if icon["id"] == status)


@pytest.mark.parametrize(
    ("line", "status", "told"),
    [
        ("status Kira add=cowed", "cowed", "until removed"),
        ("status Kira add=cowed encounter=yes", "cowed", "until the encounter ends"),
        (
            "status Kira add=cowed rounds=2",
            "cowed",
            "through its turn in round 2",
        ),
        ("crit Kira dice=33", "staggered", "through its next turn"),
        ("crit Kira dice=21", "off-balance", "until its next check"),
        ("crit Kira dice=100 bonus=16", "blinded", "until healed"),
    ],
)
def test_a_status_says_when_it_ends_but_not_to_onlookers(line, status, told):
    table = Table("Kira", "status Kira add=prone rounds=9", line)
    assert ends(table, "Kira", status) == told
    assert {icon.ends for icon in table.views(ONLOOKER)["Kira"].icons} == {""}


def test_a_status_that_lasts_minutes_counts_them_down():
    game = d6("add Ana kind=character strength=2D", hit("Ana", 10, *[3] * 10), "wait minutes=10")
    assert ends(game, "Ana", "unconscious") == "for 20 minutes more"


def test_each_injury_has_its_own_rolls_and_its_own_end():
    table = Table("Kira", "Freighter")
    table.crit("Kira", 11)
    table.crit("Kira", 33)
    injuries = [(each["rolls"], each["ends"]) for each in table["Kira"]["injuries"]]
    assert injuries == [([11, 15], ""), ([31, 35], "through its next turn")]


@pytest.mark.parametrize(
    ("name", "keys", "health", "quarters"),
    [
        ("Kira", "wounds=0", "unhurt", 0),
        ("Kira", "wounds=6", "hurt", 2),
        ("Kira", "wounds=7", "badly-hurt", 3),
        ("Kira", "wounds=20", "down", 4),
        ("Kira", "strain=12", "down", 0),
        ("Freighter", "wounds=1", "hurt", 1),
        ("Freighter", "wounds=23", "down", 4),
        ("Freighter", "strain=16", "down", 0),
    ],
)
def test_another_player_sees_health_in_quarters(name, keys, health, quarters):
    table = Table(name, "Doc", f"set {name} {keys}")
    view = table.views(table.player("Doc"))[name]
    assert (view.health, [bar.value for bar in view.bars]) == (health, [quarters])
    assert ("wounded" in view.statuses) == bool(quarters)


def test_a_destroyed_craft_is_down():
    assert Table("Truck", "status Truck add=destroyed")["Truck"]["health"] == "down"


def test_a_group_has_one_bar_for_all_its_members():
    table = Table("Troopers", "Truck", "add Pair kind=vehicle count=2 ht=6 sst=8 silhouette=4")
    bars = {name: [bar.text for bar in view.bars] for name, view in table.views().items()}
    assert bars == {"Troopers": ["0/15"], "Truck": ["0/10", "0/10"], "Pair": ["0/12"]}
    table("set Troopers wounds=30", "set Pair wounds=13")
    assert (table["Troopers"]["standing"], table.has("Pair", "defeated")) == (0, True)


def test_the_whole_table_sees_the_partys_bars_and_injuries_and_no_sheet():
    table = Table("Kira", "Hunter", "crit Kira,Hunter dice=21,21", "set @all wounds=3")
    kira, hunter = table.views(ONLOOKER).values()
    assert (kira.bars[0].text, kira.criticals) == ("3/12", ["off-balance"])
    assert (hunter.bars[0].text, hunter.criticals) == ("", [])
    assert (kira.kind, kira.pools, kira.base) == ("", {}, {})
    assert table.of("Kira", "kind hidden fogged") == ("pc", False, False)
    assert (table["Kira"]["base"]["wt"], table["Kira"]["pools"]["cool"]["setback"]) == (12, 1)


def test_a_craft_sides_with_the_party_if_one_of_it_is_aboard():
    table = Table("Kira", "Hunter", "Truck", "Freighter", "set Freighter crew=Kira,Hunter")
    sides = {name for name, view in table.views().items() if view.with_party}
    assert sides == {"Kira", "Freighter"}


def test_a_stowaway_is_not_among_the_crew_that_a_player_sees():
    table = Table("Kira", "Hunter", "Truck", "set Truck crew=Kira,Hunter", "set Hunter hidden=yes")
    assert table.views(table.player("Truck"))["Truck"].model_dump()["crew"] == ["Kira"]


def test_a_hidden_tokens_turn_is_known_only_to_those_who_play_it():
    table = Table("Kira", "Hunter", "set Hunter hidden=yes", "turn Kira", "turn Hunter")
    kira, hunter = table.id("Kira"), table.id("Hunter")
    views = (
        table_view(table.table, rulebook_for(table.table.config), each)
        for each in (table.player("Hunter"), ONLOOKER)
    )
    assert [(view.turn, view.acted) for view in views] == [(hunter, [kira, hunter]), (None, [kira])]


def test_an_entry_gives_each_audience_its_own_lines_and_buttons():
    table = Table("Kira", "Doc", "set Kira parry=1")
    table("attack Kira damage=7 successes=1 advantage=2 burn=1")
    (entry,) = table.last.entries
    gm, kira, doc = (entry_view(entry, each) for each in (GM, *map(table.player, ["Kira", "Doc"])))
    ids = [[action.id for action in view.actions] for view in (gm, kira, doc)]
    assert ids == [["undo", "parry"], ["parry"], []]
    assert (gm.attack.values["damage"], kira.attack) == (7, None)
    assert ["5" in table.text(table.player(name)) for name in ("Kira", "Doc")] == [True, False]
    assert gm.offers == [table.offers()[0].id]

    undone = entry.model_copy(update={"undone_at": 9})
    assert [entry_view(undone, each).actions for each in (GM, table.player("Kira"))] == [[], []]
    table("choose dismiss")
    assert entry_view(table.last.entries[0], GM).offers == []


def test_a_player_reads_the_public_line_where_their_own_names_a_hidden_token():
    table = Table("Kira", "Doc", "set Doc hidden=yes", "set Kira wounds=5")
    table("medicine Kira by=Doc successes=1")
    assert "Doc" not in table.text(table.player("Kira"))
    assert "Someone" not in table.text(table.player("Kira"))


def test_an_offer_that_names_a_hidden_token_has_no_owner():
    table = Table("Kira", "Hunter", "set Hunter hidden=yes")
    table("attack Hunter by=Kira damage=7 successes=1 advantage=2 burn=1")
    assert ([offer.owner for offer in table.offers()], table.offers(table.player("Kira"))) == (
        [None],
        [],
    )


def test_a_call_is_spelt_as_it_would_be_typed():
    values = {"a": True, "b": False, "c": ["x", "y z"], "d": {"pierce": 2}, "e": {}}
    line = Call(verb="set", targets=["Old Ben"], values=values).line()
    assert line == 'set "Old Ben" a=yes b=no c=x,"y z" d=(pierce 2)'


def test_show_tells_the_round_each_token_and_what_waits():
    table = Table(
        "Kira", "set Kira wounds=3", "status Kira add=prone", "attack damage=5 successes=1"
    )
    table("show")
    assert "round 1. Kira: Wounds 3/12; Strain 0/11; " in table.text()
    assert "Prone (until removed)" in table.text()
    assert "The attack has no target." in table.text()
    table("show Kira")
    assert table.text().startswith("Kira: ")
    assert "Offer" not in table.text()


def test_death_does_not_wait_to_be_healed():
    table = Table("Kira", "crit Kira dice=100 bonus=60")
    assert [injury["ends"] for injury in table["Kira"]["injuries"]] == ["for good"]
    assert ends(table, "Kira", "dead") == "for good"
