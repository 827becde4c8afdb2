"""The conformance story in the stand-in Foundry."""

import pytest

from tests.conformance import test_story as conformance
from tests.conformance.conftest import system  # noqa: F401
from tests.conformance.drivers.foundry import Driver
from tests.conformance.story import Story

pytestmark = pytest.mark.firefox


@pytest.fixture
def story(request, bridge, system):  # noqa: F811
    tabletop = Driver(bridge, system, request)
    tabletop.open()
    return Story(tabletop)


class TestStory(conformance.TestStory):
    def test_the_module_finds_a_bridge_that_was_off(self, story):
        tab = story.tabletop.gm
        with tab.page.expect_event("requestfailed", lambda sent: sent.url.endswith("/health")):
            story.bridge.stop()
        with tab.page.expect_response("**/health") as answered:
            story.bridge.start()
        assert answered.value.headers["access-control-allow-origin"] == "*"
        story.drains()
