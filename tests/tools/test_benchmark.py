"""The benchmark keeps up with the code. Its figures are not judged here."""

import asyncio
from contextlib import closing

import pytest

from rules import GAMES
from tests.benchmark import shares
from tests.benchmark.growth import Size, Stage, measures
from tests.sheets import in_own_loop


def test_the_profile_finds_each_stage(tmp_path, monkeypatch):
    monkeypatch.setattr(shares, "HITS", 2)
    _, _, stages = in_own_loop(shares.shares(tmp_path))
    assert all(0 < share < 1 for share in stages.values())


@pytest.mark.parametrize("system", GAMES)
def test_every_case_plays(tmp_path, plain_platform, system):
    async def play_all():
        await stage.build(system, Size(tokens=2, history=2, offers=1, departed=2))
        return [await stage.try_once(*steps) for _, *steps in measures(system, times=1)]

    stage = Stage(tmp_path, system)
    with closing(stage.database):
        assert len(asyncio.run(play_all())) > len(GAMES[system].verbs)
