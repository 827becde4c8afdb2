from pathlib import Path

import pytest

from rules.base.calls import Call
from tests.table import Game

HARSHER = """
[settings]
critical-while-down = true

[[status]]
id = "on-edge"
summary = "Jumpy."
pool = { setback = 2 }

[[injury]]
id = "minor-nick"
effects = [{ suffer = { strain = 4 } }, { status = "on-edge", until = "encounter" }]
"""


def pack(toml):
    return Call(verb="pack", targets=["house.toml"], values={"toml": toml})


@pytest.fixture
def game():
    return Game("add Kira kind=pc wt=12 st=11")


@pytest.mark.parametrize("saved", [HARSHER, "\ufeff" + HARSHER.replace("\n", "\r\n")])
def test_a_pack_overrides_settings_rows_and_statuses(game, saved):
    game(pack(saved), "crit Kira dice=1")
    assert (game["Kira"]["strain"], game("pool Kira skill=cool")["setback"]) == (4, 2)
    game("set Kira wounds=13", "damage Kira wounds=1 dice=3")
    assert game["Kira"]["criticals"] == ["minor-nick", "sudden-jolt"]


def test_a_tables_own_setting_outranks_its_packs_until_it_is_reset(game):
    game(
        pack(HARSHER), "table critical-while-down=no", "set Kira wounds=13", "damage Kira wounds=1"
    )
    assert game["Kira"]["criticals"] == []
    game("table reset=critical-while-down", "damage Kira wounds=1 dice=13")
    assert game["Kira"]["criticals"] == ["sudden-jolt"]


def test_what_a_pack_did_still_shows_once_it_is_gone(game):
    game(pack(HARSHER), "crit Kira dice=1", "pack house remove=yes")
    assert "On Edge" in [icon["name"] for icon in game["Kira"]["icons"]]


def row(text):
    return f'[[injury]]\nid = "stinger"\n{text}'


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[[injury", "house.toml is not valid TOML"),
        (
            row("rolls = [37, 40]"),
            "house.toml, injury row `stinger`: it leaves a gap after `stunned`",
        ),
        (row("rolls = [35, 40]"), "house.toml, injury row `stinger`: it overlaps `stunned`"),
        (row("rolls = [40, 36]"), "must be [lowest, highest]"),
        (row("remove = true"), "row `bowled-over`: it leaves a gap"),
        (row("sevrity = 2"), "row `stinger`: `sevrity` is not a key here. Did you mean severity?"),
        (row("effects = [{ sufer = 1 }]"), "row `stinger`: `effects.sufer` is not a key"),
        (row('effects = [{ status = "prne" }]'), "no status `prne`. Did you mean prone?"),
        (row('effects = [{ do = "explode" }]'), "no action `explode`"),
        (row('effects = [{ when = "raining" }]'), "no test `raining`"),
        (row('effects = [{ roll = "limb" }]'), "no rolled table `limb`"),
        (row("effects = [{ lower = { charm = 1 } }]"), "no statistic `charm`"),
        (row('effects = [{ pool = { skills = ["cooking"] } }]'), "no skill `cooking`"),
        (row("") + row(""), "the id is used twice"),
        ('[[injury]]\nsummary = "x"', "house.toml, injury row 1: `id` is missing"),
        ('[[injuries]]\nid = "x"', "there is no table `injuries`. Did you mean injury?"),
        ("[settings]\nnonsense = 1", "house.toml, settings: `nonsense` is not a key"),
        ('system = "d6"', "house.toml is for `d6`"),
        ("a = " + "[" * 5000 + "]" * 5000, "house.toml is n"),
        ("#" * 200_001, "at most 200000"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_faulty_pack_is_refused_with_its_file_row_and_cause(game, toml, message):
    assert message in game.refusal(pack(toml))


def test_rows_that_lead_to_each_other_are_refused_when_played(game):
    loop = '[tables]\nloop = { die = 1 }\n[[loop]]\nid = "again"\nrolls = [1, 1]\n'
    game(pack(loop + 'effects = [{ roll = "loop" }]\n' + row('effects = [{ roll = "loop" }]')))
    assert "without end" in game.refusal("crit Kira dice=38")


def test_a_table_with_tokens_keeps_its_game(game):
    assert "cannot change its game" in game.refusal("table system=d6")
    assert "no pack `episode-d6`" in game.refusal("table packs=episode-d6")


def test_the_manuals_example_pack_does_what_it_says(game):
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    game(pack(manual.split("```toml")[1].split("```")[0]), "crit Kira dice=1")
    assert (game["Kira"]["strain"], game("pool Kira skill=cool")["setback"]) == (2, 1)
    game("round", "round", "round")
    assert "rattled" not in game["Kira"]["statuses"]
