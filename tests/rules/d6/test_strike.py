"""From the roll to hit to the wound."""

import pytest

from rules.base import ONLOOKER
from tests.rules.d6.tables import TWOS, buttons, d6, expect, faces, options

WEAPONS = "Blaster pistol (4D; 3-10/30/120),Vibroblade (STR+2D),Claws (STR+1D; brawling)"


@pytest.fixture
def game():
    return d6(
        f"add Ana kind=character strength=3D dexterity=3D player=yes weapons={WEAPONS} "
        "skills=blaster 6D,melee combat 5D",
        "add Guard kind=character strength=2D dexterity=2D skills=dodge 7D weapons=Club (STR+1D)",
    )


SHOT = "strike Guard by=Ana weapon=pistol"


@pytest.mark.parametrize(
    ("keys", "difficulty"),
    [
        ("range=point-blank", 1),
        ("range=Long", 16),
        ("distance=2.5", 1),
        ("distance=10", 6),
        ("distance=11", 11),
        ("range=long difficulty=19", 19),
        ("range=short modifier=5", 11),
        ("range=short cover=three-quarters visibility=moonlight called-shot=small", 6 + 8 + 4 + 2),
    ],
)
def test_the_difficulty(game, keys, difficulty):
    assert game(f"{SHOT} {keys} {TWOS}")["difficulty"] == difficulty


def test_a_target_past_long_range_is_a_limit(game):
    assert "3-10/30/120" in game.refusal(f"{SHOT} distance=121")
    assert game(f"{SHOT} distance=121 force=yes")["difficulty"] == 16


def test_a_missing_range_is_asked_of_the_attacker(game):
    ana = game.player("Ana")
    assert game(SHOT, actor=ana) == {}
    assert options(game) == ["point-blank", "short", "medium", "long", "dismiss"]
    assert game("choose medium", actor=ana)["difficulty"] == 11


def test_a_missing_skill_and_difficulty_are_asked_once(game):
    game("strike Guard by=Ana weapon=vibro", "choose melee-combat")
    first = game(f"choose moderate {TWOS}")
    again = game(f"strike Guard by=Ana weapon=vibro {TWOS}")
    assert first == again == {"hit": False, "total": 10, "difficulty": 11, "complication": False}


def test_unknown_dice_are_asked_for(game):
    game(
        "add Thug kind=character strength=2D",
        "strike Guard by=Thug damage=4D skill=blaster range=short",
    )
    assert "does not know the dice" in game.refusal("choose roll")
    assert game(f"choose roll pool=4D {TWOS}")["hit"]


@pytest.mark.parametrize(
    ("weapon", "total"),
    [("Heavy blaster pistol (5D)", 14), ("Blaster rifle (5D)", 12), ("Grenade launcher (4D)", 6)],
)
def test_a_weapons_name_gives_its_skill_or_specialization(game, weapon, total):
    game(f"set Ana weapons={weapon} skills=blaster 6D,blaster: heavy blaster pistol 7D,grenade 9D")
    assert game(f"strike Guard by=Ana range=long {TWOS}")["total"] == total


def test_a_wound_comes_off_the_roll_and_not_the_damage(game):
    game("set Ana level=wounded-twice")
    result = game(f"{SHOT} range=short {TWOS}")
    assert (result["total"], result["damage"]) == (8, 8)


@pytest.mark.parametrize(
    ("reaction", "attack", "difficulty"),
    [
        ("dodge", "weapon=pistol range=short", 12),
        ("dodge", "skill=brawling", 1),
        ("melee-parry", "weapon=pistol range=short", 6),
        ("melee-parry", "weapon=claws", 12),
        ("melee-parry", "skill=brawling", 17),
        ("brawling-parry", "skill=brawling", 12),
        ("brawling-parry", "weapon=vibro", 2),
        ("lightsaber", "weapon=vibro", 12),
        ("lightsaber", "weapon=pistol range=short", 6),
    ],
)
def test_each_reaction_answers_its_own_attacks(game, reaction, attack, difficulty):
    game(f"dodge Guard skill={reaction} total=12")
    assert game(f"strike Guard by=Ana {attack} total=0")["difficulty"] == difficulty


def test_a_reaction_stands_for_the_round_and_a_full_one_is_all_of_it(game):
    game("dodge Ana full=yes")
    assert "Full Reaction" in game.refusal(f"{SHOT} range=short")
    assert "stands" in game.refusal("dodge Ana")
    game("round")
    assert game.text() == "Round 2 begins."
    game(f"{SHOT} range=long total=1")
    assert "all that Ana may do" in game.refusal("dodge Ana full=yes")


@pytest.mark.parametrize(
    ("before", "dodge", "dice", "shot"),
    [
        ((), "", 3, 5),
        ((f"{SHOT} range=long total=1",), "", 2, 5),
        (("declare Ana actions=2",), "", 1, 4),
        (("declare Ana actions=2",), "declared=yes", 2, 5),
    ],
)
def test_what_a_dodge_costs(game, before, dodge, dice, shot):
    assert game(*before, f"dodge Ana {dodge} {TWOS}")["total"] == 2 * dice
    assert game(f"{SHOT} range=long {TWOS}")["total"] == 2 * shot


def test_a_second_shot_that_was_not_declared_is_pointed_out(game):
    game(f"{SHOT} range=long {TWOS}")
    assert "declare" not in game.text()
    game(f"{SHOT} range=long {TWOS}")
    assert "declare" in game.text()
    assert game("round", f"{SHOT} range=long actions=3 {TWOS}")["total"] == 8


def test_the_target_may_still_dodge_on_the_same_roll_to_hit(game):
    game(f"{SHOT} range=short {TWOS}")
    expect(game, "Guard", "level=wounded")
    dodge = buttons(game)["Dodge first"]
    result = game(dodge.with_values({"dice": [5] * 7}))
    assert (result["total"], result["difficulty"], result["hit"]) == (12, 35, False)
    expect(game, "Guard", "level=healthy +dodging")


def test_the_gm_says_what_the_cover_is(game):
    game(f"{SHOT} range=medium cover=half {faces()}")
    assert "hits the cover" in game.text(ONLOOKER)
    game(buttons(game)["Blast Door (6D)"])
    assert "The cover stops it" in game.text()
    expect(game, "Guard", "level=healthy")


def test_full_cover_is_never_shot_around(game):
    result = game(f"{SHOT} range=short cover=full total=99")
    assert (result["hit"], result["hit-cover"]) == (False, True)


def test_a_miss_is_amended_to_a_hit_on_its_own_dice(game):
    assert not game(f"{SHOT} range=long {TWOS}")["hit"]
    result = game("amend range=medium")
    assert (result["hit"], result["total"], result["damage"]) == (True, 12, 8)
    game("undo")
    expect(game, "Guard", "level=healthy")


def test_undoing_a_dodge_plays_the_later_shot_again(game):
    game("dodge Guard total=20")
    dodge = game.last.entries[0].number
    game(f"{SHOT} range=short {TWOS}", f"undo entry={dodge}")
    expect(game, "Guard", "level=wounded -dodging")


def test_a_tractor_beam_is_rolled_to_hit_and_does_no_damage(game):
    game("add Tug kind=starship body=3D weapons=Tractor beam (5D)", "add Pod kind=starship body=1D")
    assert game("strike Pod by=Tug range=short total=9") == {
        "hit": True,
        "total": 9,
        "difficulty": 6,
    }


# Lightsabers


@pytest.fixture
def jedi(game):
    game("set Ana weapons=Lightsaber (5D) skills=lightsaber 5D,control 4D,sense 3D")
    return game


@pytest.mark.parametrize(("total", "level"), [(7, "healthy"), (6, "wounded")])
def test_a_wild_swing_cuts_its_wielder(jedi, total, level):
    jedi(f"strike Guard by=Ana total={total} {TWOS}")
    expect(jedi, "Ana", f"level={level}")


def test_lightsaber_combat_parries_bolts_until_the_jedi_is_hurt(jedi):
    jedi("lightsaber-combat Ana control=11 sense=6")
    assert jedi(f"dodge Ana skill=lightsaber {TWOS}")["total"] == 12
    bolt = "strike Ana by=Guard skill=blaster damage=11 resist=10 range=short total=12"
    assert jedi(bolt)["difficulty"] == 12
    expect(jedi, "Ana", "-lightsaber-combat")
    assert jedi(bolt)["difficulty"] == 6


def test_lightsaber_combat_that_fails_is_out_for_the_fight(jedi):
    assert not jedi(f"lightsaber-combat Ana {TWOS}")["success"]
    assert "has failed" in jedi.refusal("lightsaber-combat Ana")
    assert jedi("end-encounter", "lightsaber-combat Ana control=11 sense=6")["success"]


# Grenades


@pytest.fixture
def grenadier(game):
    game("set Ana weapons=Grenade (5D/4D/3D/2D; radius 2/4/6/10)", "copy Guard")
    return game


def test_a_grenade_is_one_entry_with_one_roll_a_band(grenadier):
    grenadier("copy Guard", f"strike Guard,Guard 2,Guard 3 by=Ana range=short meters=1,2,5 {TWOS}")
    assert grenadier.text().count("Damage is") == 2
    levels = [grenadier[name]["level"] for name in ("Guard", "Guard 2", "Guard 3")]
    assert levels == ["wounded", "wounded", "stunned"]
    grenadier("undo")
    expect(grenadier, "Guard 3", "level=healthy")


def test_each_victims_band_is_asked_for(grenadier):
    grenadier("attack Guard,Guard 2 by=Ana weapon=grenade", "choose band-0")
    assert "How far is Guard 2" in grenadier.text()
    grenadier(f"choose band-2 {TWOS}")
    assert [grenadier[name]["level"] for name in ("Guard", "Guard 2")] == ["healthy", "wounded"]


def test_a_lone_victim_is_at_the_centre_until_the_gm_says(grenadier):
    assert grenadier(f"attack Guard by=Ana weapon=grenade {TWOS}")["damage"] == 10
    assert grenadier(buttons(grenadier)["Within 6 m: 3D"])["damage"] == 6


def test_a_dodge_that_beats_the_throw_escapes_the_blast(grenadier):
    grenadier("dodge Guard total=18", "dodge Guard 2 total=17")
    result = grenadier(f"strike Guard,Guard 2 by=Ana range=medium total=17 meters=1,1 {TWOS}")
    assert result["difficulty"] == 11
    assert [grenadier[name]["level"] for name in ("Guard", "Guard 2")] == ["healthy", "wounded"]


# Players, tabletops and secrets


@pytest.mark.parametrize(
    ("line", "is_played"),
    [
        (f"{SHOT} range=short cover=half total=14 actions=2", True),
        ("strike Guard by=Ana skill=brawling", True),
        (f"{SHOT} difficulty=1", False),
        (f"{SHOT} range=short modifier=-5", False),
        (f"{SHOT} range=short damage=9D", False),
        (f"{SHOT} range=short pool=9D", False),
        (f"{SHOT} range=short skill=melee-combat", False),
        (f"{SHOT} range=short reaction=dodge", False),
        ("strike Ana by=Guard skill=brawling", False),
        ("dodge Ana full=yes", True),
        ("dodge Guard total=1", False),
        ("declare Ana actions=3", True),
        ("declare Guard actions=9", False),
        ("force-point Guard", False),
    ],
)
def test_what_a_player_may_do_unasked(game, line, is_played):
    game(line, actor=game.player("Ana"))
    assert (game.last.entries[0].kind != "request") == is_played


def test_a_player_does_not_take_back_a_declaration_after_acting(game):
    game(f"{SHOT} range=long total=1 actions=3")
    game("declare Ana actions=1", actor=game.player("Ana"))
    expect(game, "Ana", "penalty=2")


def test_a_player_reads_neither_the_difficulty_nor_the_targets_dice(game):
    game(f"{SHOT} difficulty=3 modifier=4 reaction=dodge {faces(*[1] * 7)}")
    told = game.text(game.player("Ana"))
    assert "Ana hits Guard" in told
    assert not any(secret in told for secret in ("7D", "difficulty", "resists"))


def test_a_hidden_target_is_not_named(game):
    game(
        "set Guard hidden=yes",
        f"{SHOT} range=short reaction=dodge",
        SHOT.replace("pistol", "vibro"),
    )
    for entry in game.history.standing():
        game.last = type(game.last)(game.table, steps=entry.steps)
        assert "Guard" not in game.text(game.player("Ana")) or entry.verb == "add"
    assert not game.offers(game.player("Ana"))


def test_each_roll_may_be_the_tabletops(game):
    tabletop = {"actor": game.player("Ana"), "from_tabletop": True}
    game("turn Ana", "roll Guard skill=dodge total=13", from_tabletop=True)
    game(f"{SHOT} ask=yes")
    (waiting,) = game.offers(tabletop["actor"])
    assert (waiting.skills, waiting.prompt) == (("blaster",), "Ana rolls 6D to hit Guard.")
    assert game("choose roll total=13", **tabletop) == {"hit": True, "total": 13, "difficulty": 13}
    assert game("attack by=Ana damage=40", **tabletop)["damage"] == 40
    expect(game, "Guard", "level=dead")
    assert not game.offers()


def test_a_players_typed_damage_must_be_one_that_the_weapon_can_roll(game):
    ana = game.player("Ana")
    game(f"{SHOT} range=short total=13", from_tabletop=True)
    game("choose roll damage=400", actor=ana)
    expect(game, "Guard", "level=healthy")


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("attack Ana by=Guard weapon=x", "Attack Ana"),
        ("strike Ana by=Guard", "Attack Ana"),
        ("dodge Guard skill=space-transports", "Dodge for Guard"),
    ],
)
def test_a_player_learns_nothing_of_a_foes_sheet_by_asking_for_it(game, line, asked):
    game("set Guard weapons=Club (STR+1D),Holdout (3D)", "dodge Ana total=1")
    game(line, actor=game.player("Ana"))
    assert game.text(game.player("Ana")) == f"Your request: {asked}. A request waits for the GM."


def test_a_players_pistol_is_no_grenade(game):
    game("copy Guard")
    game(
        "strike Guard,Guard 2 by=Ana weapon=pistol range=short blast=yes", actor=game.player("Ana")
    )
    assert game.last.entries[0].kind == "request"


def test_a_dodge_that_the_bridge_rolls_costs_its_die_beside_a_tabletops_shot(game):
    game(f"{SHOT} range=short total=1 reaction=dodge", from_tabletop=True)
    expect(game, "Guard", "penalty=1")


@pytest.mark.parametrize("reaction", ["melee-parry", "lightsaber"])
def test_a_reaction_that_is_no_answer_is_refused(game, reaction):
    assert "no answer" in game.refusal(f"{SHOT} range=short reaction={reaction}")
