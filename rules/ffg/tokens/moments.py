"""Who is doing what to whom, in the terms that rules ask about."""

from collections.abc import Iterable, Sequence

from rules.book.modifiers import Moment, Side, Source
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import skill_tags


def moment_between(
    rules: Rulebook,
    actor: FfgToken | None,
    target: FfgToken | None,
    *,
    skill: str = "",
    tags: Iterable[str] = (),
    actors: Sequence[Source] = (),
    targets: Sequence[Source] = (),
) -> Moment:
    """`actors` and `targets` are what each side brings besides its own passive traits."""
    sides: dict[Side, FfgToken | None] = {"actor": actor, "target": target}
    facts = {tag for side, token in sides.items() if token for tag in token.tags(rules, side)}
    characteristic = actor.characteristic_for(rules, skill) if actor else ""

    def measure(side: Side, name: str) -> int:
        if name.startswith("target-"):
            return measure_of(target, name.removeprefix("target-"))
        return measure_of(sides[side], f"{skill}-ranks" if name == "skill-ranks" else name)

    return Moment(
        rules.switches_on.union(facts, tags, skill_tags(skill, characteristic)),
        actor=[*actors, *(actor.sources(rules, skill) if actor else ())],
        target=[*targets, *(target.sources(rules, skill) if target else ())],
        measure=measure,
    )


def measure_of(token: FfgToken | None, name: str) -> int:
    """0 for what its kind does not have."""
    if token is None:
        return 0
    if name.endswith("-ranks"):
        return token.ranks(name.removesuffix("-ranks"))
    if name.startswith("half-"):
        return (measure_of(token, name.removeprefix("half-")) + 1) // 2
    if name == "force-rating":
        return sum(held.rank for held in token.stats.traits if held.id == name)
    if name == "size":
        return max(0, token.statistic("silhouette") - 1)
    return token.statistic(name) if name in token.stats.key_names() else 0
