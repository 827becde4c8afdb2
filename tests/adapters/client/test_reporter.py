from pathlib import Path

import pytest

from tools.deno import deno

SCRIPT = Path(__file__).with_name("rescans.ts").as_uri()


@pytest.mark.parametrize(
    ("maps", "sent"),
    [
        (["ab", "ab", "abc"], ["ab"]),
        (["ab", "a", "a"], ["ab", "a"]),
        (["a", "+b", "a"], ["a", "a"]),
    ],
)
def test_the_list_of_tokens_is_sent_again_only_when_one_has_left(maps, sent):
    assert deno("eval", f"await (await import({SCRIPT!r})).rescans(...{maps})").split() == sent
