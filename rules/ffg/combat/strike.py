"""An attack whose roll is known, and the damage of each of its hits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic import Field

from rules.base.arithmetic import Term, total
from rules.base.errors import Refusal
from rules.base.model import Amount, Model, References, Slugs
from rules.book.modifiers import Moment
from rules.book.rulebook import Rulebook
from rules.book.vocabulary import Choices
from rules.engine import find
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.combat.command import Attack
from rules.ffg.combat.weapons import carried_weapon, weapon_of
from rules.ffg.harm.criticals import PER_RANK, hit_choices, roll_critical
from rules.ffg.harm.wounds import CriticalsDue, roll_due, take_damage
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken, Weapon
from rules.ffg.tokens.craft import JURY_RIGGED, Vehicle
from rules.ffg.tokens.figures import (
    AS_STRAIN,
    CRITICAL_INFLICTED,
    DAMAGE,
    FIRST_HIT,
    HARMLESS,
    MELEE_SKILLS,
    SOAK,
    SOAK_HOLDS,
    SOAK_IGNORED,
)
from rules.ffg.tokens.moments import moment_between
from rules.ffg.tokens.traits import Quality

PLANETARY = 10
"""Points of personal damage to one of planetary."""
_JURY_RIGGED_BONUS = 30


class Progress(Model):
    """How far an attack has got. An offer keeps it, so that the spending can go on later."""

    bought: Slugs = ()
    paid: tuple[int, ...] = ()
    """Each price, in Advantage."""
    open_hits: References = ()
    """The target of each hit that did damage and has no critical yet."""
    fragile_hit: References = Field(default=(), alias="holed")
    """The jury-rigged craft that have had their critical for this attack."""
    bystanders: Amount = 0
    """The members of the target's group that stood beside the one hit."""


@dataclass(kw_only=True)
class Strike:
    rules: Rulebook
    command: Attack
    weapon: Weapon
    attacker: FfgToken | None
    roller: FfgToken | None
    """The attacker, or whoever fires the attacking vehicle's weapon."""
    target: FfgToken
    symbols: Symbols = field(default_factory=Symbols)
    progress: Progress = field(default_factory=Progress)
    _due: list[tuple[FfgToken, CriticalsDue]] = field(default_factory=list)
    _fragile: list[FfgToken] = field(default_factory=list)
    _criticals_on: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, play: Play, command: Attack, target: FfgToken) -> "Strike":
        attacker = attacker_of(play, command)
        roller = attacker
        if isinstance(attacker, Vehicle):
            gunner = play.table.get(command.gunner or attacker.pilot)
            roller = gunner if isinstance(gunner, FfgToken) else attacker
        elif command.gunner:
            raise Refusal("`gunner` is for an attack whose `by` is a vehicle.")
        if isinstance(target, Vehicle):
            hit_choices(play, target, command.zone, command.component)
        weapon = weapon_of(play.rules, command, attacker, target)
        return cls(
            rules=play.rules,
            command=command,
            weapon=weapon,
            attacker=attacker,
            roller=roller,
            target=target,
        )

    @property
    def owner(self) -> str | None:
        """The token whose player spends the symbols."""
        return self.roller.id if self.roller else None

    @property
    def may_be_critical(self) -> bool:
        """A Triumph needs no rating, so only a weapon known to have none is barred."""
        if self.command.crit is not None:
            return self.command.crit > 0
        return self.weapon.crit > 0 or not carried_weapon(self.command, self.attacker)

    @cached_property
    def qualities(self) -> list[tuple[Quality, int]]:
        """The weapon's, each with its rating, in the order of the rulebook."""
        ratings = self.weapon.qualities
        return [(q, ratings[q.id]) for q in self.rules.all_of(Quality) if q.id in ratings]

    def moment(self, victim: FfgToken | None = None) -> Moment:
        skill, command = self.weapon.skill, self.command
        tags = ["attack", "attack:melee" if skill in MELEE_SKILLS else "attack:ranged"]
        tags += [f"quality:{id}" for id in self.weapon.qualities]
        tags += [f"range:{command.range}"] * bool(command.range)
        tags += ["auto-fire"] * bool(command.auto_fire)
        sources = [quality.source(rating) for quality, rating in self.qualities]
        victim = victim or self.target
        return moment_between(self.rules, self.roller, victim, skill=skill, tags=tags, also=sources)

    def affects(self, token: FfgToken) -> bool:
        return self.moment(token).total(HARMLESS) <= 0

    def hit(
        self, play: Play, token: FfgToken, *, lead: str = "", less: Sequence[Term] = ()
    ) -> None:
        """One full hit, which may go on to be a critical. Only the first has no `lead`."""
        moment = self.moment(token)
        bonuses = moment.terms(DAMAGE) + ([] if lead else moment.terms(FIRST_HIT))
        if self.deal(
            play, token, [Term(amount=self.weapon.damage, label="base"), *bonuses], lead, less
        ):
            self.progress.open_hits += (token.id,)

    def deal(
        self, play: Play, token: FfgToken, base: list[Term], lead: str, less: Sequence[Term] = ()
    ) -> bool:
        """Adds the successes, takes off soak or armor, and says whether any got through."""
        moment = self.moment(token)
        if total(useless := moment.terms(HARMLESS)) > 0:
            play.log.announce(token, f"{useless[0].label} does nothing to {token}.")
            return False
        successes = max(0, self.symbols.successes)
        terms = [*base, Term(amount=successes, label=f"success{'es' * (successes != 1)}")]
        damage = self.to_scale(total(terms), token)
        is_scaled = (self.weapon.scale == "planetary") != isinstance(token, Vehicle)
        other = "planetary" if isinstance(token, Vehicle) else "personal"
        scaled = f" {self.weapon.scale}, or {damage} {other}" if is_scaled else ""
        play.log.show_sum(token, terms, f"{{}}{scaled} damage", lead=lead)

        terms = [Term(amount=damage, label="damage"), *less, _protection(play, token, moment)]
        dealt = max(0, total(terms))
        track = "strain" if moment.total(AS_STRAIN) > 0 else "wounds"
        play.log.show_sum(token, terms, token.spell(**{track: dealt}))
        if not dealt:
            play.log.announce(token, f"{token} is hit, and unharmed.")
            return False
        self.take(play, token, **{track: dealt})
        return True

    def to_scale(self, damage: int, token: FfgToken) -> int:
        """In the token's own scale. Rounding down first gives what rounding after armor would."""
        personal = damage * (PLANETARY if self.weapon.scale == "planetary" else 1)
        return personal // PLANETARY if isinstance(token, Vehicle) else personal

    def take(self, play: Play, token: FfgToken, *, wounds: int = 0, strain: int = 0) -> None:
        """The criticals that the damage brings wait for `finish`, so the weapon's comes first."""
        self._due.append((token, take_damage(play, token, wounds=wounds, strain=strain)))
        if wounds and token.has(JURY_RIGGED) and token.id not in self.progress.fragile_hit:
            self.progress.fragile_hit += (token.id,)
            self._fragile.append(token)

    def critical(self, play: Play, token: FfgToken, triggers: int) -> None:
        """The weapon's, on the latest hit that has none."""
        self.progress.open_hits = self.progress.open_hits[:-1]
        self._criticals_on.add(token.id)
        is_oversized = isinstance(token, Character) and self.weapon.scale == "planetary"
        bonuses = [
            *self.moment(token).terms(CRITICAL_INFLICTED),
            Term(amount=PER_RANK * (triggers - 1), label="for more triggers"),
            Term(
                amount=settings(play).planetary_critical_bonus * is_oversized, label="for its scale"
            ),
        ]
        self._roll_critical(play, token, "weapon-critical", bonuses)

    def finish(self, play: Play) -> None:
        """Rolls the criticals that the damage itself has brought."""
        for craft in self._fragile:
            if not craft.is_gone:
                bonus = [Term(amount=_JURY_RIGGED_BONUS, label="jury-rigged")]
                self._roll_critical(play, craft, "jury-rigged-critical", bonus)
        for token, due in self._due:
            has_had_one = token.id in self._criticals_on and not settings(play).both_criticals
            rolled = replace(due, threshold=False) if has_had_one else due
            roll_due(play, token, rolled, self.owner, self._choices(play, token))

    def _roll_critical(
        self, play: Play, token: FfgToken, purpose: str, bonuses: list[Term]
    ) -> None:
        choices = self._choices(play, token)
        roll_critical(play, token, purpose, bonuses, by=self.owner, choices=choices)

    def _choices(self, play: Play, token: FfgToken) -> Choices:
        if token is not self.target or not isinstance(token, Vehicle):
            return {}
        return hit_choices(play, token, self.command.zone, self.command.component)


def _protection(play: Play, token: FfgToken, moment: Moment) -> Term:
    shield = "soak" if isinstance(token, Character) else "armor"
    held = Term(amount=token.statistic(shield), label=shield)
    ignored = [-term for term in moment.terms(SOAK_IGNORED)]
    if ignored and total(proofs := moment.terms(SOAK_HOLDS)) > 0:
        held, ignored = Term(amount=held.amount, label=f"{shield} with {proofs[0].label}"), []
    parts = (held, *moment.terms(SOAK), *ignored)
    if len(parts) == 1:
        return -held
    if total(parts) < 0:
        play.log.show_sum(token, parts, f"no {shield}")
        return Term(amount=0)
    return Term(amount=-total(parts), parts=parts)


def attacker_of(play: Play, command: Attack) -> FfgToken | None:
    return find.fitting(find.named(play, command.by), FfgToken, "attack") if command.by else None
