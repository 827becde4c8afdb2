"""Carries out the vocabulary of `rules.book.vocabulary`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from rules.base import limits
from rules.base.errors import Refusal
from rules.base.words import counted
from rules.book.bars import BARS
from rules.book.charts import Chart, Row
from rules.book.vocabulary import Cause, Effect, RolledAmount, Span, Until
from rules.engine import find
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.state.clock import Ends
from rules.state.offers import Option
from rules.state.tokens import Condition, Critical, Token


def inflict(play: Play, token: Token, effects: Iterable[Effect], cause: Cause) -> None:
    play.effect_depth += 1
    play.effects_played += 1
    if play.effect_depth > limits.EFFECT_DEPTH or play.effects_played > limits.EFFECTS_A_REQUEST:
        raise Refusal(f"The effects of {cause.label} lead to each other without end.")
    try:
        for effect in effects:
            if _applies(play, token, effect, cause):
                timed = cause.model_copy(update={"until": effect.until}) if effect.until else cause
                for victim in _victims(play, token, effect):
                    _inflict_one(play, victim, effect, timed, origin=token)
    finally:
        play.effect_depth -= 1


def _applies(play: Play, token: Token, effect: Effect, cause: Cause) -> bool:
    if effect.when and not _holds(play, token, effect.when, cause):
        return False
    if effect.unless and _holds(play, token, effect.unless, cause):
        return False
    if effect.chance is None:
        return True
    face = play.dice.roll(100, "chance")
    verdict = "it happens" if face <= effect.chance else "it does not happen"
    play.log.say(
        token, f"{cause.label}: {face} against a chance of {effect.chance}%, so {verdict}."
    )
    return face <= effect.chance


def _holds(play: Play, token: Token, test: str, cause: Cause) -> bool:
    if test in play.game.tests:
        return play.game.tests[test](play, token, cause)
    return bool(getattr(play.rules.settings, test.replace("-", "_")))


def _victims(play: Play, token: Token, effect: Effect) -> list[Token]:
    match effect.on:
        case "crew":
            return find.crew_of(play, token)
        case "pilot":
            return [play.table.get(token.pilot) or token]
        case "craft":
            return [find.craft_of(play, token) or token]
    return [token]


def _inflict_one(play: Play, token: Token, effect: Effect, cause: Cause, origin: Token) -> None:
    game = play.game
    lasting = effect.lasting_part()
    if lasting and not _holds_already(token, lasting, cause):
        what = play.rules.status(lasting.status or cause.status).name
        pilot = origin.pilot or origin.id
        ends = moment(play, token, cause.until, pilot=pilot, giver=cause.by, what=what)
        was_gone = token.is_gone
        with telling_state(play, token) if lasting.statistics_changed() else nullcontext():
            add_condition(play, token, lasting, cause, ends)
        if token.is_gone and not was_gone:
            play.log.announce(token, f"{token} is {what.lower()}.")
    if effect.suffer:
        game.suffer(play, token, effect.suffer, cause)
    if effect.remind:
        play.log.remind(token, effect.remind)
    if effect.do:
        amount = _rolled_aloud(play, token, effect.amount, cause.label)
        game.actions[effect.do](play, token, cause, amount)
    if effect.roll and (chart := _chart_in_force(play, token, effect.roll, cause, rolled=True)):
        roll_on(play, token, chart, cause)
    if effect.choose and (chart := _chart_in_force(play, token, effect.choose, cause)):
        choose_from(play, token, chart, cause)
    if effect.effects:
        inflict(play, token, effect.effects, cause)


def _chart_in_force(
    play: Play, token: Token, id: str, cause: Cause, *, rolled: bool = False
) -> Chart | None:
    """A lasting effect may outlive the pack that it came from, and time must go on."""
    chart = play.rules.charts.get(id)
    if chart and (chart.head.die or not rolled):
        return chart
    problem = f"calls for the table `{id}`, which no pack in force has. The GM decides"
    play.log.say(token, f"{token}: {cause.label} {problem} what happens.", secret=True)
    return None


def _holds_already(token: Token, effect: Effect, cause: Cause) -> bool:
    """A bare status that only a person removes, such as prone, must not pile up hit after hit."""
    if cause.until != "removed" or effect != Effect(status=effect.status):
        return False
    return any(held.effect == effect and held.cause.until == "removed" for held in token.conditions)


def rolled(play: Play, amount: RolledAmount, purpose: str) -> int:
    if isinstance(amount, int):
        return amount
    return sum(play.dice.roll(6, purpose) for _ in range(int(amount.removesuffix("D"))))


def _rolled_aloud(play: Play, token: Token, amount: RolledAmount, label: str) -> int:
    total = rolled(play, amount, "amount")
    if isinstance(amount, str):
        play.log.say(token, f"{token}: {amount} for {label} rolls {total}.")
    return total


def moment(
    play: Play,
    token: Token,
    until: Until,
    *,
    pilot: str | None = None,
    giver: str | None = None,
    what: str = "Affected",
) -> Ends:
    """When `what` will end, if it starts now and lasts `until`."""
    clock = play.table.clock

    def length(amount: RolledAmount, unit: str) -> int:
        total = rolled(play, amount, f"{unit}s")
        if isinstance(amount, str):
            play.log.say(token, f"{token}: {what} for {counted(total, unit)}, on {amount}.")
        return total

    match until:
        case "next-turn" | "pilots-next-turn":
            whose = token.id if until == "next-turn" else pilot or token.id
            return Ends(turn_of=whose, turn_round=clock.next_turn_round(whose))
        case "this-turn":
            whose = clock.turn or token.id
            return Ends(turn_of=whose, turn_round=clock.round, round=clock.round)
        case "givers-next-turn" | "before-givers-next-turn":
            whose = giver or token.id
            # The round is for a giver who leaves the fight, and has no more turns.
            return Ends(
                turn_of=whose,
                turn_round=clock.next_turn_round(whose),
                at_start=until == "before-givers-next-turn",
                round=clock.round + 1,
            )
        case "this-round" | "next-round":
            return Ends(round=clock.round + (until == "next-round"))
        case "next-check":
            return Ends(check=True)
        case "encounter":
            return Ends(encounter=True)
        case Span(rounds=int() | str() as amount):
            rounds = length(amount, "round")
            last_turn = clock.next_turn_round(token.id) + rounds - 1
            return Ends(turn_of=token.id, turn_round=last_turn, round=clock.round + rounds)
        case Span(round_ends=int() | str() as amount):
            return Ends(round=clock.round + length(amount, "round"))
        case Span(minutes=int() | str() as amount):
            return Ends(minute=clock.minute + length(amount, "minute"))
    return Ends()


def add_condition(play: Play, token: Token, effect: Effect, cause: Cause, ends: Ends) -> Condition:
    status = effect.status or cause.status
    condition = Condition(
        id=play.table.new_id(status, token.id), status=status, cause=cause, effect=effect, ends=ends
    )
    token.conditions += (condition,)
    return condition


def end_conditions(token: Token, test: Callable[[Condition], object]) -> list[Condition]:
    """Removes them with no further effect, so a countdown is cancelled."""
    ended = [condition for condition in token.conditions if test(condition)]
    token.conditions = tuple(kept for kept in token.conditions if kept not in ended)
    token.conditions_ended(ended)
    return ended


def end_aboard(play: Play, craft: Token, ended: Sequence[Condition]) -> None:
    """A craft has lost these conditions, so what they did to those aboard ends too."""
    if not craft.is_craft:
        return
    lost = {condition.status for condition in ended}
    if all(lost.isdisjoint(status.ends_with) for status in play.rules.statuses.values()):
        return

    def follows(held: Condition) -> bool:
        causes = play.rules.status(held.status).ends_with
        return not lost.isdisjoint(causes) and not any(map(craft.has, causes))

    def is_aboard(token: Token) -> bool:
        return token.id in craft.crew or any(c.cause.by == craft.id for c in token.conditions)

    for member in play.table.where(lambda t: any(map(follows, t.conditions)) and is_aboard(t)):
        for status in dict.fromkeys(held.status for held in end_conditions(member, follows)):
            play.log.announce(member, f"{member}: {play.rules.status(status).name} ends.")


@contextmanager
def telling_state(play: Play, token: Token) -> Iterator[None]:
    """Announces what the block did that anyone at the table could see."""

    def ways_out() -> list[str]:
        statuses = map(play.rules.status, token.derived_statuses(play.rules))
        bars = {bar.id for bar in BARS}
        return [s.name.lower() for s in statuses if any(rule.modify in bars for rule in s.rules)]

    before, standing = ways_out(), token.members_standing()
    yield
    after = ways_out()
    for state in dict.fromkeys(before + after):
        if (state in before) != (state in after):
            play.log.announce(token, f"{token} is {'no longer ' * (state in before)}{state}.")
    if token.members_standing() not in (standing, 0):
        play.log.announce(token, f"{token}: {token.members_standing()} left.")


# Rows


def inflict_row(play: Play, token: Token, row: Row, cause: Cause) -> None:
    inflict(play, token, row.effects, _under(row, cause))


def _under(row: Row, cause: Cause) -> Cause:
    return cause.model_copy(update={"status": row.id}) if row.icon else cause


def roll_on(play: Play, token: Token, chart: Chart, cause: Cause) -> Row:
    assert chart.head.die is not None
    if row := _row_asked_for(play, chart, cause):
        play.log.announce(token, f"{cause.label}, as chosen: {_told(row)}")
    else:
        face = play.dice.roll(chart.head.die, f"{chart.id}-table")
        row = chart.at(face)
        play.log.announce(token, f"{cause.label}, d{chart.head.die} rolls {face}: {_told(row)}")
    note_on_critical(token, cause, row.name)
    # With no critical on record to name its effects, the row names them.
    named = cause if cause.critical else cause.model_copy(update={"label": row.name})
    inflict_row(play, token, row, named)
    return row


def _row_asked_for(play: Play, chart: Chart, cause: Cause) -> Row | None:
    """The row that was named in advance, or the one that leads to a table which has it."""
    if not (answer := cause.choices.get(chart.head.key)):
        return None

    def leads_to_it(row: Row) -> bool:
        return any(play.rules.chart(each.roll).find(answer) for each in row.effects if each.roll)

    return chart.find(answer) or next(filter(leads_to_it, chart.rows), None)


def choose_from(play: Play, token: Token, chart: Chart, cause: Cause) -> None:
    if answer := cause.choices.get(chart.head.key):
        take_choice(play, token, chart, answer, cause)
        return
    owner = {"gm": None, "attacker": cause.by, "victim": token.id}[chart.head.chooser]
    options = (Option(id=row.id, label=row.name, row=(chart.id, row.id)) for row in chart.rows)
    offer(
        play,
        token,
        f"{token}, {cause.label}: {chart.head.prompt}",
        options,
        owner=owner,
        optional=cause.until not in ("healed", "removed", "forever"),
        cause=cause,
    )


def take_choice(play: Play, token: Token, chart: Chart, answer: str, cause: Cause) -> None:
    unlisted = chart.head.free_text and chart.find(answer) is None
    row = Row(id=answer, name=answer) if unlisted else chart.row(answer)
    play.log.announce(token, f"{token}, {cause.label}: {_told(row)}")
    note_on_critical(token, cause, row.name)
    inflict_row(play, token, row, cause)


def _told(row: Row) -> str:
    return f"{row.name}. {row.summary}".strip()


def note_on_critical(token: Token, cause: Cause, note: str) -> None:
    token.criticals = tuple(
        record.model_copy(update={"note": note}) if record.id == cause.critical else record
        for record in token.criticals
    )


# Criticals


def record_critical(
    play: Play, token: Token, row: Row, *, id: str | None = None, active: bool = True
) -> Critical:
    """Puts it on record. `start_critical` gives it its effects."""
    if len(token.criticals) >= limits.CRITICALS_A_TOKEN:
        raise Refusal(f"{token} has {limits.CRITICALS_A_TOKEN} criticals. Heal some first.")
    record = Critical(
        id=id or play.table.new_id(f"critical:{row.id}", token.id),
        row=row.id,
        name=row.name,
        severity=row.severity,
        summary=row.summary,
        active=active,
        minute=play.table.clock.minute,
        encounter=play.table.clock.encounter,
    )
    token.criticals += (record,)
    return record


def start_critical(
    play: Play, token: Token, row: Row, record: Critical, cause: Cause | None = None
) -> None:
    """`cause` may carry the attacker, and choices made in advance."""
    origin = {"label": row.name, "critical": record.id, "until": "healed"}
    inflict_row(play, token, row, (cause or Cause(label="")).model_copy(update=origin))


def remove_critical(play: Play, token: Token, record: Critical) -> None:
    """Ends its effects too, on the token and on its crew."""
    token.criticals = tuple(kept for kept in token.criticals if kept.id != record.id)
    for member in find.crew_of(play, token):
        end_conditions(member, lambda condition: condition.critical == record.id)
    with telling_state(play, token):
        ended = end_conditions(token, lambda condition: condition.critical == record.id)
    end_aboard(play, token, ended)
