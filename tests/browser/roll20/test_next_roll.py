"""What the bridge knows of a token reaches its next roll from the FFG sheet."""

import pytest

from tests.standins.roll20.sheets import ffg_sheet, row, weapon_label

pytestmark = pytest.mark.usefixtures("dice_script")

OFF_BALANCE, STUNNED, HEAD_RINGER, AGONIZING_WOUND, SCATTERED_SENSES = 23, 33, 48, 58, 68
GROUP_SKILL = "skill(0|3|4|1)"


def do(table, *lines):
    """Returns once the Mod has what comes of them."""
    table.bridge.gm.do(*lines)
    table.settle()


@pytest.fixture
def gang(ffg_game):
    sheet = ffg_sheet("minion", wt=5, soak=0, count=4) | {"npc-minionskillHeavy": 1}
    ffg_game.add_character("Gang", sheet)
    ffg_game.add_token("Gang")
    ffg_game.add_token("Gang", key="Second")
    ffg_game.connect()
    return ffg_game


def test_an_injury_adds_its_die_to_the_next_check_alone(ffg):
    do(ffg, f"crit Kira dice={OFF_BALANCE}")
    ffg.roll_ffg("Brute", "skill:Cool", Success=1)
    ffg.roll_ffg("Kira", "skill:Piloting [Space]", "pat", dice="2g 1p 1blk", Success=1)
    assert (ffg.pool(1), ffg.pool(2)) == ("2g 1p", "2g 1p 2blk")
    ffg.sees("Effects +1 setback", "sam")
    ffg.soon(lambda: "tread" not in ffg.markers("Kira"))
    ffg.roll_ffg("Kira", "skill:Cool", "pat", Success=1)
    assert ffg.pool(3) == "2g 1p"


def test_an_injury_of_some_skills_reaches_those_and_their_weapons(ffg_game):
    rifle = {"weaponmake": "Rifle (old)", "damage": 7, "weaponskill": "@{rankHeavy}"}
    for name, value in row("weapons", "-a", **rifle).items():
        ffg_game.edit_sheet("Kira", name, value)
    ffg_game.connect()
    do(ffg_game, f"crit Kira dice={AGONIZING_WOUND}")
    labels = {
        "skill:Cool": "2g 1p",
        "skill:Ranged - Heavy": "2g 2p",
        "skill:Force Power|Skill Name: Athletics|Power Name:Enhance": "2g 2p",
        "Dice:Dice Pool": "2g 1p",
        weapon_label("Rifle (old)"): "2g 2p",
    }
    for number, (label, pool) in enumerate(labels.items(), 1):
        ffg_game.roll_ffg("Kira", label, "pat", Success=1)
        assert ffg_game.pool(number) == pool, label
    ffg_game.press("Pick the target", pick="Brute")
    ffg_game.soon(lambda: ffg_game.held("Brute")["wounds"] == 4)


def test_upgrades_and_lost_boosts(ffg):
    do(ffg, f"crit Kira dice={SCATTERED_SENSES}", "status Kira add=blinded")
    ffg.roll_ffg("Kira", "skill:Cool", "pat", dice="2g 2b 3p")
    assert ffg.pool() == "2g 2r 1p"


def test_initiative_has_the_die_and_uses_it_up(ffg):
    do(ffg, f"crit Kira dice={OFF_BALANCE}")
    ffg.roll_ffg("Kira", "skill:Initiative Cool", "pat", dice="2g pcinit", Success=1)
    assert ffg.pool() == "2g 1blk"
    ffg.soon(lambda: "tread" not in ffg.markers("Kira"))


def test_once_the_marks_are_cleared_nothing_is_added(ffg):
    do(ffg, f"crit Kira dice={HEAD_RINGER}")
    ffg.bridge.stop()
    ffg.say("!vb-clear")
    ffg.roll_ffg("Kira", "skill:Computers", "pat")
    assert ffg.pool() == "2g 1p"


def test_a_group_rolls_with_those_who_still_stand(gang):
    do(gang, "damage Gang wounds=16")
    for copy in ("Gang", "Second"):
        gang.roll_ffg("Gang", weapon_label(), selected=[copy], dice=GROUP_SKILL)
    assert (gang.pool(1), gang.pool(2)) == ("3g", "3y")

    gang.start_combat("Gang", "Second")
    gang.roll_ffg("Gang", weapon_label(), dice=GROUP_SKILL)
    assert gang.pool(3) == "3g"


def test_the_gm_is_told_when_it_cannot_tell_which_copy_rolled(gang):
    gang.roll_ffg("Gang", weapon_label(), dice=GROUP_SKILL)
    do(gang, "damage Gang wounds=6")
    assert "Select the token" not in gang.chat()
    gang.roll_ffg("Gang", weapon_label(), dice=GROUP_SKILL)
    gang.sees("Select the token before you roll")


def test_each_copy_rolls_its_criticals_on_top_of_its_own(ffg_game):
    table = ffg_game
    table.add_token("Brute", key="Second")
    table.connect()
    before = table.attributes("Brute").keys()
    table.servers.evaluate(f"game.faces = Array(3).fill({STUNNED})")
    for copy, name, criticals in [
        ("Brute", "Brute", ["stunned"]),
        ("Second", "Brute 2", ["stunned"]),
        ("Brute", "Brute", ["stunned", "bowled-over"]),
    ]:
        table.eed("Brute", "crit(roll|npc)", selected=[copy])
        table.soon(lambda name=name, held=criticals: table.held(name)["criticals"] == held)
        table.settle()
    assert table.attributes("Brute").keys() == before


def test_players_sheets_show_the_destiny_pool_whoever_changes_it(ffg):
    def shown():
        return [ffg.attribute("Kira", f"{side}SidePoints")["current"] for side in ("light", "dark")]

    ffg.bridge.gm.do("destiny light=3")
    ffg.soon(lambda: shown() == ["3", "0"])
    ffg.eed("Kira", "destiny useLight", "pat")
    ffg.soon(lambda: shown() == ["2", "1"])
    assert "lightSidePoints" not in ffg.attributes("Brute")
