"""A blast: how far each victim is from it, and one damage roll for each band."""

from dataclasses import replace

from rules.base.errors import Refusal
from rules.d6.checks.arms import Arms
from rules.d6.checks.dice import Pool, roll_for_scale, roll_pool
from rules.d6.checks.questions import answer, ask
from rules.d6.combat.command import Attack
from rules.d6.combat.corrections import add_correction
from rules.d6.combat.damage import damage_bands
from rules.d6.harm.landing import land
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.distances import band_at
from rules.d6.tokens.scales import dice_above
from rules.engine.play import Play
from rules.state.offers import Option

OUT_OF_REACH = 0


def bands_of(command: Attack, arms: Arms, victims: list[D6Token]) -> list[int] | None:
    """Each victim's, counted from 1. None where somebody must say."""
    count, radii = len(damage_bands(arms, command.damage)), arms.weapon.blast_radius
    if command.meters:
        if not radii:
            raise Refusal("The weapon has no blast radius. Give `bands` in place of `meters`.")
        if len(command.meters) != len(victims):
            raise Refusal(f"Give `meters` for each target, in order: {len(victims)} of them.")
        places = (band_at(radii, meters) for meters in command.meters)
        return [OUT_OF_REACH if place is None else min(place + 1, count) for place in places]
    if len(command.bands) > len(victims) or max(command.bands, default=0) > count:
        raise Refusal(f"`bands` has one number for each target, from 0 to {count}.")
    if len(command.bands) == len(victims):
        return [*command.bands]
    is_plain = not command.bands and (count == 1 or len(victims) == 1)
    return [1] * len(victims) if is_plain else None


def _labels(command: Attack, arms: Arms) -> dict[int, str]:
    radii, labels = arms.weapon.blast_radius.split("/"), {}
    for place, damage in enumerate(damage_bands(arms, command.damage)):
        reach = f"Within {radii[place]} m: " if radii[place:] and radii[place] else ""
        labels[place + 1] = f"{reach}{damage.code if isinstance(damage, Pool) else damage}"
    return labels | {OUT_OF_REACH: "Out of reach"}


def ask_for_bands(play: Play, command: Attack, arms: Arms, victims: list[D6Token]) -> None:
    """One victim at a time. The last answer lands the blast on them all."""
    known, command = command.bands, command.as_attack()
    options = [
        answer(command, f"band-{band}", {"bands": [*known, band]}, label)
        for band, label in _labels(command, arms).items()
    ]
    if arms.weapon.blast_radius and not known:
        options.append(answer(command, "meters", {}, "Enter the distances", "meters"))
    elsewhere = command.model_copy(update={"targets": (), "bands": ()}).call()
    options.append(Option(id="others", label="Pick others", calls=(elsewhere,), asks=("target",)))
    ask(play, f"How far is {victims[len(known)]} from the blast?", options)


def offer_other_bands(play: Play, command: Attack, arms: Arms, victim: D6Token) -> None:
    """For a lone victim, who was taken to be at the centre."""
    if len(labels := _labels(command, arms)) > 2 and not (command.bands or command.meters):
        play.log.say(None, f"{victim} is taken to be at the centre of the blast.", secret=True)
        for band in [*labels][1:]:
            add_correction(play, f"band-{band}", labels[band], {"bands": [band]})


def blast(
    play: Play,
    victims: list[D6Token],
    incoming: IncomingDamage,
    purpose: str,
    *,
    lacks_scale: bool,
) -> int:
    """One band's roll, which each of its victims resists. Returns that roll."""
    amount, attacker = incoming.damage, play.table.get(incoming.by)
    if isinstance(amount, Pool):
        roll = roll_pool(play, amount, purpose)
        play.log.say(attacker, f"Damage is {roll}.", secret=all(each.hidden for each in victims))
        amount = roll.total
    by_scale = {victim.stats.scale: victim for victim in victims if lacks_scale and amount}
    added = {scale: scale_dice(play, victim, incoming) for scale, victim in by_scale.items()}
    for victim in victims:
        damage = amount + added.get(victim.stats.scale, 0)
        land(play, victim, replace(incoming, damage=damage, is_shared=True, dealer=None))
    return amount


def scale_dice(play: Play, target: D6Token, incoming: IncomingDamage) -> int:
    dice, purpose = (
        dice_above(incoming.scale, target.stats.scale),
        f"scale-dice:{target.stats.scale}",
    )
    return roll_for_scale(play, play.table.get(incoming.by), dice, purpose, f"against {target}")
