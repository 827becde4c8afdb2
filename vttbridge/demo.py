"""The ready fights that `vttbridge demo` opens, each in its game's `demo.toml`."""

import tomllib
from importlib.resources import files

from rules.base import Call, parse


def demo_calls(system: str) -> list[tuple[str, list[Call]]]:
    """Each log entry's title and commands. An empty title leaves it to the rules."""
    text = (files(f"rules.{system}") / "demo.toml").read_text(encoding="utf-8")
    demo = tomllib.loads(text)
    cast = []
    for name, statistics in demo["cast"].items():
        x, y = statistics.pop("place")
        cast.append(Call(verb="add", targets=(name,), values=statistics))
        cast.append(Call(verb="move", targets=(name,), values={"x": x, "y": y}))
    return [(demo["title"], cast), *(("", [parse(line)]) for line in demo["story"])]
