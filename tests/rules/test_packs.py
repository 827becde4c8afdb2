from pathlib import Path

import pytest

from rules import GAMES, Config, Table
from rules.base.calls import Call
from rules.book.proofing import shipped_icons
from tests.table import Game
from tools.icons import icons_in_data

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


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (row("effects = [{ until = { round = 2 } }]"), "`round` is not a key here. Did you mean"),
        (row('effects = [{ until = "nxt-turn" }]'), "Did you mean next-turn"),
        (row("effects = [{ suffer = { strian = 2 } }]"), "not a key here. Did you mean strain?"),
        ("[setting]\natmosphere = true", "Did you mean [settings]?"),
        ('[injury]\nid = "stinger"', "Write each row as [[injury]]"),
        ('[[injury]]\nid = "stingr"', "there is no such row. Did you mean stinger?"),
        (row('icon = "screming"'), "row `stinger`: there is no icon `screming`. Did you mean scr"),
        ('[[status]]\nid = "odd"\nends-with = ["fier"]', "no status `fier`. Did you mean fire"),
        ('system = "ffg"\n' + row("effects = [{ pool = { dice = -1 } }]"), "a pool `dice`"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_slip_in_a_pack_is_named_for_what_it_is(game, toml, message):
    assert message in game.refusal(pack(toml))


def test_a_stored_pack_keeps_opening_though_it_could_not_be_saved_again():
    toml = 'system = "ffg"\n' + row('icon = "screming"\neffects = [{ pool = { dice = -1 } }]')
    game = Game()
    game.table = Table(Config(packs=("old",), house_packs={"old": toml}))
    game("add Kira kind=pc wt=12 st=11", pack(HARSHER), "table packs=old", "crit Kira dice=38")
    assert "stinger" in game["Kira"]["statuses"]


def test_a_pack_for_both_games_says_what_does_nothing_in_this_one(game):
    game(pack('[[status]]\nid = "odd"\npool = { dice = -1, setback = 1 }'))
    assert "`dice` does nothing in Star Wars FFG" in game.text()


def test_no_pack_takes_the_name_that_switches_packs_off(game):
    assert "another name" in game.refusal(Call(verb="pack", targets=["None"], values={"toml": "#"}))


def test_a_pack_may_name_exactly_the_icons_that_are_shipped():
    assert shipped_icons(GAMES) == icons_in_data().keys()


def test_a_changed_ruling_is_named_in_the_log(game):
    game("table blast-per-minion=yes repair-credits=400 atmosphere=no")
    assert game.text() == "Changed: blast per minion no → yes, repair credits 500 → 400."
    game("table packs=oakthorne reset=blast-per-minion")
    assert "Packs: oakthorne." in game.text()
    assert "blast per minion yes → no" in game.text()


def test_players_do_not_read_the_gms_bookkeeping():
    game = Game("table system=d6", "add Luke kind=character strength=3D", "set Luke player=yes")
    assert (game.text(), game.text(game.player("Luke"))) == ("Luke: player no → yes.", "")


def table_of(head, *rolls):
    rows = (f'[[luck]]\nid = "row-{n}"\nrolls = {each}\n' for n, each in enumerate(rolls, 1))
    return f"[tables]\nluck = {head}\n{''.join(rows)}"


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (table_of("{ die = 6 }", [2, 6]), "the first row must start at 1"),
        (table_of("{ die = 6 }", [1]), "must be [lowest, highest]"),
        ('[[injury]]\nid = "hiccups"\nremove = true', "no such row to remove"),
        (row('effects = [{ status = "prone", until = { rounds = 1, minutes = 1 } }]'), "give one"),
        ('[[status]]\nid = "queasy"\npool = { skills = ["cooking"] }', "no skill `cooking`"),
        (
            '[[talent]]\nid = "a"\nuse = { check = { skills = "x", difficulty = 1 } }',
            "no skill `x`",
        ),
        ('[[quality]]\nid = "a"\nbuy.escape = { skills = "x", difficulty = 1 }', "no skill `x`"),
        ('[[quality]]\nid = "a"\nbuy = { advantage = 1, when = "raining" }', "no tag `raining`"),
        ('[[talent]]\nid = "a"\nafter = { talent = "x" }', "no trait `x`"),
    ],
    ids=lambda value: value[-30:],
)
def test_each_part_of_a_pack_is_checked(game, toml, message):
    assert message in game.refusal(pack(toml))


@pytest.mark.parametrize("named", ['skills = ["stealth"]', 'characteristics = ["agility"]'])
def test_a_penalty_on_the_next_check_waits_for_one_that_it_names(game, named):
    game(pack(row(f'effects = [{{ pool = {{ setback = 1, {named} }}, until = "next-check" }}]')))
    game("crit Kira dice=38", "roll Kira skill=athletics successes=1")
    assert game("roll Kira skill=stealth successes=1")["setback"] == 1
    assert game("roll Kira skill=stealth successes=1")["setback"] == 0


def test_a_penalty_for_a_limb_is_only_on_checks_that_need_it(game):
    game(pack(row("effects = [{ pool = { setback = 1, limb = true } }]")), "crit Kira dice=38")
    setbacks = [game(f"pool Kira skill=stealth limb={said}")["setback"] for said in ("no", "yes")]
    assert setbacks == [0, 1]
