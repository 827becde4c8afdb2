"""Fire, acid, vacuum, suffocation and falling."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from rules.base.arithmetic import Term, total
from rules.base.calls import Call
from rules.base.model import AnyCase, Positive, Slug
from rules.book.vocabulary import Cause, Effect, Span
from rules.engine import find
from rules.engine.commands import Command, OwnTokenCommand
from rules.engine.effects import end_conditions, inflict, inflict_row
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import AVERAGE, CheckCommand, make_check, own_check
from rules.ffg.harm.criticals import roll_critical
from rules.ffg.harm.wounds import hurt, roll_due, take_damage
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.choices import HAZARD, RATING
from rules.state.offers import Option
from rules.state.tokens import Token

_HAZARD = "hazard"
_HOLDING_BREATH = "holding-breath"


class Hazard(Command):
    """Puts a character in fire, acid, vacuum or suffocation. `what=none` ends them all."""

    VERB = "hazard"
    EXAMPLE = "hazard Kira what=fire rating=3"

    what: Slug
    rating: Positive | None = None
    """The wounds that fire or acid deals each turn."""


def hazard(play: Play, command: Hazard) -> None:
    row = None if command.what == "none" else play.rules.chart(_HAZARD).row(command.what)
    for character in find.each(play, command, Character):
        if row is None:
            end_conditions(character, lambda held: HAZARD.of(held.cause))
            play.log.announce(character, f"{character} is out of danger.")
            continue
        end_conditions(character, lambda held: HAZARD.of(held.cause) == row.id)
        choices = HAZARD.given(row.id) | RATING.given(command.rating)
        play.log.announce(character, f"{character}: {row.name}. {row.summary}")
        inflict_row(play, character, row, Cause(label=row.name, choices=choices, until="encounter"))


def offer_hazard(play: Play, craft: Token, cause: Cause, what: str) -> None:
    """Only the GM knows who aboard is in the way, and who wears a suit."""
    call = Call(verb="hazard", values={"what": what})
    asks = ("rating",) if what == "fire" else ()
    options = [Option(id="some", label="Pick who", calls=(call,), asks=("target", *asks))]
    if aboard := tuple(
        each.id for each in find.crew_of(play, craft) if isinstance(each, Character)
    ):
        calls = (call.model_copy(update={"targets": aboard}),)
        options.insert(0, Option(id="all", label="All aboard", calls=calls, asks=asks))
    offer(
        play,
        craft,
        f"{craft}, {cause.label}: who is caught in the {what}?",
        options,
        cause=cause,
    )


def scorch(play: Play, token: Token, cause: Cause, usual_rating: int) -> None:
    character = find.fitting(token, Character, _HAZARD)
    play.log.announce(character, f"{character} is hurt by the {cause.label.lower()}.")
    hurt(play, character, wounds=RATING.of(cause) or usual_rating)


def decompress(play: Play, token: Token, cause: Cause, wounds: int) -> None:
    """Past the threshold it brings one critical each time, the one for crossing it included."""
    character = find.fitting(token, Character, _HAZARD)
    if character.stats.droid:
        return
    play.log.announce(character, f"{character} is hurt by the vacuum.")
    due = take_damage(play, character, wounds=wounds)
    is_past = character.has_strain and character.wounds > character.wound_threshold
    roll_due(play, character, replace(due, threshold=is_past))


def suffocate(play: Play, token: Token, cause: Cause, strain: int) -> None:
    character = find.fitting(token, Character, _HAZARD)
    if character.stats.droid:
        return
    play.log.announce(character, f"{character} has no air.")
    hurt(play, character, strain=strain)
    if character.has_strain and character.strain > character.statistic("st"):
        roll_critical(play, character, "suffocation-critical")


def hold_breath(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """For as many rounds as its Brawn. A droid has no breath to run out of."""
    character = find.fitting(token, Character, _HAZARD)
    if not character.stats.droid:
        rounds = Span(rounds=character.statistic("brawn"))
        inflict(play, character, [Effect(status=_HOLDING_BREATH, until=rounds)], cause)


def run_out_of_air(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """Starts the suffocation, and plays the start of this turn for it."""
    character = find.fitting(token, Character, _HAZARD)
    if character.stats.droid or character.has(_HOLDING_BREATH) or character.has("suffocating"):
        return
    hazard(play, Hazard(targets=(character.id,), what="suffocation"))
    for held in character.conditions:
        if held.status == "suffocating":
            inflict(play, character, held.effect.each_turn, held.cause)


class _Drop(NamedTuple):
    strain: int
    damage: int = 0
    critical: int = 0
    """The bonus to its own critical, for a fall that always incapacitates."""


_DROPS = {
    "short": _Drop(strain=10, damage=10),
    "medium": _Drop(strain=20, damage=30),
    "long": _Drop(strain=30, critical=50),
    "extreme": _Drop(strain=40, critical=75),
}


class Fall(CheckCommand, OwnTokenCommand):
    """Applies a fall. The symbols of an Athletics or Coordination check, if given, soften it."""

    VERB = "fall"
    EXAMPLE = "fall Kira range=short successes=2"

    range: Annotated[Literal["short", "medium", "long", "extreme"], AnyCase]
    skill: Annotated[Literal["athletics", "coordination"], AnyCase] | None = None
    """Has the check rolled or offered before the fall lands."""


def fall(play: Play, command: Fall) -> None:
    for character in find.each(play, command, Character):
        symbols: Symbols | None = Symbols()
        if command.skill or command.pool or command.symbols_given():
            purpose, skill = f"{character}'s landing", command.skill or "athletics"
            check = own_check(purpose, character, skill, AVERAGE, is_asked=True)
            symbols = make_check(play, command, check)
        if symbols:
            play.log.announce(character, f"{character} falls from {command.range} range.")
            _land(play, character, _DROPS[command.range], symbols)


def _land(play: Play, character: Character, drop: _Drop, symbols: Symbols) -> None:
    terms = [Term(amount=drop.strain), Term(amount=-max(0, symbols.advantage), label="Advantage")]
    strain = max(0, total(terms))
    if terms[1].amount:
        play.log.show_sum(character, terms, f"{strain} strain")
    if drop.critical:
        wounds = max(0, character.wound_threshold + 1 - character.wounds)
        take_damage(play, character, wounds=wounds, strain=strain)
        bonus = [Term(amount=drop.critical, label="for the fall")]
        roll_critical(play, character, "fall-critical", bonus)
        return
    terms = [
        Term(amount=drop.damage, label="damage"),
        Term(amount=-max(0, symbols.successes), label="for successes"),
        Term(amount=-character.statistic("soak"), label="soak"),
    ]
    wounds = max(0, total(terms))
    play.log.show_sum(character, terms, character.spell(wounds=wounds))
    hurt(play, character, wounds=wounds, strain=strain)
