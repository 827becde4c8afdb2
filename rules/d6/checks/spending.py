"""The verbs that spend a Character Point or a Force Point."""

from typing import Self

from rules.base.errors import LimitReached, Refusal
from rules.base.model import Reference
from rules.base.words import listed
from rules.corrections.extras import play_again_with
from rules.corrections.line import after
from rules.d6.checks.actions import for_the_round
from rules.d6.checks.points import extra_for
from rules.d6.tokens.characters import FORCE_POINT, Character
from rules.d6.tokens.marks import SeenRoll
from rules.engine import find
from rules.engine.commands import Command, OwnTokenCommand
from rules.engine.play import Play
from rules.state.history import Entry
from rules.verbs.undo import EntryNumber


class SpendCharacterPoint(Command):
    """Adds a die to a character's last roll, and plays what followed from it again."""

    VERB = "character-point"
    EXAMPLE = "character-point Tirog"
    REREADS_HISTORY = True

    on: Reference | None = None
    """`hit`, `damage`, `resist`, `dodge`, `parry` or `roll`, where its entry has several."""
    entry: EntryNumber | None = None
    review: bool = False
    """If later entries would change, it says how and waits."""

    def open_to_player(self, play: Play) -> bool:
        """Until somebody else has rolled."""
        if not find.actor_controls(play, self.targets):
            return False
        entry = _open_roll(play, self)[2]
        return not any(later.dice or later.hit for later in after(play, entry))

    def pinned(self, play: Play) -> Self:
        command = super().pinned(play)
        if not find.actor_controls(play, self.targets):
            return command  # A refusal would tell of its points.
        roll = _open_roll(play, self)[1]
        return command.model_copy(update={"on": roll.id, "entry": roll.entry})


def _open_roll(play: Play, command: SpendCharacterPoint) -> tuple[Character, SeenRoll, Entry]:
    roller = find.one(play, command, Character)
    if not roller.character_points:
        raise Refusal(f"{roller} has no Character Points. To give some, `set` character-points.")
    known = (roll for roll in roller.marks.seen if play.request.actor.is_gm or not roll.blind)
    rolls = [roll for roll in known if command.entry in (None, roll.entry)]
    named = [roll for roll in rolls if command.on in (None, roll.id, _name_of(roll))]
    if len(named) > 1 or (rolls and not named):
        raise Refusal(f"Say which roll, with `on`: {listed(map(_name_of, rolls), 'or')}.")
    entry = play.history.find(named[0].entry) if named else None
    if entry is None or entry.undone_at is not None:
        raise Refusal(
            f"{roller} has no such roll open to a Character Point. One closes at its limit, "
            "once it has succeeded, with the character's next roll, and with the round."
        )
    return roller, named[0], entry


def _name_of(roll: SeenRoll) -> str:
    return roll.id.partition(":")[0]


def spend_character_point(play: Play, command: SpendCharacterPoint) -> None:
    roller, roll, entry = _open_roll(play, command)
    if any(not 1 <= face <= 6 for face in command.dice):
        raise Refusal("`dice`: a Character Point's die has the faces 1 to 6.")
    play.log.title = f"{roller} spends a Character Point {roll.label}"
    play.log.blind = play.log.blind or entry.blind
    extra = extra_for(roller, roll.id)
    play_again_with(play, entry, extra, faces=command.dice, reviews=command.review)


class SpendForcePoint(OwnTokenCommand):
    """Doubles a character's attributes and skills for this round."""

    VERB = "force-point"
    EXAMPLE = "force-point Tirog"


def force_point_problem(character: Character) -> str:
    if character.marks.tally.has_spent_points:
        return f"{character} has spent Character Points this round, which rules out a Force Point."
    return "" if character.force_points else f"{character} has no Force Point."


def spend_force_point(play: Play, command: SpendForcePoint) -> None:
    for character in find.each(play, command, Character):
        if character.has(FORCE_POINT):
            raise Refusal(f"{character} has already spent a Force Point this round.")
        if (problem := force_point_problem(character)) and not command.force:
            raise LimitReached(problem)
        character.force_points = max(0, character.force_points - 1)
        character.marks.seen = ()
        for_the_round(play, character, FORCE_POINT)
        lasting = "one action" if play.table.clock.between_encounters else "this round"
        told = f"{character} spends a Force Point, and rolls double dice for {lasting}."
        play.log.say(character, f"{told} {character.force_points} left.", public=told)
