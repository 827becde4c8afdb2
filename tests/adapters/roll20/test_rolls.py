import pytest

from rules.base import Refusal
from tests.adapters.roll20.desk import THE_GM, player
from tests.adapters.roll20.test_sheets import SHIP
from tests.standins.roll20.sheets import d6_roll, d6_sheet, ffg_reply, ffg_sheet, row, weapon_label

PAT = player("Kira")
CRITICAL = "{{title=Npc Critical}} {{Total=33}}{{wide=<b>Stunned</b><br>Text<br>}}"


def eed(desk, who, label, author=THE_GM, *, how=None, selected=(), **reply):
    command = f"!eed {how or f'characterID({who})'} label({label}) 2g 1p"
    said = ffg_reply(who, label, **reply)
    return desk.roll_event(said["text"], said["who"], author, command, selected=selected)


def sheet_roll(desk, who, name, total, author=THE_GM, ship=None, **more):
    content = d6_roll(name, total, ship).replace(f"[[{total}]]", "$[[0]]")
    return desk.roll_event(content, who, author, totals=[total], **more)


def values(request):
    (call,) = request.commands
    return call.values


class TestFfg:
    @pytest.mark.parametrize("graphics", [True, False])
    def test_both_forms_of_the_reply_are_the_same_attack(self, ffg, graphics):
        label = weapon_label("Rifle (old)", 9, 3, "Pierce 2")
        ffg.hear(eed(ffg, "Kira", label, PAT, graphics=graphics, Success=2, Advantage=1))
        (offer,) = ffg.offers(ffg.player("Kira"))
        assert offer.prompt == "Kira's attack has no target."
        ffg("choose aim target=Brute")
        assert ffg["Brute"]["wounds"] == 9 + 2 - (4 - 2)

    @pytest.mark.parametrize(("added", "dice_only"), [("1a", False), ("1t", None), ("1b", None)])
    def test_superiors_advantage_is_not_added_twice(self, ffg, added, dice_only):
        label = weapon_label(qualities="Superior")
        event = eed(ffg, "Kira", label, how=f"characterID(Kira) {added}", Success=1)
        assert values(ffg.read(event)).get("dice-only") is dice_only

    def test_each_plain_reply_goes_with_its_own_command(self, ffg):
        first = eed(ffg, "Brute", weapon_label(damage=5), graphics=False, Success=1)
        second = eed(ffg, "Kira", weapon_label(damage=9), PAT, graphics=False, Success=2)
        no_roll = {"content": "!eed characterID(Kira) crit(heal|character|-a)", "author": PAT}
        commands = [no_roll, *first["trail"], *second["trail"]]
        early = ffg.read(first | {"trail": commands})
        late = ffg.read(second | {"trail": [*commands, first["said"]]})
        assert (values(early)["by"], values(early)["damage"], early.actor.role) == (
            "Brute",
            5,
            "gm",
        )
        assert (values(late)["by"], values(late)["damage"], late.actor.role) == (
            "Kira",
            9,
            "player",
        )

    def test_a_plain_reply_with_no_command_is_refused(self, ffg):
        with pytest.raises(Refusal, match="graphics off"):
            ffg.read(ffg.roll_event("[ Success:2 Advant:1]", "Roll"))

    def test_a_typed_imitation_of_the_reply_only_asks_the_gm(self, ffg):
        text = ffg_reply("Kira", weapon_label(damage=50), Success=9)["text"]
        ffg.hear(ffg.roll_event(text, "Kira", PAT))
        assert ffg.offers(ffg.player("Kira")) == []
        assert ffg.offers()[0].prompt.startswith("Someone, signing as Kira")

    def test_a_players_roll_from_anothers_sheet_only_asks_the_gm(self, ffg):
        ffg.hear(eed(ffg, "Brute", weapon_label(), PAT, Success=1))
        assert ffg.offers()[0].prompt.startswith("Pat asks:")

    def test_damage_with_a_plus_adds_brawn(self, ffg):
        assert (
            values(ffg.read(eed(ffg, "Kira", weapon_label(damage="+2"), Success=1)))["damage"] == 5
        )

    def test_unreadable_damage_names_the_weapon(self, ffg):
        with pytest.raises(Refusal, match="Net: its Damage is “special”"):
            ffg.read(eed(ffg, "Kira", weapon_label("Net", "special"), Success=1))

    def test_an_unknown_quality_is_reported(self, ffg):
        ffg.hear(eed(ffg, "Kira", weapon_label(qualities="Perforant 2"), Success=1))
        ffg("choose aim target=Brute")
        assert "Perforant" in ffg.text()

    def test_a_hand_weapon_stays_personal_against_a_vehicle(self, ffg):
        ffg.place("Ship", SHIP)
        ffg.hear(eed(ffg, "Kira", weapon_label(damage=9), Success=3))
        ffg("choose aim target=Ship")
        assert ffg["Ship"]["wounds"] == 0

    def test_a_vehicles_weapon_is_planetary_and_has_its_gunner(self, ffg):
        ffg.place("Ship", SHIP)
        label = "Weapon:Turret|Vehicle:Ship|Damage:6|Critical:3"
        event = eed(ffg, "Kira", label, PAT, how="rollPlayer(character:Kira|encum|x)", Success=1)
        alone = values(ffg.read(event))
        assert (alone["by"], alone["scale"]) == ("Kira", "planetary")
        ffg.do("set Ship crew=Kira")
        aboard = values(ffg.read(event))
        assert (aboard["by"], aboard["gunner"]) == ("Ship", "Kira")

    def test_of_several_copies_it_is_the_selected_one_or_the_one_whose_turn_it_is(self, ffg):
        ffg.place("Brute", ffg_sheet("nemesis", wt=17, st=13, soak=4), id="second")

        def attacker(**how):
            return values(ffg.read(eed(ffg, "Brute", weapon_label(), Success=1, **how))).get("by")

        assert (attacker(), attacker(selected=["second"])) == (None, "second")
        ffg("turn Brute")
        assert attacker() == "Brute"

    def test_a_miss_uses_up_an_effect_on_the_next_check(self, ffg):
        ffg.do("crit Kira dice=38")
        ffg.hear(eed(ffg, "Kira", weapon_label(), PAT, Failure=1))
        assert "stinger" not in ffg["Kira"]["statuses"]
        assert ffg.offers() == []

    def test_a_blast_that_missed_still_asks_for_its_target(self, ffg):
        ffg.hear(eed(ffg, "Kira", weapon_label(qualities="Blast 6"), Failure=1, Advantage=3))
        assert len(ffg.offers()) == 1

    def test_a_skill_roll_answers_the_offer_that_waits_for_it(self, ffg):
        ffg.do("damage Kira strain=5", "end-encounter")
        ffg.hear(eed(ffg, "Kira", "skill:Cool", PAT, Success=3))
        assert ffg["Kira"]["strain"] == 2

    def test_initiative_answers_only_the_offer_that_asks_for_it(self, ffg):
        initiative = eed(ffg, "Kira", "skill:Initiative Cool", PAT, Success=3)
        ffg.do("damage Kira strain=5", "end-encounter")
        ffg.hear(initiative)
        assert ffg["Kira"]["strain"] == 5
        ffg.do("initiative Kira skill=cool ask=yes")
        ffg.hear(initiative)
        assert len(ffg.table.clock.slots) == 1

    def test_initiatives_advantage_is_not_for_spending(self, ffg):
        ffg.do("turn Brute", "crit Kira dice=23")
        ffg.hear(eed(ffg, "Kira", "skill:Initiative Cool", PAT, Success=1, Advantage=2))
        assert ("off-balance" in ffg["Kira"]["statuses"], ffg["Kira"]["rolls"]) == (False, [])

    def test_a_miss_has_its_advantage_to_spend(self, ffg):
        ffg.do("attack Kira by=Brute damage=1 successes=1")
        ffg.hear(eed(ffg, "Kira", weapon_label(), PAT, Failure=1, Advantage=2))
        assert [message["to"] for message in ffg.cards("roll:1")] == ["gm", {"piece": "Kira"}]

    def test_an_ordinary_check_is_none_of_our_business(self, ffg):
        assert ffg.read(eed(ffg, "Kira", "skill:Piloting [Space]", PAT, Success=3)) is None

    def test_a_copys_critical_from_the_script_lands_on_that_copy_alone(self, ffg):
        ffg.place("Brute", ffg_sheet("nemesis", wt=17, st=13, soak=4), id="second")
        command = "!eed characterID(Brute) crit(roll|npc)"
        with pytest.raises(Refusal, match="Select the one that was hit, and add the total of 33"):
            ffg.read(ffg.roll_event(CRITICAL, "Brute", THE_GM, command))
        ffg.hear(ffg.roll_event(CRITICAL, "Brute", THE_GM, command, selected=["second"]))
        assert (ffg["Brute"]["criticals"], ffg["Brute 2"]["criticals"]) == ([], ["stunned"])
        assert "staggered" in ffg["Brute 2"]["statuses"]

    def test_the_scripts_critical_drops_one_minion(self, ffg):
        ffg.place("Gang", ffg_sheet("minion", wt=5, soak=0, count=3))
        ffg.hear(ffg.roll_event(CRITICAL, "Gang", THE_GM, "!eed characterID(Gang) crit(roll|npc)"))
        assert (ffg["Gang"]["standing"], ffg["Gang"]["criticals"]) == (2, [])

    @pytest.mark.parametrize(("slot", "turn"), [("PC", "Kira"), ("NPC", None)])
    def test_an_attack_claims_its_sides_slot(self, ffg, slot, turn):
        event = eed(ffg, "Kira", weapon_label(), PAT, Success=1)
        ffg.hear(event | {"type": "claim", "slot": slot})
        assert ffg.table.clock.turn == turn


class TestD6:
    def test_damage_asks_for_its_target_and_the_player_resists_from_the_sheet(self, d6):
        d6.hear(sheet_roll(d6, "Brute", "Damage: Blaster", 15))
        d6("choose aim target=Kira")
        d6.hear(sheet_roll(d6, "Kira", "Damage Soak (Energy)", 10, PAT))
        assert d6["Kira"]["level"] == "wounded"

    @pytest.mark.parametrize("name", ["Attack: Blaster", "Initiative", "Dodge", "Strength"])
    def test_no_other_roll_is_a_hit(self, d6, name):
        assert d6.read(sheet_roll(d6, "Kira", name, 15, PAT)) is None

    @pytest.mark.parametrize(("level", "asks"), [("healthy", False), ("wounded", True)])
    def test_a_strength_roll_resists_unless_the_sheet_took_dice_off_it(self, d6, level, asks):
        d6.do(f"set Kira level={level}", "attack Kira damage=15 player-resists=yes")
        d6.hear(sheet_roll(d6, "Kira", "Strength", 10, PAT))
        assert (d6["Kira"]["level"], "Damage Soak" in d6.text()) == ("wounded", asks)

    def test_the_sheet_names_the_roller_whoever_they_speak_as(self, d6):
        event = sheet_roll(d6, "Morgan", "Damage: Stun baton", 9, character="Brute")
        assert values(d6.read(event)).items() >= {"by": "Brute", "damage": 9, "stun": True}.items()

    def test_a_player_with_one_character_need_not_speak_as_it(self, d6):
        assert values(d6.read(sheet_roll(d6, "Pat", "Damage: Blaster", 9, PAT)))["by"] == "Kira"

    def test_the_sheets_attack_and_damage_answer_a_strike_that_waits(self, d6):
        pistol = row("weapons", "-a", weapon="Blaster Pistol", damagedice=4)
        d6.place_hero("Rex", d6_sheet("character", "3D", player=True) | pistol)
        d6.do("strike Brute by=Rex weapon=pistol range=short ask=yes")
        d6.hear(sheet_roll(d6, "Rex", "Attack: Blaster Pistol", 25, player("Rex")))
        d6.hear(sheet_roll(d6, "Rex", "Damage: Blaster Pistol", 30, player("Rex")))
        assert d6["Brute"]["level"] != "healthy"

    def test_a_dodge_from_the_sheet_is_the_rounds_reaction(self, d6):
        d6.do("turn Brute")
        d6.hear(sheet_roll(d6, "Kira", "Dodge", 12, PAT))
        assert "dodging" in d6["Kira"]["statuses"]

    def test_a_ships_weapon_and_hull(self, d6):
        weapon = row("shipweapon", "-a", weapon_name="Laser")
        d6.place("Cutter", {"sheettype": 2, "hull": 4} | weapon)
        d6.place("Barge", {"sheettype": 2, "hull": 4})
        d6.hear(sheet_roll(d6, "Morgan", "Weapon: Laser Damage ", 20, ship="Cutter"))
        d6.hear(sheet_roll(d6, "Morgan", "Hull", 15, ship="Barge"))
        assert (d6["Barge"]["level"], d6["Cutter"]["level"]) == ("light", "intact")

    def test_a_damage_roll_gets_its_scale_dice_once_the_target_is_known(self, d6):
        laser = row("shipweapon", "-a", weapon_name="Laser", weapon_damage=6)
        d6.place("Fighter", {"sheettype": 2, "hull": 4, "ship_scale": "Starfighter"} | laser)
        d6.place("Swoop", {"sheettype": 4, "hull": 2, "vehicle_scale": "Speeder"})
        d6.hear(sheet_roll(d6, "Morgan", "Weapon: Laser Damage ", 20, ship="Fighter"))
        d6("choose aim target=Swoop")
        assert "4D for scale add" in d6.text()

    @pytest.mark.parametrize(
        ("weapon", "dice"),
        [("Knife", "5D"), ("Club", "5D"), ("Vibroblade", "5D"), ("Lightsaber", "4D")],
    )
    def test_a_melee_weapon_meets_physical_armor(self, d6, weapon, dice):
        armor = row("armors", "-a", armorPhDice=2, armorEnDice=1)
        d6.place("Guard", d6_sheet("character", "3D") | armor)
        d6.place("Thug", d6_sheet("character", "2D") | row("weapons", "-a", weapon=weapon))
        d6.hear(sheet_roll(d6, "Thug", f"Damage: {weapon}", 9))
        d6("choose aim target=Guard")
        assert f"Guard resists with {dice}" in d6.text()

    def test_a_players_resistance_before_the_target_is_picked_goes_by_the_gm(self, d6):
        d6.hear(sheet_roll(d6, "Brute", "Damage: Blaster", 15))
        d6.hear(sheet_roll(d6, "Kira", "Damage Soak (Energy)", 10, PAT))
        assert d6["Kira"]["level"] == "healthy"
        d6("choose allow")
        assert (d6["Kira"]["level"], d6.offers()) == ("wounded", [])

    def test_a_resistance_after_the_bridges_own_may_replace_it(self, d6):
        d6("attack Brute damage=15 resist=5")
        d6.hear(sheet_roll(d6, "Brute", "Damage Soak (Strength Only)", 16))
        assert d6["Brute"]["level"] == "incapacitated"
        d6("choose allow")
        assert d6["Brute"]["level"] == "healthy"

    def test_nobody_resists_for_another_players_character_unasked(self, d6):
        d6.hear(sheet_roll(d6, "Brute", "Damage: Blaster", 15))
        d6("choose aim target=Kira")
        d6.hear(sheet_roll(d6, "Kira", "Damage Soak (Energy)", 1, player()))
        assert d6["Kira"]["level"] == "healthy"
        assert d6.offers()[-1].prompt.startswith("Pat rolled for Kira:")

    def test_a_whispered_roll_is_blind(self, d6):
        d6.hear(sheet_roll(d6, "Kira", "Damage: Blaster", 30, PAT, whispered=True))
        d6("choose aim target=Brute")
        assert [message["to"] for message in d6.cards()] == ["gm"]

    def test_a_change_of_wound_level_by_hand_is_offered(self, d6):
        event = {"type": "attribute", "piece": "Kira", "value": "1"}
        d6.hear(event)
        assert d6.offers()[0].prompt.startswith("Kira's sheet now says stunned or wounded.")
        d6("choose allow")
        assert d6["Kira"]["level"] == "wounded"
        assert d6.read(event) is None
