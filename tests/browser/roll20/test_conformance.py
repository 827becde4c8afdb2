"""The story that every platform passes, with the real dice roller rolling its attacks."""

import pytest

from tests.conformance import test_story
from tests.conformance.drivers.roll20 import Driver
from tests.conformance.story import Story


@pytest.mark.roller
class TestStory(test_story.TestStory):
    @pytest.fixture
    def dice_script(self, real_script):
        return real_script

    @pytest.fixture
    def system(self):
        return "ffg"

    @pytest.fixture
    def story(self, request, bridge, system, dice_script):
        tabletop = Driver(bridge, system, request)
        tabletop.open()
        return Story(tabletop)
