"""Lists whose items hold brackets, inside which a comma separates nothing."""

import re
from collections.abc import Iterator

_BRACKET = re.compile(r"[()\[\]]")


def pieces_of(text: str) -> Iterator[tuple[str, str | None]]:
    """Each stretch outside brackets, with what the bracket after it holds.

    A bracket that is never closed runs to the end.
    """
    depth, start, before = 0, 0, ""
    for found in _BRACKET.finditer(text):
        opens = found[0] in "(["
        if opens and not depth:
            before, start = text[start : found.start()], found.end()
        elif not opens and depth == 1:
            yield before, text[start : found.start()]
            start = found.end()
        depth = depth + 1 if opens else max(0, depth - 1)
    yield (before, text[start:]) if depth else (text[start:], None)


def items_in(text: str, separators: str = ",") -> list[str]:
    items: list[list[str]] = [[]]
    for outside, inside in pieces_of(text):
        first, *others = re.split(f"[{separators}]", outside)
        items[-1].append(first)
        items += [[other] for other in others]
        if inside is not None:
            items[-1].append(f"({inside})")
    return [item for parts in items if (item := "".join(parts).strip())]
