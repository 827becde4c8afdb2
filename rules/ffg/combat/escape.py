"""Getting out of what a quality has done, such as burning or being ensnared."""

from rules.base.errors import Refusal, suggest
from rules.base.model import Slug
from rules.base.words import listed
from rules.book.vocabulary import Effect
from rules.engine import find
from rules.engine.commands import OwnTokenCommand
from rules.engine.effects import add_condition, end_conditions
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import (
    Check,
    CheckCommand,
    make_check,
    needs_a_person,
    offer_check,
    own_check,
    tell_result,
)
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.choices import QUALITY
from rules.ffg.tokens.traits import FfgTrait, WayOut
from rules.state.offers import Job
from rules.state.tokens import Condition


class Escape(CheckCommand, OwnTokenCommand):
    """Coordination against Burn (`difficulty=1` on soft ground), or Athletics against Ensnare."""

    VERB = "escape"
    EXAMPLE = "escape Kira what=ensnare successes=1"

    what: Slug | None = None

    def job(self) -> Job:
        return (self.VERB, self.what or "")


def _ways_out(play: Play) -> dict[str, tuple[str, WayOut]]:
    """By a trait's id, its name and the check."""
    traits = play.rules.all_of(FfgTrait)
    return {t.id: (t.name, t.buy.escape) for t in traits if t.buy and t.buy.escape}


def _check(play: Play, character: Character, quality: str) -> Check:
    name, way = _ways_out(play)[quality]
    return own_check(f"{character}'s escape from {name}", character, way.skill, way.difficulty)


def offer_escape(play: Play, character: Character, held: Condition, command: Escape) -> None:
    # An answer ends the offer's condition, so it gets a twin: it then lapses when that would.
    twin = add_condition(play, character, Effect(status=held.status), held.cause, held.ends)
    offer_check(play, command, _check(play, character, command.what or ""), condition=twin.id)


def escape(play: Play, command: Escape) -> None:
    character, ways = find.one(play, command, Character), _ways_out(play)
    if command.what and command.what not in ways:
        raise Refusal(f"`what`: no check ends `{command.what}`. {suggest(command.what, ways)}")
    wanted = [command.what] if command.what else [*ways]
    held = next((each for each in character.conditions if QUALITY.of(each.cause) in wanted), None)
    if held is None:
        raise Refusal(f"{character} is not under {listed((ways[id][0] for id in wanted), 'or')}.")
    quality = QUALITY.of(held.cause) or ""
    command, check = command.model_copy(update={"what": quality}), _check(play, character, quality)
    if not needs_a_person(command, check) and (symbols := make_check(play, command, check)):
        tell_result(play, check, symbols)
        if symbols.succeeds:
            end_conditions(character, lambda each: QUALITY.of(each.cause) == quality)
            return
    offer_escape(play, character, held, Escape(what=quality, difficulty=command.difficulty))
