"""The FFG system switches a sheet's effects off to edit it, to grant XP and to sell a talent."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.game import open_panel
from tests.standins.foundry.actors import ffg_character, ffg_weapon, inherent

EDIT_MODE = "flags.starwarsffg.config.enableEditMode"


def built_on_effects():
    """Threshold 14, soak 4, and an axe of damage 6, most of which comes from effects."""
    adds = {"stats.wounds.max": 12, "stats.soak.value": 2, "characteristics.Brawn.value": 1}
    species = inherent(adds, name="Human", type="species")
    worn = {"equippable": {"equipped": True}}
    armor = inherent({"stats.soak.value": 2}, name="Padded", type="armour", system=worn)
    axe = ffg_weapon("Axe", damage=2)
    axe["system"]["characteristic"]["value"] = "Brawn"
    return ffg_character("Oskara", wt=2, soak=0, items=[species, armor, axe])


@pytest.fixture
def oskara(ffg):
    return ffg.place(built_on_effects(), "Ana")


def figures(ffg, placed):
    return [ffg.held(placed)[key] for key in ("wt", "soak")]


def test_a_hit_while_the_gm_edits_a_sheet_that_its_player_has_opened(ffg, oskara):
    ana = ffg.join("Ana")
    ffg.gm.act("openSheet", actor=oskara.actor)
    ffg.gm.act("suspendEffects", actor=oskara.actor, stored=False)
    ffg.gm.update(oskara.actor, {EDIT_MODE: True})
    ffg.becomes(lambda: ana.get(oskara.actor, EDIT_MODE), True)
    ana.act("openSheet", actor=oskara.actor)
    if ffg.edition.folder and ana.act(
        "isFork"
    ):  # The fork, unlike the system, leaves the flag alone.
        ana.update(oskara.actor, {EDIT_MODE: False})
    ffg.becomes(lambda: ffg.gm.get(oskara.actor, EDIT_MODE), False)
    assert ffg.gm.get(oskara.actor, "system.stats.wounds.max") == 2

    ffg.attack(ffg.brute, oskara)
    ffg.agrees(oskara, "wounds", 6)
    assert ffg.held(oskara)["statuses"] == ["wounded"]
    ffg.attack(oskara, ffg.brute, tab=ana, weapon="Axe")
    ffg.agrees(ffg.brute, "wounds", 3)
    expect(open_panel(ffg.gm)).to_contain_text("Oskara's effects are switched off")

    # The flag is off already, so leaving edit mode changes nothing that Foundry would tell of.
    ffg.gm.act("resumeEffects")
    ffg.attack(ffg.brute, oskara)
    ffg.agrees(oskara, "wounds", 12)
    assert figures(ffg, oskara) == [14, 4]


def test_a_grant_of_xp_shows_the_bridge_no_figure_on_its_way(ffg, oskara):
    ffg.bridge.gm.do("set Oskara wounds=8")
    ffg.agrees(oskara, "wounds", 8)
    ffg.gm.run(
        """const { api } = game.modules.get("vttbridge");
        globalThis.seen = new Set();
        Hooks.on("updateActiveEffect", async () => {
          await api.command("show Oskara");
          const { wt, soak } = api.report(fromUuidSync($));
          seen.add(`${wt} ${soak}`);
        })""",
        oskara.actor,
    )
    ffg.gm.act("suspendEffects", actor=oskara.actor, stored=True)
    ffg.drain(ffg.kira)
    assert figures(ffg, oskara) == [14, 4]
    ffg.gm.act("resumeEffects")
    ffg.gm.update(oskara.actor, {"system.stats.wounds.max": 3})
    ffg.becomes(lambda: figures(ffg, oskara), [15, 4])
    assert ffg.gm.run("return [...seen]") == ["14 4"]
    expect(open_panel(ffg.gm)).not_to_contain_text("switched off")


def test_armor_that_is_taken_off_is_no_suspension(ffg):
    worn = {"equippable": {"equipped": True}}
    armor = inherent({"stats.soak.value": 2}, name="Padded", type="armour", system=worn)
    guard = ffg.place(ffg_character("Guard", "rival", items=[armor]))
    item = f"{guard.actor}.Item.{armor['_id']}"
    ffg.gm.update(item, {"system.equippable.equipped": False})
    ffg.gm.update(f"{item}.ActiveEffect.{armor['effects'][0]['_id']}", {"disabled": True})
    ffg.becomes(lambda: ffg.held(guard)["soak"], 3)


def test_a_character_first_met_with_its_effects_off_waits_for_them(game):
    oskara = game.gm.place(built_on_effects(), "Ana")
    game.gm.act("suspendEffects", actor=oskara.actor, stored=True)
    game.pair()
    expect(open_panel(game.gm)).to_contain_text("Oskara cannot be read: its effects are switched")
    game.gm.act("resumeEffects")
    assert figures(game, oskara) == [14, 4]
