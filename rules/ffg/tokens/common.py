"""What all FFG tokens share."""

from collections.abc import Mapping
from functools import cache
from typing import ClassVar

from pydantic import Field, model_validator

from rules.base.model import Amount
from rules.base.words import counted
from rules.book.modifiers import FACT, Moment, Rule, Side, Source, tags_in
from rules.book.rulebook import Rulebook
from rules.ffg.tokens.figures import POOL_IDS, skill_tags
from rules.ffg.tokens.held import (
    HeldTraits,
    Known,
    TraitReport,
    known_talents,
    passive_sources,
    trait_report,
    with_statistics_among_traits,
)
from rules.ffg.tokens.marks import FfgMarks, TurnTaken, WeaponState
from rules.ffg.tokens.pools import PoolEffect
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.traits import Talent
from rules.ffg.tokens.wares import open_roll
from rules.ffg.tokens.weapons import Weapon, WeaponReport
from rules.state.clock import Clock
from rules.state.offers import Job, OpenRoll
from rules.state.tokens import Bar, Health, PoolView, Report, Stats, Token

MANEUVERS_A_TURN = 2
_WITH_A_STATE = {"limited-ammo", "prepare"}


class FfgStats(Stats):
    traits: HeldTraits = ()

    _among_traits = model_validator(mode="before")(with_statistics_among_traits)


class FfgReport(Report):
    wounds: int
    strain: int
    traits: dict[str, int]
    """Each one's rank, by its id."""
    unapplied: list[str]
    """The traits that the rulebook does not know."""
    held: list[TraitReport]
    weapon_states: list[WeaponReport]
    """Of the weapons that have any."""


class FfgToken(Token):
    TRACK_NAMES: ClassVar[tuple[str, str]] = ("", "strain")
    """What its wounds, if they have another name, and its strain are called."""

    stats: FfgStats
    marks: FfgMarks = Field(default_factory=FfgMarks)
    wounds: Amount = 0
    strain: Amount = 0

    def statistic(self, key: str) -> int:
        """At its effective value."""
        raise NotImplementedError

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        raise NotImplementedError

    @property
    def wound_threshold(self) -> int:
        """Of the whole token, where it is a group."""
        raise NotImplementedError

    @property
    def member_threshold(self) -> int:
        return self.wound_threshold

    @property
    def is_group(self) -> bool:
        return False

    @property
    def has_strain(self) -> bool:
        """A token without a strain track takes strain as wounds."""
        return False

    def spell(self, *, wounds: int | None = None, strain: int | None = None) -> str:
        """`3 wounds and 1 strain`, in the words for this kind."""
        hull, system = self.TRACK_NAMES
        parts = []
        if wounds is not None:
            parts.append(f"{wounds} {hull}" if hull else counted(wounds, "wound"))
        if strain is not None:
            parts.append(f"{strain} {system}")
        return " and ".join(parts)

    @property
    def own_pairings(self) -> dict[str, str]:
        """The skills that its sheet pairs with a characteristic of its own choice."""
        return {}

    def characteristic_for(self, rules: Rulebook, skill: str) -> str:
        return self.own_pairings.get(skill) or SKILLS.get(skill, "")

    def ranks(self, skill: str) -> int:
        raise NotImplementedError

    def dice_for(self, rules: Rulebook, skill: str) -> tuple[int, int] | None:
        """The characteristic and the ranks, if its sheet has them."""
        raise NotImplementedError

    def needs(self, job: Job) -> bool:
        match job:
            case ("treat", id):
                is_needed = any(record.id == id for record in self.criticals)
            case ("treat",) | ("resilience", "critical"):
                is_needed = bool(self.criticals)
            case ("worsen",) | ("resilience", "infection", *_):
                is_needed = self.has("infected")
            case ("medicine",):
                is_needed = bool(self.wounds or self.strain)
            case ("recover",) | ("damage-control", "strain"):
                is_needed = self.strain > 0
            case ("damage-control", "hull"):
                is_needed = 0 < self.wounds <= self.wound_threshold
            case ("damage-control",):
                is_needed = bool(self.wounds or self.strain or self.criticals)
            case ("emergency-repair" | "threshold-critical",):
                is_needed = self.wounds > self.wound_threshold
            case ("regain-control",):
                is_needed = self.has("knocked-off-course")
            case ("land",):
                is_needed = self.has("gear-stuck")
            case _:
                is_needed = True
        return is_needed and super().needs(job)

    def forget_what_is_healed(self) -> None:
        """Time that was spent on an injury is no use against a later one."""
        marks, records = self.marks, {record.id for record in self.criticals}
        marks.treated, marks.nights_with, marks.bacta_hours_with = (
            {id: count for id, count in counts.items() if id in records}
            for counts in (marks.treated, marks.nights_with, marks.bacta_hours_with)
        )
        if not self.wounds:
            marks.spare_bacta_hours = 0
        left, work = self.wounds, []
        for each in marks.dock_work:
            if points := min(each.points, left):
                work.append(each.model_copy(update={"points": points}))
                left -= points
        marks.dock_work = tuple(work)

    def tags(self, rules: Rulebook, side: Side) -> set[str]:
        return super().tags(rules, side) | ({f"{side}:strained"} if self.strain else set())

    # The round

    def turn_so_far(self, clock: Clock) -> TurnTaken:
        taken = self.marks.turn
        is_now = (taken.encounter, taken.round) == (clock.encounter, clock.round)
        return taken if is_now else TurnTaken(encounter=clock.encounter, round=clock.round)

    def has_a_maneuver_left(self, clock: Clock) -> bool:
        return self.turn_so_far(clock).maneuvers < MANEUVERS_A_TURN

    @property
    def roll_entries(self) -> tuple[int, ...]:
        return tuple(roll.entry for roll in self.marks.unspent)

    def open_rolls(self, rules: Rulebook) -> list[OpenRoll]:
        rolls = self.marks.unspent
        return [open_roll(rules, self.id, roll, self.tags(rules, "actor")) for roll in rolls]

    # Weapons

    def state_of(self, weapon: Weapon) -> WeaponState:
        return self.marks.weapons.get(weapon.name) or WeaponState()

    def set_state(self, weapon: Weapon, **fields: object) -> None:
        state = self.state_of(weapon).model_copy(update=fields)
        states = self.marks.weapons | {weapon.name: state}
        self.marks.weapons = {name: each for name, each in states.items() if each != WeaponState()}

    def mounts_of(self, weapon: Weapon) -> int:
        return sum(
            1 if w.carried is None else w.carried for w in self.weapons if w.name == weapon.name
        )

    def shots_left(self, weapon: Weapon) -> int | None:
        """None for a weapon whose shots are not limited, or cannot be counted."""
        rating = weapon.qualities.get("limited-ammo")
        is_unknown = weapon.is_used_up and weapon.carried is None and not self.is_craft
        if not rating or is_unknown or self.is_group:
            return None
        return max(0, rating * self.mounts_of(weapon) - self.state_of(weapon).shots_fired)

    def _weapon_reports(self) -> list[WeaponReport]:
        by_name = {
            weapon.name: weapon
            for weapon in self.weapons
            if weapon.name in self.marks.weapons or weapon.qualities.keys() & _WITH_A_STATE
        }
        return [report for report in map(self._weapon_report, by_name.values()) if report.text]

    def _weapon_report(self, weapon: Weapon) -> WeaponReport:
        state, ratings, shots = self.state_of(weapon), weapon.qualities, self.shots_left(weapon)
        owed = max(0, ratings.get("prepare", 0) - state.prepared)
        is_spent = len(state.fired_in) >= max(1, self.mounts_of(weapon))
        ready_in = min(state.fired_in, default=0) + ratings.get("slow-firing", 0) + 1
        facts = {
            f"{counted(shots or 0, 'shot')} left": shots is not None,
            "out of ammunition": state.is_dry,
            "shots not counted": shots is None and "limited-ammo" in ratings,
            f"{counted(owed, 'maneuver')} to prepare" if owed else "prepared": "prepare" in ratings,
            f"ready from round {ready_in}": is_spent,
            f"{state.damage} damage": state.damage not in ("none", "destroyed"),
            "destroyed": state.damage == "destroyed",
        }
        return WeaponReport(
            name=weapon.name,
            shots_left=shots,
            needs_preparing=owed,
            damage=state.damage,
            text=", ".join(fact for fact, holds in facts.items() if holds),
            verbs=(
                *["reload"] * bool(state.shots_fired or state.is_dry),
                *["prepare"] * bool(owed),
            ),
        )

    # Traits

    def talents(self, rules: Rulebook) -> Mapping[str, Known]:
        """By id, those that the rulebook knows, each at its effective rank."""
        known = known_talents(rules, self.stats.traits)
        if not any(id in known for c in self.conditions for id in c.effect.statistics_changed()):
            return known
        ranked = {id: k._replace(rank=self.effective(id, k.rank)) for id, k in known.items()}
        return {id: each for id, each in ranked.items() if each.rank > 0}

    def rank_of(self, rules: Rulebook, id: str) -> int:
        return known.rank if (known := self.talents(rules).get(id)) else 0

    def sources(self, rules: Rulebook, skill: str = "") -> list[Source]:
        """All that applies with nothing chosen or paid."""
        return [*passive_sources(self.talents(rules), skill), *self.condition_sources(rules)]

    # What it shows

    def effective_stats(self) -> FfgStats:
        raise NotImplementedError

    def report(self, rules: Rulebook) -> FfgReport:
        unknown = {h.id: h.rank for h in self.stats.traits if not rules.trait(Talent, h.id)}
        return FfgReport(
            stats=self.effective_stats(),
            wounds=self.wounds,
            strain=self.strain,
            traits={id: known.rank for id, known in self.talents(rules).items()} | unknown,
            unapplied=[*unknown],
            held=[trait_report(rules, held) for held in self.stats.traits],
            weapon_states=self._weapon_reports(),
        )

    def pools(self, rules: Rulebook) -> dict[str, PoolView]:
        sources = self.sources(rules)
        changes = [rule for each in sources for rule in each.rules if _is_own_die(rule)]
        if not changes:
            return {}
        moment = Moment(rules.switches_on | self.tags(rules, "actor"), sources)
        asked = frozenset(tags_in(test for rule in changes for test in rule.when))

        # Skills are alike unless a rule tells them apart.
        @cache
        def view(tags: frozenset[str]) -> PoolView | None:
            effect = PoolEffect.of(moment.with_tags(*tags))
            return PoolView.model_validate(effect.figures()) if effect.terms else None

        pools = {
            skill: view(
                asked.intersection(skill_tags(skill, self.characteristic_for(rules, skill)))
            )
            for skill in SKILLS | self.own_pairings
        }
        return {skill: pool for skill, pool in pools.items() if pool}


def _is_own_die(rule: Rule) -> bool:
    """Whether it could change one of its holder's checks, whoever the target is."""
    needs_a_target = any(isinstance(t, str) and t.startswith(("target:", FACT)) for t in rule.when)
    return rule.modify in POOL_IDS and rule.holder != "target" and not needs_a_target


def members_left(count: int, threshold: int, wounds: int) -> int:
    """One falls each time that a member's threshold is exceeded, not reached."""
    return max(0, count - max(0, wounds - 1) // threshold)


def track_bar(id: str, label: str, value: int, threshold: int) -> Bar:
    return Bar(id=id, label=label, value=value, limit=threshold, text=f"{value}/{threshold}")


def coarse_health(wounds: int, threshold: int) -> Health:
    if not wounds:
        return "unhurt"
    return "badly-hurt" if 2 * wounds > threshold else "hurt"


def group_ranks(standing: int) -> int:
    """In a skill that a minion group or a squadron has."""
    return min(5, max(0, standing - 1))
