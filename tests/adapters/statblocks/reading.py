"""Short ways to read a stat block in a test."""

import json

from adapters.statblocks import read_files, token_of
from rules import Config, rulebook_for

RULES = rulebook_for(Config(system="ffg"))


def read(*contents):
    """Each is a file: bytes, text, or else a value to save as JSON."""
    return read_files([(f"file {n}", _saved(each)) for n, each in enumerate(contents, start=1)])


def statistics(block):
    """With the defaults, which a block leaves out."""
    token = token_of(block)
    report = token.report(rulebook_for(Config(system=block.system))).flat()
    return {"name": token.name, "kind": token.kind, **report, **token.stats.model_dump(mode="json")}


def only(*contents):
    reading = read(*contents)
    assert (reading.problems, reading.warnings) == ([], [])
    (block,) = reading.blocks
    return statistics(block)


def warned(*contents):
    """The one block, and each warning less its file and entry."""
    reading = read(*contents)
    assert reading.problems == []
    (block,) = reading.blocks
    return statistics(block), [warning.split(": ", 2)[2] for warning in reading.warnings]


def traits(keys, fields="rank"):
    """By id, one field of each, or a list of several."""
    held = {trait["id"]: picked(trait, fields) for trait in keys["traits"]}
    return held if " " in fields else {id: value for id, (value,) in held.items()}


def refusal(*contents):
    reading = read(*contents)
    assert reading.blocks == []
    (problem,) = reading.problems
    return problem


def picked(keys, names):
    return [keys[name] for name in names.split()]


def arms(keys, fields):
    """By weapon name, the fields asked for."""
    return {weapon["name"]: picked(weapon, fields) for weapon in keys["weapons"]}


def _saved(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()
