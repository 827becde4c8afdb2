import pytest

from tests.sheets import PlainPlatform


@pytest.fixture
def plain_platform(monkeypatch):
    monkeypatch.setattr("vttbridge.server.world.platform_named", lambda id: PlainPlatform())
