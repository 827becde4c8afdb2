"""One roll at several targets: one is hit, and Auto-fire or Blast may reach the others."""

from collections.abc import Sequence

from rules.engine.play import Play
from rules.ffg.checks.skill_checks import difficulty_and_pool
from rules.ffg.combat.command import Attack
from rules.ffg.combat.difficulty import attack_check
from rules.ffg.combat.qualities import buyables
from rules.ffg.combat.strike import Strike
from rules.ffg.tokens.common import FfgToken
from rules.state.tokens import Token


def attack_on_all(
    play: Play, command: Attack, targets: Sequence[Token]
) -> tuple[str, Attack] | None:
    """The hardest to hit is rolled against, and takes the first hit."""
    fitting = [token for token in targets if isinstance(token, FfgToken)]
    if len(fitting) < len(targets):
        return None
    # What one target would pay for is no part of how hard each is to hit.
    plain = command.model_copy(update={"use": {}, "react": {}, "zone": None, "component": None})
    strike = max((Strike.of(play, plain, token) for token in fitting), key=_hardness)
    others = [token.id for token in fitting if token is not strike.target]
    spreading = {each.buy.do: each.trait for each in buyables(strike).values()}
    trait = spreading.get("hit-anyone") or spreading.get("blast")
    if trait is None:
        return None
    is_repeated = "hit-anyone" in spreading
    keys: dict[str, object] = {"auto_fire": True} if trait.id == "auto-fire" else {}
    if trait.id not in (command.spend or ()):
        keys["spend"] = (*[trait.id] * (len(others) if is_repeated else 1), *(command.spend or ()))
    attack = command.aimed(strike.target.id, others).model_copy(update=keys)
    return f"Hit them all with {trait.name}, if the symbols pay for it", attack


def _hardness(strike: Strike) -> tuple[int, int, int]:
    difficulty, pool = difficulty_and_pool(strike.play, strike.command, attack_check(strike))
    return difficulty, pool.challenge, pool.setback
