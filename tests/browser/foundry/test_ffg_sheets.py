"""What the module reads from a starwarsffg sheet, and what it writes there."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.game import STUNNED, cards, indicator, open_panel, press
from tests.standins.foundry.actors import (
    critical,
    document,
    ffg_character,
    ffg_vehicle,
    ffg_weapon,
    inherent,
    talent,
)
from tests.standins.foundry.editions import EVERY_FFG, on

DISCOURAGING_WOUND, CRIPPLED, GRUESOME_INJURY = 28, 98, 128
SHIELDS_FAILING, ENGINE_DAMAGED = 60, 95


def needs_numbers_as_text(game):
    if game.gm.run("return 'character' in CONFIG.Actor.dataModels"):
        pytest.skip("this system's data models store no number as text")


def test_every_actor_type_is_read_at_its_live_values(ffg):
    species = inherent({"stats.wounds.max": 10}, name="Droid", type="species")
    talents = [talent("Robuste", 2, "DURA"), talent("Lethal Blows 3")]
    hero = ffg.place(ffg_character("Unit 9", wt=2, soak="3", items=[species, *talents]), "Ben")
    rival = ffg.place(ffg_character("Sergeant", "rival", wounds=4), linked=False)
    squad = ffg.place(ffg_character("Squad", "minion", wt=5, count=3, wounds=6), linked=False)
    ffg.gm.place(document(name="Farm", type="homestead", system={}))
    gunner = ffg_character("Gunner", "rival")
    ffg.gm.create(gunner)
    kira = {"_id": ffg.kira.actor.removeprefix("Actor."), "name": "Kira"}
    ship = ffg.place(ffg_vehicle("Skiff", crew=[(gunner, "Gunner"), (kira, "Pilot")]))

    expected = {"kind": "pc", "wt": 12, "soak": 3, "droid": True, "durable": 2, "lethal-blows": 3}
    assert expected.items() <= ffg.held(hero).items()
    assert {"kind": "nemesis", "wt": 30}.items() <= ffg.held(ffg.brute).items()
    assert {"kind": "rival", "wounds": 4}.items() <= ffg.held(rival).items()
    assert {"kind": "minion", "wt": 5, "count": 3, "standing": 2}.items() <= ffg.held(squad).items()
    expected = {"ht": 20, "speed": 3, "current-speed": 2, "handling": -1, "pilot": "Kira"}
    assert (expected | {"crew": ["Gunner", "Kira"]}).items() <= ffg.held(ship).items()
    assert "Farm" not in ffg.bridge.gm.tokens
    expect(indicator(ffg.gm)).not_to_contain_text("unreadable")


def test_a_translated_tree_and_an_ability_are_read_with_their_texts(ffg):
    ffg.compendium.append(source := talent("Bout portant", 1, "POINTBL"))
    ffg.gm.reload()
    node = {"name": source["name"], "itemId": source["_id"], "isRanked": True, "islearned": True}
    nodes = dict.fromkeys(("talent0", "talent1"), node | {"description": "<p>De près.</p>"})
    tree = document(name="Tireur", type="specialization", system={"talents": nodes})
    ability = document(name="Flair", type="ability", system={"description": "Sent la peur."})
    held = ffg.held(ffg.place(ffg_character("Zoé", items=[tree, ability])))["held"]
    assert [(each["id"], each["title"], each["text"]) for each in held] == [
        ("point-blank", "Bout portant 2", "De près."),
        ("flair", "Flair", "Sent la peur."),
    ]


def test_a_sheet_that_cannot_be_read_is_named_and_stops_no_other(ffg):
    needs_numbers_as_text(ffg)
    broken = ffg.gm.place(ffg_character("Slip", soak="abc"))
    ffg.forgive("_prepareSharedData")  # The real system does not know that type either.
    ffg.gm.place(ffg_character("Novelty", "beast"))
    panel = open_panel(ffg.gm)
    expect(panel).to_contain_text("Slip cannot be read: system.stats.soak.value is “abc”")
    expect(panel).to_contain_text("Novelty cannot be read: its type is 'beast'")

    ffg.attack(ffg.brute, broken)
    expect(ffg.gm.page.locator("#notifications")).to_contain_text("attack on Slip was not applied")
    ffg.attack(ffg.brute, ffg.kira)
    ffg.agrees(ffg.kira, "wounds", 7)
    ffg.gm.update(broken.actor, {"system.stats.soak.value": " 4 "})
    assert ffg.held(broken)["soak"] == 4
    expect(panel).not_to_contain_text("Slip")


def test_a_hit_on_one_unlinked_token_touches_no_copy_and_not_their_actor(ffg):
    base = ffg.gm.create(ffg_character("Trooper", "rival", soak=5))
    troopers = [ffg.place(base, linked=False) for _ in range(3)]
    ffg.attack(ffg.kira, troopers[2], critical=STUNNED)
    ffg.agrees(troopers[2], "wounds", 5)
    ffg.becomes(lambda: list(ffg.gm.criticals(troopers[2].actor)), ["Stunned"])
    for other in (troopers[0].actor, troopers[1].actor, base):
        assert ffg.gm.get(other, "system.stats.wounds.value") == 0
        assert ffg.gm.criticals(other) == {} and ffg.gm.icons(other) == []

    ffg.gm.update(base, {"system.stats.soak.value": 6})
    ffg.becomes(lambda: [ffg.held(each)["soak"] for each in troopers], [6, 6, 6])


def test_a_pasted_copy_of_a_wounded_token_is_a_token_of_its_own(ffg):
    trooper = ffg.place(ffg_character("Trooper", "rival"), linked=False)
    ffg.attack(ffg.kira, trooper, critical=STUNNED)
    ffg.agrees(trooper, "wounds", 7)
    source = ffg.gm.run("return fromUuidSync($).toObject()", trooper.token)
    copy = ffg.place(f"Actor.{source['actorId']}", linked=False, delta=source["delta"])

    ffg.bridge.gm.do("undo")
    ffg.agrees(trooper, "wounds", 0)
    ffg.agrees(copy, "wounds", 7)
    ffg.becomes(lambda: ffg.gm.icons(copy.actor), ["Wounded", "Critically Injured"])
    assert ffg.held(copy)["criticals"] == ["stunned"]


def test_a_critical_on_a_sheet_counts_at_once_and_acts_when_switched_on(ffg):
    items = [critical("Aveuglé", 116, 120), critical("Old scar")]
    veteran = ffg.place(ffg_character("Veteran", items=items))
    assert ffg.held(veteran)["criticals"] == ["blinded", "old-scar"]
    assert ffg.held(veteran)["pools"] == {}

    ffg.attack(ffg.brute, veteran, critical=STUNNED - 20)
    ffg.becomes(lambda: list(ffg.gm.criticals(veteran.actor)), ["Aveuglé", "Old scar", "Stunned"])
    ffg.bridge.gm.do("activate Veteran critical=blinded")
    ffg.becomes(lambda: ffg.gm.act("openRoll", actor=veteran.actor, skill="Cool")["challenge"], 2)


def test_adding_or_deleting_a_critical_item_is_understood(ffg):
    ffg.attack(ffg.brute, ffg.kira, critical=STUNNED)
    ffg.agrees(ffg.kira, "wounds", 7)
    item = ffg.gm.criticals(ffg.kira.actor)["Stunned"]
    assert ffg.gm.get(item, "system.min") == 31 and ffg.gm.get(item, "system.severity") == 1

    ffg.gm.delete(item)
    ffg.becomes(lambda: ffg.gm.icons(ffg.kira.actor), ["Wounded"])
    ffg.gm.embed(ffg.kira.actor, "Item", critical("Hamstrung"))
    ffg.becomes(lambda: ffg.held(ffg.kira)["criticals"], ["hamstrung"])


def test_a_choice_renames_our_item_and_an_item_of_the_other_type_is_left_alone(ffg):
    rook = ffg.place(ffg_character("Rook", items=[critical("Misfiled", kind="criticaldamage")]))
    ffg.attack(ffg.brute, rook, critical=CRIPPLED)
    ffg.agrees(rook, "wounds", 7)
    press(cards(ffg.gm), "Left arm")
    ffg.becomes(lambda: list(ffg.gm.criticals(rook.actor)), ["Misfiled", "Crippled (Left arm)"])


def test_a_hostile_token_on_the_character_sheet_is_not_one_of_the_party(ffg):
    villain = ffg.place(ffg_character("Villain"), disposition=-1)
    assert (ffg.held(villain)["kind"], ffg.held(villain)["party"]) == ("nemesis", False)


def test_undoing_a_cure_brings_back_the_persons_own_item(ffg):
    own = critical("Crippled", 96, 100)
    own["system"]["description"] = "<p>Left hand, on Bespin.</p>"
    veteran = ffg.place(ffg_character("Veteran", items=[own]))
    ffg.bridge.gm.do("heal Veteran critical=crippled")
    ffg.becomes(lambda: ffg.gm.criticals(veteran.actor), {})
    ffg.bridge.gm.do("undo")
    item = ffg.soon(lambda: ffg.gm.criticals(veteran.actor)["Crippled"])
    assert ffg.gm.get(item, "system.description") == "<p>Left hand, on Bespin.</p>"
    ffg.drain(veteran)
    assert ffg.held(veteran)["criticals"] == ["crippled"]


@on(EVERY_FFG)
@pytest.mark.parametrize("stored", [3, "3"], ids=["number", "text"])
def test_a_lost_characteristic_shows_on_the_sheet_and_is_not_subtracted_again(ffg, stored):
    if isinstance(stored, str):
        needs_numbers_as_text(ffg)
    brawn = "system.characteristics.Brawn.value"
    ffg.gm.update(ffg.kira.actor, {brawn: stored})
    ffg.bridge.gm.do(f"crit Kira dice={GRUESOME_INJURY - 100},1 bonus=100")
    ffg.agrees(ffg.kira, "brawn", 2, brawn, type(stored)(2))
    ffg.gm.reload()
    ffg.drain(ffg.kira)
    ffg.agrees(ffg.kira, "brawn", 2, brawn, type(stored)(2))
    assert ffg.held(ffg.kira)["base"]["brawn"] == 3

    ffg.gm.update(ffg.kira.actor, {brawn: type(stored)(5)})
    ffg.agrees(ffg.kira, "brawn", 4, brawn, type(stored)(4))


@on(EVERY_FFG)
def test_a_vehicles_losses_show_on_the_sheet_until_they_are_mended(ffg):
    ship = ffg.place(ffg_vehicle("Skiff"))
    ffg.bridge.gm.do(f"crit Skiff dice={SHIELDS_FAILING}", f"crit Skiff dice={ENGINE_DAMAGED - 10}")
    for _ in range(2):
        ffg.agrees(ship, "fore", 1, "system.stats.shields.fore")
        ffg.agrees(ship, "speed", 2, "system.stats.speed.max")
        ffg.drain(ship)
    item = ffg.gm.criticals(ship.actor)["Engine Damaged"]
    assert ffg.gm.get(item, "type") == "criticaldamage"
    ffg.gm.delete(item)
    ffg.agrees(ship, "speed", 3, "system.stats.speed.max")
    ffg.agrees(ship, "fore", 1, "system.stats.shields.fore")


def test_edit_mode_changes_no_statistic(ffg):
    mode = "flags.starwarsffg.config.enableEditMode"
    ffg.gm.update(ffg.kira.actor, {mode: True, "system.stats.wounds": {"max": 1, "value": 5}})
    ffg.agrees(ffg.kira, "wounds", 5)
    assert ffg.held(ffg.kira)["wt"] == 20
    ffg.gm.update(ffg.kira.actor, {mode: False, "system.stats.wounds.max": 21})
    ffg.becomes(lambda: ffg.held(ffg.kira)["wt"], 21)


def test_what_the_sheet_has_no_place_for_stays_as_the_gm_set_it(ffg):
    ship = ffg.place(ffg_vehicle("Cruiser"))
    ffg.bridge.gm.do("set Cruiser massive=2")
    ffg.gm.update(ship.actor, {"system.stats.armour.value": 5})
    ffg.becomes(lambda: ffg.held(ship)["armor"], 5)
    assert ffg.held(ship)["massive"] == 2


def test_a_group_edited_past_its_threshold_is_marked_defeated_in_the_tracker(ffg):
    squad = ffg.place(ffg_character("Squad", "minion", wt=5, count=2), linked=False)
    ffg.gm.start_combat(squad, ffg.kira)
    defeated = "return game.combat.combatants.map((each) => each.defeated)"
    ffg.gm.update(squad.actor, {"system.stats.wounds.value": 11})
    ffg.becomes(lambda: ffg.gm.run(defeated), [True, False])
    assert "Defeated" in ffg.gm.icons(squad.actor)
    ffg.gm.update(squad.actor, {"system.stats.wounds.value": 0})
    ffg.becomes(lambda: ffg.gm.run(defeated), [False, False])


def test_the_stimpack_counter_flows_both_ways_and_rest_moves_world_time(ffg):
    uses = "system.stats.medical.uses"
    ffg.gm.update(ffg.kira.actor, {"system.stats.wounds.value": 12, uses: 2})
    ffg.agrees(ffg.kira, "stimpacks", 2, uses)
    ffg.bridge.gm.do("stimpack Kira")
    ffg.agrees(ffg.kira, "stimpacks", 3, uses)
    ffg.agrees(ffg.kira, "wounds", 9)

    ffg.bridge.gm.do("rest Kira nights=2")
    ffg.agrees(ffg.kira, "stimpacks", 0, uses)
    ffg.becomes(lambda: ffg.gm.setting("core", "time"), 2 * 86_400)
    ffg.gm.reload()
    ffg.bridge.gm.do("undo")
    ffg.becomes(lambda: ffg.gm.setting("core", "time"), 0)


def test_the_destiny_pool_flows_both_ways(ffg):
    def pools():
        on_sheet = [ffg.gm.setting("starwarsffg", side) for side in ("dPoolLight", "dPoolDark")]
        table = ffg.bridge.connect(ffg.bridge.gm_key).welcome["table"]
        return on_sheet, [table["light"], table["dark"]]

    ffg.gm.configure("starwarsffg", "dPoolLight", 3)
    ffg.becomes(pools, ([3, 0], [3, 0]))
    ffg.attack(ffg.brute, ffg.kira, critical=DISCOURAGING_WOUND)
    ffg.becomes(pools, ([2, 1], [2, 1]))
    ffg.gm.configure("starwarsffg", "dPoolDark", 2)
    ffg.becomes(pools, ([2, 2], [2, 2]))
    press(cards(ffg.gm).filter(has_text="Adjust"), "Undo")
    ffg.becomes(pools, ([3, 1], [3, 1]))


def test_a_scene_that_players_cannot_see_is_followed_while_viewed_and_is_hidden(ffg):
    vault = ffg.gm.create_scene("Vault")
    guard = ffg.gm.place(ffg_character("Guard", "rival", items=[ffg_weapon()]), scene=vault)
    ffg.drain(ffg.kira)
    assert "Guard" not in ffg.bridge.gm.tokens
    ffg.gm.run("standin.view(fromUuidSync($))", vault)
    assert ffg.held(guard)["hidden"]
    ffg.gm.update(vault, {"active": True})
    ffg.becomes(lambda: ffg.held(guard)["hidden"], False)


def test_a_new_icon_does_not_wait_for_an_old_one_to_go(ffg):
    ffg.bridge.gm.do("status Kira add=prone")
    ffg.becomes(lambda: list(ffg.gm.icons(ffg.kira.actor)), ["Prone"])
    ffg.gm.run("Hooks.on('deleteActiveEffect', (old) => { window.left = old.parent.effects.size })")
    ffg.bridge.gm.do("status Kira add=staggered remove=prone")
    ffg.becomes(lambda: list(ffg.gm.icons(ffg.kira.actor)), ["Staggered"])
    assert ffg.gm.run("return window.left") == 1
