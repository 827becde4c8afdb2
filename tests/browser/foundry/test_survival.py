"""What a campaign will meet sooner or later, in both games and both versions of Foundry."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.game import STUNNED, cards, open_panel, press, shows_state
from tests.standins.foundry.actors import d6_character, document, ffg_character, ffg_weapon
from tests.standins.foundry.editions import EVERY_D6, EVERY_FFG, on
from tests.standins.foundry.world import SCENE

pytestmark = on([*EVERY_FFG, *EVERY_D6])

HOSTILE_NAME = "<img src=x onerror=alert(window.attacked=1)>"


@dataclass(frozen=True)
class Track:
    key: str
    path: str
    after_hits: list
    """The bridge's value and the sheet's, after no hit, one, and two."""
    edited: tuple
    raced: tuple
    status: str


# A hand edit adds to a count, and replaces a level.
FFG = Track(
    "wounds",
    "system.stats.wounds.value",
    [(0, 0), (7, 7), (14, 14)],
    (2, 2),
    (9, 9),
    "vttbridge-staggered",
)
D6 = Track(
    "level",
    "system.wounds.value",
    [("healthy", 0), ("wounded", 1), ("wounded-twice", 2)],
    ("incapacitated", 3),
    ("incapacitated", 3),
    "vttbridge-prone",
)


class Fight:
    """The GM's Brute attacks a Guard whom Ana may edit."""

    def __init__(self, game):
        self.game, self.gm, self.bridge = game, game.gm, game.bridge
        self.is_ffg = game.system == "starwarsffg"
        self.track = FFG if self.is_ffg else D6

    def actor(self, name):
        if self.is_ffg:
            return ffg_character(name, "nemesis", wt=30, items=[ffg_weapon()])
        return d6_character(name, "npc", strength=3)

    def begin(self):
        self.game.pair()
        self.brute = self.game.place(self.actor("Brute"))
        self.guard = self.game.place(self.actor("Guard"), "Ana", linked=False)

    def hit(self, target=None, tab=None, mode=None, attacker=None):
        tab, target, attacker = tab or self.gm, target or self.guard, attacker or self.brute
        if self.is_ffg:
            return self.game.attack(attacker, target, tab=tab, mode=mode, critical=STUNNED)
        self.bridge.dice.faces.append(2)
        tab.target(target)
        return tab.act("rollDamage", actor=attacker.actor, total=7, mode=mode)

    def edit(self, tab=None):
        (tab or self.gm).update(self.guard.actor, {self.track.path: self.track.edited[1]})

    def stands_at(self, values, target=None, tab=None):
        held, stored = values
        track = self.track
        self.game.agrees(target or self.guard, track.key, held, track.path, stored, tab)

    def has_taken(self, hits, target=None, tab=None):
        self.stands_at(self.track.after_hits[hits], target, tab)
        tab, target = tab or self.gm, target or self.guard
        self.game.becomes(lambda: tab.statuses(target.actor).count(self.track.status), min(hits, 1))
        self.game.becomes(lambda: len(tab.run(CRITICAL_IDS, target.actor)), hits * self.is_ffg)

    def settle(self, tab=None):
        self.game.drain(self.brute, tab)

    def hold(self, tab, kind):
        tab.run("standin.lag.hold($)", kind)

    def wait_until_held(self, tab):
        tab.page.wait_for_function("standin.lag.held > 0")


CRITICAL_IDS = (
    "return fromUuidSync($).items.filter((i) => i.type === 'criticalinjury').map((i) => i.id)"
)


@pytest.fixture
def unpaired(game):
    return Fight(game)


@pytest.fixture
def fight(unpaired):
    unpaired.begin()
    return unpaired


def hit_cards(tab):
    return cards(tab).filter(has_text="Adjust")


def test_two_gms_and_two_tabs_land_a_hit_once_and_the_next_takes_over(fight):
    if not fight.is_ffg:
        fight.game.forgive("does not exist")  # In each tab the system takes off the same old icon.
    second_tab, assistant = fight.game.join(), fight.game.join("Assistant")
    shows_state(second_tab, "standby")
    fight.game.pair(assistant, "standby")

    fight.hit(tab=assistant)
    fight.settle()
    fight.has_taken(1)
    for tab in (fight.gm, second_tab, assistant):
        expect(hit_cards(tab)).to_have_count(1)

    fight.gm.page.close()
    shows_state(second_tab, "connected")
    fight.hit(tab=assistant)
    fight.settle(assistant)
    fight.has_taken(2, tab=assistant)
    expect(hit_cards(assistant)).to_have_count(2)


def test_a_tab_that_lags_when_it_takes_over_undoes_nothing(fight):
    second_tab = fight.game.join()
    shows_state(second_tab, "standby")
    second_tab.run("standin.lag.fallBehind()")
    fight.edit()
    fight.stands_at(fight.track.edited)
    fight.settle()
    revision = fight.bridge.gm.do("round")["entry"]

    fight.gm.page.close()
    shows_state(second_tab, "connected")
    second_tab.run("await standin.lag.catchUp()")
    fight.stands_at(fight.track.edited, tab=second_tab)
    assert fight.bridge.gm.do("round")["entry"] == revision + 1


@pytest.mark.parametrize("cut_at", ["ActiveEffect", "Actor", "ChatMessage"])
def test_a_reload_in_mid_hit_finishes_the_hit_once(fight, cut_at):
    assistant = fight.game.join("Assistant")
    fight.hold(fight.gm, cut_at)
    fight.hit(tab=assistant)
    fight.wait_until_held(fight.gm)
    fight.gm.reload()
    fight.has_taken(1)
    fight.settle()
    fight.has_taken(1)
    expect(hit_cards(fight.gm)).to_have_count(1)
    assert fight.bridge.gm.offers == []


def test_a_roll_made_while_the_gms_page_is_loading_lands(fight):
    assistant = fight.game.join("Assistant")
    fight.gm.page.close()
    fight.hit(tab=assistant)
    gm = fight.game.join()
    fight.has_taken(1, tab=gm)


def test_with_the_bridge_off_edits_are_kept_and_rolls_wait_for_the_gm(fight):
    sentry = fight.game.place(fight.actor("Sentry"))
    fight.hit()
    fight.has_taken(1)

    fight.bridge.stop()
    shows_state(fight.gm, "offline")
    expect(open_panel(fight.gm)).to_contain_text("Start vttbridge")
    fight.edit()
    fight.hit(sentry)
    fight.gm.reload()
    fight.bridge.start()

    fight.stands_at(fight.track.edited)
    fight.game.offer("1 roll made while the bridge was off")
    fight.has_taken(0, sentry)
    press(cards(fight.gm), "Allow")
    fight.has_taken(1, sentry)
    fight.stands_at(fight.track.edited)


def test_a_roll_made_long_before_the_gm_came_back_waits_for_the_gm(fight):
    assistant = fight.game.join("Assistant")
    browser = fight.gm.page.context
    fight.gm.page.close()
    fight.hit(tab=assistant)
    browser.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000")
    gm = fight.game.join()
    fight.game.offer("1 roll made while")
    fight.has_taken(0, tab=gm)


def test_our_effects_can_be_cleared_with_the_bridge_off_and_return_with_it(fight):
    fight.hit()
    fight.has_taken(1)
    fight.bridge.stop()
    shows_state(fight.gm, "offline")
    press(open_panel(fight.gm), "Clear the bridge's effects")
    fight.game.becomes(lambda: fight.track.status in fight.gm.statuses(fight.guard.actor), False)
    fight.bridge.start()
    fight.has_taken(1)


@pytest.mark.parametrize("cut_at", ["ActiveEffect", "Actor"])
def test_a_hand_edit_that_overtakes_a_hits_write_is_kept(fight, cut_at):
    ana = fight.game.join("Ana")
    # The FFG fork's sheet writes to its actor as it opens, so its tab must not be the one held.
    roller = fight.game.join("Assistant") if fight.is_ffg else fight.gm
    fight.hold(fight.gm, cut_at)
    fight.hit(tab=roller)
    fight.wait_until_held(fight.gm)
    fight.edit(ana)
    fight.gm.run("standin.lag.release()")
    fight.stands_at(fight.track.raced)
    fight.settle()
    fight.stands_at(fight.track.raced)


def test_a_hand_edit_that_a_hits_write_overtakes_loses_neither(fight):
    ana = fight.game.join("Ana")
    fight.hold(ana, "Actor")
    change = {fight.track.path: fight.track.edited[1]}
    ana.run("fromUuidSync($[0]).update($[1])", [fight.guard.actor, change])
    fight.hit()
    fight.has_taken(1)
    ana.run("standin.lag.release()")
    fight.stands_at(fight.track.raced)
    fight.settle()
    fight.stands_at(fight.track.raced)


def test_a_token_deleted_in_mid_write_stops_nothing(fight):
    assistant = fight.game.join("Assistant")
    fight.hold(fight.gm, "ActiveEffect")
    fight.hit()
    fight.wait_until_held(fight.gm)
    assistant.delete(fight.guard.token)
    fight.gm.run("standin.lag.release()")
    fight.game.has_left(fight.guard)
    press(hit_cards(fight.gm), "Undo")
    expect(cards(fight.gm).first).to_contain_text("Undone.")
    fight.settle()


def test_a_deleted_scene_takes_its_tokens_and_leaves_the_actors_their_wounds(fight):
    fight.hit(fight.brute, attacker=fight.guard)
    fight.has_taken(1, fight.brute)
    fight.gm.delete(SCENE)
    fight.game.has_left(fight.guard)

    cellar = fight.gm.create_scene("Cellar")
    fight.gm.update(cellar, {"active": True})
    fight.gm.place(fight.brute.actor, scene=cellar)
    fight.game.becomes(lambda: fight.game.held(fight.brute)["on_map"], True)
    fight.has_taken(1, fight.brute)
    fight.bridge.gm.do("undo")
    fight.has_taken(0, fight.brute)


def test_a_blind_roll_shows_its_result_to_the_gm_alone(fight):
    ana = fight.game.join("Ana")
    fight.hit(fight.brute, tab=ana, mode="blind", attacker=fight.guard)
    fight.has_taken(1, fight.brute)
    expect(hit_cards(fight.gm)).to_contain_text("Brute")
    fight.game.soon(lambda: ana.run("return game.messages.some((m) => m.flags.vttbridge?.card)"))
    expect(cards(ana)).to_have_count(0)
    sent = fight.game.sent_to_players()
    assert "Brute" not in sent and "amend" not in sent


def test_a_name_that_is_html_stays_text(fight):
    ana = fight.game.join("Ana")
    hostile = fight.game.place(fight.actor(HOSTILE_NAME))
    fight.hit(hostile)
    fight.has_taken(1, hostile)
    expect(cards(ana).first).to_contain_text(HOSTILE_NAME)
    press(hit_cards(fight.gm), "Adjust")
    expect(fight.gm.page.locator(".vttbridge-dialog")).to_contain_text(HOSTILE_NAME)
    fight.gm.select(hostile)
    fight.gm.say("/vb heal-me @selected")
    fight.gm.say("/vb status @selected add=unconscious")
    expect(fight.gm.page.locator("#notifications")).to_contain_text(HOSTILE_NAME)
    for tab in (fight.gm, ana):
        expect(tab.page.locator("img[src=x]")).to_have_count(0)
        assert tab.run("return window.attacked") is None


def test_other_icons_stay_and_ours_come_after_the_system_wipes_its_status_list(fight):
    theirs = "starwarsffg-staggered" if fight.is_ffg else "burning"
    marker = document(name="Marked", img="icons/svg/aura.svg", statuses=["other"], showIcon=2)
    fight.gm.embed(fight.guard.actor, "ActiveEffect", marker)
    fight.gm.act("wipeStatuses")
    fight.hit()
    fight.has_taken(1)
    fight.gm.toggle_status(fight.guard.actor, theirs)
    fight.bridge.gm.do("undo")
    fight.has_taken(0)
    fight.game.becomes(lambda: fight.gm.statuses(fight.guard.actor), ["other", theirs])


def test_a_first_sync_of_300_tokens_changes_no_sheet(unpaired):
    fight, game = unpaired, unpaired.game
    fight.brute = fight.gm.place(fight.actor("Brute"))
    trooper = fight.gm.create(fight.actor("Trooper"))
    wounded = fight.track.after_hits[1]
    delta = wounded[1]
    for key in reversed(fight.track.path.split(".")):
        delta = {key: delta}
    token = {"name": "Trooper", "actorId": trooper.removeprefix("Actor.")}
    tokens = [token | {"delta": delta if number % 2 else {}} for number in range(299)]
    fight.gm.run("await fromUuidSync($[0]).createEmbeddedDocuments('Token', $[1])", [SCENE, tokens])
    before = len(game.server.changes)
    game.pair()
    game.becomes(lambda: len(fight.bridge.gm.tokens), 300)
    fight.settle()

    held = [token[fight.track.key] for token in fight.bridge.gm.tokens.values()]
    assert held.count(wounded[0]) == 149
    sheets = [
        c for c in game.server.changes[before:] if c["type"] not in ("Setting", "ChatMessage")
    ]
    changed = {change["parent"] or f"Actor.{change['data'][0]['_id']}" for change in sheets}
    assert changed == {fight.brute.actor}


def test_removing_the_module_leaves_every_sheet_usable(fight):
    fight.hit()
    fight.has_taken(1)
    expect(hit_cards(fight.gm)).to_have_count(1)
    fight.game.server.uninstall()
    fight.gm.reload()

    guard = fight.guard.actor
    assert fight.gm.get(guard, fight.track.path) == fight.track.after_hits[1][1]
    assert "Guard" in fight.gm.page.inner_text(".chat-log")
    fight.gm.run(
        """const actor = fromUuidSync($);
        await actor.deleteEmbeddedDocuments("ActiveEffect", actor.effects.map(({ id }) => id))""",
        guard,
    )
    fight.edit()
    if fight.is_ffg:
        assert list(fight.gm.criticals(guard)) == ["Stunned"]
        assert fight.gm.act("openRoll", actor=guard, skill="Cool")["difficulty"] == 2
    # Only the pictures of the effects that were left are missing.
    fight.game.forgive("/modules/vttbridge/icons/")
