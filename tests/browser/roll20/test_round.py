"""The FFG round from the chat's buttons: what one roll leaves reaches the next."""

import pytest

from tests.standins.roll20.sheets import ffg_check, ffg_sheet, row, weapon_label

pytestmark = pytest.mark.usefixtures("dice_script")

RIFLE = row("weapons", "-a", weaponmake="Blaster", damage=7, weaponskill="@{rankHeavy}")
SHOT = weapon_label(crit=5)


@pytest.fixture
def party(ffg_game):
    ship = {"space-hull_trauma": (0, 22), "space-system_strain": (0, 15), "space-speed": 4}
    ffg_game.add_character("Rex", ffg_sheet("pc", wt=12, st=12, soak=2) | RIFLE, player="sam")
    ffg_game.add_character("Krayt", ship | {"transport-space-name": "Krayt"})
    ffg_game.add_token("Rex", links=["wounds"])
    ffg_game.add_token("Krayt", links=["space-hull_trauma"])
    ffg_game.connect()
    for player in ("pat", "sam"):
        ffg_game.tab(player)
    return ffg_game


def gets(table, name, marker):
    table.soon(lambda: marker in table.markers(name))


def test_advantage_and_threat_reach_the_next_rolls_once(party):
    party.roll_ffg("Kira", SHOT, "pat", Success=1, Advantage=3)
    party.press("Pick the target", "pat", pick="Brute")
    party.press("Boost the next ally (1 Advantage)", "pat")
    party.sees("2 Advantage left to spend", "sam")
    party.press("Setback for the target (2 Advantage)", "pat")
    gets(party, "Rex", "trophy")
    gets(party, "Brute", "grenade")
    assert "(1 Advantage)" not in party.chat("sam") + party.chat("gm")

    party.roll_ffg("Brute", SHOT, Failure=1)
    party.roll_ffg("Rex", SHOT, "sam", Failure=1, Threat=2)
    assert (party.pool(2), party.pool(3)) == ("2g 1p 1blk", "2g 1b 1p")
    party.soon(lambda: (party.markers("Rex"), party.markers("Brute")) == ([], ["half-heart"]))
    party.press("Setback for the roller (2 Threat)")
    gets(party, "Rex", "grenade")
    party.roll_ffg("Rex", "skill:Cool", "sam")
    assert party.pool(4) == "2g 1p 1blk"
    assert "(2 Threat)" not in party.chat("sam")


def test_the_rarer_results_are_whispered_to_whoever_may_buy_them(party):
    party.roll_ffg("Kira", SHOT, "pat", Success=1, Advantage=2)
    party.press("Pick the target", "pat", pick="Brute")
    # A new tab may show it again with the chat's history.
    more = party.tab("pat").get_by_role("link", name="More…").first.get_attribute("href")
    party.say(more, "sam")
    party.sees("Kira is not your token", "sam")
    assert party.chat("pat").count("More…") == 1
    party.press("More…", "pat")
    party.press("Boost an ally (2 Advantage)", "pat", pick="Rex")
    gets(party, "Rex", "trophy")
    party.say(more, "pat")
    party.sees("That roll has nothing left to spend.", "pat")
    assert "Boost an ally (2 Advantage)" not in party.chat("sam")


@pytest.mark.parametrize("weapon", ["Blaster", "One from a macro"])
def test_a_maneuver_and_a_destiny_point_from_the_tokens_menu(party, weapon):
    party.bridge.gm.do("destiny light=1 dark=0")
    party.say("!vb actions @selected", "sam", ["Rex"])
    party.press("Aim", "sam")
    gets(party, "Rex", "archery-target")
    party.press("Upgrade its ability (light point)", "sam")
    gets(party, "Rex", "angel-outfit")
    assert party.chat("sam").count("Rex aims.") == 1
    party.roll_ffg("Rex", weapon_label(weapon, crit=5), "sam", Success=1)
    assert party.pool() == "1y 1g 1b 1p"
    party.press("Pick the target", "sam", pick="Brute")
    party.soon(lambda: party.markers("Rex") == [])
    assert party.attribute("Rex", "darkSidePoints")["current"] == "1"


def test_a_gunner_rolls_under_the_ships_maneuver_and_their_own_injury(party):
    party.bridge.gm.do("set Krayt pilot=Kira crew=Kira,Rex current-speed=3")
    party.bridge.gm.do("maneuver Krayt what=evasive", "status Rex add=disoriented")
    party.settle()
    turret = ffg_check("Weapon:Turret|Vehicle:Krayt|Damage:6|Critical:3", "2p", Failure=1)
    party.say(f"!eed rollPlayer(character:Rex|encum|skill:agility,rankGunnery) {turret}", "sam")
    assert party.pool().endswith("1r 1p 1blk")
