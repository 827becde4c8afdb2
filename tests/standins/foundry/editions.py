"""Which game system a world runs, on which Foundry: our imitation, or the real code in a folder.

The real runs keep the imitations honest. They carry the mark `starwarsffg` or `od6s`, and are
skipped unless STARWARSFFG_DIR or OD6S_DIR names the system's folder, as Foundry installs it.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest

GENERATIONS = (13, 14)


@dataclass(frozen=True)
class Edition:
    system: str
    generation: int
    folder: Path | None = None

    @property
    def game(self):
        return "ffg" if self.system == "starwarsffg" else "d6"

    def __str__(self):
        return f"{'real-' if self.folder else ''}{self.system}-{self.generation}"


def _imitation(system, generation):
    edition = Edition(system, generation)
    return pytest.param(edition, id=str(edition))


def _real(name):
    """One for each Foundry that the system's manifest claims, oldest first."""
    variable, mark = f"{name.upper()}_DIR", getattr(pytest.mark, name)
    if not os.environ.get(variable):
        skip = pytest.mark.skip(f"needs {variable}")
        return [pytest.param(None, id=f"real-{name}", marks=[mark, skip])]
    folder = Path(os.environ[variable])
    manifest = json.loads((folder / "system.json").read_bytes())
    for script in manifest["esmodules"]:
        assert (folder / script).is_file(), f"{variable} has no {script}, which its manifest names"
    oldest, newest = (int(float(manifest["compatibility"][key])) for key in ("minimum", "verified"))
    editions = [Edition(manifest["id"], g, folder) for g in GENERATIONS if oldest <= g <= newest]
    return [pytest.param(edition, id=str(edition), marks=mark) for edition in editions]


FFG_13, FFG_14 = (_imitation("starwarsffg", generation) for generation in GENERATIONS)
D6_13, D6_14 = _imitation("od6s", 13), _imitation("nonex-ist-od6s", 14)
REAL_FFG, REAL_D6 = _real("starwarsffg"), _real("od6s")

FFG = [FFG_13, REAL_FFG[-1]]
EVERY_FFG = [FFG_13, FFG_14, *REAL_FFG]
"""For a test that meets a difference between Foundry's versions."""
EVERY_D6 = [D6_13, D6_14, *REAL_D6]


def on(editions):
    """Run a test on these, in place of the default."""
    return pytest.mark.parametrize("edition", editions)
