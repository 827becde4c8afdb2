import subprocess
import sys

WITHOUT_A_TABLETOP = """
import sys
import vttbridge.cli
from vttbridge.protocol.platforms import list_platforms
from vttbridge.server import services, startup

list_platforms()
assert all(each.from_environment() is None for each in services.services().values())
print(*sys.modules)
"""


def test_a_tabletops_client_is_not_imported_until_it_is_used():
    loaded = subprocess.check_output([sys.executable, "-c", WITHOUT_A_TABLETOP], text=True).split()
    assert "adapters.planarally.service" in loaded
    assert {"aiohttp", "socketio"} & {*loaded} == set()
