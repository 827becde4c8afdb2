"""Who may do what, and who may see what."""

import re

import pytest

from rules import rulebook_for
from rules.base import limits
from rules.base.actors import GM, ONLOOKER, Actor, Request
from rules.base.errors import Refusal
from rules.views import entry_view, table_view
from tests.table import Game


@pytest.fixture
def game():
    return Game(
        "add Kira kind=pc wt=20 st=11 soak=3",
        "add Rex kind=pc wt=19 st=11 soak=3 parry=1",
        "add Brute kind=nemesis wt=977 st=966 soak=55",
        "add Lurker kind=rival wt=944 hidden=yes",
    )


def all_that_is_sent(game, audience):
    entries = (entry_view(entry, audience) for entry in game.history.entries.values())
    views = [*game.views(audience).values(), *game.offers(audience), *filter(None, entries)]
    return " ".join(
        view.model_dump_json()
        for view in [*views, table_view(game.table, rulebook_for(game.table.config), audience)]
    )


def test_a_player_acts_for_their_own_token(game):
    game(
        "attack Brute by=Kira damage=60 successes=1",
        "damage Kira strain=2",
        actor=game.player("Kira"),
        from_tabletop=True,
    )
    assert (game["Brute"]["wounds"], game["Kira"]["strain"], game.offers()) == (6, 2, [])


@pytest.mark.parametrize(
    "line",
    [
        "attack Brute by=Rex damage=60 successes=1",
        "attack Brute damage=60 successes=1",
        "attack Brute by=Kira damage=60 successes=1 triumph=1 dice=13",
        "damage Kira wounds=1 force=yes",
        "damage Rex wounds=1",
        "set Kira wounds=0",
        "heal Kira wounds=1",
        "undo",
        "round",
    ],
)
def test_anything_else_waits_for_the_gm(game, line):
    game("damage Kira wounds=3")
    before, player = game.table, game.player("Kira")
    game(line, actor=player, from_tabletop=line.startswith("attack"))
    assert (game.table.tokens, game.table.clock) == (before.tokens, before.clock)
    assert game.offers(player) == []
    assert "not yours" in game.refusal(f"choose allow offer={game.offers()[0].id}", actor=player)

    game("choose allow")
    assert game.table != before
    assert game.offers() == []


def test_a_requested_undo_takes_back_what_was_last_when_it_was_asked(game):
    game("damage Kira wounds=3")
    game("undo", actor=game.player("Kira"))
    game("damage Rex wounds=1", "choose allow")
    assert (game["Kira"]["wounds"], game["Rex"]["wounds"]) == (0, 1)


def test_all_that_is_unverified_waits(game):
    game("damage Kira wounds=3", actor=Actor("unverified", "GM", frozenset([game.id("Kira")])))
    assert game["Kira"]["wounds"] == 0
    assert game.offers()[0].prompt == "Someone, signing as GM, asks: Damage Kira (Wounds 3)"


def test_a_viewer_only_looks(game):
    assert "can only watch" in game.refusal("damage Kira wounds=1", actor=ONLOOKER)
    game("show Brute", actor=ONLOOKER)
    assert game.text(ONLOOKER) == "Brute: unhurt."


def test_the_attacker_and_the_victim_amend_only_their_own_part(game):
    kira, rex = game.player("Kira"), game.player("Rex")
    game("attack Rex by=Kira damage=9 successes=1 advantage=3 crit=3 dice=13")
    game("amend spend=none", actor=kira)
    game("amend parry=1", actor=rex)
    assert (game["Rex"]["wounds"], game["Rex"]["criticals"], game.offers()) == (4, [], [])
    game("amend damage=1", actor=rex)
    game("amend parry=9", actor=kira)
    game("amend parry=50", actor=rex)
    assert (game["Rex"]["wounds"], len(game.offers())) == (4, 3)


@pytest.mark.parametrize("role", ["player", "viewer"])
def test_no_foes_number_and_no_hidden_token_is_ever_sent(game, role):
    game(
        "attack Brute by=Kira damage=887 successes=1 advantage=3 crit=3 dice=97",
        "attack Lurker by=Kira damage=821 successes=1 advantage=3 crit=3 dice=97",
        "attack Kira by=Lurker damage=5 successes=1",
        "attack Brute,Lurker by=Kira damage=5 successes=1",
        "turn Lurker",
        "set Brute wounds=811",
        "heal Brute wounds=11",
    )
    audience = game.player("Kira") if role == "player" else ONLOOKER
    sent = all_that_is_sent(game, audience)
    assert "Brute is wounded" in sent
    assert not re.findall(rf"Lurker|{game.id('Lurker')}|\b(?:977|966|944|55|833|811|800)\b", sent)
    assert "977" in all_that_is_sent(game, GM)


def test_a_player_has_their_own_token_in_full_and_the_rest_coarsely(game):
    game("damage Kira,Rex wounds=3")
    views = game.views(game.player("Kira"))
    assert views["Kira"].model_dump()["wounds"] == 3
    assert "wounds" not in views["Rex"].model_dump()
    assert [(bar.value, bar.limit, bar.text) for bar in views["Rex"].bars] == [(1, 4, "")]


def test_a_refusal_does_not_give_a_hidden_token_away(game):
    player = game.player("Kira")
    for line in ("attack Lurke by=Kira damage=1", "show Zzz", "pool Lurke", "show t4.1"):
        assert "Lurker" not in game.refusal(line, actor=player)


def test_a_blind_roll_and_its_amendment_are_for_the_gm_alone(game):
    player = game.player("Kira")
    game("attack Brute by=Kira damage=60 successes=1 triumph=1 dice=97", blind=True)
    for line in (None, "amend damage=61", "choose left-arm"):
        game(*filter(None, [line]))
        assert game.text(player) == ""
        assert entry_view(game.last.entries[0], player) is None
        assert game.text()


def refusal_of(game, *commands, **request):
    with pytest.raises(Refusal) as refused:
        game.play(Request(commands=commands, **request))
    return refused.value


@pytest.mark.parametrize("lone", ["show", "pool Kira", "undo", "redo", "amend damage=9"])
def test_a_question_or_an_undo_cannot_ride_with_other_commands(game, lone):
    game("attack Kira damage=5 successes=1")
    for actor in (GM, game.player("Kira")):
        assert "cannot be combined" in str(refusal_of(game, "round", lone, actor=actor))


def test_answering_their_own_offer_gives_a_player_no_reach_over_the_gms(game):
    player = game.player("Kira")
    game("crit Kira bonus=45 dice=100", "end-encounter")
    game("attack by=Kira damage=1 successes=1", actor=player)
    assert "No offer" in str(refusal_of(game, "choose dismiss", "choose dismiss", actor=player))


def test_the_gm_is_never_asked_to_allow_more_than_the_prompt_shows(game):
    commands = [*["heal Kira strain=1"] * 60, "remove Brute"]
    assert "too much" in str(refusal_of(game, *commands, actor=game.player("Kira")))


def test_players_cannot_use_up_the_offers(game):
    player = game.player("Kira")
    game(*["heal Kira wounds=1"] * limits.OFFERS_BEFORE_PLAYERS_WAIT, actor=player)
    assert "Too many offers" in game.refusal("heal Kira wounds=1", actor=player)
    game("crit Brute dice=98")
    assert "limb" in game.offers()[-1].prompt


def test_a_hidden_name_and_a_token_off_the_map_stay_unknown(game):
    player, brute = game.player("Kira", "Rex"), game.id("Brute")
    game("add Skiff kind=vehicle ht=5 sst=5 crew=Kira,Brute")
    game.table.tokens[brute].name_hidden = True
    assert game.views(game.player("Skiff"))["Skiff"].crew == ["Kira", "Someone"]
    assert game.refusal(f"pool {brute}", actor=player) == "Someone is not your token."
    game.table.tokens[brute].on_map = False
    assert "No token" in game.refusal(f"attack {brute} by=Kira damage=99 successes=1", actor=player)


class TestAllowAnyway:
    def test_it_amends_the_hit_and_does_not_make_another(self, game):
        game("status Rex add=winded", "attack Rex damage=9 successes=1")
        game(refusal_of(game, "amend parry=1").remedy.call)
        assert game["Rex"]["wounds"] == 4

    def test_it_answers_the_offer_that_was_refused(self, game):
        game("set Rex wounds=9 stimpacks=5")
        game("stimpack Rex", actor=Actor("unverified"))
        game(refusal_of(game, "choose allow").remedy.call)
        assert (game["Rex"]["stimpacks"], game.offers()) == (6, [])

    def test_it_is_not_offered_for_a_part_of_a_request(self, game):
        game("set Rex stimpacks=5")
        assert refusal_of(game, "round", "stimpack Rex").remedy is None


class TestAiming:
    def test_an_attack_with_several_targets_is_offered_to_its_attacker(self, game):
        player = game.player("Kira")
        game("attack Rex,Brute by=Kira damage=60 successes=1", actor=player, from_tabletop=True)
        assert game["Brute"]["wounds"] == 0
        game(game.offers(player)[0].options[1].call, actor=player)
        assert (game["Rex"]["wounds"], game["Brute"]["wounds"]) == (0, 6)

    def test_a_table_can_have_the_gm_confirm_first(self, game):
        player = game.player("Kira")
        game("table confirm-attacks=yes")
        game("attack Brute by=Kira damage=60 successes=1", actor=player, from_tabletop=True)
        assert (game["Brute"]["wounds"], game.offers(player)) == (0, [])
        game("choose Hit Brute")
        assert game["Brute"]["wounds"] == 6

    @pytest.mark.parametrize(("choice", "wounds"), [("again", 14), ("replace", 8)])
    def test_a_second_attack_in_a_turn_may_be_a_reroll(self, game, choice, wounds):
        game("turn Kira")
        game("attack Brute by=Kira damage=60 successes=1", from_tabletop=True)
        game("attack Brute by=Kira damage=60 successes=3", from_tabletop=True)
        assert game["Brute"]["wounds"] == 6
        game(f"choose {choice}")
        assert game["Brute"]["wounds"] == wounds
