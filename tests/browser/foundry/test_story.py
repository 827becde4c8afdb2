"""The conformance story again: with version 14's effects, and on the real game systems."""

import pytest

from tests.conformance import test_story as conformance
from tests.conformance.drivers.foundry import Driver
from tests.conformance.story import Story
from tests.standins.foundry.editions import D6_14, FFG_14, REAL_D6, REAL_FFG, on


@pytest.fixture
def system(edition):
    return edition.game


@pytest.fixture
def story(request, edition, system, bridge):
    if system != edition.game:
        pytest.skip("this part of the story is of the other game")
    tabletop = Driver(bridge, system, request)
    tabletop.open(edition)
    return Story(tabletop)


@on([FFG_14, D6_14, *REAL_FFG, *REAL_D6])
class TestStory(conformance.TestStory):
    pass
