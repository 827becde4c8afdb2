"""OpenD6 Space, under both of its ids."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.game import cards, fill_in, open_panel, press
from tests.standins.foundry.actors import d6_character, d6_craft, document
from tests.standins.foundry.editions import EVERY_D6, on

pytestmark = on(EVERY_D6)

WOUNDS, DAMAGE = "system.wounds.value", "system.damage.value"
CHARACTER_POINTS, FORCE_POINTS = "system.characterpoints.value", "system.fatepoints.value"


@pytest.fixture
def d6(game):
    game.pair()
    game.kira = game.place(d6_character("Kira"), "Ana")
    game.thug = game.place(d6_character("Thug", "npc", strength=3), linked=False)
    return game


def shoot(game, attacker, target, total, faces=(), tab=None, **details):
    """`faces` are the dice that the bridge rolls, the resistance first."""
    tab = tab or game.gm
    game.bridge.dice.faces.extend(faces)
    tab.target(*[target] if target else [])
    return tab.act("rollDamage", actor=attacker.actor, total=total, **details)


def test_a_player_answers_a_hit_with_her_own_resistance_roll(d6):
    ana = d6.join("Ana")
    shoot(d6, d6.thug, d6.kira, 15)
    expect(cards(ana)).to_contain_text("Roll to resist")
    ana.act("rollResistance", actor=d6.kira.actor, total=10)
    d6.agrees(d6.kira, "level", "wounded", WOUNDS, 2)
    # The system draws its own icon for the level, so ours is not drawn beside it.
    d6.becomes(lambda: sorted(d6.gm.statuses(d6.kira.actor)), ["vttbridge-prone", "wounded"])


def test_a_character_point_spent_on_the_resistance_afterwards_is_put_to_the_gm(d6):
    ana = d6.join("Ana")
    shoot(d6, d6.thug, d6.kira, 15)
    expect(cards(ana)).to_contain_text("Roll to resist")
    message = ana.act("rollResistance", actor=d6.kira.actor, total=10)
    d6.agrees(d6.kira, "level", "wounded", WOUNDS, 2)
    ana.update(f"ChatMessage.{message}", {"rolls": ['{"total": 16}']})
    press(cards(d6.gm), "Allow")
    d6.agrees(d6.kira, "level", "healthy", WOUNDS, 0)
    d6.becomes(lambda: d6.gm.icons(d6.kira.actor), [])


def test_character_points_and_force_points_stay_in_step_with_the_sheet(d6):
    nyra = d6.place(d6_character("Nyra", points=5), "Ana")
    ana = d6.join("Ana")
    shoot(d6, d6.thug, nyra, 15)
    expect(cards(ana)).to_contain_text("Roll to resist")
    ana.act("rollResistance", actor=nyra.actor, total=11)
    d6.agrees(nyra, "level", "wounded", WOUNDS, 2)
    d6.bridge.dice.faces.append(5)
    press(cards(ana), "+1D to resist")
    d6.agrees(nyra, "level", "healthy", WOUNDS, 0)
    d6.agrees(nyra, "character-points", 4, CHARACTER_POINTS)

    ana.update(nyra.actor, {CHARACTER_POINTS: 9, FORCE_POINTS: 2})
    d6.agrees(nyra, "force-points", 2, FORCE_POINTS)
    d6.bridge.gm.do("round", "force-point Nyra")
    d6.agrees(nyra, "force-points", 1, FORCE_POINTS)
    d6.agrees(nyra, "character-points", 9, CHARACTER_POINTS)


def test_a_droid_is_known_by_its_species_and_skills_set_in_the_console_stay(d6):
    d6.agrees(d6.kira, "level", "healthy", WOUNDS, 0)
    d6.bridge.gm.do("set Kira skills=blaster 5D")
    d6.gm.update(d6.kira.actor, {"system.species.content": "Astromech Droid"})
    d6.becomes(lambda: d6.held(d6.kira)["droid"], True)
    assert d6.held(d6.kira)["skills"] == {"blaster": "5D"}


def test_a_dodge_from_the_combat_tab_is_the_difficulty_of_the_bridges_shots(d6):
    d6.agrees(d6.kira, "level", "healthy", WOUNDS, 0)
    d6.bridge.gm.do("round")
    d6.join("Ana").act("rollDefense", actor=d6.kira.actor, subtype="dodge", total=14)
    expect(cards(d6.gm).last).to_contain_text("shots need 14")


def test_a_resistance_roll_replaces_the_one_that_the_bridge_made(d6):
    shoot(d6, d6.kira, d6.thug, 12, [2])
    d6.agrees(d6.thug, "level", "incapacitated", WOUNDS, 3)
    d6.gm.act("rollResistance", actor=d6.thug.actor, total=7)
    d6.agrees(d6.thug, "level", "wounded", WOUNDS, 1)
    d6.gm.act("rollResistance", actor=d6.thug.actor, total=30)
    d6.drain(d6.kira)
    d6.agrees(d6.thug, "level", "wounded", WOUNDS, 1)


@pytest.mark.parametrize("system_decides", [False, True])
def test_a_wild_one_waits_until_it_is_settled(d6, system_decides):
    if system_decides:
        d6.gm.configure(d6.system, "default_wild_one", 2)
    message = shoot(d6, d6.kira, d6.thug, 13, [2], wild=True)
    d6.drain(d6.kira)
    assert d6.held(d6.thug)["level"] == "healthy"
    d6.gm.act("dropHighest", message=message, total=7)
    d6.agrees(d6.thug, "level", "wounded", WOUNDS, 1)


def test_the_systems_apply_button_goes_only_while_the_bridge_has_the_hit(d6):
    applied = f"flags.{d6.system}.applied"
    shoot(d6, d6.kira, d6.thug, 7, [2])
    comparison = d6.gm.act("opposeRolls")
    d6.becomes(lambda: d6.gm.get(comparison, applied), True)
    d6.forget_pairing()
    shoot(d6, d6.kira, d6.thug, 7)
    comparison = d6.gm.act("opposeRolls")
    d6.gm.page.wait_for_function("standin.lag.pending === 0")
    assert d6.gm.get(comparison, applied) is False


def test_the_worlds_deadliness_table_stores_a_level_that_reads_back_the_same(d6):
    d6.gm.configure(d6.system, "npc-deadliness", 1)
    for level, index in [("wounded", 3), ("wounded-twice", 5), ("incapacitated", 6)]:
        d6.bridge.gm.do(f"set Thug level={level}")
        d6.agrees(d6.thug, "level", level, WOUNDS, index)
        d6.drain(d6.kira)
        assert d6.held(d6.thug)["level"] == level


def test_a_stun_costs_one_die_and_ends_whether_or_not_the_table_has_that_level(d6):
    d6.gm.start_combat(d6.kira, d6.thug)
    shoot(d6, d6.kira, d6.thug, 4, [2])
    d6.bridge.gm.do("attack Kira damage=12 resist=10")
    d6.agrees(d6.thug, "level", "stunned", WOUNDS, 0)
    d6.agrees(d6.kira, "level", "stunned", WOUNDS, 1)
    both = (d6.thug.actor, d6.kira.actor)
    stuns = lambda: [d6.gm.get(actor, "system.stuns.current") for actor in both]  # noqa: E731
    d6.becomes(stuns, [1, 1])
    assert d6.gm.get(d6.kira.actor, "system.stuns.value") == 1

    d6.gm.run("await game.combat.update({ round: 3 })")
    d6.agrees(d6.kira, "level", "healthy", WOUNDS, 0)
    d6.becomes(stuns, [0, 0])
    for actor in both:
        d6.becomes(lambda actor=actor: "stunned" in str(d6.gm.icons(actor)).lower(), False)


def test_stepping_back_to_the_first_turn_ends_no_stun(d6):
    d6.gm.start_combat(d6.kira, d6.thug)
    shoot(d6, d6.kira, d6.thug, 4, [2])
    stuns = lambda: d6.gm.get(d6.thug.actor, "system.stuns.current")  # noqa: E731
    d6.becomes(stuns, 1)
    for _ in range(2):
        d6.gm.run("await game.combat.nextTurn(); await game.combat.previousTurn()")
        d6.drain(d6.kira)
    assert "stunned" in d6.held(d6.thug)["statuses"]
    d6.becomes(stuns, 1)


def test_undo_takes_off_the_icons_that_the_system_added_for_the_hit(d6):
    d6.bridge.gm.do("attack Kira damage=20 resist=10")
    d6.becomes(lambda: {"incapacitated", "unconscious"} <= {*d6.gm.statuses(d6.kira.actor)}, True)
    d6.becomes(lambda: "vttbridge-unconscious" in d6.gm.statuses(d6.kira.actor), False)
    d6.bridge.gm.do("undo")
    d6.agrees(d6.kira, "level", "healthy", WOUNDS, 0)
    d6.becomes(lambda: d6.gm.icons(d6.kira.actor), [])


def test_the_system_is_kept_from_rolling_for_death_as_well(d6):
    d6.gm.configure(d6.system, "auto_mortally_wounded", True)
    d6.bridge.gm.do("attack Kira damage=24 resist=10")
    d6.soon(lambda: any("-=mortally_wounded" in str(change) for change in d6.server.changes))
    d6.becomes(lambda: d6.gm.get(d6.kira.actor, f"flags.{d6.system}.mortally_wounded"), None)


def test_stun_and_physical_damage_are_told_apart(d6):
    armor = document(
        name="Vest", type="armor", system={"pr": 3, "er": 0, "equipped": {"value": True}}
    )
    d6.gm.embed(d6.thug.actor, "Item", armor)
    shoot(d6, d6.kira, d6.thug, 8, [5, 5], type="p")
    expect(cards(d6.gm)).to_contain_text("armor")
    assert d6.held(d6.thug)["level"] == "healthy"
    shoot(d6, d6.kira, d6.thug, 12, [2], stun=True)
    d6.becomes(lambda: "Unconscious" in d6.gm.icons(d6.thug.actor), True)
    assert d6.held(d6.thug)["level"] in ("healthy", "stunned")


@pytest.mark.parametrize("kind", ["starship", "vehicle"])
def test_a_craft_takes_a_hit_with_no_scale_added_and_shows_what_it_lost(d6, kind):
    kira = {"_id": d6.kira.actor.removeprefix("Actor."), "name": "Kira"}
    craft = d6.place(d6_craft("Dart", d6.system, kind, crew=[kira]))
    assert {"body": "4D", "shields": "1D", "pilot": "Kira"}.items() <= d6.held(craft).items()
    # Body and shields roll 10, and the light damage table's 1 costs a die of maneuverability.
    shoot(d6, d6.thug, craft, 15, [2, 2, 2, 2, 2, 1])
    light = f"{d6.system.upper().replace('-', '_')}.DAMAGE_LIGHT"
    d6.agrees(craft, "level", "light", DAMAGE, light)
    d6.drain(d6.kira)
    d6.agrees(craft, "maneuver", "2D", "system.maneuverability.score", 6)

    intact = light.replace("DAMAGE_LIGHT", "NO_DAMAGE")
    d6.gm.act("editCraft", actor=craft.actor, changes={DAMAGE: intact})
    d6.becomes(lambda: d6.held(craft)["level"], "intact")
    assert d6.gm.get(craft.actor, "_source.system.maneuverability.score") == 9
    d6.gm.act("editCraft", actor=craft.actor, changes={"system.maneuverability.score": 12})
    assert d6.gm.get(craft.actor, "_source.system.maneuverability.score") == 12


def test_with_dice_for_scale_a_larger_target_resists_with_them(d6):
    d6.gm.configure(d6.system, "dice_for_scale", True)
    craft = d6.place(d6_craft("Dart", d6.system))
    # Body and shields would roll 10, and the scale's six dice make it 22.
    shoot(d6, d6.thug, craft, 15, [2] * 11)
    expect(cards(d6.gm)).to_contain_text("22")
    assert d6.held(craft)["level"] == "intact"


def test_a_gms_attack_is_secret_only_if_the_gm_chose_that(d6):
    ana = d6.join("Ana")
    shoot(d6, d6.thug, d6.kira, 15, mode="blind")
    expect(cards(d6.gm)).to_have_count(1)
    d6.gm.configure(d6.system, "hide-gm-rolls", False)
    shoot(d6, d6.thug, d6.kira, 15, mode="private")
    expect(cards(d6.gm)).to_have_count(2)
    assert "Kira" not in d6.sent_to_players()

    d6.gm.configure(d6.system, "hide-gm-rolls", True)
    shoot(d6, d6.thug, d6.kira, 4321)
    expect(cards(ana)).to_contain_text("Roll to resist")
    expect(cards(ana)).not_to_contain_text("4321")


def test_adjust_changes_the_resistance_and_a_first_aid_roll_answers_its_offer(d6):
    shoot(d6, d6.kira, d6.thug, 12, [2])
    press(cards(d6.gm), "Adjust")
    fill_in(d6.gm, resist=7)
    d6.agrees(d6.thug, "level", "wounded", WOUNDS, 1)
    d6.gm.embed(d6.kira.actor, "Item", document(name="First Aid", type="skill", system={}))
    d6.bridge.gm.do("medpac Thug by=Kira")
    d6.join("Ana").act("rollSkill", actor=d6.kira.actor, skill="First Aid", total=18)
    d6.becomes(lambda: d6.gm.get(d6.thug.actor, WOUNDS), 0)


def test_a_world_that_counts_body_points_is_told_so(d6):
    d6.gm.configure(d6.system, "bodypoints", 1)
    expect(open_panel(d6.gm)).to_contain_text("Kira cannot be read: this world counts body points")


def test_a_foe_with_the_systems_default_nameplate_is_named_to_players(d6):
    ana = d6.join("Ana")
    for name, nameplate, told in [("Guard", 20, "Guard"), ("Spy", 40, "Someone")]:
        foe = d6.place(d6_character(name, "npc", strength=3), displayName=nameplate)
        shoot(d6, d6.kira, foe, 7, [2], tab=ana)
        expect(cards(ana).last).to_contain_text(told)
    assert "Spy" not in d6.sent_to_players()
