"""A scene with token vision, where the GM's browser cannot tell what each player sees."""

from tests.standins.foundry.actors import ffg_character
from tests.standins.foundry.world import SCENE, user_id


def test_players_learn_of_a_foe_when_it_acts_or_one_of_them_targets_it(ffg):
    watcher, ana = ffg.bridge.connect(ffg.bridge.key("player")), ffg.join("Ana")
    names = ("Lurker", "Guard", "Sniper", "Thug")
    lurker, guard, sniper, thug = (ffg.place(ffg_character(name, "rival")) for name in names)
    ffg.gm.update(SCENE, {"tokenVision": True})
    ffg.becomes(lambda: [*watcher.tokens], ["Kira"])

    ffg.attack(ffg.brute, ffg.kira)
    ffg.attack(ffg.kira, guard, tab=ana)
    ffg.gm.run(
        """for (const [user, token] of $) {
            Hooks.callAll("targetToken", game.users.get(user), fromUuidSync(token).object, true);
        }""",
        [[user_id("Gamemaster"), lurker.token], [user_id("Ana"), sniper.token]],
    )
    ffg.becomes(lambda: {*watcher.tokens}, {"Kira", "Brute", "Guard", "Sniper"})

    ffg.gm.start_combat(ffg.kira, lurker, thug)
    ffg.gm.run("await game.combat.combatants.contents[1].update({ hidden: true })")
    for foe in (lurker, thug):
        ffg.gm.next_turn()
        ffg.gm.claim_slot(foe)
        ffg.becomes(lambda: ffg.clock()[2], foe.actor)
    ffg.soon(lambda: watcher.tokens["Thug"])
    assert "Lurker" not in watcher.tokens
