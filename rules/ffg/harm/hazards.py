"""Fire, acid, vacuum, suffocation and falling."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, Self

from rules.base.arithmetic import Term, total
from rules.base.calls import Call
from rules.base.model import AnyCase, Positive, Reference, Slug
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
_PERILS = ("in-fire", "in-acid", "in-vacuum", "suffocating", _HOLDING_BREATH)
"""They end with the hazards, also where they were given by hand."""


class Hazard(Command):
    """Puts a character in fire, acid, vacuum or suffocation. `what=none` ends them all."""

    VERB = "hazard"
    EXAMPLE = "hazard Kira what=fire rating=3"

    what: Slug
    rating: Positive | None = None
    """The wounds that fire or acid deals each turn."""
    aboard: Reference | None = None
    """The craft whose damage brings it, for one who is not listed in its crew."""

    def pinned(self, play: Play) -> Self:
        ids = {"aboard": find.named(play, self.aboard).id} if self.aboard else {}
        return super().pinned(play).model_copy(update=ids)


def hazard(play: Play, command: Hazard) -> None:
    row = None if command.what == "none" else play.rules.chart(_HAZARD).row(command.what)
    given = [effect.status for effect in row.effects] if row else []
    for character in find.each(play, command, Character):
        if row is None:
            end_conditions(character, lambda held: HAZARD.of(held.cause) or held.status in _PERILS)
            play.log.announce(character, f"{character} is out of danger.")
            continue
        end_conditions(
            character, lambda held: HAZARD.of(held.cause) == row.id or held.status in given
        )
        choices = HAZARD.given(row.id) | RATING.given(command.rating)
        play.log.announce(character, f"{character}: {row.name}. {row.summary}")
        craft = find.named(play, command.aboard).id if command.aboard else None
        cause = Cause(label=row.name, by=craft, choices=choices, until="encounter")
        inflict_row(play, character, row, cause)


def offer_hazard(play: Play, craft: Token, cause: Cause, what: str) -> None:
    """Only the GM knows who aboard is in the way, and who wears a suit."""
    call = Call(verb="hazard", values={"what": what, "aboard": craft.id})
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


def _of_a_character(
    action: Callable[[Play, Character, Cause, int], None],
) -> Callable[[Play, Token, Cause, int], None]:
    """It repeats as time passes, which must go on whatever it was given to."""

    def guarded(play: Play, token: Token, cause: Cause, amount: int) -> None:
        if isinstance(token, Character):
            action(play, token, cause, amount)
        else:
            play.log.remind(token, f"is no character, so {cause.label} is for the GM to apply.")

    return guarded


@_of_a_character
def scorch(play: Play, character: Character, cause: Cause, usual_rating: int) -> None:
    what = cause.label.lower().removeprefix("in ")
    play.log.announce(character, f"{character} is hurt by the {what}.")
    hurt(play, character, wounds=RATING.of(cause) or usual_rating)


@_of_a_character
def decompress(play: Play, character: Character, cause: Cause, wounds: int) -> None:
    """Past the threshold it brings one critical each time, the one for crossing it included."""
    if character.stats.droid:
        return
    play.log.announce(character, f"{character} is hurt by the vacuum.")
    due = take_damage(play, character, wounds=wounds)
    is_past = character.has_strain and character.wounds > character.wound_threshold
    roll_due(play, character, replace(due, threshold=is_past))


@_of_a_character
def suffocate(play: Play, character: Character, cause: Cause, strain: int) -> None:
    if character.stats.droid:
        return
    play.log.announce(character, f"{character} has no air.")
    hurt(play, character, strain=strain)
    if character.has_strain and character.strain > character.statistic("st"):
        roll_critical(play, character, "suffocation-critical")


@_of_a_character
def hold_breath(play: Play, character: Character, cause: Cause, amount: int) -> None:
    """For as many rounds as its Brawn. A droid has no breath to run out of."""
    if not character.stats.droid:
        rounds = Span(rounds=character.statistic("brawn"))
        inflict(play, character, [Effect(status=_HOLDING_BREATH, until=rounds)], cause)


@_of_a_character
def run_out_of_air(play: Play, character: Character, cause: Cause, amount: int) -> None:
    """Starts the suffocation, and plays the start of this turn for it."""
    if character.stats.droid or character.has(_HOLDING_BREATH) or character.has("suffocating"):
        return
    row = play.rules.chart(_HAZARD).row("suffocation")
    play.log.announce(character, f"{character}: {row.name}. {row.summary}")
    own = {"label": row.name, "choices": cause.choices | HAZARD.given(row.id), "until": "encounter"}
    inflict_row(play, character, row, cause.model_copy(update=own))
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
