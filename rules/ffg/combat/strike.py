"""An attack whose roll is known, and the damage of each of its hits."""

from dataclasses import dataclass, field, replace

from pydantic import Field

from rules.base.errors import Refusal
from rules.base.model import Amount, Model, References, Slugs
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
from rules.state.steps import Term, total

PLANETARY = 10
"""Points of personal damage to one of planetary, and of soak to one of armor."""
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
        weapon = weapon_of(command, attacker, target)
        return cls(command=command, weapon=weapon, attacker=attacker, roller=roller, target=target)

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

    def affects(self, token: FfgToken) -> bool:
        return not self._useless_against(token)

    def _useless_against(self, token: FfgToken) -> str:
        qualities = self.weapon.qualities
        if isinstance(token, Character):
            return "Ion" if "ion" in qualities and not token.stats.droid else ""
        return "Stun damage" if "stun-damage" in qualities and "ion" not in qualities else ""

    def hit(self, play: Play, token: FfgToken, *, lead: str = "", less: Term | None = None) -> None:
        """One full hit, which may go on to be a critical."""
        if self.deal(play, token, Term(amount=self.weapon.damage, label="base"), lead, less):
            self.progress.open_hits += (token.id,)

    def deal(
        self, play: Play, token: FfgToken, base: Term, lead: str, less: Term | None = None
    ) -> bool:
        """Adds the successes, takes off soak or armor, and says whether any got through."""
        if useless := self._useless_against(token):
            play.log.announce(token, f"{useless} does nothing to {token}.")
            return False
        successes = max(0, self.symbols.successes)
        terms = [base, Term(amount=successes, label=f"success{'es' * (successes != 1)}")]
        damage = self.to_scale(total(terms), token)
        is_scaled = (self.weapon.scale == "planetary") != isinstance(token, Vehicle)
        other = "planetary" if isinstance(token, Vehicle) else "personal"
        scaled = f" {self.weapon.scale}, or {damage} {other}" if is_scaled else ""
        play.log.show_sum(token, terms, f"{{}}{scaled} damage", lead=lead)

        deflected = [less] if less else []
        terms = [Term(amount=damage, label="damage"), *deflected, self._protection(play, token)]
        dealt = max(0, total(terms))
        track = "strain" if self.weapon.qualities.keys() & {"ion", "stun-damage"} else "wounds"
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

    def _protection(self, play: Play, token: FfgToken) -> Term:
        pierce, breach = (self.weapon.qualities.get(id, 0) for id in ("pierce", "breach"))
        if isinstance(token, Character):
            shield, through = "soak", {"Pierce": pierce, "Breach": PLANETARY * breach}
        else:
            shield, through = "armor", {"Breach": breach}
        amount = token.statistic(shield)
        ignored = [Term(amount=-less, label=label) for label, less in through.items() if less]
        if not ignored:
            return Term(amount=-amount, label=shield)
        if isinstance(token, Character) and token.stats.cortosis:
            return Term(amount=-amount, label="soak with Cortosis")
        held = Term(amount=amount, label=shield)
        if total([held, *ignored]) < 0:
            play.log.show_sum(token, [held, *ignored], f"no {shield}")
            return Term(amount=0)
        return Term(amount=-total([held, *ignored]), parts=(held, *ignored))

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
        rules, on_character = settings(play), isinstance(token, Character)
        vicious = self.weapon.qualities.get("vicious", 0)
        lethal = self.roller.statistic("lethal-blows") if isinstance(self.roller, Character) else 0
        is_oversized = on_character and self.weapon.scale == "planetary"
        modifiers = {
            "Vicious": PER_RANK * vicious * (on_character or rules.vicious_on_vehicles),
            "Lethal Blows": PER_RANK * lethal * on_character,
            "for more triggers": PER_RANK * (triggers - 1),
            "for its scale": rules.planetary_critical_bonus * is_oversized,
        }
        self._roll_critical(play, token, "weapon-critical", modifiers)

    def finish(self, play: Play) -> None:
        """Rolls the criticals that the damage itself has brought."""
        for craft in self._fragile:
            if not craft.is_gone:
                bonus = {"jury-rigged": _JURY_RIGGED_BONUS}
                self._roll_critical(play, craft, "jury-rigged-critical", bonus)
        for token, due in self._due:
            has_had_one = token.id in self._criticals_on and not settings(play).both_criticals
            rolled = replace(due, threshold=False) if has_had_one else due
            roll_due(play, token, rolled, self.owner, self._choices(play, token))

    def _roll_critical(
        self, play: Play, token: FfgToken, purpose: str, modifiers: dict[str, int]
    ) -> None:
        choices = self._choices(play, token)
        roll_critical(play, token, purpose, modifiers, by=self.owner, choices=choices)

    def _choices(self, play: Play, token: FfgToken) -> dict[str, str]:
        if token is not self.target or not isinstance(token, Vehicle):
            return {}
        return hit_choices(play, token, self.command.zone, self.command.component)


def attacker_of(play: Play, command: Attack) -> FfgToken | None:
    return find.fitting(find.named(play, command.by), FfgToken, "attack") if command.by else None
