"""A round as it is really played: late, out of order, corrected, and with secrets."""

import pytest

from tests.rules.d6.tables import TWOS, buttons, d6, expect, hit

SHOT = "strike Guard by=Tirog weapon=pistol"
THROW = "strike Guard,Scout by=Tirog weapon=grenade range=short"


@pytest.fixture
def game():
    return d6(
        "add Tirog kind=character strength=3D dexterity=3D perception=3D player=yes "
        "character-points=5 skills=blaster 5D,starfighter piloting 5D weapons=Blaster pistol "
        "(4D; range 3-10/30/120),Grenade (5D/3D; radius 2/6),Grenade bag (4D/2D)",
        "add Mira kind=character strength=2D mechanical=2D perception=2D player=yes",
        "add Guard kind=character strength=2D dexterity=2D perception=2D weapons=Blaster (5D)",
        "add Scout kind=character strength=2D dexterity=2D perception=1D",
        "add Wing kind=starship body=4D shields=2D maneuver=2D pilot=Tirog crew=Mira",
        "add Cruiser kind=starship scale=capital body=5D skills=capital ship gunnery 4D,"
        "capital ship piloting 4D weapons=Turbolaser (5D),Tractor beam (4D)",
    )


def prompts(game):
    return [offer.prompt for offer in game.offers()]


def hit_in_the_tabletop(game, target):
    game(f"strike {target} by=Tirog weapon=pistol range=short ask=yes")
    game(f"choose roll total=20 offer={game.offers()[-1].id}", from_tabletop=True)


# Corrections


@pytest.mark.parametrize(
    ("first", "correction", "difficulty"),
    [
        ("difficulty=20", "range=short", 6),
        ("difficulty=20", "distance=25", 11),
        ("range=short", "distance=100", 16),
        ("distance=100", "range=short", 6),
        ("range=short cover=half", "cover=none", 6),
        ("range=short visibility=darkness", "visibility=None", 6),
        ("range=short called-shot=tiny", "called-shot=none", 6),
        ("range=short reaction=dodge", "reaction=none", 6),
    ],
)
def test_a_correction_replaces_what_was_said_before(game, first, correction, difficulty):
    game(f"{SHOT} {first} total=2 {TWOS}")
    assert game(f"amend {correction}")["difficulty"] == difficulty
    assert game("amend total=3")["difficulty"] == difficulty


def test_dice_correct_a_typed_roll_to_hit(game):
    game(f"{SHOT} range=long total=2")
    assert game(f"amend pool=3D {TWOS}")["total"] == 6


def test_an_arc_corrects_typed_shield_dice(game):
    game("shields Wing front=1D total=9", f"attack Wing damage=1 shields=2D {TWOS}")
    assert game("amend arc=back")["resist"] == 8


def test_bands_correct_a_blast_that_was_given_in_meters(game):
    game(f"{THROW} total=12 meters=1,1 {TWOS}", "amend bands=0,1")
    expect(game, "Guard", "level=healthy")
    expect(game, "Scout", "level=wounded")


def test_a_player_dodges_after_the_hit_only_within_its_round(game):
    game(f"strike Tirog by=Guard range=short total=1 difficulty=1 damage=10 {TWOS}")
    dodge = buttons(game)["Dodge first"]
    game("round")
    game(dodge, actor=game.player("Tirog"))
    expect(game, "Tirog", "level=wounded")
    game("choose allow")
    expect(game, "Tirog", "level=healthy")


# Rolls that are waited for


def test_two_hits_each_wait_for_their_own_damage_roll(game):
    hit_in_the_tabletop(game, "Guard")
    hit_in_the_tabletop(game, "Scout")
    for _ in range(2):
        game(f"attack by=Tirog damage=9 {TWOS}", from_tabletop=True)
    expect(game, "Guard", "level=wounded")
    expect(game, "Scout", "level=wounded")
    assert not game.offers()


def test_two_shots_can_be_asked_for_at_once(game):
    game(f"{SHOT} range=short ask=yes", "strike Scout by=Tirog weapon=pistol range=long ask=yes")
    assert len(game.offers()) == 2


def test_a_later_rounds_damage_roll_does_not_land_on_a_forgotten_hit(game):
    hit_in_the_tabletop(game, "Guard")
    game("strike Scout by=Tirog weapon=pistol range=short ask=yes", "round")
    game(f"attack by=Tirog damage=9 {TWOS}", from_tabletop=True)
    expect(game, "Guard", "level=healthy")
    assert not any(offer.skills for offer in game.offers())
    game(f"choose roll offer={game.offers()[0].id} {TWOS}")
    expect(game, "Guard", "level=wounded")


def test_a_roll_that_the_gm_types_is_no_longer_waited_for(game):
    game(f"{SHOT} range=short ask=yes", f"{SHOT} range=short total=2")
    assert not game.offers()
    hit_in_the_tabletop(game, "Guard")
    game("attack Guard by=Tirog weapon=pistol resist=99")
    assert not game.offers()


@pytest.mark.parametrize("rest", ["", "range=short ask=yes"])
def test_a_shot_that_waits_goes_with_its_target(game, rest):
    game(f"{SHOT} {rest}", "remove Guard")
    assert not game.offers()


def test_a_roll_that_is_waited_for_goes_with_its_attacker(game):
    hit_in_the_tabletop(game, "Scout")
    game(f"{SHOT} range=short ask=yes", "remove Tirog")
    assert not game.offers()


@pytest.mark.parametrize(("removed", "left"), [("Guard", "Scout"), ("Scout", "Guard")])
def test_a_blast_still_lands_when_a_victim_is_removed_meanwhile(game, removed, left):
    game(f"{THROW} total=12", f"remove {removed}", f"choose band-1 {TWOS}")
    expect(game, left, "level=wounded")
    assert not game.offers()


def test_a_hit_can_be_corrected_after_its_damage_came_from_the_tabletop(game):
    hit_in_the_tabletop(game, "Guard")
    shot = game.last.entries[-1].number
    game(f"attack by=Tirog damage=9 {TWOS}", "round", from_tabletop=True)
    game(f"amend entry={shot} range=medium")
    expect(game, "Guard", "level=wounded")
    assert not game.offers()


def test_the_dice_that_are_asked_for_count_the_actions_just_declared(game):
    game(f"{SHOT} range=short ask=yes actions=2")
    assert "rolls 4D" in prompts(game)[0]


def test_a_tractor_beam_needs_no_arc(game):
    game("shields Wing front=1D total=9")
    assert game("strike Wing by=Cruiser weapon=tractor range=short total=9")["hit"]


def test_distances_that_cannot_be_used_are_refused_on_a_miss_too(game):
    throw = "strike Guard,Scout by=Tirog weapon=bag range=short meters=1,3 total=1"
    assert "no blast radius" in game.refusal(throw)


@pytest.mark.parametrize("distance", ["25m", "25 m", "25 Meters", "0.025km"])
def test_a_distance_may_have_its_unit(game, distance):
    assert game(f"{SHOT} distance={distance} total=1")["difficulty"] == 11


def test_initiative_names_those_who_are_left_out(game):
    game("set Scout hidden=yes", "initiative Tirog total=12")
    assert "Guard, Scout and Cruiser have no place" in game.text()
    assert "no place" not in game.text(game.player("Tirog"))


# Whose dice


def test_the_unconscious_keep_no_dodge(game):
    game("dodge Guard total=30", hit("Guard", 10))
    assert game(f"{SHOT} range=short total=7")["difficulty"] == 6


def test_a_craft_out_of_control_keeps_no_dodge(game):
    game("dodge Wing total=30", "status Wing add=controls-frozen")
    assert game("strike Wing by=Guard range=short total=1")["difficulty"] == 6


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("operate Wing", "Operate Wing"),
        ("dodge Mira skill=starfighter-piloting", "Dodge for Mira (Skill starfighter piloting)"),
        ("initiative Wing total=1", "Initiative for Wing (Total 1)"),
    ],
)
def test_a_passenger_does_not_roll_for_the_pilot(game, line, asked):
    game(line, actor=game.player("Mira"))
    assert prompts(game) == [f"Player asks: {asked}"]


def test_a_capital_ships_gunners_and_pilot_are_different_people(game):
    for _ in range(2):
        game("strike Wing by=Cruiser weapon=turbo range=long resist=99")
        assert "past its" not in game.text()
    assert game(f"dodge Cruiser {TWOS}")["total"] == 8
    assert game(f"strike Wing by=Cruiser weapon=turbo range=long {TWOS}")["total"] == 8


def test_a_slip_between_encounters_lasts_no_longer_than_in_one(game):
    game("end-encounter", "operate Wing total=6", "round")
    assert game("pool Tirog skill=blaster")["dice"] == -1


def test_dice_lost_to_one_cause_are_shown_once(game):
    game("operate Wing total=6", "roll Tirog skill=blaster")
    assert "(5D − 3D Slip)" in game.text()


def test_control_adds_no_more_than_it_has_once_a_force_point_is_over(game):
    game(
        "add Jedi kind=character strength=3D force-points=1 skills=control 3D,sense 3D "
        "weapons=Lightsaber (5D)",
        "force-point Jedi",
        "lightsaber-combat Jedi control=20 sense=20 adds=6D",
        "round",
        "dodge Jedi skill=lightsaber total=9",
    )
    assert "close attacks and blaster bolts need 9" in game.text()
    assert game(f"attack Guard by=Jedi weapon=saber resist=99 {TWOS}")["damage"] == 16


# Secrets


def test_a_band_with_only_hidden_victims_is_rolled_in_secret(game):
    game("set Scout hidden=yes", f"{THROW} total=12 meters=1,5 {TWOS}")
    assert "Damage is 3D" in game.text()
    seen = game.text(game.player("Tirog"))
    assert "Damage is 5D" in seen
    assert "Damage is 3D" not in seen


def test_only_the_gm_spends_points_on_a_blind_roll(game):
    player = game.player("Tirog")
    refusal = game.refusal("character-point Tirog", actor=player)
    game(f"attack Tirog damage=10 {TWOS}", blind=True)
    assert not game.views(player)["Tirog"].rolls
    assert game.refusal("character-point Tirog", actor=player) == refusal
    assert "+1D to resist" in buttons(game)
    game("character-point Tirog dice=5")
    expect(game, "Tirog", "level=healthy character-points=4")
    assert not game.text(player)
    assert game.last.entries[-1].blind
