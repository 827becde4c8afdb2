"""Rolling the Destiny pool, and spending its points."""

from tests.rules.ffg.skirmish import check, dogfight, skirmish, volley


def pool(game):
    return game.table.counters.get("light", 0), game.table.counters.get("dark", 0)


def test_the_pool_is_one_force_die_for_each_player_character():
    game = skirmish("destiny light=9", "roll-destiny dice=7,12")
    assert pool(game) == (2, 2)
    game("roll-destiny players=3 dice=1,1,8")
    assert pool(game) == (1, 2)


def test_each_side_pays_for_its_own_upgrade_and_the_next_check_uses_it():
    game = skirmish("destiny light=2 dark=2", "flip Kira")
    assert (pool(game), check(game, "Kira")) == ((1, 3), "1p1a1d")
    game("flip Kira upgrade=difficulty")
    assert (pool(game), check(game, "Kira")) == ((2, 2), "1p1a1c")
    assert "already has" in game.refusal("flip Kira")
    game("roll Kira skill=cool successes=1")
    assert check(game, "Kira") == "2a1d"


def test_a_point_cannot_be_spent_back_on_the_same_check():
    game = skirmish("destiny light=1", "flip Kira")
    assert "but the one on this check" in game.refusal("flip Kira upgrade=difficulty")
    assert "no light" in game.refusal("flip Rex")


def test_a_player_spends_only_light_points():
    game = skirmish("destiny light=3 dark=3")
    kira = game.player("Kira")
    game("flip Kira", "flip Thug upgrade=difficulty", 'flip note="A rope"', actor=kira)
    assert (pool(game), game.offers()) == ((0, 6), [])
    game("flip Thug", "flip side=dark", "flip Rex upgrade=difficulty", "roll-destiny", actor=kira)
    assert (pool(game), len(game.offers())) == ((0, 6), 4)


def test_a_players_story_point_stays_light_when_an_earlier_entry_is_undone():
    game = skirmish("destiny light=2 dark=2", "flip")
    first = game.last.entries[0].number
    game("flip", actor=game.player("Kira"))
    game(f"undo entry={first}")
    assert pool(game) == (1, 3)


def test_a_craft_is_on_the_side_of_its_crew():
    game = dogfight("destiny light=1 dark=1", "flip Fighter")
    assert (pool(game), volley(game)) == ((0, 2), "2p1a2d")


def test_an_empty_pool_is_a_limit():
    game = skirmish()
    assert "pool is empty" in game.refusal("flip Kira")
    game("flip Kira force=yes")
    assert check(game, "Kira") == "1p1a1d"
