import os

import pytest

from adapters.core import sync
from tests.adapters.simulation import Simulation
from tests.sheets import in_own_loop

pytestmark = pytest.mark.usefixtures("plain_platform")
EVENTS = int(os.environ.get("VTTBRIDGE_TEST_EVENTS", "1000"))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ["ffg", "d6"])
def test_at_rest_both_sides_agree_with_nothing_lost_or_doubled(tmp_path, system, seed):
    simulation = Simulation(tmp_path, system, seed)
    in_own_loop(simulation.run(EVENTS))
    assert {"dropped", "repeated", "delayed", "restarts", "allow"} <= {*simulation.seen}


def test_the_simulation_catches_a_bridge_that_ignores_stamps(tmp_path, monkeypatch):
    monkeypatch.setattr(sync, "_before_the_edit", lambda table, link, sheet: link.reported)
    with pytest.raises(AssertionError):
        in_own_loop(Simulation(tmp_path, "ffg", 0).run(500))
