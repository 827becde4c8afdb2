"""What a player cannot get at: foes under fog, an image's name, and another's character."""

import pytest

from rules.base import ONLOOKER
from tests.adapters.owlbear.scene import Scene

PC = "kind=pc wt=12 st=11 soak=3"
RIVAL = "kind=rival wt=12"
ANA, BO = {"user-ana": "Ana"}, {"user-bo": "Bo"}


@pytest.fixture
def scene():
    scene = Scene()
    scene.drop("kira", "Kira", PC, players=ANA)
    scene.game("damage Kira wounds=7")
    return scene


@pytest.fixture
def foggy(scene):
    scene.report("kira", fog=True)
    scene.drop("ambush", "Ambush", RIVAL, fog=True)
    return scene


def known(scene):
    return [*scene.game.views(ONLOOKER)]


def asks(scene, name, command, owns, selected=()):
    sender = {"role": "PLAYER", "name": name, "owns": owns}
    scene.event(kind="request", sender=sender, command=command, selected=selected)


def test_a_foe_under_fog_is_in_no_view_and_no_line_but_wears_its_marks(foggy):
    foggy.game("attack Ambush damage=5 successes=1")
    assert (known(foggy), foggy.game.text(ONLOOKER)) == (["Kira"], "")
    assert foggy.marks("ambush")


@pytest.mark.parametrize(
    "line",
    [
        "turn Ambush",
        "attack Kira by=Ambush damage=5 successes=1",
        "reveal Ambush",
        "reveal @all",
        "set Ambush hidden=no",
    ],
)
def test_a_foe_that_acts_or_is_revealed_stays_known_through_later_reports(foggy, line):
    foggy.game(line)
    foggy.report("ambush", marks=["another"])
    assert known(foggy) == ["Kira", "Ambush"]


def test_a_foe_that_a_player_picks_is_known(foggy):
    foggy.event(kind="picked", token="ambush")
    assert known(foggy) == ["Kira", "Ambush"]


def test_a_player_attacks_what_they_pick_and_cannot_guess_at_names(foggy):
    assert "No token" in foggy.game.refusal("show Ambush", actor=foggy.game.player("Kira"))
    asks(foggy, "Ana", "attack @selected by=Kira damage=5 successes=1", ["kira"], ["ambush"])
    assert "Ambush" in foggy.game.text(ONLOOKER)


def test_undoing_a_foes_first_act_hides_it_again(foggy):
    foggy.game("attack Kira by=Ambush damage=5 successes=1", "undo")
    assert known(foggy) == ["Kira"]


def test_a_blind_attack_and_an_unseen_turn_give_nobody_away(foggy):
    foggy.game("attack Kira by=Ambush damage=5 successes=1", blind=True)
    foggy.game("turn Ambush unseen=yes")
    assert known(foggy) == ["Kira"]


def test_nothing_reveals_a_token_that_the_gm_has_hidden(foggy):
    foggy.report("ambush", visible=False)
    foggy.game("turn Ambush", "attack Kira by=Ambush damage=5 successes=1", "reveal @all")
    foggy.event(kind="picked", token="ambush")
    assert known(foggy) == ["Kira"]


def test_fog_that_is_drawn_after_the_tokens_hides_them_until_it_lifts(scene):
    scene.drop("ambush", "Ambush", RIVAL)
    scene.report("ambush", fog=True)
    assert known(scene) == ["Kira"]
    scene.report("ambush", fog=False)
    assert known(scene) == ["Kira", "Ambush"]


def test_the_party_and_its_ship_are_known_as_soon_as_they_have_statistics(foggy):
    for id in ("Zed", "Heron"):
        foggy.report(id, name=id, fog=True)
    foggy.game(f"set Zed {PC}", "set Heron kind=vehicle ht=20 sst=12 pilot=Zed")
    assert known(foggy) == ["Kira", "Zed", "Heron"]


def test_an_images_name_is_public_only_for_the_party(scene):
    scene.drop("spy", "Traitor disguised", RIVAL, labelled=False)
    scene.drop("zed", "Zed", PC, labelled=False)
    scene.drop("again", "Kira", labelled=False)
    assert known(scene) == ["Kira", "Someone", "Zed"]
    scene.report("spy", name="Merchant", labelled=True)
    assert known(scene) == ["Kira", "Merchant", "Zed"]


def by_name(scene):
    scene.drop("fake", "Kira", players=BO)


def by_label(scene):
    scene.drop("fake", "Token 7", players=BO)
    scene.report("fake", name="Kira")


def by_pasting(scene):
    scene.paste("fake", "kira", players=BO)


def by_relabelling_a_copy_of_their_own(scene):
    scene.drop("zed", "Zed", PC, players=BO)
    scene.paste("fake", "zed", name="Zed")
    scene.report("fake", name="Kira")


def by_writing_a_tag(scene):
    scene.drop("fake", "Pet", players=BO)
    scene.report("fake", tag={"item": "fake", "token": "kira", "chosen": True})


@pytest.mark.parametrize(
    "claim", [by_name, by_label, by_pasting, by_relabelling_a_copy_of_their_own, by_writing_a_tag]
)
def test_a_players_token_is_anothers_character_only_once_the_gm_allows_it(scene, claim):
    claim(scene)
    scene.write("fake")
    scene.report("fake")
    (offer,) = scene.game.offers()
    assert "Bo" in offer.prompt and "Kira" in offer.prompt
    asks(scene, "Bo", "stimpack Kira", ["fake"])
    assert scene.game["Kira"]["wounds"] == 7

    scene.game(f"choose allow offer={offer.id}")
    scene.report("fake")
    asks(scene, "Bo", "stimpack Kira", ["fake"])
    assert scene.game["Kira"]["wounds"] == 2


def test_a_claim_that_is_dismissed_is_not_made_again_or_dodged(scene):
    by_name(scene)
    scene.game("choose dismiss")
    scene.report("fake", players={})
    assert (scene.game.offers(), scene.character("fake").kind) == ([], "blank")


def test_undoing_the_gms_word_parts_the_token_from_the_character(scene):
    by_name(scene)
    scene.game("choose allow")
    scene.report("fake")
    scene.game("undo")
    scene.report("fake")
    assert (len(scene.game.offers()), scene.character("fake").kind) == (1, "blank")


def test_a_players_token_does_not_become_a_hidden_foe_of_its_name(scene):
    scene.game(f"add Boss {RIVAL} hidden=yes")
    scene.drop("fake", "Boss", players=BO)
    assert (scene.game["Boss"]["hidden"], scene.character("fake").kind) == (True, "blank")


def test_her_own_player_and_the_gm_place_a_character_unasked(scene):
    scene.leave("kira")
    scene.drop("hers", "Kira", players=ANA)
    scene.drop("the gms", "Kira")
    assert scene.character("hers").id == scene.character("the gms").id == "kira"
    assert scene.game.offers() == []


def test_a_character_that_is_handed_over_in_the_tabletop_changes_its_player(scene):
    scene.report("kira", players=BO)
    scene.drop("his", "Kira", players=BO)
    scene.drop("hers", "Kira", players=ANA)
    assert (scene.character("his").id, scene.character("hers").id) == ("kira", "hers")
