"""What an attack's entry offers and tells: talents to pay for, and all that was not applied."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import NamedTuple

from rules.base import limits
from rules.base.model import Keys, slug
from rules.base.sharing import remembered
from rules.base.words import listed
from rules.book.modifiers import FACT, Figure, Moment
from rules.book.rulebook import Rulebook, titled
from rules.engine.play import Play
from rules.ffg.checks.treatment import able
from rules.ffg.combat.prices import Used, obstacle
from rules.ffg.combat.spending import amendment
from rules.ffg.combat.strike import DEFLECTIONS, Strike
from rules.ffg.combat.using import is_readied
from rules.ffg.combat.weapons import carried_weapon
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.figures import (
    COMBAT_SKILLS,
    CRITICAL_INFLICTED,
    DAMAGE,
    DEFENSE,
    DEFLECT_COST,
    FIRST_HIT,
    POOL,
    SOAK,
    SOAK_IGNORED,
)
from rules.ffg.tokens.held import HeldTrait, known_talents, trait_report
from rules.ffg.tokens.traits import Quality, Talent
from rules.state.offers import Button
from rules.state.steps import Step

_RANGES_TRIED = ("short", "long", "medium", "engaged", "extreme")
_OF_THE_ROLL = (*POOL, DEFENSE)
_OF_THE_HIT = (DAMAGE, FIRST_HIT, SOAK, SOAK_IGNORED, DEFLECT_COST, CRITICAL_INFLICTED)
_MOST_POINTS_OFFERED = 5
_TEXT_SHOWN = 300


class Correction(NamedTuple):
    """A button: keys of `attack`, and whose player may give them."""

    id: str
    label: str
    keys: Keys
    owner: str | None


def add_buttons(strike: Strike, *, is_rolled_here: bool, was_critical: bool) -> None:
    is_hit, play = strike.symbols.succeeds, strike.play
    figures = [*_OF_THE_ROLL * is_rolled_here, *_OF_THE_HIT * is_hit]
    changes = [*_deflections(strike), *_stun_setting(strike)] if is_hit else []
    changes += [*_scale(strike), *_skills(strike)] if is_hit else []
    moment = strike.moment().with_tags(*["critical"] * was_critical)
    for used, change in talents_to_pay_for(strike):
        is_of_the_roll = used.talent.acts_on_the_roll
        if (is_rolled_here if is_of_the_roll else is_hit) and moment.meets(used.use.when):
            changes.append(change)
    for id, label, keys, owner in (*changes, *unseen_conditions(strike, figures)):
        play.log.buttons.append(Button(option=amendment(play, id, label, keys), owner=owner))


def _deflections(strike: Strike) -> Iterator[Correction]:
    play, command, target, progress = strike.play, strike.command, strike.target, strike.progress
    if command.parry or command.reflect:
        if progress.hits_on_target > progress.deflected > 0:
            label = f"{'Parry' if command.parry else 'Reflect'} another hit"
            keys: Keys = {"deflect-hits": progress.deflected + 1}
            yield Correction("deflect-again", label, keys, command.deflector or target.id)
        return
    if not isinstance(target, Character):
        return
    moment = strike.moment()
    for holder in (*[target] * strike.target_can_react, *_shelterers(play, target)):
        for id in DEFLECTIONS:
            known = holder.talents(play.rules).get(id)
            use = known.talent.use if known else None
            if known and use and (moment.meets(use.when) or not strike.weapon.skill):
                label = f"{known.talent.name} {known.rank}"
                if holder is target:
                    yield Correction(id, label, {id: known.rank}, holder.id)
                else:
                    keys = {id: known.rank, "deflector": holder.id}
                    yield Correction(f"{id}-{holder.id}", f"{holder}: {label}", keys, holder.id)


def _shelterers(play: Play, target: Character) -> list[Character]:
    rules = play.rules
    holders = play.table.where(
        lambda token: isinstance(token, Character) and _shelters(rules, token.stats.traits)
    )
    others = (token for token in holders if token.id != target.id and token.on_map)
    return able(play, [token for token in others if token.in_party == target.in_party])


def _has_shelter(rules: Rulebook, traits: tuple[HeldTrait, ...]) -> bool:
    return any(known.talent.shelters for known in known_talents(rules, traits).values())


_shelters = remembered(_has_shelter, most=2 * limits.TOKENS)
"""It is asked of every token at each hit."""


def _stun_setting(strike: Strike) -> Iterator[Correction]:
    if "stun-setting" in strike.weapon.qualities and "stun-damage" not in strike.weapon.qualities:
        yield Correction("stun", "It was set to stun", {"set-to-stun": True}, strike.owner)


def _scale(strike: Strike) -> Iterator[Correction]:
    """Where a typed weapon was taken to be of its attacker's scale, and not of its target's."""
    command, attacker = strike.command, strike.attacker
    is_assumed = command.scale is None and not carried_weapon(command, attacker)
    if is_assumed and attacker and attacker.is_craft != strike.target.is_craft:
        other = "personal" if attacker.is_craft else "planetary"
        yield Correction("scale", f"It was a {other} weapon", {"scale": other}, None)


def _skills(strike: Strike) -> Iterator[Correction]:
    """Where a typed weapon's skill is not known, and a talent would add damage with one."""
    if strike.weapon.skill or strike.hand is None or not strike.hand.stats.traits:
        return
    before, told = strike.moment(), set()
    for band in [strike.command.range] if strike.command.range else [None, "short", "long"]:
        for skill in COMBAT_SKILLS:
            keys: Keys = {"skill": skill, "range": band} if band else {"skill": skill}
            weapon = strike.weapon.model_copy(update={"skill": skill})
            tried = replace(strike, command=strike.command.model_copy(update=keys), weapon=weapon)
            gains = _gains(before, tried.moment(), (DAMAGE, FIRST_HIT))
            if gains and gains not in told:
                told.add(gains)
                label = f"With {titled(skill)}{f' at {band} range' * bool(band)}: {gains}"
                yield Correction(f"{skill}-{band or 'skill'}", label, keys, None)


def talents_to_pay_for(strike: Strike) -> Iterator[tuple[Used, Correction]]:
    command = strike.command
    taken = {each.talent.id for each in strike.used}
    for by, key, so_far in (("attacker", "use", command.use), ("target", "react", command.react)):
        for usable in strike.usable(by):
            id, has_points = usable.talent.id, usable.use.strain == "points"
            is_out = (
                usable.holder is strike.target and by == "target" and not strike.target_can_react
            )
            if is_out or id in taken or is_readied(usable) or obstacle(strike.play, usable):
                continue
            most = min(usable.known.rank, _MOST_POINTS_OFFERED) if has_points else 1
            for used in (usable._replace(points=points) for points in range(1, most + 1)):
                keys: Keys = {key: {**so_far, id: used.points}}
                yield (
                    used,
                    Correction(
                        f"{id}-{used.points}" if has_points else id,
                        used.label,
                        keys,
                        used.holder.id,
                    ),
                )


def unseen_conditions(strike: Strike, figures: Sequence[Figure]) -> Iterator[Correction]:
    """Each that the bridge was not told of, and that would change one of these figures."""
    command, moment = strike.command, strike.moment()
    deflecting = [f"using:{id}" for id in DEFLECTIONS if getattr(command, id)]
    moment, asked = moment.with_tags(*deflecting), moment.tags_asked(figures)
    tries: list[tuple[str, str, Keys]] = [
        (tag, fact.replace("-", " ").capitalize(), {"facts": [*command.facts, fact]})
        for tag in asked
        if tag not in moment.tags and (fact := tag.removeprefix(FACT)) != tag
    ]
    if not any(tag.startswith("range:") for tag in moment.tags):
        bands = [band for band in _RANGES_TRIED if f"range:{band}" in asked]
        tries += [(f"range:{band}", f"At {band} range", {"range": band}) for band in bands]
    told = set()
    for tag, condition, keys in tries:
        # Of the ranges that give the same, one button will do.
        sort = "range" if "range" in keys else tag
        for own, owner in (
            (replace(moment, target=()), strike.owner),
            (replace(moment, actor=()), strike.target.id),
        ):
            gains = _gains(own, own.with_tags(tag), figures)
            if gains and (sort, gains) not in told:
                told.add((sort, gains))
                yield Correction(slug(tag), f"{condition}: {gains}", keys, owner)


def _gains(before: Moment, after: Moment, figures: Sequence[Figure]) -> str:
    gains = []
    for figure in figures:
        had = {term.label: term.amount for term in before.terms(figure)}
        for term in after.terms(figure):
            if more := term.amount - had.get(term.label, 0):
                unit = "" if figure in (DAMAGE, FIRST_HIT) else f" {figure.id.replace('-', ' ')}"
                gains.append(f"{term.label} {more:+}{unit}")
    return ", ".join(gains)


def name_what_is_not_applied(strike: Strike) -> None:
    """To the GM: a weapon's at each attack, and a token's at its first hit of an encounter."""
    play = strike.play
    if unknown := [
        titled(id) for id in strike.weapon.qualities if not play.rules.trait(Quality, id)
    ]:
        told = f"Not applied, as the bridge knows no such quality: {listed(unknown)}."
        holder = strike.attacker.id if strike.attacker else None
        play.log.steps.append(Step(token=holder, text=told, unapplied=True))
    involved = (strike.attacker, strike.hand, strike.target, *(token for token, _ in strike.due))
    for token in filter(None, involved) if strike.symbols.succeeds else ():
        if token.marks.traits_named_in == play.table.clock.encounter:
            continue
        for line in _traits_not_applied(play.rules, token.stats.traits):
            told = f"{token}: {line}"
            step = Step(kind="reminder", token=token.id, text=told, secret=True, unapplied=True)
            play.log.steps.append(step)
            token.marks.traits_named_in = play.table.clock.encounter


@remembered
def _traits_not_applied(rules: Rulebook, traits: tuple[HeldTrait, ...]) -> list[str]:
    """Those with the same to tell, which is often nothing, share a line."""
    by_text: dict[str, list[str]] = {}
    for held in traits:
        report = trait_report(rules, held)
        if report.handling in ("unknown", "reminded"):
            talent = rules.trait(Talent, held.id)
            text = shorten(report.summary or report.text, _TEXT_SHOWN, placeholder="…")
            # The rank after "Parry (Improved)" is Parry's, which is applied.
            title = talent.name if talent and talent.includes else report.title
            by_text.setdefault(text, []).append(title)
    return [
        f"{listed(titles)} {'are' if titles[1:] else 'is'} not applied"
        + (f": {text}" if text else ".")
        for text, titles in by_text.items()
    ]
