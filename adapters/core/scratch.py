"""What tells an add-on's self-test from real play. adapters/client/self-test/ has the same."""

SCRATCH_CAMPAIGN = "self-test"
_SCRATCH_NAMES = ("vttbridge self-test attacker", "vttbridge self-test target")


def is_scratch(name: str) -> bool:
    return name in _SCRATCH_NAMES
