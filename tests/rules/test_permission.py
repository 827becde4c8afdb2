"""What a player may do and name without the GM."""

import pytest

from rules.base import ONLOOKER, Actor, Call, limits
from rules.state.tokens import BLANK, Token
from tests.rules.d6.tables import d6, hit
from tests.rules.ffg.cast import Table
from tests.rules.ffg.duel import SHIP, add, duel, gun, weapon


def waits(game, line, name="Ana", **request):
    game(line, actor=game.player(name), **request)
    return game.last.entries[0].kind == "request"


@pytest.fixture
def game():
    grenade = weapon("Grenade", "ranged-light", 8, has={"limited-ammo": 1})
    game = duel(arms=[gun(limited_ammo=3), weapon("Stick", "", 3), grenade])
    game("add Cy kind=pc wt=12 st=12", "set Cy wounds=5")
    cannon = weapon("Cannon", "gunnery", 4, has={"limited-ammo": 3})
    game(add("Hawk", **SHIP, pilot="Cy", crew="Ana", weapons=[cannon]))
    game(add("Di", kind="pc", wt=9, st=9, weapons=[gun(limited_ammo=3)]))
    return game


@pytest.mark.parametrize(
    "line",
    [
        "attack Bo by=Ana weapon=Gun successes=1 reflect=1",
        "attack Bo by=Ana weapon=Gun successes=1 homing=yes",
        "attack Bo by=Ana weapon=Gun successes=1 bonus=5",
        "attack Bo by=Ana weapon=Gun successes=1 skill=melee",
        "attack Bo by=Ana weapon=Gun successes=16",
        "attack Bo by=Ana weapon=Gun successes=1 advantage=16",
        "attack Bo by=Hawk weapon=Cannon pool=5p",
        "attack Bo by=Hawk weapon=Cannon successes=1 gunner=Cy",
        "roll Ana,Bo skill=cool",
        "medicine Cy pool=4p4a4b boost=4",
        "medicine Cy,Bo successes=1",
        "reload Di",
        "reload Hawk",
        "reload Ana",
    ],
)
def test_what_waits_for_the_gm(game, line):
    assert waits(game, line)


@pytest.mark.parametrize(
    "line",
    [
        "attack Bo by=Ana weapon=Gun",
        "attack Bo by=Ana weapon=Gun successes=15",
        "attack Bo by=Ana weapon=Stick successes=1 skill=melee",
        "attack Bo by=Hawk weapon=Cannon successes=1 gunner=Ana",
        "roll pool=20a",
        "roll Ana skill=cool",
        "reload Ana weapon=Gun",
    ],
)
def test_what_does_not(game, line):
    assert not waits(game, line)


def test_a_tabletops_roll_is_believed(game):
    assert not waits(game, "attack Bo by=Ana damage=9 successes=16", from_tabletop=True)


def test_someone_unverified_may_not_even_roll(game):
    game("roll pool=2a", actor=Actor("unverified", "Ana"))
    assert game.offers()[0].prompt == "Someone, signing as Ana, asks: Roll (Pool 2a)"


def test_only_a_player_controls_a_token():
    assert not Actor("unverified", "Ana", frozenset({"t1.1"})).controls("t1.1")


def test_the_gm_reads_names_in_a_request(game):
    assert waits(game, "attack Bo by=Ana damage=9 engaged=Cy,Di")
    prompt = game.offers()[0].prompt
    assert prompt.startswith("Player asks: Attack Bo ")
    assert "Blast also catches Cy and Di" in prompt


def test_a_player_with_two_characters_says_who_heals(game):
    game("medicine Cy successes=1", actor=game.player("Ana", "Di"))
    assert game["Cy"]["wounds"] == 5
    game("medicine Cy successes=1", actor=game.player("Ana", "Hawk"))
    assert game["Cy"]["wounds"] == 4


def test_the_gunner_who_is_named_rolls_in_the_pilots_place(game):
    game("set Hawk pilot=Ana crew=Cy", "attack Bo by=Hawk weapon=Cannon gunner=Cy")
    assert game.offers()[0].owner == game.id("Cy")


def test_a_craft_heals_nobody(game):
    assert "must be a character" in game.refusal("medicine Cy by=Hawk successes=1")


def test_a_group_of_tokens_is_one_only_if_it_has_one_member():
    table = Table("Kira", "Hunter", "attack Hunter by=@party damage=5 successes=1")
    assert table.last.entries[0].title == "Kira attacks Hunter"
    assert "must be one token, not 2" in table.refusal("attack Hunter by=@all damage=5")


def test_a_token_with_no_statistics_is_left_out_of_all_and_refused_by_name():
    table = Table("Kira")
    table.table.tokens["crate"] = Token(id="crate", name="Crate", kind=BLANK)
    table("damage @all wounds=1")
    assert table["Kira"]["wounds"] == 1
    assert "Crate has no statistics yet" in table.refusal("damage Crate wounds=1")


@pytest.mark.parametrize("group", ["@all", "@party"])
def test_a_group_holds_no_token_that_is_hidden_from_the_asker(group):
    table = Table("Kira", "Doc", "set Doc hidden=yes")
    table(f"damage {group} wounds=1", actor=table.player("Kira"))
    assert [table[name]["wounds"] for name in ("Kira", "Doc")] == [1, 0]


def test_a_hidden_name_finds_nothing_though_the_token_is_seen():
    table = Table("Kira", "Hunter")
    table.table.tokens[table.id("Hunter")].name_hidden = True
    kira = table.player("Kira")
    table.refusal("pool Kira against=Hunter skill=melee", actor=kira)
    assert table(f"pool Kira against={table.id('Hunter')} skill=melee", actor=kira)["dice"] == "2d"


def test_a_blind_rolls_offer_is_the_gms():
    table = Table("Kira", "Hunter")
    table("attack Hunter by=Kira damage=7 successes=1 advantage=2 burn=1", blind=True)
    assert [len(table.offers(each)) for each in (table.player("Kira"), ONLOOKER)] == [0, 0]
    assert len(table.offers()) == 1


def test_the_oldest_offer_that_may_lapse_makes_room(monkeypatch):
    monkeypatch.setattr(limits, "OFFERS", 3)
    table = Table("Kira", "crit Kira dice=100 bonus=3")
    made = [*table.table.offers]
    for _ in range(3):
        table("attack damage=7 successes=1")
        made.append(table.offers()[-1].id)
    assert [*table.table.offers] == [made[0], *made[2:]]
    assert "the oldest lapses" in table.text()


def test_only_a_tabletops_attack_waits_to_be_confirmed():
    table = Table("Kira", "table confirm-attacks=yes", "attack Kira damage=7 successes=1")
    assert (table["Kira"]["wounds"], table.offers()) == (5, [])


def test_only_the_same_attacker_in_the_same_turn_may_be_rolling_again():
    table = Table("Rex", "Hunter", "Sergeant", "turn Hunter")

    def attack(by):
        table(f"attack Rex {by} damage=3 successes=1", from_tabletop=True)

    for by in ("by=Hunter", "by=Sergeant", "", ""):
        attack(by)
    table("round", "turn Hunter")
    attack("by=Hunter")
    assert (table["Rex"]["wounds"], table.offers()) == (5, [])
    attack("by=Hunter")
    table("choose again")
    assert (table["Rex"]["wounds"], table.offers()) == (6, [])


@pytest.mark.parametrize(
    ("value", "problem"),
    [([{"a": [[[[[[1]]]]]]}], "nested 8 deep at most"), ({"a": [2**63]}, "far too large")],
)
def test_a_call_holds_nothing_that_cannot_be_stored(value, problem):
    with pytest.raises(ValueError, match=problem):
        Call(verb="set", values={"key": value})


def test_a_player_pays_for_no_other_tokens_parry(game):
    game("set Bo parry=2", "attack Bo by=Ana weapon=Gun successes=1")
    assert waits(game, "amend parry=2")


def test_a_player_recovers_no_other_tokens_strain(game):
    game("set @party strain=3", "turn Ana", "end-encounter")
    assert waits(game, "recover Cy successes=3")


@pytest.fixture
def d6_game():
    return d6(
        "add Ana kind=character strength=3D player=yes weapons=Blaster (4D)",
        "add Cy kind=character strength=3D player=yes",
        "add Thug kind=character strength=2D weapons=Blaster (4D)",
        "add Skiff kind=vehicle body=2D maneuver=2D",
        hit("Cy", 5),
        hit("Skiff", 5, 1),
    )


@pytest.mark.parametrize(
    "line",
    [
        "attack Thug by=Ana weapon=Blaster resist=0",
        "attack Cy by=Thug weapon=Blaster",
        "medpac Cy by=Thug total=12",
        "repair Skiff what=maneuver by=Thug total=12",
        "resist Ana,Thug damage=30",
    ],
)
def test_what_waits_for_the_gm_in_d6(d6_game, line):
    assert waits(d6_game, line)


def test_a_d6_player_is_not_shown_anothers_dice(d6_game):
    refusal = d6_game.refusal("pool Thug skill=dodge", actor=d6_game.player("Ana"))
    assert "Thug is not your token" in refusal
