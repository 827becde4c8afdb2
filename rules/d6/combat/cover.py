"""A shot that strikes what its target hides behind."""

from dataclasses import replace

from rules.d6.checks.dice import Pool, roll_pool
from rules.d6.combat.attack import incoming_from, land_on_one
from rules.d6.combat.corrections import add_correction
from rules.d6.combat.shots import Shot
from rules.d6.tokens.codes import Code
from rules.d6.tokens.scales import dice_above
from rules.engine.effects import rolled


def strike_cover(shot: Shot) -> None:
    play, command, target = shot.play, shot.command, shot.target
    play.log.figures["hit-cover"] = True
    if command.cover_strength is None:
        play.log.say(None, "To see whether it gets through, say what the cover is.", secret=True)
        for row in play.rules.chart("cover-strength").rows:
            dice = f"{row.severity}D"
            add_correction(play, row.id, f"{row.name} ({dice})", {"cover-strength": dice})
        return
    incoming = incoming_from(play, command, shot.arms, target)
    damage, chart = incoming.damage, play.rules.chart("through-cover")
    if isinstance(damage, Pool):
        scale = (dice_above(incoming.scale, target.stats.scale), "scale")
        roll = roll_pool(play, damage.modified([scale]), "damage-to-cover")
        play.log.say(shot.hand, f"Damage to the cover is {roll}.")
    strength = roll_pool(play, Pool.of(Code.read(command.cover_strength)), "resistance-of-cover")
    play.log.say(None, f"The cover resists with {strength}.")
    margin = (damage if isinstance(damage, int) else roll.total) - strength.total
    if margin < chart.head.lowest:
        play.log.announce(target, "The cover stops it.")
        return
    row = chart.at(margin)
    play.log.announce(target, f"The cover is {row.name.lower()}. {row.summary}")
    if isinstance(damage, Pool):
        left: Pool | int = damage.modified([(-row.severity, "cover")])
    else:
        left = max(0, damage - rolled(play, f"{row.severity}D", "dice-lost-to-cover"))
    land_on_one(play, command, target, replace(incoming, damage=left))
