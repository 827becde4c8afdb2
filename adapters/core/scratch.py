"""What tells an add-on's self-test from real play. adapters/client/self-test/ has the same."""

SCRATCH_CAMPAIGN = "self-test"
_SCRATCH_NAME = "vttbridge self-test"


def is_scratch(name: str) -> bool:
    return name.startswith(_SCRATCH_NAME)
