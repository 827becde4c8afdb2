import pytest

pytest.register_assert_rewrite("tests.bridge", "tests.table", "tests.conformance")
pytest_plugins = ["tests.browser_fixtures"]


@pytest.fixture
def bridge(tmp_path):
    from tests.bridge import RunningBridge  # noqa: PLC0415 - the rules' tests need no server

    running = RunningBridge(tmp_path / "data")
    yield running
    running.stop()


@pytest.fixture
def plain_platform(monkeypatch):
    from tests.sheets import PlainPlatform  # noqa: PLC0415

    monkeypatch.setattr("vttbridge.server.world.platform_named", lambda id: PlainPlatform())
