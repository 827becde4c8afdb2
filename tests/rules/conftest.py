import pytest

from rules.ffg.combat.strike import Strike


@pytest.fixture(autouse=True)
def _no_remembered_moment_is_stale(monkeypatch):
    """`Strike.moment` lists by hand what it follows from. Every attack played here checks that."""
    remembered = Strike.moment

    def checked(strike, victim=None):
        moment, fresh = remembered(strike, victim), strike._gather(victim or strike.target)
        assert (moment.tags, moment.actor, moment.target) == (fresh.tags, fresh.actor, fresh.target)
        return moment

    monkeypatch.setattr(Strike, "moment", checked)
