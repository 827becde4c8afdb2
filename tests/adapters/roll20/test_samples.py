"""The real dice roller script's output, with its command and without."""

import json

import pytest

from adapters.roll20.ffg.script import Critical, read_reply
from adapters.roll20.templates import from_text
from rules.base import Refusal
from tests.adapters.roll20.desk import Desk, player
from tests.samples import sample
from tests.standins.roll20.sheets import ffg_sheet

SYMBOLS = ("successes", "failures", "advantage", "threat", "triumph", "despair")
NET = {
    "attack 0": (4, 0, 0, 0, 1, 0),
    "attack 1": (1, 0, 3, 0, 0, 0),
    "attack 2": (0, 1, 2, 0, 0, 0),
    "attack 3": (1, 0, 1, 0, 0, 0),
    "attack 4": (1, 0, 0, 2, 0, 0),
    "attack 5": (0, 1, 3, 0, 0, 0),
    "attack 6": (3, 0, 1, 0, 0, 0),
    "attack 7": (4, 0, 2, 0, 1, 0),
    "attack 8": (3, 0, 1, 0, 0, 0),
    "attack 9": (5, 0, 0, 2, 0, 0),
    "attack 10": (2, 0, 1, 0, 0, 0),
    "attack 11": (1, 0, 1, 0, 0, 0),
    "paren in qualities": (0, 1, 3, 0, 0, 0),
    "dice-like name": (0, 0, 1, 0, 0, 0),
    "initiative": (1, 0, 1, 0, 0, 0),
}
CRITICALS = {
    "crit roll": Critical("Minor Nick", 4, "character"),
    "crit add": Critical("Staggered", 77, "npc"),
}
HITS = [name for name in NET if name.startswith("attack") and NET[name][0]]


@pytest.fixture(scope="module")
def recorded():
    path = sample("samples/roll20/roll20-ffg-script-output.json")
    return {each["name"]: each for each in json.loads(path.read_text(encoding="utf-8"))}


def reply_to(each, *, with_command=True):
    (said,) = each["sendChat"]
    return read_reply(from_text(said["text"]), said["who"], each["command"] * with_command)


def played(each, sheet=None):
    desk = Desk()
    desk.place_hero("Kessa", sheet or ffg_sheet("pc", wt=12, st=12, soak=3))
    desk.place("Thug", ffg_sheet("nemesis", wt=30, st=30, soak=4))
    desk.pieces["Kessa"]["attributes"] |= {k: [str(v), ""] for k, v in each["newAttributes"]}
    desk.sync()
    (said,) = each["sendChat"]
    command = each["command"].replace("-CharA", "Kessa")
    desk.hear(desk.roll_event(said["text"], said["who"], player("Kessa"), command))
    return desk


def test_every_sample_is_accounted_for(recorded):
    assert recorded.keys() == {*NET, *CRITICALS, "test word"}


@pytest.mark.parametrize("name", NET)
def test_the_net_symbols_are_counted(recorded, name):
    assert reply_to(recorded[name]).symbols == dict(zip(SYMBOLS, NET[name], strict=True))


@pytest.mark.parametrize("name", [name for name in NET if "paren" not in name])
def test_the_reply_alone_says_the_same(recorded, name):
    alone, paired = reply_to(recorded[name], with_command=False), reply_to(recorded[name])
    assert alone.symbols == paired.symbols
    for key in ("title", "damage", "critical", "qualities"):
        assert alone.label.get(key) == paired.label.get(key)


@pytest.mark.parametrize("name", HITS)
def test_a_hit_deals_damage_7_and_its_successes_against_soak_4_less_pierce_1(recorded, name):
    desk = played(recorded[name])
    desk("choose aim target=Thug dice=8")
    successes, _, advantage, _, triumph, _ = NET[name]
    assert desk["Thug"]["wounds"] == 7 + successes - 3
    assert len(desk["Thug"]["criticals"]) == (advantage >= 3 or triumph > 0)


@pytest.mark.parametrize("name", [name for name in NET if name not in HITS])
def test_a_miss_or_an_initiative_roll_asks_for_no_target(recorded, name):
    assert played(recorded[name]).offers() == []


def test_the_command_restores_a_label_that_a_bracket_cut_short(recorded):
    label = reply_to(recorded["paren in qualities"]).label
    assert (label["title"], label["damage"], label["critical"]) == ("Rifle (old)", "9", "3")
    with pytest.raises(Refusal, match=r"cut this roll's label short .* “Rifle \(old”"):
        reply_to(recorded["paren in qualities"], with_command=False)


@pytest.mark.parametrize("with_command", [True, False])
def test_the_test_dice_are_refused(recorded, with_command):
    with pytest.raises(Refusal, match="has the letters “test”"):
        reply_to(recorded["test word"], with_command=with_command)


@pytest.mark.parametrize("name", CRITICALS)
def test_a_critical_is_read(recorded, name):
    assert reply_to(recorded[name]) == CRITICALS[name]


def test_a_critical_that_the_script_rolled_is_adopted_and_not_rolled_again(recorded):
    desk = played(recorded["crit roll"])
    desk.do("choose allow")
    assert desk.last.entries[0].dice == ()
    assert (desk["Kessa"]["criticals"], desk["Kessa"]["strain"]) == (["minor-nick"], 1)
    assert desk.sheet("Kessa")["character-critTotal"] == "1"


def test_a_row_that_the_script_names_otherwise_is_found_by_its_range(recorded):
    desk = played(recorded["crit add"], ffg_sheet("nemesis", wt=12, st=12, soak=3))
    desk.do("choose allow")
    assert desk["Kessa"]["criticals"] == ["overpowered"]
    assert desk["Kessa"]["injuries"][0]["active"]
