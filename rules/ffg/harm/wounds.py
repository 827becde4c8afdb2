"""Wounds and strain landing and healing, and the criticals that they bring."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.base import limits
from rules.base.arithmetic import Term, total
from rules.base.calls import Call
from rules.book.modifiers import Figure, Moment
from rules.book.vocabulary import Cause, Choices, Suffering
from rules.engine.effects import telling_state
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.engine.timeline import note_event
from rules.ffg.harm.craft_state import note_crew, note_strain
from rules.ffg.harm.criticals import roll_critical
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character, Hero
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import STRAIN_SUFFERED, WOUNDS_HEALED, Healing
from rules.ffg.tokens.moments import moment_between
from rules.state.offers import Option
from rules.state.tokens import Token

_BLEEDING_OUT = "bleeding-out"
_WOUNDS_A_BLEEDING_CRITICAL = 5


@dataclass(frozen=True, slots=True)
class CriticalsDue:
    """They are rolled apart from the wounds, as a weapon's critical comes between the two."""

    threshold: bool = False
    bleeding: int = 0


def hurt(
    play: Play, token: FfgToken, *, wounds: int = 0, strain: int = 0, chosen: bool = False
) -> None:
    roll_due(play, token, take_damage(play, token, wounds=wounds, strain=strain, chosen=chosen))


def take_damage(
    play: Play, token: FfgToken, *, wounds: int = 0, strain: int = 0, chosen: bool = False
) -> CriticalsDue:
    """Strain that is `chosen`, as the price of a talent is, is lowered by nothing."""
    if strain and not chosen and (less := strain_modifiers(play, token)):
        terms = [Term(amount=strain, label="strain"), *less]
        strain = max(1, total(terms))
        play.log.show_sum(token, terms, f"{strain} strain{', the least' * (total(terms) < 1)}")
    if not token.has_strain:
        wounds, strain = wounds + strain, 0
    due = CriticalsDue()
    with telling_state(play, token):
        if wounds and isinstance(token, Character):
            due = _wound(play, token, wounds)
        elif wounds and isinstance(token, Vehicle):
            due = _damage_hull(play, token, wounds)
        if strain:
            _strain(play, token, strain)
    if token.conditions and token.health(play.rules) == "down":
        note_event(play, token, "down")
    return due


def strain_modifiers(play: Play, token: FfgToken) -> list[Term]:
    return moment_between(play.rules, None, token).terms(STRAIN_SUFFERED)


def _wound(play: Play, character: Character, wounds: int) -> CriticalsDue:
    threshold, before = character.wound_threshold, character.wounds
    cap = max(min(2 * threshold, limits.AMOUNT), before)
    counted_before = before + (character.marks.wounds_past_cap if before == cap else 0)
    counted_now = counted_before + wounds
    character.wounds = min(cap, counted_now)
    character.marks.wounds_past_cap = max(0, counted_now - cap)

    stopped = ", the most that it can have" if counted_now > cap else ""
    told = f"{character.spell(wounds=wounds)} ({character.wounds}/{threshold}{stopped})"
    # A group's name is often a plural.
    public = f"{character}{' is' if character.stats.count == 1 else ':'} wounded."
    play.log.say(character, f"{character} suffers {told}.", public=public)
    if not isinstance(character, Hero):
        return CriticalsDue()

    def fives_past_threshold(count: int) -> int:
        return max(0, count - threshold) // _WOUNDS_A_BLEEDING_CRITICAL

    bleeding = fives_past_threshold(counted_now) - fives_past_threshold(counted_before)
    may_roll = before <= threshold or settings(play).critical_while_down
    return CriticalsDue(
        threshold=may_roll and counted_now > threshold,
        bleeding=bleeding if character.has(_BLEEDING_OUT) else 0,
    )


def _damage_hull(play: Play, craft: Vehicle, trauma: int) -> CriticalsDue:
    was_hulk = craft.is_hulk
    note_crew(play, craft)
    craft.wounds = min(limits.AMOUNT, craft.wounds + trauma)
    if craft.is_adrift:
        craft.halt()
    told = f"{craft.spell(wounds=trauma)} ({craft.wounds}/{craft.wound_threshold})"
    play.log.say(craft, f"{craft} suffers {told}.", public=f"{craft} is damaged.")
    return CriticalsDue(threshold=craft.is_adrift and not was_hulk)


def _strain(play: Play, token: FfgToken, strain: int) -> None:
    if isinstance(token, Vehicle):
        note_strain(play, token)
    token.strain = min(limits.AMOUNT, token.strain + strain)
    told = f"{token.spell(strain=strain)} ({token.bars(play.rules)[-1].text})"
    public = f"{token} suffers {token.TRACK_NAMES[1]}."
    play.log.say(token, f"{token} suffers {told}.", public=public)


def roll_due(
    play: Play,
    token: FfgToken,
    due: CriticalsDue,
    by: str | None = None,
    choices: Choices | None = None,
    bonuses: Sequence[Term] = (),
) -> None:
    if due.threshold and not token.is_gone:
        roll_critical(play, token, "threshold-critical", bonuses, by=by, choices=choices)
    for _ in range(due.bleeding):
        if token.is_gone:
            break
        roll_critical(play, token, "bleeding-critical", rerolling=_BLEEDING_OUT)


def suffer(play: Play, token: Token, suffering: Suffering, cause: Cause) -> None:
    if not isinstance(token, FfgToken):
        play.log.remind(token, f"has no statistics, so {cause.label} is for the GM to apply.")
        return
    wounds = suffering.wounds
    if suffering.damage:
        shield = "armor" if isinstance(token, Vehicle) else "soak"
        terms = [
            Term(amount=suffering.damage, label="damage"),
            Term(amount=-token.statistic(shield), label=shield),
        ]
        wounds += (soaked := max(0, total(terms)))
        play.log.show_sum(token, terms, token.spell(wounds=soaked), lead=f"{cause.label}:")
    hurt(play, token, wounds=wounds, strain=suffering.strain)


def restore(play: Play, token: FfgToken, *, wounds: int = 0, strain: int = 0) -> None:
    wounds, strain = min(wounds, token.wounds), min(strain, token.strain)
    with telling_state(play, token):
        token.wounds -= wounds
        token.strain -= strain
        if wounds:
            token.marks.wounds_past_cap = 0
            token.forget_what_is_healed()
        told = token.spell(wounds=wounds or None, strain=strain or None) or "nothing"
        bars = ", ".join(f"{bar.label.lower()} {bar.text}" for bar in token.bars(play.rules))
        public = f"{token} recovers." if wounds or strain else ""
        play.log.say(token, f"{token} recovers {told} ({bars}).", public=public)


def note_change(play: Play, before: Token, after: Token) -> None:
    """A person changed it, by a command or on its sheet."""
    if isinstance(after, FfgToken):
        after.forget_what_is_healed()


def healing(play: Play, way: Healing, healer: FfgToken | None, patient: FfgToken) -> Moment:
    return moment_between(play.rules, healer, patient, tags=[f"healing:{way}"])


def amount_healed(
    play: Play, patient: FfgToken, moment: Moment, figure: Figure, *base: Term
) -> int:
    """Shows the sum, if there is one."""
    terms = [*base, *moment.terms(figure)]
    amount = max(0, total(terms))
    if any(term.amount for term in terms[1:]):
        track = "wounds" if figure is WOUNDS_HEALED else "strain"
        play.log.show_sum(patient, terms, patient.spell(**{track: amount}), lead="Heals:")
    return amount


def difficulty_of_damage(points: int, threshold: int) -> Term:
    """What Medicine and Damage Control start from."""
    if points > threshold:
        return Term(amount=3, label=f"for {points}/{threshold} (past the threshold)")
    if 2 * points > threshold:
        return Term(amount=2, label=f"for {points}/{threshold} (over half)")
    return Term(amount=1, label=f"for {points}/{threshold} (half or less)")


def offer_threshold_critical(play: Play, before: Token, after: Token) -> None:
    """A hand edit rolls nothing, as the GM may have rolled the critical by hand too."""
    if not (isinstance(before, FfgToken) and isinstance(after, FfgToken)):
        return
    rolls_one = isinstance(after, Hero) or (isinstance(after, Vehicle) and after.is_adrift)
    if rolls_one and before.wounds <= after.wound_threshold < after.wounds:
        call = Call(verb="crit", targets=(after.id,))
        prompt = f"{after} is now past its threshold, which brings a critical."
        roll = Option(id="critical", label="Roll it", calls=(call,))
        offer(play, after, prompt, [roll], job=("threshold-critical",))
