"""Real files from the platforms, which are kept beside the project and may be absent."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def sample(relative):
    """Return the path of `relative` in the shared folder, or skip the test or module."""
    if not SHARED.is_dir():
        pytest.skip(f"needs ../shared/{relative}", allow_module_level=True)
    path = SHARED / relative
    assert path.exists(), f"no such sample: {path}"
    return path


def samples(pattern):
    """Return a pytest parameter for each shared file that matches, or one that is skipped."""
    if not SHARED.is_dir():
        skip = pytest.mark.skip(reason=f"needs ../shared/{pattern}")
        return [pytest.param(None, marks=skip, id=pattern)]
    paths = sorted(SHARED.glob(pattern))
    assert paths, f"no sample matches {pattern}"
    return [pytest.param(path, id=path.name) for path in paths]
