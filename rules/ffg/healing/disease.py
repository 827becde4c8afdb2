"""Catching a disease, getting worse, and fighting it off."""

from rules.base import limits
from rules.base.arithmetic import Term, total
from rules.base.calls import Call
from rules.base.errors import LimitReached, Refusal, suggest
from rules.base.model import Name, Slug, slug
from rules.base.words import counted, listed
from rules.book.vocabulary import Cause, Effect, PoolChange
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.effects import add_condition, end_conditions, inflict_row
from rules.engine.offering import offer, withdraw
from rules.engine.play import Play
from rules.ffg.checks.dice import Symbols
from rules.ffg.checks.skill_checks import AVERAGE, Check, CheckCommand, make_check, tell_result
from rules.ffg.checks.treatment import refuse_if_gone
from rules.ffg.tokens.characters import INFECTED, Character
from rules.ffg.tokens.choices import DISEASE, STAGE
from rules.ffg.tokens.marks import Infection
from rules.state.clock import MINUTES_A_DAY, Ends, spell_minutes
from rules.state.offers import Job, Option
from rules.state.tokens import Condition, Token

_DAYS = 8
_DAYS_A_THREAT = 2
_SYMBOLS_FOR_MORE = 3
_RECOVERING, _SLUGGISH, _SIDE_EFFECTS = "recovering", "sluggish", "side-effects"
_IMMUNE, _RESISTANT, _SUSCEPTIBLE = "immune", "resistant", "susceptible"
_FATIGUE = PoolChange.model_validate({"setback": 1, "characteristics": ("brawn", "agility")})


class Expose(CheckCommand):
    """The Resilience check to avoid a disease. Immunities are kept under the `disease` named."""

    VERB = "expose"
    EXAMPLE = "expose Kira disease=swamp-fever difficulty=2"

    disease: Name = ""

    def job(self) -> Job:
        return (self.VERB,)


def expose(play: Play, command: Expose) -> None:
    for character in find.each(play, command, Character):
        refuse_if_gone(character)
        withdraw(play, character, command.job())
        history = _history(character, command.disease)
        if history and not command.disease:
            # Two diseases without a name need not be the same one.
            told = ", ".join(dict.fromkeys(history))
            play.log.remind(
                character, f"is {told} to an unnamed disease, which is not counted here."
            )
            history = []
        if _IMMUNE in history and not command.force:
            play.log.announce(character, f"{character} is immune to {command.disease}.")
            continue
        check = Check(
            purpose=f"{character}'s check against {command.disease or 'disease'}",
            subject=character,
            roller=character,
            skills=("resilience",),
            is_asked=True,
            difficulty=AVERAGE,
            setback=int(_SUSCEPTIBLE in history),
            boost=int(_RESISTANT in history),
        )
        if symbols := make_check(play, command, check):
            tell_result(play, check, symbols)
            if not symbols.succeeds:
                _infect(play, character, command)


def _history(character: Character, disease: str) -> list[str]:
    return [
        held.status
        for held in character.conditions
        if held.status in (_IMMUNE, _RESISTANT, _SUSCEPTIBLE)
        and slug(DISEASE.of(held.cause) or "") == slug(disease)
    ]


def _infect(play: Play, character: Character, command: Expose) -> None:
    held, disease = infections(character), command.disease
    if slug(disease) in map(slug, held):
        _offer_worsening(play, character, disease)
        return
    end_conditions(character, lambda each: each.status == _RECOVERING and _is_of(each, disease))
    marks, fresh = character.marks, Infection(difficulty=command.difficulty)
    if held:
        marks.further_infections = marks.further_infections | {slug(disease): fresh}
    else:
        marks.infection, marks.further_infections = fresh, {}
    _give(play, character, disease, Effect(status=INFECTED))
    play.log.remind(character, "may try `resilience` with `infection=yes` at once.")


def _is_of(condition: Condition, disease: str) -> bool:
    return slug(DISEASE.of(condition.cause) or "") == slug(disease)


def infections(character: Character) -> list[str]:
    """The names of the diseases that it has. One may have none."""
    held = (each for each in character.conditions if each.status == INFECTED)
    return [DISEASE.of(each.cause) or "" for each in held]


def _state(character: Character, disease: str) -> Infection:
    return character.marks.further_infections.get(slug(disease), character.marks.infection)


def _set_state(character: Character, disease: str, state: Infection) -> None:
    marks = character.marks
    if slug(disease) in marks.further_infections:
        marks.further_infections = marks.further_infections | {slug(disease): state}
    else:
        marks.infection = state


def _give(
    play: Play, token: Token, disease: str, effect: Effect, *, days: int | None = None
) -> None:
    """In place of any that it has of that status and disease."""
    status = play.rules.status(effect.status or "")
    cause = Cause(label=status.name, choices=DISEASE.given(disease), until="removed")
    end_conditions(token, lambda held: held.status == status.id and held.cause == cause)
    ends = Ends() if days is None else Ends(minute=play.table.clock.minute + days * MINUTES_A_DAY)
    add_condition(play, token, effect, cause, ends)
    named = f" ({disease})" if disease else ""
    lasting = "" if days is None else f" for {counted(days, 'day')}"
    summary = (
        "Now only Brawn and Agility checks have the setback." if effect.pool else status.summary
    )
    told = f"{token}: {status.name}"
    play.log.say(token, f"{told}{named}{lasting}. {summary}", public=f"{told}.")


def _meant(play: Play, character: Character, name: str) -> str:
    """The disease of that name, or the nameless one. With no name, the first that is due."""
    held = infections(character)
    if not held:
        raise Refusal(f"{character} is not infected. The first check is `expose`.")
    if not name:
        return min(held, key=lambda each: minutes_to_next_try(play, character, each))
    found = [each for each in held if slug(each) == slug(name)] or [e for e in held if not e]
    if not found:
        raise Refusal(f"{character} does not have `{name}`. {suggest(name, held)}")
    return found[0]


def _name(character: Character, disease: str) -> None:
    """Gives the nameless infection and its stages this name."""

    def named(held: Condition) -> Condition:
        if not (_is_of(held, "") and (held.status == INFECTED or STAGE.of(held.cause))):
            return held
        choices = held.cause.choices | DISEASE.given(disease)
        return held.model_copy(update={"cause": held.cause.model_copy(update={"choices": choices})})

    character.conditions = tuple(map(named, character.conditions))
    further = character.marks.further_infections.items()
    character.marks.further_infections = {key or slug(disease): each for key, each in further}


def minutes_to_next_try(play: Play, character: Character, disease: str) -> int:
    return max(0, _state(character, disease).next_try - play.table.clock.minute)


def infection_check(character: Character, disease: str) -> Check:
    infection = _state(character, disease)
    return Check(
        purpose=f"{character}'s fight against {disease or 'the infection'}",
        subject=character,
        roller=character,
        skills=("resilience",),
        is_asked=True,
        difficulty=AVERAGE if infection.difficulty is None else infection.difficulty,
        boost=infection.boost,
        ability_upgrades=infection.helped,
        upgrades=infection.hindered,
    )


def fight_infection(play: Play, command: CheckCommand, character: Character, name: str) -> None:
    """`name` picks one of several, or names a disease that had none when it was caught."""
    disease = _meant(play, character, name)
    if name and not disease:
        _name(character, disease := name)
    if (wait := minutes_to_next_try(play, character, disease)) and not command.force:
        raise LimitReached(
            f"{character} has fought the infection recently. "
            f"The next try is allowed in {spell_minutes(wait)}."
        )
    check = infection_check(character, disease)
    command = command.model_copy(update={"disease": disease} if disease else {})
    if (symbols := make_check(play, command, check)) is None:
        return
    tell_result(play, check, symbols)
    failed = not symbols.succeeds
    left = Infection(
        difficulty=_state(character, disease).difficulty,
        boost=int(failed and symbols.advantage > 0),
        helped=int(failed and symbols.triumph > 0),
        hindered=int(failed and symbols.despair > 0),
    )

    _set_state(character, disease, left)
    days = _days(play, character, symbols)
    stages = [
        held.cause
        for held in character.conditions
        if STAGE.of(held.cause) and (DISEASE.of(held.cause) is None or _is_of(held, disease))
    ]
    if failed:
        _linger(play, character, disease, days)
    elif stages:
        end_conditions(character, lambda held: held.cause.choices == stages[-1].choices)
        play.log.announce(character, f"{character}: {stages[-1].label} ends, and it is still ill.")
        _bar_next_try(play, character, disease, days)
    else:
        _throw_off(play, character, disease, days)
    _lasting_results(play, character, disease, symbols, days)


def _days(play: Play, character: Character, symbols: Symbols) -> int:
    """To full recovery after a success, or to the next try after a failure."""
    terms = [Term(amount=_DAYS)]
    if symbols.succeeds:
        terms.append(Term(amount=1 - symbols.successes, label="for more successes"))
        terms.append(Term(amount=-max(0, symbols.advantage), label="for Advantage"))
    else:
        terms.append(Term(amount=max(0, -symbols.successes - 1), label="for more failures"))
    terms.append(Term(amount=_DAYS_A_THREAT * symbols.threat, label="for Threat"))
    days = max(1, total(terms))
    play.log.show_sum(character, terms, counted(days, "day"), lead="Days:")
    return days


def _bar_next_try(play: Play, character: Character, disease: str, days: int) -> None:
    infection, next_try = _state(character, disease), play.table.clock.minute + days * MINUTES_A_DAY
    _set_state(character, disease, infection.model_copy(update={"next_try": next_try}))
    changes = {
        "a boost": infection.boost,
        "an ability upgrade": infection.helped,
        "a difficulty upgrade": infection.hindered,
    }
    having = listed(text for text, count in changes.items() if count)
    told = f"{character} may try again in {counted(days, 'day')}"
    play.log.say(character, f"{told}, with {having}." if having else f"{told}.")


def _linger(play: Play, character: Character, disease: str, days: int) -> None:
    end_conditions(character, lambda held: held.status == INFECTED and _is_of(held, disease))
    _give(play, character, disease, Effect(status=INFECTED, pool=_FATIGUE))
    _bar_next_try(play, character, disease, days)
    _offer_worsening(play, character, disease)


def _throw_off(play: Play, character: Character, disease: str, days: int) -> None:
    end_conditions(character, lambda held: held.status == INFECTED and _is_of(held, disease))
    _set_state(character, disease, Infection())
    withdraw(play, character, Worsen().job())
    _give(play, character, disease, Effect(status=_RECOVERING), days=days)


def _lasting_results(
    play: Play, character: Character, disease: str, symbols: Symbols, days: int
) -> None:
    if symbols.advantage >= _SYMBOLS_FOR_MORE:
        _give(play, character, disease, Effect(status=_RESISTANT))
    if symbols.threat >= _SYMBOLS_FOR_MORE:
        _give(play, character, disease, Effect(status=_SLUGGISH), days=days)
    if symbols.succeeds and symbols.triumph:
        _give(play, character, disease, Effect(status=_IMMUNE))
    if symbols.succeeds and symbols.despair:
        options = [
            Option(
                id=_SIDE_EFFECTS,
                label=f"A setback on all checks for {counted(2 * days, 'day')}",
                effects=(Effect(do="side-effects", amount=min(2 * days, limits.AMOUNT)),),
            ),
            Option(
                id=_SUSCEPTIBLE,
                label="A setback against this disease for good",
                effects=(Effect(do="make-susceptible"),),
            ),
        ]
        cause = Cause(label="Despair", choices=DISEASE.given(disease))
        prompt = f"{character}'s Despair: what does the illness leave behind?"
        offer(play, character, prompt, options, cause=cause, optional=False)


def side_effects(play: Play, token: Token, cause: Cause, days: int) -> None:
    _give(play, token, DISEASE.of(cause) or "", Effect(status=_SIDE_EFFECTS), days=days)


def make_susceptible(play: Play, token: Token, cause: Cause, amount: int) -> None:
    _give(play, token, DISEASE.of(cause) or "", Effect(status=_SUSCEPTIBLE))


class Worsen(Command):
    """Takes an infection a stage further. Each stage needs a success of its own to shake off."""

    VERB = "worsen"
    EXAMPLE = "worsen Kira symptom=fever"

    symptom: Slug | None = None
    disease: Name = ""
    """Which, if it has several."""

    def job(self) -> Job:
        return (self.VERB,)


def worsen(play: Play, command: Worsen) -> None:
    for character in find.each(play, command, Character):
        disease = _meant(play, character, command.disease)
        withdraw(play, character, command.job())
        if command.symptom is None:
            _offer_worsening(play, character, disease)
            play.log.say(character, f"The GM picks {character}'s new symptom.")
            continue
        row = play.rules.chart("symptom").row(command.symptom)
        play.log.announce(character, f"{character} gets worse: {row.name}. {row.summary}")
        cause = Cause(
            label=row.name,
            choices=STAGE.given(play.table.new_id("stage", character.id)) | DISEASE.given(disease),
            until="removed",
        )
        inflict_row(play, character, row, cause)


def _offer_worsening(play: Play, character: Character, disease: str) -> None:
    call = Call(verb=Worsen.VERB, targets=(character.id,), values={"disease": disease})
    options = [
        Option(id=row.id, label=row.name, calls=(call.with_values({"symptom": row.id}),))
        for row in play.rules.chart("symptom").rows
    ]
    offer(
        play,
        character,
        f"Does {character}'s {disease or 'disease'} get worse?",
        options,
        job=Worsen().job(),
    )
