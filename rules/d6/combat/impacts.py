"""Falls and collisions."""

from typing import Annotated, Literal

from rules.base.errors import LimitReached
from rules.base.model import Amount, AnyCase, Slug
from rules.base.words import counted
from rules.d6.checks.dice import Pool
from rules.d6.harm.landing import land
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.tokens.codes import Code
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import COLLISION, LEAST_MISS_THAT_COLLIDES, Craft
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.play import Play

_GRAVITY_ROWS = {"low": -2, "standard": 0, "high": 2}
_ANGLE_DICE = {"head-on": 3, "t-bone": 0, "rear": -3, "rear-end": -3, "sideswipe": -3}
_RAMMING_DICE = -3
_MISS_DICE = ((21, 4), (16, 0), (LEAST_MISS_THAT_COLLIDES, -3))
"""By the least that the piloting roll was missed by. A nearer miss is no collision."""


class Impact(Command):
    resist: Amount | None = None

    def open_to_player(self, play: Play) -> bool:
        """A passenger does not get to crash the craft."""
        tokens, controls = find.targets(play, self.targets), play.request.actor.controls
        return bool(tokens) and all(controls(t.id) or controls(t.pilot) for t in tokens)


def _land(play: Play, command: Impact, token: D6Token, damage: Pool) -> None:
    incoming = IncomingDamage(
        damage=damage, scale=token.stats.scale, resist=command.resist, shields=Code()
    )
    land(play, token, incoming)


class Fall(Impact):
    """Deals the damage of a fall, at the scale of what falls."""

    VERB = "fall"
    EXAMPLE = "fall Tirog meters=15"

    meters: Amount
    gravity: Annotated[Literal["low", "standard", "high"], AnyCase] = "standard"


def fall(play: Play, command: Fall) -> None:
    chart = play.rules.chart("fall")
    place = chart.rows.index(chart.at(command.meters)) + _GRAVITY_ROWS[command.gravity]
    is_on_chart = place >= 0 and command.meters >= chart.head.lowest
    dice = chart.rows[min(place, len(chart.rows) - 1)].severity if is_on_chart else 0
    gravity = "" if command.gravity == "standard" else f" in {command.gravity} gravity"
    for token in find.each(play, command, D6Token):
        play.log.announce(token, f"{token} falls {command.meters} m{gravity}: {dice}D.")
        _land(play, command, token, Pool.of(Code(dice)))


class Collide(Impact):
    """Deals the damage of a collision. `missed-by` is how far the piloting roll fell short."""

    VERB = "collide"
    EXAMPLE = "collide Skiff speed=high angle=head-on"

    speed: Slug
    angle: Annotated[Literal["head-on", "t-bone", "rear", "rear-end", "sideswipe"], AnyCase] = (
        "t-bone"
    )
    missed_by: Amount | None = None
    ramming: bool = False
    """It is the one that rams."""


def collide(play: Play, command: Collide) -> None:
    speed = {"cruising": "cruise"}.get(command.speed, command.speed)
    for token in find.each(play, command, D6Token):
        is_craft = isinstance(token, Craft)
        row = play.rules.chart(COLLISION if is_craft else "character-collision").row(speed)
        if isinstance(token, Craft) and not (row.id in token.speeds(play.rules) or command.force):
            lost = counted(token.lost_moves, "Move")
            raise LimitReached(f"{token} has lost {lost}, and cannot reach {row.id} speed.")
        damage = Pool.of(Code(row.severity), f"at {row.id}")
        play.log.announce(token, f"{token} collides, at {row.id} speed.")
        _land(play, command, token, _of_a_craft(command, damage) if is_craft else damage)


def _of_a_craft(command: Collide, damage: Pool) -> Pool:
    missed_by = command.missed_by
    miss = next((dice for least, dice in _MISS_DICE if (missed_by or 0) >= least), None)
    if missed_by is not None and miss is None:
        return Pool(Code(), (str(damage), f"and no collision, as it missed by only {missed_by}"))
    return damage.modified(
        [
            (miss or 0, f"missed by {missed_by}"),
            (_ANGLE_DICE[command.angle], command.angle),
            (_RAMMING_DICE * command.ramming, "ramming"),
        ]
    )
