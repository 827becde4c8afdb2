"""A weapon's words give the same figures in a command, on a sheet and in a stat block."""

import pytest

from adapters.notation.d6 import weapon as on_a_sheet
from rules.d6 import Weapon
from tests.adapters.statblocks.reading import only


@pytest.mark.parametrize(
    ("name", "figures", "expected"),
    [
        ("Knife", "3D", {"type": "physical"}),
        ("Ion grenade", "5D/3D", {"type": "physical", "ion": True}),
        ("Pike", "STR+1D energy", {"type": "energy"}),
        ("Prod", "3D, stun", {"stun": True}),
        ("Blade", "Strength + 3D (max. 6D+2)", {"damage": "STR+3D", "max-damage": "6D+2"}),
        ("Gun", "4D; 50-300/1.2/2.5 Km", {"ranges": "50-300/1200/2500"}),
        ("Gun", "4D; 2-10/50/100 km", {"ranges": "2000-10000/50000/100000"}),
        ("Gun", "4D, range 10-50/1,000/2,000m", {"ranges": "10-50/1000/2000"}),
        ("Gun", "4D, 5/10/30/60", {"ranges": "5-10/30/60"}),
    ],
)
def test_every_reader_agrees(name, figures, expected):
    typed = Weapon.model_validate(f"{name} ({figures})")
    (imported,) = only(f"Ilo: All stats are 2D. Move: 9. {name} ({figures}).")["weapons"]
    assert {key: typed.model_dump()[key] for key in expected} == expected
    assert Weapon.model_validate(on_a_sheet(name, figures)) == typed
    assert Weapon.model_validate(imported | {"skill": ""}) == typed
