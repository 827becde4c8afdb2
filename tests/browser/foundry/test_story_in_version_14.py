"""The conformance story again, with version 14's effects and the D6 system's newer id."""

import pytest

from tests.conformance import test_story as conformance
from tests.conformance.drivers.foundry import Driver
from tests.conformance.story import Story


class Version14(Driver):
    generation = 14
    d6_system = "nonex-ist-od6s"


@pytest.fixture(params=["ffg", "d6"])
def system(request):
    return request.param


@pytest.fixture
def story(request, bridge, system):
    tabletop = Version14(bridge, system, request)
    tabletop.open()
    return Story(tabletop)


class TestStory(conformance.TestStory):
    pass
