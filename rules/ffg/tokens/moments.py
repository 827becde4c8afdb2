"""Who is doing what to whom, in the terms that rules ask about."""

from collections.abc import Iterable, Sequence

from rules.book.modifiers import Moment, Side, Source
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import skill_tags


def moment_between(
    rules: Rulebook,
    actor: FfgToken | None,
    target: FfgToken | None,
    *,
    skill: str = "",
    tags: Iterable[str] = (),
    also: Sequence[Source] = (),
) -> Moment:
    """`also` is what the actor brings besides its own traits, such as a weapon's qualities."""
    sides: dict[Side, FfgToken | None] = {"actor": actor, "target": target}
    facts = {tag for side, token in sides.items() if token for tag in token.tags(rules, side)}
    characteristic = actor.characteristic_for(skill) if actor else ""

    def measure(side: Side, name: str) -> int:
        holder = sides[side]
        if name == "target-size":
            return max(0, target.statistic("silhouette") - 1) if target else 0
        if not isinstance(holder, Character):
            return 0
        return holder.ranks(skill) if name == "skill-ranks" else holder.statistic(name)

    return Moment(
        rules.switches_on.union(facts, tags, skill_tags(skill, characteristic)),
        actor=[*also, *(actor.sources(rules) if actor else ())],
        target=target.sources(rules) if target else (),
        measure=measure,
    )
