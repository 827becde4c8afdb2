"""What a stream's audience sees."""

from playwright.sync_api import expect

OBS = {"width": 800, "height": 600}


def open_overlay(bridge, visit):
    overlay = visit(f"/overlay#key={bridge.key('viewer')}")
    overlay.page.set_viewport_size(OBS)
    expect(overlay.card("Kira")).to_be_visible()
    return overlay, overlay.page.get_by_role("status")


def test_it_fits_obs_follows_the_ship_and_tells_each_critical_once(bridge, visit):
    names = ["Kira", *(f"Somebody With A Long Name {number}" for number in range(7))]
    bridge.gm.do(*(f'add "{name}" kind=pc wt=12 st=11' for name in names))
    bridge.gm.do("add Heron kind=vehicle ht=22 sst=15 crew=Kira", "crit Kira dice=1")
    overlay, news = open_overlay(bridge, visit)
    bridge.gm.do("set Kira hidden=yes", "set Kira hidden=no")
    bridge.gm.do("heal Kira critical=minor-nick", "undo", "damage Heron wounds=3")
    expect(overlay.card("Heron")).to_contain_text("3/22")
    expect(news).to_be_empty()

    bridge.gm.do("crit Heron dice=1", "crit Kira dice=30")
    expect(news.locator("small")).to_have_text(["Critical on Heron", "Critical on Kira"])
    for part in (news, *overlay.page.get_by_role("listitem").all()):
        expect(part).to_be_in_viewport(ratio=1)
    bridge.gm.do("undo", "redo", "damage Heron wounds=1")
    expect(overlay.card("Heron")).to_contain_text("4/22")
    expect(news.locator("small")).to_have_text(["Critical on Heron"])


def test_it_tells_of_d6_wounds_and_of_damage_to_the_partys_craft(bridge, visit):
    bridge.gm.do("table system=d6", "add Kira kind=character strength=3D player=yes")
    bridge.gm.do("add Skiff kind=vehicle body=3D crew=Kira")
    _, news = open_overlay(bridge, visit)
    bridge.gm.do("attack Kira damage=15 resist=10")
    expect(news.locator("b")).to_have_text(["Wounded"])
    bridge.gm.do("attack Kira damage=20 resist=10")
    expect(news.locator("b")).to_have_text(["Incapacitated"])
    bridge.gm.do("attack Skiff damage=15 resist=10 scale=speeder")
    expect(news).to_contain_text("Skiff")
    expect(news).to_contain_text("Light Damage")
