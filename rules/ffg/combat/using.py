"""Using a talent outside an attack, or paying for one ahead of the attack that it changes."""

from typing import Self

from rules.base.errors import LimitReached, Refusal, suggest
from rules.base.model import Name, Positive, References
from rules.base.words import counted
from rules.book.modifiers import RANK
from rules.book.traits import trait_id
from rules.book.vocabulary import Cause, Effect
from rules.engine import find
from rules.engine.acting import helplessness, may_act
from rules.engine.commands import OwnTokenCommand
from rules.engine.effects import end_conditions, inflict
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import (
    Check,
    CheckCommand,
    make_check,
    needs_a_person,
    tell_result,
)
from rules.ffg.combat.prices import Used, pay
from rules.ffg.combat.strike import Strike
from rules.ffg.harm.effort import ManeuverCommand, take_maneuver
from rules.ffg.harm.wounds import restore
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.choices import READIED
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import REROLL
from rules.ffg.tokens.moments import measure_of
from rules.ffg.tokens.traits import Happening, SkillCheck, Talent
from rules.state.offers import Job
from rules.state.tokens import Token

_READIED = "readied"


class UseTalent(CheckCommand, OwnTokenCommand, ManeuverCommand):
    """Uses a talent that has a price or takes an action, such as Second Wind or Dodge."""

    VERB = "use"
    EXAMPLE = "use Kira talent=dodge points=2"

    talent: Name
    points: Positive = 1
    """The strain to spend, where that is a choice."""
    on: References = ()
    """Whom it is meant for, in order."""

    def pinned(self, play: Play) -> Self:
        ids = tuple(token.id for token in find.targets(play, self.on))
        return super().pinned(play).model_copy(update={"on": ids} if ids else {})

    def job(self) -> Job:
        return (self.VERB, trait_id(self.talent))


def use_talent(play: Play, command: UseTalent) -> None:
    holder = find.one(play, command, FfgToken)
    used = _usable(play, holder, command)
    if used.use.check:
        _use_with_check(play, command, used, used.use.check)
        return
    if is_readied(used):
        raise Refusal(
            f"{holder} has already paid for {used.talent.name}, which waits for the roll."
        )
    reached = _reached(play, command, used)
    if not _may_use(play, command, used):
        return
    pay(play, used, force=command.force)
    if used.use.by == "holder":
        for token in reached:
            _happen(play, used, used.use, token, used.rank)
    elif any(rule.modify == REROLL.id for rule in used.talent.rules):
        play.log.remind(holder, "rolls that check again, and the second roll stands.")
    else:
        _ready(play, used)


def _may_use(play: Play, command: UseTalent, used: Used) -> bool:
    if not used.use.maneuver:
        return may_act(play, command, [used.holder], helplessness(play, used.holder))
    given = [str(effect.get("status")) for effect in used.use.effects]
    return take_maneuver(play, command, used.holder, keeping=given)


def _reached(play: Play, command: UseTalent, used: Used) -> list[Token]:
    holder, name, reaches = used.holder, used.talent.name, used.use.reaches
    if "force-rating" in str(used.use.effects) and not measure_of(holder, "force-rating"):
        raise Refusal(f"{name} needs {holder}'s Force rating, as a trait: Force Rating 2")
    if reaches is None:
        return [holder]
    others = [token for token in find.targets(play, command.on) if token is not holder]
    most = reaches if isinstance(reaches, int) else measure_of(holder, reaches)
    if not others:
        raise Refusal(f"Say whom {name} is meant for, besides {holder}. By command: on=NAME")
    if len(others) > most and not command.force:
        raise LimitReached(f"{holder}'s {name} reaches {counted(most, 'other')}.")
    return others


def usable_talents(play: Play, holder: FfgToken, points: int = 1) -> dict[str, Used]:
    return {
        id: Used(holder, known, use, points)
        for id, known in holder.talents(play.rules).items()
        if (use := known.talent.use) and (use.by == "holder" or known.talent.acts_on_the_roll)
    }


def _usable(play: Play, holder: FfgToken, command: UseTalent) -> Used:
    usable = usable_talents(play, holder, command.points)
    talent = play.rules.trait(Talent, command.talent)
    if talent and talent.id in usable:
        return usable[talent.id]
    if talent and talent.use and holder.rank_of(play.rules, talent.id):
        raise Refusal(f"{talent.name} is used on a hit: press its button on that attack's entry.")
    raise Refusal(f"{holder} has no `{command.talent}` to use. {suggest(command.talent, usable)}")


def _use_with_check(play: Play, command: UseTalent, used: Used, wanted: SkillCheck) -> None:
    holder = used.holder
    named = (
        find.fitting(token, Character, command.VERB) for token in find.targets(play, command.on)
    )
    if not (others := [token for token in named if token is not holder]):
        raise Refusal(
            f"Say whom {used.talent.name} is meant for, besides {holder}. By command: on=NAME,NAME"
        )
    check = Check(
        purpose=f"{holder}'s {used.talent.name}",
        subject=holder,
        roller=holder,
        skills=wanted.skills,
        difficulty=used.rank if wanted.difficulty == "rank" else wanted.difficulty,
        is_asked=used.use.maneuver,
    )
    is_rolled_now = not needs_a_person(play, command, check)
    if used.use.maneuver and is_rolled_now and not _may_use(play, command, used):
        return
    if (symbols := make_check(play, command, check)) is None:
        return
    pay(play, used, force=command.force)
    tell_result(play, check, symbols)
    talents = holder.talents(play.rules).values()
    forms = (used.talent.id, used.talent.includes)
    sequels = [k for k in talents if k.talent.after and k.talent.after.talent in forms]
    for place, token in enumerate(others[: max(0, symbols.successes)]):
        _happen(play, used, used.use, token, 1 + max(0, symbols.advantage) * (place == 0))
        for known in sequels:
            assert known.talent.after
            _happen(play, used._replace(known=known), known.talent.after, token, known.rank)


def _happen(play: Play, used: Used, what: Happening, token: Token, rank: int) -> None:
    effects = what.effects_at(lambda name: rank if name == RANK else measure_of(used.holder, name))
    inflict(play, token, effects, Cause(label=used.talent.name, by=used.holder.id))


def recover_strain(play: Play, token: Token, cause: Cause, strain: int) -> None:
    restore(play, find.fitting(token, FfgToken, "recover-strain"), strain=strain)


def _ready(play: Play, used: Used) -> None:
    """For a roll that is made elsewhere, whose dice must be known beforehand."""
    rules = tuple(
        rule.model_copy(
            update={
                "add": used.rank if rule.add == RANK else rule.add,
                "when": rule.when + used.use.when,
            }
        )
        for rule in used.talent.rules
    )
    cause = Cause(label=used.talent.name, choices=READIED.given(used.talent.id), until="encounter")
    inflict(play, used.holder, [Effect(status=_READIED, rules=rules)], cause)


def is_readied(used: Used) -> bool:
    return any(READIED.of(held.cause) == used.talent.id for held in used.holder.conditions)


def readied_for(strike: Strike) -> list[Used]:
    """The talents that were paid for ahead of this attack."""
    sides = (strike.hand, strike.target, *find.crew_of(strike.play, strike.target))
    if not any(token and token.has(_READIED) for token in sides):
        return []
    return [used for by in ("attacker", "target") for used in strike.usable(by) if is_readied(used)]


def end_readied(strike: Strike) -> None:
    for used in readied_for(strike):
        ended = [
            held for held in used.holder.conditions if READIED.of(held.cause) == used.talent.id
        ]
        end_conditions(used.holder, ended.__contains__)
        strike.play.log.say(used.holder, f"{used.holder}: {used.talent.name} is used up.")
