"""An attack in progress: who and what is in it, and how far it has got."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import Field

from rules.base.errors import Refusal, suggest
from rules.base.model import Amount, Model, References, Slugs
from rules.book.modifiers import FACT, Moment
from rules.engine import find
from rules.engine.acting import helplessness
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.combat.command import Attack
from rules.ffg.combat.prices import Used
from rules.ffg.combat.weapons import UNARMED, carried_weapon, second_weapon, weapon_of
from rules.ffg.harm.criticals import hit_choices
from rules.ffg.harm.defenders import defenders, lent_to
from rules.ffg.harm.wounds import CriticalsDue
from rules.ffg.tokens.choices import QUARRY, SECOND_WEAPON, ZONE
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.figures import (
    HARMLESS,
    LINKED,
    MELEE_SKILLS,
)
from rules.ffg.tokens.moments import moment_between
from rules.ffg.tokens.traits import FfgTrait, Quality, Talent
from rules.ffg.tokens.weapons import Weapon
from rules.state.tokens import Condition

DEFLECTIONS = ("parry", "reflect")
"""The talents that have keys of their own in `attack`, as they are paid for hit by hit."""
SECOND_HIT = "second-hit"
"""The quality that a weapon has while it is the first of two."""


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
    deflected: Amount = 0
    """The hits that have been parried or reflected."""
    hits_on_target: Amount = 0
    crit_on: References = ()
    """Whom each critical that was bought has landed on."""
    second_open_hits: References = ()
    """As `open_hits`, for the second of two weapons."""
    deflected_damage: Amount = 0
    """That of the first hit to be parried or reflected."""


@dataclass(kw_only=True)
class Strike:
    play: Play
    command: Attack
    weapon: Weapon
    attacker: FfgToken | None
    roller: FfgToken | None
    """The attacker, or whoever fires the attacking vehicle's weapon."""
    target: FfgToken
    second: Weapon | None = None
    target_can_react: bool = True
    """Before the hit, which its Parry may yet keep from dropping it."""
    used: list[Used] = field(default_factory=list)
    """The talents that either side pays for."""
    symbols: Symbols = field(default_factory=Symbols)
    progress: Progress = field(default_factory=Progress)
    due: list[tuple[FfgToken, CriticalsDue]] = field(default_factory=list)
    fragile: list[FfgToken] = field(default_factory=list)
    criticals_on: set[str] = field(default_factory=set)
    _latest: tuple[list[object], Moment] | None = None
    """The moment that was last gathered, after all that it follows from."""

    @classmethod
    def of(cls, play: Play, command: Attack, target: FfgToken) -> "Strike":
        attacker = attacker_of(play, command)
        roller = attacker
        if isinstance(attacker, Vehicle):
            gunner = play.table.get(command.gunner or attacker.pilot)
            roller = gunner if isinstance(gunner, FfgToken) else attacker
        elif command.gunner:
            raise Refusal("`gunner` is for an attack whose `by` is a vehicle.")
        command = _with_what_is_held(command, attacker, target)
        if isinstance(target, Vehicle):
            hit_choices(play, target, command.zone, command.component)
        weapon = weapon_of(play.rules, command, attacker, target)
        strike = cls(
            play=play,
            command=command,
            weapon=weapon,
            attacker=attacker,
            roller=roller,
            target=target,
            target_can_react=not helplessness(play, target),
            second=second_weapon(play.rules, command, attacker, target),
        )
        strike._grant_qualities()
        for by, named in (("attacker", command.use), ("target", command.react)):
            for name, points in named.items():
                strike._use(by, name, points)
        return strike

    def _grant_qualities(self) -> None:
        granted = {SECOND_HIT: 1} if self.second else {}
        held = self.hand.conditions if self.hand else ()
        if any(rule.modify == LINKED.id for each in held for rule in each.effect.rules):
            moment = moment_between(self.play.rules, self.hand, None, skill=self.weapon.skill)
            if (linked := moment.total(LINKED)) > self.weapon.qualities.get("linked", 0):
                granted["linked"] = linked
                self.command = self.command.model_copy(update={"linked": linked})
        if granted:
            self.weapon = self.weapon.model_copy(
                update={"qualities": self.weapon.qualities | granted}
            )

    @property
    def is_engaged(self) -> bool:
        """Whether the attacker is, with the target or with anyone."""
        return self.command.range == "engaged" or bool(self.hand and self.hand.has("engaged"))

    def usable(self, by: str) -> list[Used]:
        """The talents that this side could pay for in an attack like this one."""
        if by == "target":
            held = list(defenders(self.play, self.target))
        else:
            own = self.hand.talents(self.play.rules).values() if self.hand else ()
            held = [(self.hand, known) for known in own if self.hand]
        priced = [
            Used(holder, known, use)
            for holder, known in held
            if (use := known.talent.use) and use.by == by and known.talent.id not in DEFLECTIONS
        ]
        moment = self.moment().with_tags("critical") if priced else None
        return [used for used in priced if moment and moment.meets(used.use.when)]

    def _use(self, by: str, name: str, points: int) -> None:
        talent = self.play.rules.trait(Talent, name)
        usable = {each.talent.id: each for each in self.usable(by)}
        if talent and talent.id in usable:
            self.used.append(usable[talent.id]._replace(points=points))
            return
        named = talent.name if talent else f"`{name}`"
        problem = f"The {by} cannot use {named} in this attack."
        # A correction, such as another target, must not be refused for what was used before it.
        if not self.play.approved:
            raise Refusal(f"{problem} {suggest(name, usable) if usable else ''}".strip())
        self.play.log.say(None, problem)

    @property
    def owner(self) -> str | None:
        """The token whose player spends the symbols."""
        return self.roller.id if self.roller else None

    @property
    def hand(self) -> FfgToken | None:
        """Whose skill, talents and injuries count. A missile that homes in has only its own."""
        return None if self.command.homing else self.roller

    @property
    def may_be_critical(self) -> bool:
        """A Triumph needs no rating, so only a weapon known to have none is barred."""
        if self.command.crit is not None:
            return self.command.crit > 0
        return self.weapon.crit > 0 or not carried_weapon(self.command, self.attacker)

    @cached_property
    def traits(self) -> list[tuple[FfgTrait, int]]:
        """The weapon's qualities and the attacker's talents, each with its rank."""
        ratings, rules = self.weapon.qualities, self.play.rules
        talents = self.hand.talents(rules).values() if self.hand else ()
        qualities = ((q, ratings[q.id]) for q in rules.all_of(Quality) if q.id in ratings)
        return [*qualities, *((known.talent, known.rank) for known in talents)]

    def moment(self, victim: FfgToken | None = None) -> Moment:
        """Many steps ask for it, and few of them change what it follows from."""
        victim = victim or self.target
        involved = (victim, self.attacker, self.roller, *find.crew_of(self.play, victim))
        given: list[object] = [self.command, self.weapon, self.second, self.target.id, *self.used]
        given += [self.play.table.clock, *(token.snapshot() for token in involved if token)]
        if self._latest is None or self._latest[0] != given:
            self._latest = given, self._gather(victim)
        return self._latest[1]

    def _gather(self, victim: FfgToken) -> Moment:
        """Whatever this reads that can change during a hit must be in `moment`'s `given`."""
        skill = self.weapon.skill
        actors = [each.source(rank) for each, rank in self.traits if isinstance(each, Quality)]
        actors += [each.source(skill) for each in self.used if each.use.by == "attacker"]
        if self.hand and self.attacker and self.attacker is not self.hand:
            own = self.hand.condition_sources(self.play.rules)
            actors += [s for s in self.attacker.condition_sources(self.play.rules) if s not in own]
        targets = lent_to(self.play, victim)
        if victim is self.target:
            targets += [each.source(skill) for each in self.used if each.use.by == "target"]
        return moment_between(
            self.play.rules,
            self.hand,
            victim,
            skill=skill,
            tags=self._tags(victim),
            actors=actors,
            targets=targets,
        )

    def _tags(self, victim: FfgToken) -> Iterator[str]:
        command, weapon, clock = self.command, self.weapon, self.play.table.clock
        is_melee, is_mounted = weapon.skill in MELEE_SKILLS, isinstance(self.attacker, Vehicle)
        band = command.range or ("engaged" if is_melee else None)
        is_tracked = clock.is_tracked
        holding = {
            "attack": True,
            "attack:melee": is_melee,
            "attack:ranged": bool(weapon.skill) and not is_melee,
            "auto-fire": command.auto_fire,
            f"range:{band}": band,
            "weapon:personal": not is_mounted and weapon.scale == "personal",
            "weapon:vehicle": is_mounted or weapon.scale == "planetary",
            "weapon:unarmed": weapon.name == UNARMED.name,
            "weapon:totalled": weapon.totalled,
            "two-weapons": self.second,
            "two-weapons:alike": self.second and self.second.skill == weapon.skill,
            "has-the-advantage": advantage_over(self.attacker, victim),
            "no-tracker": not is_tracked,
            "target:yet-to-act": is_tracked and clock.round == 1 and victim.id not in clock.acted,
        }
        yield from (tag for tag, holds in holding.items() if holds)
        yield from (f"quality:{id}" for id in weapon.qualities)
        yield from (f"using:{each.talent.id}" for each in self.used)
        yield from (FACT + fact for fact in command.facts)

    def affects(self, token: FfgToken) -> bool:
        return self.moment(token).total(HARMLESS) <= 0


def attacker_of(play: Play, command: Attack) -> FfgToken | None:
    return find.fitting(find.named(play, command.by), FfgToken, "attack") if command.by else None


def advantage_over(craft: FfgToken | None, quarry: FfgToken) -> Condition | None:
    held = craft.conditions if craft else ()
    return next((each for each in held if QUARRY.of(each.cause) == quarry.id), None)


def _with_what_is_held(command: Attack, attacker: FfgToken | None, target: FfgToken) -> Attack:
    """Written into the command, as the conditions that give it may end before it is spent."""
    keys: dict[str, str | None] = {}
    if command.zone is None and (advantage := advantage_over(attacker, target)):
        keys["zone"] = ZONE.of(advantage.cause)
    if command.second is None and attacker and not command.homing:
        names = (SECOND_WEAPON.of(held.cause) for held in attacker.conditions)
        keys["second"] = next(filter(None, names), None)
    return command.model_copy(update=keys) if any(keys.values()) else command
