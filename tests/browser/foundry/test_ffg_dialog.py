"""What an attack's roll dialog gets from the bridge, and a talent's button on its card."""

from playwright.sync_api import expect

from tests.browser.foundry.game import cards, press
from tests.standins.foundry.actors import (
    ffg_character,
    ffg_vehicle,
    ffg_weapon,
    modifier,
    quality,
    talent,
)

SLIGHTLY_DAZED = 63
DICE = ("difficulty", "challenge", "boost", "setback")


def opened(tab, placed, weapon, **more):
    pool = tab.act("openRoll", actor=placed.actor, weapon=weapon, **more)
    return {die: pool[die] for die in DICE if pool[die]}


def dialog(tab):
    return tab.page.locator("#roll-builder")


def test_an_attack_has_both_sides_dice_once_and_a_foes_traits_stay_nameless(ffg):
    qualities = [modifier("Accurate", "Add Boost"), quality("Inaccurate"), quality("Cumbersome", 4)]
    ffg.gm.embed(ffg.kira.actor, "Item", ffg_weapon("Cannon", qualities=qualities))
    sheet = ffg_character("Baron", "nemesis", items=[talent("Adversary", 2)])
    sheet["system"]["stats"]["defence"]["ranged"] = 2
    baron = ffg.place(sheet)
    ffg.becomes(lambda: len(ffg.held(ffg.kira)["weapons"]), 2)
    ana = ffg.join("Ana")
    assert opened(ana, ffg.kira, "Cannon") == {"difficulty": 3, "boost": 1, "setback": 1}

    whole = {"difficulty": 1, "challenge": 2, "boost": 1, "setback": 3}
    for tab, named in [(ana, "The target"), (ffg.gm, "Adversary")]:
        tab.target(baron)
        assert opened(tab, ffg.kira, "Cannon") == whole
        expect(dialog(tab)).to_contain_text(f"{named}: 2 difficulty upgrades")
    expect(dialog(ana)).not_to_contain_text("Adversary")
    assert "Adversary" not in ffg.gm.act("sentPool")
    ffg.gm.configure("starwarsffg", "useDefense", False)
    assert opened(ffg.gm, ffg.kira, "Cannon") == whole

    ffg.gm.configure("starwarsffg", "useDefense", True)
    ffg.gm.page.close()
    ana.target(baron)
    assert opened(ana, ffg.kira, "Cannon")["setback"] == 2
    expect(dialog(ana)).to_contain_text("traits are not in this pool")


def test_a_ships_gun_goes_by_the_silhouettes_and_the_shields(ffg):
    kira = {"_id": ffg.kira.actor.removeprefix("Actor."), "name": "Kira"}
    laser = ffg_weapon("Laser", mounted=True)
    skiff = ffg.place(ffg_vehicle("Skiff", crew=[(kira, "Gunner")], items=[laser]), "Ana")
    hulk = ffg_vehicle("Hulk")
    hulk["system"]["stats"]["silhouette"]["value"] = 6
    ana, hulk = ffg.join("Ana"), ffg.place(hulk)
    ana.target(hulk)
    assert opened(ana, skiff, "Laser", gunner=ffg.kira.actor) == {"difficulty": 1, "setback": 2}


def test_a_readied_dodge_reaches_the_dialog_and_a_player_presses_her_talent(ffg):
    items = [ffg_weapon(), talent("Dodge", 2), talent("Soft Spot")]
    rook = ffg.place(ffg_character("Rook", items=items), "Ben")
    ben = ffg.join("Ben")
    ffg.bridge.gm.do("destiny light=1", "use Rook talent=dodge points=2")
    ffg.gm.target(rook)
    assert opened(ffg.gm, ffg.brute, "Carbine") == {"challenge": 2}

    ffg.attack(rook, ffg.brute, tab=ben)
    ffg.agrees(ffg.brute, "wounds", 6)
    press(cards(ben), "Soft Spot (Destiny)")
    ffg.agrees(ffg.brute, "wounds", 9)


def test_a_rifle_can_be_aimed_at_a_vehicle_and_meets_its_shields(ffg):
    skiff = ffg.place(ffg_vehicle("Skiff", armor=0))
    ffg.gm.target(skiff)
    assert opened(ffg.gm, ffg.kira, "Carbine")["setback"] == 2
    ffg.attack(ffg.kira, skiff)
    ffg.agrees(skiff, "wounds", 1, "system.stats.hullTrauma.value")


def test_a_quality_in_words_adds_its_die_beside_another_modifiers(ffg):
    scoped = ffg_weapon("Scoped", qualities=[modifier("Scope", "Add Boost")])
    scoped["system"]["special"] = {"value": "Accurate 1"}
    translated = ffg_weapon("Fusil", qualities=[modifier("Précis", "Add Boost", "ACCURATE")])
    for weapon in (scoped, translated):
        ffg.gm.embed(ffg.kira.actor, "Item", weapon)
    ffg.becomes(lambda: len(ffg.held(ffg.kira)["weapons"]), 3)
    assert [opened(ffg.gm, ffg.kira, name)["boost"] for name in ("Scoped", "Fusil")] == [2, 1]


def test_a_hotbar_macro_rolls_for_the_selected_copy_and_meets_the_defense(ffg):
    thugs = ffg.gm.create(ffg_character("Thug", "rival", items=[ffg_weapon()]))
    _, dazed = (ffg.place(thugs, linked=False, name=name) for name in ("Well", "Dazed"))
    ffg.gm.update(ffg.kira.actor, {"system.stats.defence.ranged": 2})
    ffg.bridge.gm.do(f"crit Dazed dice={SLIGHTLY_DAZED}")
    ffg.drain(ffg.kira)
    ffg.gm.act("runMacro", actor=dazed.actor, weapon="Carbine")
    assert "Select the token" in ffg.gm.notifications()

    ffg.gm.select(dazed)
    ffg.gm.target(ffg.kira)
    assert ffg.gm.act("runMacro", actor=dazed.actor, skill="Cool")["setback"] == 1
    assert ffg.gm.act("runMacro", actor=dazed.actor, weapon="Carbine")["setback"] == 3
    ffg.gm.act("submitRoll", symbols={"success": 1})
    expect(cards(ffg.gm).last).to_contain_text("Dazed attacks Kira")


def test_two_weapons_give_a_player_the_lower_characteristic(ffg):
    pistol, knife = ffg_weapon("Pistol"), ffg_weapon("Knife")
    pistol["system"]["skill"]["value"], knife["system"]["skill"]["value"] = "Ranged: Light", "Melee"
    sheet = ffg_character("Rook", items=[pistol, knife])
    sheet["system"]["characteristics"]["Brawn"]["value"] = 2
    rook, ben = ffg.place(sheet, "Ben"), ffg.join("Ben")
    ffg.bridge.gm.do("maneuver Rook what=two-weapons weapon=Knife")
    ben.target(ffg.brute)
    pool = ben.act("openRoll", actor=rook.actor, weapon="Pistol")
    assert (pool["ability"], pool["difficulty"]) == (2, 4)
    expect(dialog(ben)).to_contain_text("the lower skill and characteristic")
