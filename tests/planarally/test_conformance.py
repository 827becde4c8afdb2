"""The story that every platform must pass, on the real server."""

import pytest

from tests.conformance import test_story
from tests.conformance.drivers.planarally import Driver
from tests.conformance.story import Story


class RealDriver(Driver):
    def address(self):
        return self.request.getfixturevalue("real_address")


@pytest.mark.planarally
class TestStory(test_story.TestStory):
    @pytest.fixture(params=["ffg", "d6"])
    def system(self, request):
        return request.param

    @pytest.fixture
    def story(self, request, real_address, bridge, system):
        bridge.gm.do(f"table system={system}")
        tabletop = RealDriver(bridge, system, request)
        tabletop.open()
        return Story(tabletop)
