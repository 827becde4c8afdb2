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
    tell_result,
)
from rules.ffg.tokens.choices import QUALITY, RATING
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.traits import FfgTrait, SkillCheck
from rules.state.offers import Job
from rules.state.tokens import Condition


class Escape(CheckCommand, OwnTokenCommand):
    """The check that ends Burn (`difficulty=1` on soft ground), Ensnare or Tractor."""

    VERB = "escape"
    EXAMPLE = "escape Kira what=ensnare successes=1"

    what: Slug | None = None

    def job(self) -> Job:
        return (self.VERB, self.what or "")


def _ways_out(play: Play) -> dict[str, tuple[str, SkillCheck]]:
    """By a trait's id, its name and the check."""
    return {t.id: (t.name, t.escape) for t in play.rules.all_of(FfgTrait) if t.escape}


def can_try(token: FfgToken, way: SkillCheck) -> bool:
    """A craft gets free only by piloting."""
    return not token.is_craft or way.skills[0].startswith("piloting")


def _check(play: Play, token: FfgToken, held: Condition) -> Check:
    name, way = _ways_out(play)[QUALITY.of(held.cause) or ""]
    if not can_try(token, way):
        raise Refusal(f"A craft cannot escape from {name}. To end it, use `status`.")
    pilot = play.table.get(token.pilot)
    return Check(
        purpose=f"{token}'s escape from {name}",
        subject=token,
        roller=pilot if isinstance(pilot, FfgToken) else token,
        skills=way.skills,
        difficulty=(RATING.of(held.cause) or 0) if way.difficulty == "rank" else way.difficulty,
        craft=token if token.is_craft else None,
    )


def offer_escape(play: Play, token: FfgToken, held: Condition, command: Escape) -> None:
    # An answer ends the offer's condition, so it gets a twin: it then lapses when that would.
    twin = add_condition(play, token, Effect(status=held.status), held.cause, held.ends)
    offer_check(play, command, _check(play, token, held), condition=twin.id)


def escape(play: Play, command: Escape) -> None:
    token, ways = find.one(play, command, FfgToken), _ways_out(play)
    if command.what and command.what not in ways:
        raise Refusal(f"`what`: no check ends `{command.what}`. {suggest(command.what, ways)}")
    wanted = [command.what] if command.what else [*ways]
    held = next((each for each in token.conditions if QUALITY.of(each.cause) in wanted), None)
    if held is None:
        raise Refusal(f"{token} is not under {listed((ways[id][0] for id in wanted), 'or')}.")
    quality = QUALITY.of(held.cause) or ""
    command, check = command.model_copy(update={"what": quality}), _check(play, token, held)
    if not needs_a_person(play, command, check) and (symbols := make_check(play, command, check)):
        tell_result(play, check, symbols)
        if symbols.succeeds:
            end_conditions(token, lambda each: QUALITY.of(each.cause) == quality)
            return
    offer_escape(play, token, held, Escape(what=quality, difficulty=command.difficulty))
