"""The active qualities: what each costs and what it does."""

from typing import Annotated, Literal

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.model import AnyCase
from rules.base.words import counted, listed
from rules.book.vocabulary import Cause, Effect, Span, Suffering, Until
from rules.engine import find
from rules.engine.commands import OwnTokenCommand
from rules.engine.effects import add_condition, end_conditions, moment
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import (
    AVERAGE,
    HARD,
    Check,
    CheckCommand,
    make_check,
    needs_a_person,
    offer_check,
    own_check,
    tell_result,
)
from rules.ffg.combat.strike import Strike
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.state.offers import Job
from rules.state.steps import Term
from rules.state.tokens import Condition, Token

ACTIVE = (
    *("linked", "auto-fire", "blast", "burn", "concussive"),
    *("disorient", "ensnare", "knockdown", "stun"),
)
_ON_CHARACTERS_ONLY = ("concussive", "disorient", "stun")
_STATUSES = {
    "burn": "burning",
    "concussive": "staggered",
    "disorient": "disoriented",
    "ensnare": "immobilized",
    "knockdown": "prone",
}
_PRICE = 2
_PRICE_OF_A_BLAST_THAT_MISSED = 3
_QUALITY = "quality"
_ESCAPES = {"burn": ("coordination", AVERAGE), "ensnare": ("athletics", HARD)}


def price(strike: Strike, quality: str) -> int:
    """In Advantage. A Triumph pays for any one."""
    if quality == "knockdown":
        return _PRICE + max(0, strike.target.statistic("silhouette") - 1)
    return _PRICE if strike.symbols.succeeds else _PRICE_OF_A_BLAST_THAT_MISSED


def is_available(strike: Strike, quality: str) -> bool:
    """Whether it could be activated now, were it paid for."""
    rating, used = strike.weapon.qualities.get(quality, 0), strike.progress.bought.count(quality)
    if not rating or (quality != "auto-fire" and used >= (rating if quality == "linked" else 1)):
        return False
    if quality == "blast":
        return True
    target = strike.target
    fits = isinstance(target, Character) or quality not in _ON_CHARACTERS_ONLY
    reaches = quality == "auto-fire" or (strike.affects(target) and not target.is_gone)
    return strike.symbols.succeeds and fits and reaches


def activate(play: Play, strike: Strike, quality: str) -> None:
    rating, target = strike.weapon.qualities[quality], strike.target
    match quality:
        case "linked":
            strike.hit(play, target, lead="Linked:")
        case "auto-fire":
            declared = strike.command.also[strike.progress.bought.count(quality) :]
            victim = _victim(play, declared[0]) if declared else target
            strike.hit(play, victim, lead="Auto-fire:")
        case "blast":
            _blast(play, strike, rating)
        case "stun":
            play.log.announce(target, f"Stun hits {target}, past any soak.")
            strike.take(play, target, strain=rating)
        case _:
            _afflict(play, strike, quality, rating)


def _victim(play: Play, id: str) -> FfgToken:
    return find.fitting(find.named(play, id), FfgToken, "attack")


def blast_catches_target(strike: Strike) -> bool:
    """A hit spares the one who took it, but not the rest of its group."""
    if not strike.symbols.succeeds:
        return True
    return bool(strike.progress.bystanders and strike.target.members_standing())


def _blast(play: Play, strike: Strike, rating: int) -> None:
    target = strike.target
    caught = [_victim(play, id) for id in strike.command.engaged if id != target.id]
    if blast_catches_target(strike):
        caught.insert(0, target)
    if not caught:
        play.log.announce(target, "The Blast catches nobody. Name those near with `engaged`.")
    for victim in caught:
        members = victim.members_standing() or 1
        if victim is target and strike.symbols.succeeds:
            members = min(members, strike.progress.bystanders)
        for _ in range(min(members, limits.DICE) if settings(play).blast_per_minion else 1):
            strike.deal(play, victim, Term(amount=rating, label="Blast"), "Blast:")


def _afflict(play: Play, strike: Strike, quality: str, rating: int) -> None:
    target, status = strike.target, play.rules.status(_STATUSES[quality])
    effect = Effect(status=status.id)
    if quality == "burn":
        damage = min(limits.AMOUNT, strike.to_scale(strike.weapon.damage, target))
        effect = Effect(status=status.id, each_turn=(Effect(suffer=Suffering(damage=damage)),))
    until: Until = "removed" if quality == "knockdown" else Span(rounds=rating)
    cause = Cause(label=quality.title(), by=strike.owner, choices={_QUALITY: quality}, until=until)
    held = add_condition(play, target, effect, cause, moment(play, target, until))
    lasting = "" if quality == "knockdown" else f" for {counted(rating, 'round')}"
    told = f"{cause.label}: {target} is {status.name.lower()}"
    play.log.say(target, f"{told}{lasting}.", public=f"{told}.")
    if quality in _ESCAPES and isinstance(target, Character):
        _offer_escape(play, target, held, Escape.model_validate({"what": quality}))


class Escape(CheckCommand, OwnTokenCommand):
    """Coordination against Burn (`difficulty=1` on soft ground), or Athletics against Ensnare."""

    VERB = "escape"
    EXAMPLE = "escape Kira what=ensnare successes=1"

    what: Annotated[Literal["burn", "ensnare"], AnyCase] | None = None

    def job(self) -> Job:
        return (self.VERB, self.what or "")


def _escape_check(character: Character, quality: str) -> Check:
    purpose = f"{character}'s escape from {quality.title()}"
    return own_check(purpose, character, *_ESCAPES[quality])


def _offer_escape(play: Play, character: Character, held: Condition, command: Escape) -> None:
    check = _escape_check(character, held.cause.choices[_QUALITY])
    offer_check(play, command, check, condition=_lapsing_with(play, character, held))


def escape(play: Play, command: Escape) -> None:
    character = find.one(play, command, Character)
    wanted = [command.what] if command.what else [*_ESCAPES]
    held = next((c for c in character.conditions if c.cause.choices.get(_QUALITY) in wanted), None)
    if held is None:
        raise Refusal(f"{character} is not under {listed(map(str.title, wanted), 'or')}.")
    quality = held.cause.choices[_QUALITY]
    check = _escape_check(character, quality)
    command = command.model_copy(update={"what": quality})
    if not needs_a_person(command, check) and (symbols := make_check(play, command, check)):
        tell_result(play, check, symbols)
        if symbols.succeeds:
            end_conditions(character, lambda each: each.cause.choices.get(_QUALITY) == quality)
            return
    again = Escape.model_validate({"what": quality, "difficulty": command.difficulty})
    _offer_escape(play, character, held, again)


def _lapsing_with(play: Play, token: Token, condition: Condition) -> str:
    """The `condition` for an offer that lapses when this one ends, but leaves it when answered."""
    twin = Effect(status=condition.status)
    return add_condition(play, token, twin, condition.cause, condition.ends).id
