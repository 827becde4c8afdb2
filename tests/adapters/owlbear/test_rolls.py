import pytest

from adapters.owlbear.events import Person
from adapters.owlbear.tray import TrayRoll
from rules.base import ONLOOKER, Refusal
from tests.adapters.owlbear.scene import Scene

GM = {"role": "GM", "name": "GM"}
ANA = {"role": "PLAYER", "name": "Ana", "owns": ["kira"]}
BO = {"role": "PLAYER", "name": "Bo", "owns": ["thug"]}


@pytest.fixture
def scene():
    scene = Scene("table system=d6")
    scene.drop("kira", "Kira", "kind=character strength=3D player=yes")
    scene.drop("thug", "Thug", "kind=character strength=1D")
    return scene


def hit(scene, target, *faces, sender=GM, roller=GM):
    scene.event(kind="hit", sender=sender, roller=roller, roll={"faces": faces}, selected=[target])


def roll(scene, roller, *faces, **fields):
    fields = {"revision": scene.game.table.revision} | fields
    return scene.event(kind="roll", roller=roller, roll={"faces": faces}, **fields)


@pytest.mark.parametrize(
    ("rerolls", "total"),
    [
        ([], 16),
        ([{"1": 4}], 20),
        ([{"1": 6}, {"1": 3}], 25),
        ([{"0": 5}], 19),
        ([{"1": 4}, {"2": 1}], 15),
        ([{"1": 1, "2": 1}], 6),
    ],
    ids=["plain", "wild 6", "wild 6 twice", "cocked die", "one wild die only", "two at once"],
)
def test_a_total_keeps_the_sixes_of_the_wild_die(rerolls, total):
    assert TrayRoll(faces=[2, 6, 6], bonus=2, rerolls=rerolls).total == total


@pytest.mark.parametrize(
    "tray",
    [{"faces": []}, {"faces": [7]}, {"faces": [1] * 101}, {"faces": [6], "rerolls": [{1: 2}]}],
)
def test_a_roll_that_no_tray_makes_is_refused(tray):
    with pytest.raises(ValueError, match=r"faces|reroll"):
        TrayRoll(**tray)


def test_a_players_roll_resists_the_hit_that_waits_for_it(scene):
    hit(scene, "kira", 5, 5, 5)
    scene.drop("zed", "Zed", "kind=character strength=3D player=yes")
    assert not roll(scene, BO | {"owns": ["zed"]}, 1, 1, 1)
    assert not roll(scene, GM, 1, 1, 1, selected=["thug"])
    assert roll(scene, ANA, 3, 3, 4)
    assert (scene.game["Kira"]["level"], scene.game.offers()) == ("wounded", [])


def test_the_gms_next_shot_does_not_resist_for_the_hero_who_is_still_selected(scene):
    hit(scene, "kira", 5, 5, 5)
    assert not roll(scene, GM, 5, 5, 4, selected=["kira"])


def test_the_gm_rolls_for_the_selected_foe(scene):
    scene.game("set Thug level=wounded")
    scene.game("medpac Thug")
    assert not roll(scene, GM, 5, 5)
    assert roll(scene, GM, 5, 5, selected=["thug"])
    assert scene.game["Thug"]["level"] == "healthy"


def test_dice_thrown_before_the_hit_do_not_resist_it(scene):
    before = scene.game.table.revision
    hit(scene, "kira", 5, 5, 5)
    assert not roll(scene, ANA, 3, 3, 4, revision=before)


@pytest.mark.parametrize("sender", [GM, ANA])
def test_a_players_damage_comes_from_their_character(scene, sender):
    hit(scene, "thug", 6, 6, 6, 6, sender=sender, roller=ANA)
    (entry,) = scene.game.last.entries
    assert entry.title == "Kira hits Thug"
    assert scene.game["Thug"]["level"] != "healthy"


@pytest.mark.parametrize(("turn", "by"), [("thug", "thug"), ("kira", None)])
def test_the_gms_damage_comes_from_the_foe_whose_turn_it_is(scene, turn, by):
    scene.drop("guard", "Guard", "kind=character strength=1D")
    scene.game(f"turn {turn}")
    hit(scene, "guard", 4, 4)
    assert scene.game.last.entries[0].hit.call.values.get("by") == by


def test_the_tray_is_no_ffg_attack():
    with pytest.raises(Refusal, match="no FFG dice"):
        hit(Scene(), "anyone", 3)


def test_owning_a_foes_token_gives_neither_its_numbers_nor_its_attacks(scene):
    scene.game("set Thug level=wounded-twice")
    scene.event(kind="request", sender=BO, command="attack Kira by=Thug damage=30")
    assert scene.game.offers()[0].prompt.startswith("Bo asks:")
    with pytest.raises(Refusal, match="not your token"):
        scene.event(kind="request", sender=BO, command="pool Thug")


CY = {"role": "PLAYER", "name": "Cy", "id": "user-cy"}


def test_a_roll_of_someone_who_plays_nobody_asks_the_gm_once(scene):
    hit(scene, "kira", 5, 5, 5)
    roll(scene, CY, 3, 3, 4)
    question = scene.game.offers()[-1]
    assert question.prompt.startswith("Cy has rolled 10, and plays no character. Do they play Kira")
    scene.game(question.options[0].call)
    assert (scene.game["Kira"]["level"], scene.game.offers()) == ("wounded", [])
    hit(scene, "kira", 5, 5, 5)
    roll(scene, CY, 3, 3, 4)
    assert scene.game["Kira"]["level"] == "wounded-twice"


def test_with_two_checks_waiting_their_selection_tells_which_or_the_gm_is_told(scene):
    scene.drop("zed", "Zed", "kind=character strength=3D player=yes")
    for target in ("kira", "zed"):
        hit(scene, target, 5, 5, 5)
    with pytest.raises(Refusal, match="Say whom they play"):
        roll(scene, CY, 3, 3, 4)
    roll(scene, CY, 3, 3, 4, selected=["zed"])
    assert "Do they play Zed" in scene.game.offers()[-1].prompt


def test_a_player_plays_no_foe_and_nobody_who_was_taken_from_them(scene):
    scene.game("assign Kira to=user-cy", "assign Thug to=user-cy")
    assert Person.model_validate(CY).actor(scene.context).tokens == {"kira"}
    scene.game("assign Kira without=user-cy")
    assert Person.model_validate(CY).actor(scene.context).tokens == set()
    assert "Say who plays it" in scene.game.refusal("assign Kira")


@pytest.fixture
def chase(scene):
    scene.drop("xwing", "Xwing", "kind=starship body=4D scale=starfighter pilot=kira")
    scene.drop("tie", "Tie", "kind=starship body=2D scale=starfighter")
    scene.drop("speeder", "Speeder", "kind=vehicle body=2D scale=speeder")
    return scene


PILOT = ANA | {"owns": ["kira", "xwing"]}


@pytest.mark.parametrize(("turn", "roller"), [("Tie", GM), ("Kira", PILOT), ("Thug", PILOT)])
def test_a_starfighters_roll_gets_its_scale_dice(chase, turn, roller):
    chase.game(f"turn {turn}")
    hit(chase, "speeder", *[1] * 6, roller=roller)
    assert "4D for scale" in chase.game.text()
    assert "is taken as" not in chase.game.text()


@pytest.mark.parametrize(
    ("target", "roller", "scale"),
    [("speeder", GM, "speeder"), ("thug", GM, "character"), ("thug", PILOT, "character")],
)
def test_a_scale_that_had_to_be_assumed_is_said_and_can_be_corrected(chase, target, roller, scale):
    hit(chase, target, *[1] * 6, roller=roller)
    assert f"is taken as {scale} scale" in chase.game.text()
    assert "is taken as" not in chase.game.text(ONLOOKER)
    chase.game("amend scale=starfighter")
    assert "D for scale" in chase.game.text()


def test_with_only_one_scale_at_the_table_nothing_is_said_of_it(scene):
    hit(scene, "thug", 1, 1)
    assert "scale" not in scene.game.text()
