"""What happens as turns, rounds, encounters and game time pass."""

from collections.abc import Callable, Collection, Iterable

from rules.book.vocabulary import Cause, Effect, Event
from rules.engine.effects import end_aboard, end_conditions, inflict
from rules.engine.offering import leave_to_gm
from rules.engine.play import Play
from rules.state.clock import MINUTES_A_DAY, Clock, Ends
from rules.state.offers import DISMISS, Option
from rules.state.tokens import Condition, Token

_FATES = {
    **dict.fromkeys(("dead", "kill"), " to death"),
    **dict.fromkeys(("destroyed", "destroy", "explode"), " to destruction"),
}


def open_encounter(play: Play) -> None:
    if play.table.clock.between_encounters:
        set_clock(play, between_encounters=False)


def start_turn(play: Play, token: Token) -> None:
    end_turn(play)
    clock = play.table.clock
    is_new = token.id not in clock.acted
    acted = (*clock.acted, token.id) if is_new else clock.acted
    set_clock(play, turn=token.id, acted=acted, between_encounters=False)
    play.log.tell_time(token, f"Round {clock.round}: {token}'s turn.")
    if is_new:
        _expire(
            play, lambda e: e.at_start and e.turn_of == token.id and e.turn_round <= clock.round
        )
        _trigger(play, token, lambda effect: effect.each_turn)
        _remind_of_craft(play, token)


def _remind_of_craft(play: Play, member: Token) -> None:
    for craft in play.table.peek():
        if craft.conditions and member.id in craft.crew and not craft.is_gone:
            effects = (effect for held in craft.conditions for effect in held.effect.each_turn)
            for text in dict.fromkeys(effect.remind for effect in effects if effect.remind):
                play.log.remind(member, f"aboard {craft}, {text}")


def end_turn(play: Play) -> None:
    clock = play.table.clock
    if clock.turn is not None:
        _expire(play, lambda ends: ends.turn_of == clock.turn and ends.turn_round <= clock.round)
        set_clock(play, turn=None)


def end_round(play: Play) -> None:
    end_turn(play)
    clock = play.table.clock
    for token in play.table.where(lambda token: any(c.effect.each_round for c in token.conditions)):
        _trigger(play, token, lambda effect: effect.each_round)
    for hook in play.game.after_round:
        hook(play)
    _expire_rounds_before(play, clock.round + 1)
    _postpone_skipped_turns(play)
    set_clock(play, round=clock.round + 1, acted=(), open_slot=None, claims=())
    open_encounter(play)
    play.log.tell_time(None, f"Round {clock.round + 1} begins.")
    for hook in play.game.round_begins:
        hook(play)


def expire_overdue(play: Play) -> None:
    """For effects that were dated in the past, as an amended hit's are."""
    clock = play.table.clock
    finished = {*clock.acted} - {clock.turn}
    _expire(play, lambda ends: ends.turn_of in finished and ends.turn_round <= clock.round)
    _expire_rounds_before(play, clock.round)


def _expire_rounds_before(play: Play, number: int) -> None:
    _expire(play, lambda ends: ends.round is not None and ends.round < number)


def _postpone_skipped_turns(play: Play) -> None:
    """An effect that waits for a token's Nth turn waits a round longer if it took none."""
    clock = play.table.clock

    def postponed(condition: Condition) -> Condition:
        ends = condition.ends
        if ends.turn_of in (None, *clock.acted) or ends.turn_round <= clock.round:
            return condition
        later = ends.model_copy(update={"turn_round": ends.turn_round + 1})
        return condition.model_copy(update={"ends": later})

    for token in play.table.where(lambda token: any(c.ends.turn_of for c in token.conditions)):
        token.conditions = tuple(map(postponed, token.conditions))


def end_encounter(play: Play, *, quietly: bool = False) -> None:
    end_turn(play)
    if not quietly:
        play.log.announce(None, "The encounter ends.")
    play.table.offers = {id: offer for id, offer in play.table.offers.items() if not offer.optional}
    for token in play.table.where(
        lambda token: any(c.ends.within_encounter for c in token.conditions)
    ):
        token.conditions = tuple(_held_over(play, token, each) for each in token.conditions)
    _expire(play, lambda ends: ends.within_encounter)
    _ask_about_fatal_statuses(play)
    clock = play.table.clock
    play.table.clock = Clock(
        minute=clock.minute, encounter=clock.encounter + 1, between_encounters=True
    )
    for hook in play.game.after_encounter:
        hook(play)


def _held_over(play: Play, token: Token, condition: Condition) -> Condition:
    """A countdown has no rounds left to count, so the GM decides how it ends."""
    if not (condition.effect.then and condition.ends.within_encounter) or token.is_gone:
        return condition
    if condition.ends.encounter:
        return condition
    _ask_how_it_ends(play, token, condition, condition.effect.then)
    return condition.model_copy(update={"ends": Ends()})


def _ask_about_fatal_statuses(play: Play) -> None:
    status, asked = play.rules.status, {offer.condition for offer in play.table.offers.values()}
    for token in play.table.where(lambda t: any(status(c.status).fatal for c in t.conditions)):
        for held in token.conditions:
            if (outcome := status(held.status).fatal) and not (token.is_gone or held.id in asked):
                _ask_how_it_ends(play, token, held, outcome)


def _ask_how_it_ends(
    play: Play, token: Token, condition: Condition, outcome: tuple[Effect, ...]
) -> None:
    ends = [effect.status or effect.do for top in outcome for effect in top.walk()]
    end = next((_FATES[each] for each in ends if each in _FATES), "")
    leave_to_gm(
        play,
        token,
        f"{token}: {condition.cause.label} was still counting down{end}. How does it end?",
        Option(id="happens", label="It runs out", effects=outcome),
        Option(id=DISMISS, label="It is averted"),
        settles=condition,
    )


def pass_time(play: Play, minutes: int, *, overnight: bool = False) -> None:
    """A night or more also ends the encounter, and the lull that follows it."""
    for hook in play.game.during_time:
        hook(play, minutes)
    if overnight or minutes >= MINUTES_A_DAY:
        before = play.table.clock
        end_encounter(play, quietly=before.between_encounters)
        if not before.between_encounters:
            set_clock(play, encounter=play.table.clock.encounter + 1)
    now = play.table.clock.minute + minutes
    set_clock(play, minute=now)
    _expire(play, lambda ends: ends.minute is not None and ends.minute <= now)
    for hook in play.game.after_time:
        hook(play, minutes)


def end_brief_effects(play: Play) -> None:
    """Ends what lasts some turns or rounds. A countdown is left running."""

    def is_brief(condition: Condition) -> bool:
        ends = condition.ends
        return not condition.effect.then and (ends.round, ends.turn_of) != (None, None)

    for token in play.table.where(lambda token: any(map(is_brief, token.conditions))):
        _announce_ends(play, token, end_conditions(token, is_brief))


def note_check(
    play: Play, token: Token, counts: Callable[[Effect], bool], *, is_action: bool
) -> None:
    """The token made a check: what waited for its next one, and `counts`, is used up."""
    use_up(play, token, counts)
    _trigger(play, token, lambda effect: effect.each_check + effect.each_action * is_action)


def use_up(play: Play, token: Token, counts: Callable[[Effect], bool]) -> None:
    """Ends what waited for a check, for all who shared it too."""
    ended = end_conditions(token, lambda held: held.ends_with_a_check and counts(held.effect))
    # What a token was given for this check has just been told of, with its dice.
    for label in dict.fromkeys(held.cause.label for held in ended if held.ends.check):
        play.log.say(token, f"{token}: {label} is used up.")
    end_shares(play, ended)


def end_shares(play: Play, ended: Iterable[Condition]) -> None:
    if shares := {held.cause.share for held in ended if held.cause.share}:
        for other in play.table.where(lambda t: any(c.cause.share in shares for c in t.conditions)):
            end_conditions(other, lambda held: held.cause.share in shares)


def note_event(play: Play, token: Token, event: Event, *, keeping: Collection[str] = ()) -> None:
    """Ends what is lost on it, but for the statuses in `keeping`."""

    def is_lost(held: Condition) -> bool:
        return event in held.effect.lost_on and held.status not in keeping

    if any(map(is_lost, token.conditions)):
        _announce_ends(play, token, ended := end_conditions(token, is_lost))
        end_shares(play, ended)


def set_clock(play: Play, **fields: object) -> None:
    play.table.clock = play.table.clock.model_copy(update=fields)


def _trigger(play: Play, token: Token, pick: Callable[[Effect], tuple[Effect, ...]]) -> None:
    for condition in token.conditions:
        if pick(condition.effect) and condition in token.conditions and not token.is_gone:
            if any(effect.suffer and not effect.when for effect in pick(condition.effect)):
                play.log.announce(token, f"{token}: {condition.cause.label} takes its toll.")
            inflict(play, token, pick(condition.effect), _afterwards(condition))


def _afterwards(condition: Condition) -> Cause:
    return condition.cause.model_copy(update={"until": "healed"})


def _expire(play: Play, is_due: Callable[[Ends], bool]) -> None:
    for token in play.table.where(lambda token: any(is_due(c.ends) for c in token.conditions)):
        ended = end_conditions(token, lambda condition: is_due(condition.ends))
        _announce_ends(play, token, [condition for condition in ended if not condition.effect.then])
        end_aboard(play, token, ended)
        for condition in ended:
            if condition.effect.then and not token.is_gone:
                play.log.announce(token, f"{token}: {condition.cause.label} runs out.")
                inflict(play, token, condition.effect.then, _afterwards(condition))


def _announce_ends(play: Play, token: Token, ended: list[Condition]) -> None:
    for status in dict.fromkeys(condition.status for condition in ended):
        if not token.has(status):
            play.log.announce(token, f"{token}: {play.rules.status(status).name} ends.")
