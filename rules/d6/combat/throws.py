"""Where a thrown grenade lands, and who is down before it goes off."""

from rules.base.arithmetic import Term, total
from rules.d6.combat import blasts, difficulty
from rules.d6.combat.attack import land_hit
from rules.d6.combat.shots import Shot
from rules.d6.tokens.common import D6Token
from rules.engine.effects import rolled

_DIRECTIONS = (
    *("beyond the mark", "beyond it and to the right", "short and to the right"),
    *("short", "short and to the left", "beyond it and to the left"),
)


def explode(shot: Shot, throw: int, *, is_on_target: bool) -> None:
    play, command, arms = shot.play, shot.command, shot.arms
    if not is_on_target:
        dice = play.rules.chart("grenade-deviation").row(shot.range() or "").severity
        play.log.figures["deviation"] = meters = rolled(play, f"{dice}D", "deviation")
        direction = _DIRECTIONS[play.dice.roll(6, "direction") - 1]
        play.log.announce(None, f"It lands {meters} m off, on {dice}D: {direction}.")
    exposed = [target for target in shot.targets if not _ducks(shot, target, throw)]
    if not exposed:
        return
    bands = blasts.bands_of(command, arms, shot.targets) if is_on_target else None
    if bands is None:
        keys = {"targets": tuple(target.id for target in exposed), "meters": (), "bands": ()}
        blasts.ask_for_bands(play, command.model_copy(update=keys), arms, exposed)
    else:
        kept = [band for target, band in zip(shot.targets, bands, strict=True) if target in exposed]
        land_hit(play, command, arms, exposed, kept)


def _ducks(shot: Shot, target: D6Token, throw: int) -> bool:
    base = shot.base_difficulty()
    if base is None or shot.reaction_of(target) is None:
        return False
    if is_down := total(difficulty.after_reaction(shot, target, [Term(amount=base[0])])) > throw:
        shot.play.log.announce(target, f"{target} hits the deck, and takes no damage.")
    return is_down
