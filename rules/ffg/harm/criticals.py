"""Rolling and healing Critical Injuries and Critical Hits."""

from collections.abc import Sequence

from rules.base import limits
from rules.base.arithmetic import Term, total
from rules.book.vocabulary import Cause, Choices
from rules.engine.effects import record_critical, remove_critical, start_critical
from rules.engine.play import Play
from rules.ffg.tokens.choices import COMPONENT, ZONE, Zone
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import CRITICAL_SUFFERED, SHRUGS_OFF
from rules.ffg.tokens.moments import moment_between
from rules.state.tokens import Critical

PER_RANK = 10
_DIE = 100


def roll_critical(
    play: Play,
    token: FfgToken,
    purpose: str,
    bonuses: Sequence[Term] = (),
    *,
    by: str | None = None,
    choices: Choices | None = None,
    rerolling: str = "",
    may_miss: bool = False,
) -> None:
    """`purpose` is the die's id, so that an amended hit gets the same face for it.

    With `may_miss`, a total under 1 is no critical, rather than the first row.
    """
    if token.is_group:
        _drop_one(play, token)
        return
    chart = play.rules.chart(token.CRITICAL_TABLE or "")
    earlier = Term(amount=PER_RANK * len(token.criticals), label="earlier")
    moment = moment_between(play.rules, None, token)
    own, shrugs_off = moment.terms(CRITICAL_SUFFERED), moment.terms(SHRUGS_OFF)
    added = [term for term in (earlier, *bonuses, *own) if term.amount]
    if rerolling and chart.at(1 + total(added)) is chart.at(_DIE + total(added)):
        rerolling = ""  # No face could give another row.
    while True:
        terms = [Term(amount=play.dice.roll(_DIE, purpose)), *added]
        is_shrugged_off = max(1, total(terms)) <= total(shrugs_off)
        if is_shrugged_off or (may_miss and total(terms) < 1):
            why = f", for {shrugs_off[0].label}" if is_shrugged_off else ""
            play.log.show_sum(token, terms, f"{{}}: none{why}", lead="Critical")
            play.log.announce(token, f"{token} comes to no {'further ' * is_shrugged_off}harm.")
            return
        row = chart.at(result := max(1, total(terms)))
        again = ", rolled again" if row.id == rerolling else ""
        told = f"{result}: {row.name}" if added else row.name
        play.log.show_sum(token, terms, told + again, lead="Critical")
        if not again:
            break
    play.log.announce(token, f"{token} suffers a critical: {row.name}. {row.summary}")
    cause = Cause(label=row.name, by=by, choices=choices or {})
    start_critical(play, token, row, record_critical(play, token, row), cause)


def _drop_one(play: Play, group: FfgToken) -> None:
    if not group.members_standing():
        play.log.announce(group, f"None of {group} is left for a critical to drop.")
        return
    # The first member falls only when its threshold is exceeded.
    wounds = group.member_threshold + (group.wounds == 0)
    terms = [Term(amount=group.wounds), Term(amount=wounds, label="for one member")]
    play.log.show_sum(group, terms, group.spell(wounds=total(terms)), lead="Critical:")
    group.wounds = min(limits.AMOUNT, total(terms))
    play.log.announce(group, f"A critical drops one of {group}: {group.members_standing()} left.")


def heal_critical(play: Play, token: FfgToken, record: Critical) -> None:
    remove_critical(play, token, record)
    token.forget_what_is_healed()
    mended = "repaired" if isinstance(token, Vehicle) else "healed"
    play.log.announce(token, f"{token}: {record.name} is {mended}.")


def heal_mildest(play: Play, token: FfgToken) -> None:
    """Of equally mild ones, the oldest."""
    if token.criticals:
        heal_critical(play, token, min(token.criticals, key=lambda record: record.severity))


def hit_choices(play: Play, craft: Vehicle, zone: Zone | None, component: str | None) -> Choices:
    """Refuses a component that the craft lacks now, rather than only on the rolls that need it."""
    choices = ZONE.given(zone)
    if component:
        chart = play.rules.chart("small-component" if craft.is_small else "large-component")
        choices |= COMPONENT.given(chart.row(component).id)
    return choices
