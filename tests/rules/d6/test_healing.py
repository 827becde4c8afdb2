import pytest

from rules.state.clock import MINUTES_A_DAY, MINUTES_AN_HOUR
from tests.rules.d6.tables import d6, expect, faces_drawn, hit, options


def patient(level="healthy"):
    return d6(
        f"add Ana kind=character strength=3D technical=2D player=yes level={level}",
        "add Doc kind=character strength=2D player=yes skills=first aid 4D",
    )


# First aid


def test_first_aid_stabilizes_for_an_hour():
    game = patient("mortally-wounded")
    game("first-aid Ana total=10")
    expect(game, "Ana", "-stabilized")
    game("first-aid Ana total=11", *["round dice=1,1"] * 4, "end-encounter", "wait minutes=59")
    expect(game, "Ana", "level=mortally-wounded +stabilized")
    assert game.offers() == []
    game("wait minutes=1")
    expect(game, "Ana", "level=dead")


def test_a_medpac_within_the_hour_saves_them():
    game = patient("mortally-wounded")
    game("first-aid Ana total=11", "medpac Ana total=16", "wait hours=2")
    expect(game, "Ana", "level=incapacitated -stabilized")


@pytest.mark.parametrize(("blow", "needed"), [(hit("Ana", 9, stun="yes"), 6), (hit("Ana", 9), 11)])
def test_first_aid_wakes(blow, needed):
    game = patient()
    game(blow, f"first-aid Ana total={needed - 1}")
    expect(game, "Ana", "+unconscious")
    game(f"first-aid Ana total={needed}")
    expect(game, "Ana", "-unconscious")


def test_first_aid_for_a_plain_wound_points_to_the_medpac():
    assert "`medpac`" in patient("wounded").refusal("first-aid Ana total=20")


# Medpacs


@pytest.mark.parametrize(
    ("level", "needed", "after"),
    [
        ("stunned", 1, "healthy"),
        ("wounded", 6, "healthy"),
        ("wounded-twice", 6, "wounded"),
        ("incapacitated", 11, "wounded-twice"),
        ("mortally-wounded", 16, "incapacitated"),
    ],
)
def test_a_medpac_heals_one_level(level, needed, after):
    game = patient(level)
    game(f"medpac Ana total={needed - 1}")
    expect(game, "Ana", f"level={level}")
    game("undo", f"medpac Ana total={needed}")
    expect(game, "Ana", f"level={after}")


def test_d22_each_further_medpac_that_day_is_a_level_harder():
    game = patient("wounded-twice")
    needed = [game("medpac Ana total=6 force=yes")["difficulty"] for _ in range(7)]
    assert needed == [6, 11, 16, 21, 31, 31, 31]
    assert game("wait days=1", "medpac Ana total=6 force=yes")["difficulty"] == 6


def test_d23_no_dice_left_for_a_medpac_on_oneself():
    reason = patient("wounded-twice").refusal("medpac Ana by=Ana")
    assert "no dice are left" in reason
    assert "1D on oneself" in reason


def test_missing_by_more_than_ten_bars_medpacs_for_a_day():
    game = patient("incapacitated")
    game("medpac Ana total=1", "medpac Ana total=5")
    assert "1 day more" in game.refusal("medpac Ana total=30")
    game("wait hours=24", "medpac Ana total=11")
    expect(game, "Ana", "level=wounded-twice")


def test_a_check_is_rolled_where_the_skill_is_known_and_otherwise_offered():
    game = patient("wounded-twice")
    assert game("medpac Ana by=Doc dice=2,2,2,2")["total"] == 8
    game("medpac Ana")
    assert "Moderate (11)" in game.offers()[0].prompt
    game("choose roll total=11")
    expect(game, "Ana", "level=healthy")


@pytest.mark.parametrize("verb", ["medpac", "first-aid", "bacta", "rest"])
def test_nothing_heals_the_dead_or_a_craft(verb):
    game = patient("dead")
    game("add Skiff kind=vehicle body=2D")
    assert "is dead" in game.refusal(f"{verb} Ana total=30")
    assert "`repair`" in game.refusal(f"{verb} Skiff total=30")


# Bacta


@pytest.mark.parametrize(
    ("level", "minutes"),
    [
        ("wounded", 4 * MINUTES_AN_HOUR),
        ("wounded-twice", 4 * MINUTES_AN_HOUR),
        ("incapacitated", 16 * MINUTES_AN_HOUR),
        pytest.param("mortally-wounded", 4 * MINUTES_A_DAY, id="D24"),
    ],
)
def test_bacta_heals_fully_in_its_time(level, minutes):
    game = patient(level)
    game("bacta Ana total=5 dice=4,4,4,4")
    expect(game, "Ana", "level=healthy")
    assert game.table.clock.minute == minutes


def test_bacta_moves_the_clock_once_by_the_longest_stay():
    game = patient("wounded")
    game("set Doc level=wounded", "bacta @party total=5 dice=2,5")
    assert game.table.clock.minute == 5 * MINUTES_AN_HOUR


def test_an_untrained_failure_worsens_two_levels():
    game = patient("wounded")
    game("bacta Ana total=30 untrained=yes")
    expect(game, "Ana", "level=incapacitated")


# Rest


@pytest.mark.parametrize(
    ("level", "days", "totals", "worse", "better"),
    [
        ("wounded", 3, (4, 5, 6, 7), "wounded-twice", "healthy"),
        ("wounded-twice", 3, (4, 5, 6, 7), "incapacitated", "wounded"),
        ("incapacitated", 14, (6, 7, 8, 9), "mortally-wounded", "wounded-twice"),
        ("mortally-wounded", 35, (6, 7, 8, 9), "dead", "incapacitated"),
    ],
)
def test_natural_healing(level, days, totals, worse, better):
    for total, after in zip(totals, (worse, level, level, better), strict=True):
        game = patient(level)
        game("table mortal-roll=no", f"rest Ana days={days - 1} total={total}")
        expect(game, "Ana", f"level={level}")
        game(f"rest Ana days=1 total={total}")
        expect(game, "Ana", f"level={after}")


def test_d21_the_next_roll_comes_after_the_new_levels_rest():
    game = patient("incapacitated")
    game("rest Ana days=14 total=10")
    assert "3 days more" in game.refusal("rest Ana total=10")
    game("rest Ana days=3 total=10")
    expect(game, "Ana", "level=wounded")


@pytest.mark.parametrize(("keys", "dice"), [("days=3", 3), ("days=6", 4), ("days=3 active=yes", 2)])
def test_the_bridge_rolls_full_strength(keys, dice):
    game = patient("wounded-twice")
    game(f"rest Ana {keys} dice=2,2,2,2")
    assert len(faces_drawn(game)) == dice


def test_a_party_rests_on_one_clock_and_without_its_dead_or_its_craft():
    game = patient("wounded")
    game("set Doc level=dead", "add Skiff kind=vehicle body=2D", "rest @all days=3 total=7")
    expect(game, "Ana", "level=healthy")
    assert game.table.clock.minute == 3 * MINUTES_A_DAY


def test_rest_never_lets_the_stabilized_die_unannounced():
    game = patient("mortally-wounded")
    game("first-aid Ana total=11")
    assert "only stabilized" in game.refusal("rest Ana days=35 total=9")
    game("rest Ana days=35 total=9 force=yes")
    expect(game, "Ana", "level=incapacitated")


# Downtime


def test_downtime_moves_the_clock_once_and_offers_the_rolls_that_are_due():
    game = patient("wounded")
    game("set Doc level=incapacitated", "add Skiff kind=vehicle body=2D", hit("Skiff", 9, 4))
    game("downtime days=3 hours=1 rest=@party bacta=Doc dock=Skiff")
    assert game.table.clock.minute == 3 * MINUTES_A_DAY + MINUTES_AN_HOUR
    expect(game, "Doc", "level=healthy")
    expect(game, "Skiff", "level=intact lost-moves=0")
    assert options(game) == ["heal", "dismiss"]
    game("choose heal total=7", actor=game.player("Ana"))
    expect(game, "Ana", "level=healthy")
    assert game.table.clock.minute == 3 * MINUTES_A_DAY + MINUTES_AN_HOUR


def test_a_short_stay_in_bacta_keeps_the_patient_alive_and_carries_over():
    game = patient("mortally-wounded")
    game("first-aid Ana total=11", "downtime days=2 bacta=Ana dice=3")
    expect(game, "Ana", "level=mortally-wounded")
    assert game.offers() == []
    game("downtime days=1 bacta=Ana dice=6")
    expect(game, "Ana", "level=healthy")
