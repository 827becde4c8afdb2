"""The offers with which a strike waits for a roll to hit, or for its damage, from a tabletop.

Each is about its target, so that it goes when the target does.
"""

from rules.engine.play import Play
from rules.state.offers import Job, Offer
from rules.state.tokens import Token

_HIT, _DAMAGE = "hit", "damage"


def hit_job(hand: Token) -> Job:
    return _HIT, hand.id


def damage_job(play: Play, attacker: Token) -> Job:
    """Each hit has its own, as several may wait on one target."""
    return _DAMAGE, attacker.id, f"{play.attack.origin}.{play.attack.count}"


def awaiting_damage(play: Play, attacker: Token, targets: set[str]) -> Offer | None:
    """The oldest of its hits on those targets or, with none named, on anyone."""
    hits = (each for each in play.table.offers.values() if each.job[:2] == (_DAMAGE, attacker.id))
    return next((each for each in hits if targets <= {each.token}), None)


def stop_listening(play: Play) -> None:
    """A later round's roll is another attack's. Their buttons still work."""
    for offer in [*play.table.offers.values()]:
        if offer.job[:1] in ((_HIT,), (_DAMAGE,)):
            play.table.offers[offer.id] = offer.model_copy(update={"job": (), "skills": ()})
