"""Whatever is accepted can be loaded again, as it was."""

import asyncio
import json
import os
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from adapters.core.macros import Macro
from rules.base import GM, Call, Refusal, Request
from rules.views import offer_views
from tests.rules.random_play import SETUPS, random_call
from tests.sheets import Campaign
from vttbridge.protocol.managing import ImportFiles
from vttbridge.protocol.tabletop import TokenReport
from vttbridge.server.connections import Connection
from vttbridge.server.managing.library import import_files
from vttbridge.server.world import Binding

EXAMPLES = int(os.environ.get("VTTBRIDGE_TEST_EXAMPLES", "200"))
GROWS = "a" * 119 + "\u095b"
# Each grows or vanishes when it is normalized, folded, capitalized or tidied.
_AWKWARD = "\u095b\ufb2c\U0001d160\u0344ßİŉﬃΐ\u0301\u200b\0\ue000 @-(,"
TEXTS = st.builds(
    lambda letters, tail, times: ("a" * letters + tail * times)[:120],
    st.sampled_from([0, 1, 110, 117, 118, 119]),
    st.text(_AWKWARD, min_size=1, max_size=3),
    st.sampled_from([1, 120]),
)
NUMBERS = st.sampled_from([1, 60_000, 100_000])
KEYS = {
    "ffg": {"kind": "pc", "wt": 12, "st": 11},
    "d6": {"kind": "character", "strength": "3D"},
}


def weapons(system, text):
    ffg = {"name": text, "damage": 5, "skill": text, "range": text, "qualities": {text: 1}}
    return [ffg if system == "ffg" else {"name": text, "damage": "4D", "skill": text}]


def calls(system, text, number):
    """The places in which a person's own words and numbers are kept."""
    name = "Kira" if system == "ffg" else "Tirog"
    row = f'[[status]]\nid = {json.dumps(text)}\nname = {json.dumps(text)}\nsummary = "x"\n'
    return [
        ("add", text, KEYS[system]),
        ("copy", text, {"times": 2}),
        ("set", name, {"name": text}),
        ("set", name, {"weapons": weapons(system, text)}),
        ("set", name, {"weapons": [{"name": text, "damage": weapons(system, "")[0]["damage"]}]}),
        ("set", name, {"weapons": f"{text} (4D)"}),
        ("set", name, {"skills": f"{text[:110]} 4D"}),
        ("set", name, {"skills": {text: "4D"}}),
        ("set", name, {"wounds": number, "strain": number, "stimpacks": number}),
        ("edit", name, {"added": [{"id": text, "name": text}]}),
        ("stimpack", name, {"force": True}),
        ("damage", name, {"wounds": number}),
        ("damage", name, {"strain": number}),
        ("damage", "Tramp", {"strain": number, "wounds": number}),
        ("attack", name, {"damage": number, "successes": number, "weapon": text}),
        ("crit", name, {"dice": [50], "bonus": 50, "limb": text}),
        ("expose", name, {"disease": text, "successes": 0}),
        ("pack", text, {"toml": row}),
        ("status", name, {"add": text}),
        ("wait", None, {"days": number}),
        ("destiny", None, {"light": number, "dark": number}),
        ("crit", name, {"dice": [28]}),
    ]


async def command(live, text, number, random):
    verb, target, values = random.choice(calls(live.table.config.system, text, number))
    call = Call(verb=verb, targets=[target] if target else [], values=values)
    for _ in range(2):
        await live.referee.play_own(Request(commands=[call]))


async def any_command(live, text, number, random):
    game = SimpleNamespace(table=live.table, offers=lambda: offer_views(live.table, GM))
    call = random_call(game, random)
    odd = {key: random.choice([text, number]) for key in call.values if random.random() < 0.3}
    await live.referee.play_own(Request(commands=[call.with_values(odd)], title=text))


async def macro(live, text, number, random):
    fields = {"id": "mine", "label": "Mine", "lines": ["round"]}
    with suppress(ValidationError):
        key = random.choice(["id", "label", "icon", "shortcut"])
        await live.save_macros([Macro.model_validate(fields | {key: text})])


async def imported(live, text, number, random):
    characteristics = dict.fromkeys(
        ["Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"], 2
    )
    weapon = {"name": text, "skill": "Melee", "damage": 5, "critical": 3, "range": "Engaged"}
    adversary = {
        "name": random.choice([text, "Thug"]),
        "type": "Rival",
        "characteristics": characteristics,
        "derived": {"soak": 3, "wounds": 10},
        "weapons": [weapon],
    }
    d6 = f"Thug. All stats are 2D except: blaster 4D. Move: 10. {text} (4D)."
    files = [{"name": text, "data": data} for data in (json.dumps(adversary), d6)]
    with suppress(ValidationError, Refusal):
        await import_files(SimpleNamespace(live=live), ImportFiles(id=1, files=files))


async def report(live, text, number, random):
    system = live.table.config.system
    sheet = random.choice(
        [
            {"name": text},
            {"name": "Thug"},
            {"name": text, "statistics": KEYS[system], "criticals": {"c": text}},
            {"name": "Thug", "statistics": KEYS[system] | {"weapons": weapons(system, text)}},
            {"name": "Thug", "statistics": KEYS[system], "tracks": {"wounds": number}},
        ]
    )
    connection = Connection(lambda message: None)
    live.tabletop.attach(connection)
    tokens = {random.choice("ab"): sheet}
    await live.intake.report(connection, TokenReport(serial=1, tokens=tokens, present=[*tokens]))
    live.tabletop.detach(connection)


def everything(live):
    library = live.state.library
    blocks, count = library.search("")
    assert [library.named(block.name) for block in blocks] == blocks
    assert len(blocks) == count
    return (
        (live.table, live.table.revision, live.state.own_macros, live.world.links),
        [entry.number for entry, _ in live.state.history.latest(1000)],
        blocks,
    )


async def play(campaign, system, steps):
    live = campaign.load()
    await live.tabletop.bind(Binding(platform="plain", world="w"))
    assert (await live.referee.play_own(Request(commands=SETUPS[system]))).ok
    for step, text, number, seed in steps:
        await step(live, text, number, Random(seed))
        assert everything(campaign.load()) == everything(live)
    assert campaign.database.query("SELECT * FROM set_aside") == []


STEPS = st.tuples(
    st.sampled_from([command, command, command, any_command, macro, imported, report]),
    TEXTS,
    NUMBERS,
    st.integers(0, 1000),
)


@settings(
    max_examples=EXAMPLES // 2,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(system=st.sampled_from(["ffg", "d6"]), steps=st.lists(STEPS, min_size=3, max_size=10))
@example(system="ffg", steps=[(command, GROWS, 100_000, seed) for seed in range(60)])
@example(system="d6", steps=[(command, GROWS, 100_000, seed) for seed in range(60)])
@example(system="ffg", steps=[(macro, text, 1, n) for text in (GROWS, " ") for n in range(8)])
@example(system="ffg", steps=[(report, "ß" * 120, 1, seed) for seed in range(12)])
@example(system="ffg", steps=[(imported, "ß\u0301", 1, 1)])
def test_whatever_is_accepted_is_loaded_again(plain_platform, system, steps):
    with TemporaryDirectory() as folder:
        campaign = Campaign(Path(folder), system)
        with closing(campaign.database):
            asyncio.run(play(campaign, system, steps))


@pytest.mark.parametrize("name", ["a" * 121, "a" + "\u0301" * 400])
def test_a_name_that_is_too_long_is_refused_by_its_key(bridge, name):
    values = KEYS["ffg"] | {"weapons": [{"name": name, "damage": 5}]}
    refused = bridge.gm.ask("command", calls=[{"verb": "add", "targets": "Kira", "values": values}])
    assert "`weapons.name`" in refused["error"]
    assert "120 characters" in refused["error"]


def test_a_count_that_would_pass_its_limit_is_refused(bridge):
    bridge.gm.do("add Kira kind=pc wt=12 st=11", "set Kira stimpacks=100000 wounds=3")
    refused = bridge.gm.attempt("stimpack Kira force=yes")
    assert "`stimpacks` must be at most 100000" in refused["error"]
    bridge.restart()
    assert bridge.gm.tokens["Kira"]["wounds"] == 3
