"""The damage of each of an attack's hits, and the criticals that they bring."""

from dataclasses import replace

from rules.base import limits
from rules.base.arithmetic import Term, total
from rules.base.errors import Refusal
from rules.book.modifiers import Moment
from rules.book.vocabulary import Choices
from rules.engine.log import Log
from rules.engine.timeline import note_event
from rules.ffg.combat.prices import Used, pay
from rules.ffg.combat.strike import Strike
from rules.ffg.harm.criticals import PER_RANK, hit_choices, roll_critical
from rules.ffg.harm.wounds import roll_due, take_damage
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import JURY_RIGGED, Vehicle
from rules.ffg.tokens.figures import (
    AS_STRAIN,
    CRITICAL_INFLICTED,
    CRITICAL_SUFFERED,
    DAMAGE,
    DEFLECT_COST,
    DEFLECTED,
    FIRST_HIT,
    HARMLESS,
    SOAK,
    SOAK_HOLDS,
    SOAK_IGNORED,
)
from rules.ffg.tokens.held import Known
from rules.ffg.tokens.moments import moment_between
from rules.ffg.tokens.traits import Talent

PLANETARY = 10
"""Points of personal damage to one of planetary."""
_JURY_RIGGED_BONUS = 30


def hit(strike: Strike, token: FfgToken, *, lead: str = "") -> bool:
    """One full hit, which may go on to be a critical. Only the first has no `lead`."""
    moment = strike.moment(token)
    terms = [Term(amount=strike.weapon.damage, label="base"), *moment.terms(DAMAGE)]
    if not lead:
        terms += [*moment.terms(FIRST_HIT), Term(amount=strike.command.bonus, label="bonus")]
    strike.progress.hits_on_target += token is strike.target
    is_hurt = deal(strike, token, terms, lead, may_deflect=token is strike.target)
    strike.progress.open_hits += (token.id,) * is_hurt
    return is_hurt


def deal(
    strike: Strike, token: FfgToken, base: list[Term], lead: str, *, may_deflect: bool = False
) -> bool:
    """Adds the successes, takes off soak or armor, and says whether any got through."""
    log, moment, scale = strike.play.log, strike.moment(token), strike.weapon.scale
    if total(useless := moment.terms(HARMLESS)) > 0:
        log.announce(token, f"{useless[0].label} does nothing to {token}.")
        return False
    deflected = _deflect(strike, moment) if may_deflect else []
    successes = max(0, strike.symbols.successes)
    terms = [*base, Term(amount=successes, label=f"success{'es' * (successes != 1)}")]
    damage = to_scale(strike, max(0, total(terms)), token)
    if deflected and not strike.progress.deflected_damage:
        strike.progress.deflected_damage = min(limits.AMOUNT, damage)
    is_scaled = (scale == "planetary") != isinstance(token, Vehicle)
    other = "planetary" if isinstance(token, Vehicle) else "personal"
    scaled = f" {scale}, or {damage} {other}" if is_scaled else ""
    log.show_sum(token, terms, f"{{}}{scaled} damage", lead=lead)

    terms = [Term(amount=damage, label="damage"), *deflected, _protection(log, token, moment)]
    dealt = max(0, total(terms))
    wounds, strain = (None, dealt) if moment.total(AS_STRAIN) > 0 else (dealt, None)
    log.show_sum(token, terms, token.spell(wounds=wounds, strain=strain))
    if not dealt:
        log.announce(token, f"{token} is hit, and unharmed.")
        return False
    # The criticals that the damage brings wait for `finish`, so the weapon's comes first.
    strike.due.append(
        (token, take_damage(strike.play, token, wounds=wounds or 0, strain=strain or 0))
    )
    note_event(strike.play, token, "harm")
    if wounds and token.has(JURY_RIGGED) and token.id not in strike.progress.fragile_hit:
        strike.progress.fragile_hit += (token.id,)
        strike.fragile.append(token)
    return True


def to_scale(strike: Strike, damage: int, token: FfgToken) -> int:
    """In the token's own scale. Rounding down first gives what rounding after armor would."""
    personal = damage * (PLANETARY if strike.weapon.scale == "planetary" else 1)
    return personal // PLANETARY if isinstance(token, Vehicle) else personal


def _protection(log: Log, token: FfgToken, moment: Moment) -> Term:
    shield = "soak" if isinstance(token, Character) else "armor"
    held = Term(amount=token.statistic(shield), label=shield)
    ignored = [-term for term in moment.terms(SOAK_IGNORED)]
    if ignored and total(proofs := moment.terms(SOAK_HOLDS)) > 0:
        held, ignored = Term(amount=held.amount, label=f"{shield} with {proofs[0].label}"), []
    parts = (held, *moment.terms(SOAK), *ignored)
    if len(parts) == 1:
        return -held
    if total(parts) < 0:
        log.show_sum(token, parts, f"no {shield}")
        return Term(amount=0)
    return Term(amount=-total(parts), parts=parts)


def _deflect(strike: Strike, moment: Moment) -> list[Term]:
    """Parry or Reflect, paid for."""
    play, command = strike.play, strike.command
    id, ranks = ("parry", command.parry) if command.parry else ("reflect", command.reflect)
    talent = play.rules.trait(Talent, id)
    if not (ranks and talent and talent.use) or strike.progress.deflected >= command.deflect_hits:
        return []
    holder = play.table.get(command.deflector) or strike.target
    if not isinstance(holder, Character):
        raise Refusal(f"{holder} is a {holder.kind}, and cannot {talent.name}. Give `{id}=0`.")
    used = Used(holder, Known(talent, ranks), talent.use)
    own = moment_between(
        play.rules, strike.hand, holder, skill=strike.weapon.skill, targets=[used.source()]
    )
    own = own.with_tags(f"using:{id}", *(t for t in moment.tags if not t.startswith("target:")))
    strain = max(1, used.strain + own.total(DEFLECT_COST)) if used.strain else 0
    used = used._replace(use=talent.use.model_copy(update={"strain": strain}))
    pay(play, used, force=command.force)
    strike.progress.deflected += 1
    return [-term for term in own.terms(DEFLECTED)]


def critical(strike: Strike, token: FfgToken, triggers: int) -> None:
    """The weapon's, on one of its hits on the token that has none."""
    hits = list(strike.progress.open_hits)
    hits.remove(token.id)
    strike.progress.open_hits = tuple(hits)
    is_oversized = isinstance(token, Character) and strike.weapon.scale == "planetary"
    for_scale = settings(strike.play).planetary_critical_bonus * is_oversized
    bonuses = [
        *strike.moment(token).terms(CRITICAL_INFLICTED),
        Term(amount=PER_RANK * (triggers - 1), label="for more triggers"),
        Term(amount=for_scale, label="for its scale"),
        *_guard(strike, token),
    ]
    strike.criticals_on.add(token.id)
    choices = _choices(strike, token)
    roll_critical(strike.play, token, "weapon-critical", bonuses, by=strike.owner, choices=choices)


def _guard(strike: Strike, token: FfgToken) -> list[Term]:
    """What the target has paid to take off the first critical of this attack."""
    if token is not strike.target or token.id in strike.criticals_on:
        return []
    paid = [each.source() for each in strike.used if each.use.by == "target"]
    return replace(strike.moment(), actor=(), target=paid).terms(CRITICAL_SUFFERED) if paid else []


def finish(strike: Strike) -> None:
    """Rolls the criticals that the damage itself has brought."""
    play, by = strike.play, strike.owner
    for craft in strike.fragile:
        if not craft.is_gone:
            bonus, choices = (
                [Term(amount=_JURY_RIGGED_BONUS, label="jury-rigged")],
                _choices(strike, craft),
            )
            roll_critical(play, craft, "jury-rigged-critical", bonus, by=by, choices=choices)
    for token, due in strike.due:
        has_had_one = token.id in strike.criticals_on and not settings(play).both_criticals
        rolled = replace(due, threshold=False) if has_had_one else due
        roll_due(play, token, rolled, by, _choices(strike, token), _guard(strike, token))


def _choices(strike: Strike, token: FfgToken) -> Choices:
    if token is not strike.target or not isinstance(token, Vehicle):
        return {}
    return hit_choices(strike.play, token, strike.command.zone, strike.command.component)
