"""What Medicine and repairs share: who does the work, on which critical, and how often."""

from collections.abc import Callable
from typing import Self

from rules.base.errors import LimitReached, Refusal
from rules.base.model import Reference
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.checks.skill_checks import CheckCommand
from rules.ffg.settings import settings
from rules.ffg.tokens.characters import Character
from rules.ffg.tokens.common import FfgToken
from rules.state.offers import Option
from rules.state.tokens import Critical, Token
from rules.verbs.edit import critical_named

FIRST_AID = "first-aid"

Obstacle = Callable[[Critical], str]
"""Says why a critical cannot be worked on now, if it cannot."""


class TreatmentCommand(Command):
    by: Reference | None = None
    """Who does it. A player who names nobody means their own character."""

    def helper(self, play: Play) -> Character | None:
        if self.by:
            token = find.named(play, self.by)
            if not isinstance(token, Character):
                raise Refusal(f"`by` must be a character, which {token} is not.")
            return token
        actor = play.request.actor
        own = [each for each in map(play.table.get, actor.tokens) if isinstance(each, Character)]
        return own[0] if actor.role == "player" and len(own) == 1 else None

    def open_to_player(self, play: Play) -> bool:
        helper = self.helper(play)
        return (
            helper is not None and find.actor_controls(play, [helper.id]) and self._on_friends(play)
        )

    def _on_friends(self, play: Play) -> bool:
        tokens = find.targets(play, self.targets)
        return all(token.in_party or find.actor_controls(play, [token.id]) for token in tokens)

    def pinned(self, play: Play) -> Self:
        command, helper = super().pinned(play), self.helper(play)
        return command.model_copy(update={"by": helper.id}) if helper else command


class TreatmentCheck(TreatmentCommand, CheckCommand):
    """Care or repair that needs a roll."""


def able(play: Play, tokens: list[Token]) -> list[Character]:
    """Those of them who are characters on their feet."""
    characters = (token for token in tokens if isinstance(token, Character))
    return [each for each in characters if not (each.is_gone or each.is_down(play.rules))]


def refuse_if_gone(token: FfgToken) -> None:
    if token.is_gone:
        state = "dead" if token.has("dead") else "destroyed"
        raise Refusal(
            f"{token} is {state}. If that is wrong, end it with `status`. "
            f"By command: status NAME remove={state}"
        )


def spend_encounters_try(play: Play, token: FfgToken, id: str) -> None:
    token.marks.tried = token.marks.tried | {id: _scene(play, id)}


def check_encounters_try(play: Play, command: Command, token: FfgToken, id: str, what: str) -> None:
    if token.marks.tried.get(id) == _scene(play, id) and not command.force:
        is_shared = id == FIRST_AID and settings(play).one_first_aid
        is_last = play.table.clock.between_encounters or is_shared
        when = "in the next encounter" if is_last else "when this one ends"
        raise LimitReached(
            f"{token} has had {what} once this encounter. The next try is allowed {when}."
        )


def _scene(play: Play, id: str) -> int:
    """The lull after an encounter counts apart from it, and from the next, whose number it has."""
    if id == FIRST_AID and settings(play).one_first_aid:
        return 2 * latest_encounter(play)
    return 2 * play.table.clock.encounter - play.table.clock.between_encounters


def latest_encounter(play: Play) -> int:
    """The one that is open, or that this lull follows."""
    return play.table.clock.encounter - play.table.clock.between_encounters


def pick_critical(
    play: Play,
    command: Command,
    token: FfgToken,
    name: str | None,
    obstacle: Obstacle,
    chooser: Token | None,
) -> Critical | None:
    """The critical to work on, or None if several would do and the choice has been offered."""
    if not token.criticals:
        raise Refusal(f"{token} has no critical.")
    records = list(token.criticals)
    if name:
        named = critical_named(token, name)
        records = [named] if name == named.id else [r for r in records if r.row == named.row]
    open_to_work = [record for record in records if command.force or not obstacle(record)]
    if not open_to_work:
        raise LimitReached(obstacle(records[0]))
    if name or len(open_to_work) == 1:
        return open_to_work[0]
    offer_criticals(play, command, token, open_to_work, chooser)
    return None


def offer_criticals(
    play: Play, command: Command, token: FfgToken, records: list[Critical], chooser: Token | None
) -> None:
    prompt = f"{token}: which critical is `{command.VERB}` for?"
    options = critical_options(play, command, token, records)
    offer(play, token, prompt, options, owner=chooser.id if chooser else None, job=command.job())
    play.log.say(token, prompt)


def critical_options(
    play: Play, command: Command, token: FfgToken, records: list[Critical]
) -> list[Option]:
    call = command.model_copy(update={"targets": (token.id,)}).pinned(play).call()
    rows = [record.row for record in records]
    return [
        Option(
            id=record.row if rows.index(record.row) == index else record.id,
            label=f"{record.title}, difficulty {record.severity}",
            calls=(call.with_values({"critical": record.id}),),
            job=("treat", record.id),
        )
        for index, record in enumerate(records)
    ]
