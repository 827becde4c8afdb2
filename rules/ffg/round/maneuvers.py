"""Taking a maneuver, or noting a situation that a token is in."""

from typing import Self

from rules.base.errors import LimitReached, Refusal, suggest
from rules.base.model import Name, Reference
from rules.base.words import listed
from rules.book.vocabulary import Cause
from rules.engine import find
from rules.engine.acting import helplessness, may_act
from rules.engine.effects import end_conditions, inflict
from rules.engine.play import Play
from rules.engine.slots import side_of
from rules.engine.timeline import end_shares, note_event, open_encounter
from rules.ffg.checks.carrying import give
from rules.ffg.combat.weapons import no_such_weapon, second_weapons, weapon_named
from rules.ffg.harm.effort import CrewManeuver, give_up_action, hand_on, take_maneuver
from rules.ffg.harm.wounds import hurt
from rules.ffg.tokens.choices import MANEUVER, SECOND_WEAPON
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.figures import ASSISTANCE, MOVE_STRAIN, NO_MOVE
from rules.ffg.tokens.maneuvers import Maneuver
from rules.ffg.tokens.moments import moment_between
from rules.state.tokens import Condition, Token

_MOST_ASSISTANCE = 10


class TakeManeuver(CrewManeuver):
    """Takes a maneuver, such as aim or cover, or notes a situation, such as concealment."""

    VERB = "maneuver"
    EXAMPLE = "maneuver Kira what=aim"

    what: Name
    target: Reference | None = None
    """Whom it assists, or is engaged with."""
    weapon: Name | None = None
    """The second of two."""
    end: bool = False
    """It is no longer in that situation."""

    def check_words(self, play: Play) -> None:
        _known(play, self.what)

    def pinned(self, play: Play) -> Self:
        target = {"target": find.named(play, self.target).id} if self.target else {}
        return super().pinned(play).model_copy(update=target)

    def open_to_player(self, play: Play) -> bool:
        wanted = play.rules.trait(Maneuver, self.what)
        if wanted is None or not super().open_to_player(play):
            return super().open_to_player(play)
        if wanted.needs == "ally" and self.target:
            return side_of(play, find.named(play, self.target)) == "pc"
        doers = (_doer(play, token, wanted) for token in find.each(play, self, FfgToken))
        return all(is_players_to_take(play, doer, wanted) for doer in doers)


def is_players_to_take(play: Play, token: FfgToken, wanted: Maneuver) -> bool:
    is_flown = is_piloting(token, wanted) or wanted.takes == "action"
    return not wanted.for_gm and (not is_flown or has_the_helm(play, token))


def has_the_helm(play: Play, token: FfgToken) -> bool:
    """Whether no other player's character is flying it."""
    pilot = play.table.get(token.pilot)
    return pilot is None or play.request.actor.controls(pilot.id) or bool(helplessness(play, pilot))


def _known(play: Play, name: str) -> Maneuver:
    wanted = play.rules.trait(Maneuver, name)
    if wanted is None:
        known = (each.id for each in play.rules.all_of(Maneuver))
        raise Refusal(f"There is no maneuver `{name}`. {suggest(name, known)}")
    return wanted


def maneuver(play: Play, command: TakeManeuver) -> None:
    wanted = _known(play, command.what)
    for named in find.each(play, command, FfgToken):
        token = _doer(play, named, wanted)
        if command.end:
            _end(play, token, wanted)
        elif _is_paid_for(play, command, token, wanted):
            _carry_out(play, command, token, wanted)


def fits(token: FfgToken, wanted: Maneuver) -> bool:
    return wanted.by in ("any", "craft" if token.is_craft else "character")


def _doer(play: Play, token: FfgToken, wanted: Maneuver) -> FfgToken:
    """A pilot's maneuver is the craft's."""
    craft = find.craft_of(play, token) if wanted.by == "craft" else None
    doer = craft if isinstance(craft, FfgToken) else token
    if not fits(doer, wanted):
        raise Refusal(f"{wanted.name} is for a {wanted.by}, which {token} is not.")
    return doer


def limit_on(play: Play, token: FfgToken, wanted: Maneuver) -> str:
    """Why this one is not open to it, if it is not."""
    size, most = token.statistic("silhouette"), wanted.largest_silhouette
    if most is not None and size > most:
        return f"{wanted.name} is for silhouette {most} or less, and {token} has {size}."
    speed = token.statistic("current-speed") if token.is_craft else 0
    if token.is_craft and speed < wanted.least_speed:
        return f"{wanted.name} needs speed {wanted.least_speed}, and {token} is at {speed}."
    if wanted.below_top_speed and token.is_craft and speed >= token.statistic("speed"):
        return f"{token} is at its top speed."
    causes = token.barred_by(play.rules, NO_MOVE) if wanted.moves else ""
    return causes and f"{token} cannot move: {causes}."


def given_by(token: FfgToken, wanted: Maneuver) -> list[Condition]:
    return [held for held in token.conditions if MANEUVER.of(held.cause) == wanted.id]


def is_piloting(token: FfgToken, wanted: Maneuver) -> bool:
    return token.is_craft and (wanted.by == "craft" or wanted.moves)


def _is_paid_for(play: Play, command: TakeManeuver, token: FfgToken, wanted: Maneuver) -> bool:
    if (problem := limit_on(play, token, wanted)) and not command.force:
        raise LimitReached(problem)
    if wanted.takes == "maneuver":
        piloting = is_piloting(token, wanted)
        return take_maneuver(play, command, token, piloting=piloting, keeping=wanted.statuses)
    if wanted.takes == "action":
        hand = hand_on(play, token, piloting=True, by=command.pinned(play).by) or token
        if not may_act(play, command, [hand]):
            return False
        give_up_action(play, command, hand)
    return True


def _carry_out(play: Play, command: TakeManeuver, token: FfgToken, wanted: Maneuver) -> None:
    hand = hand_on(play, token, piloting=True, by=command.pinned(play).by) or token
    cause = Cause(label=wanted.name, by=hand.id, choices=MANEUVER.given(wanted.id))
    told = f"{token} {wanted.told}" if wanted.told else f"{token}: {wanted.name}"
    if wanted.needs == "ally":
        _assist(play, command, token, wanted, cause, told)
        return
    if wanted.needs == "foe" and command.target:
        _engage(play, token, find.named(play, command.target), wanted, cause, told)
        return
    if command.target:
        raise Refusal(f"{wanted.name} takes no `target`.")
    if wanted.needs == "weapon":
        name = _second_weapon(command, token)
        cause = cause.model_copy(update={"choices": cause.choices | SECOND_WEAPON.given(name)})
        told += f", the second being the {name}"
    if wanted.takes == "action":
        token = hand
    else:
        play.log.announce(token, f"{told}.")
    if wanted.moves:
        _move(play, token)
    earlier = given_by(token, wanted)
    if wanted.again and earlier:
        effects = wanted.again if len(earlier) <= len(wanted.effects) else ()
    else:
        effects = wanted.effects
        end_conditions(token, lambda held: held in earlier or held.status in wanted.ends)
    if any(effect.until for effect in effects):
        open_encounter(play)
    inflict(play, token, effects, cause)


def _move(play: Play, token: FfgToken) -> None:
    note_event(play, token, "move")
    for term in moment_between(play.rules, token, None).terms(MOVE_STRAIN):
        play.log.announce(token, f"{token}: {term.label} takes its toll.")
        hurt(play, token, strain=max(0, term.amount))


def _assist(
    play: Play, command: TakeManeuver, token: FfgToken, wanted: Maneuver, cause: Cause, told: str
) -> None:
    ally = find.named(play, command.target) if command.target else None
    if ally is None or ally is token:
        raise Refusal(
            f"Say whom {token} helps. By command: maneuver NAME what={wanted.id} target=NAME"
        )
    play.log.announce(token, f"{told} {ally}.")
    more = moment_between(play.rules, token, None).total(ASSISTANCE)
    give(play, [ally], wanted.effects * (1 + max(0, min(more, _MOST_ASSISTANCE))), cause)


def _engage(
    play: Play, token: FfgToken, foe: Token, wanted: Maneuver, cause: Cause, told: str
) -> None:
    if foe is token:
        raise Refusal(f"`target` must be another token than {token}.")
    open_encounter(play)
    play.log.announce(token, f"{told} with {foe}.")
    cause = cause.model_copy(update={"share": play.table.new_id(f"share:{wanted.id}")})
    for each in (token, foe):
        inflict(play, each, wanted.effects, cause)


def _second_weapon(command: TakeManeuver, token: FfgToken) -> str:
    if command.weapon:
        if weapon := weapon_named(command.weapon, token.weapons):
            return weapon.name
        raise no_such_weapon(token, command.weapon, token.weapons)
    if len(names := second_weapons(token)) == 1:
        return names[0]
    raise Refusal(f"Say which `weapon` is the second{': ' * bool(names)}{listed(names, 'or')}.")


def _end(play: Play, token: FfgToken, wanted: Maneuver) -> None:
    """Standing up, or leaving a guarded stance early, would save a maneuver or a setback."""
    if wanted.takes != "nothing":
        raise Refusal(f"{wanted.name} ends by itself. The GM can end it sooner, with `status`.")
    if not (given := given_by(token, wanted)):
        raise Refusal(f"{token} does not have {wanted.name}.")
    end_shares(play, end_conditions(token, given.__contains__))
    play.log.announce(token, f"{token}: {wanted.name} ends.")
