"""A command that makes no sense is refused with its cause, and changes nothing."""

import pytest

from rules.base import Refusal, Request
from tests.rules.d6.tables import d6, hit
from tests.rules.ffg.cast import Table


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("damage Kira", "Give `wounds` or `strain`"),
        ("status Kira", "Say which status"),
        ("status Kira remove=wounded", "because of its damage"),
        ("resilience Kira critical=stunned infection=yes", "One check fights one thing"),
        ("activate Kira critical=stunned", "has already taken effect"),
        ("angle Freighter source=fore to=fore", "two different zones"),
        ("set Kira parry=lots", "`parry` must be a whole number of ranks"),
        ("choose aim target=Kira pierce=2", "`pierce` is not a key of this choice"),
    ],
)
def test_in_ffg(line, problem):
    table = Table("Kira", "Freighter", "set Kira wounds=1", "crit Kira dice=33", "attack damage=5")
    assert problem in table.refusal(line)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("attack Ana damage=4D stun=yes ion=yes", "either stun or ion"),
        ("medpac Ana total=30", "nothing for a medpac to heal"),
        ("bacta Ana total=30", "no wound for bacta to heal"),
        ("first-aid Bo total=30", "already stabilized"),
        ("shut-down Wreck total=30", "already destroyed"),
    ],
)
def test_in_d6(line, problem):
    game = d6(*(f"add {name} kind=character strength=2D" for name in ("Ana", "Bo")))
    game("add Wreck kind=vehicle body=2D", hit("Wreck", 16), hit("Bo", 14), "first-aid Bo total=30")
    assert problem in game.refusal(line)


def test_a_request_needs_a_command():
    table = Table()
    with pytest.raises(Refusal, match="Send between 1 and 200"):
        table.play(Request(commands=[]))
