"""What the rows of the vehicle tables do that the plain vocabulary cannot say."""

from collections.abc import Callable
from functools import wraps

from rules.base.calls import Call
from rules.base.words import counted
from rules.book.vocabulary import Cause, Effect, Span
from rules.engine import find
from rules.engine.effects import (
    add_condition,
    end_aboard,
    end_conditions,
    inflict,
    note_on_critical,
    record_critical,
    remove_critical,
    start_critical,
)
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.ffg.harm.hazards import offer_hazard
from rules.ffg.harm.wounds import hurt
from rules.ffg.tokens.characters import Hero
from rules.ffg.tokens.choices import HAZARD, WEAPON, ZONE, ZONE_DOWN, ZONES, Zone
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.vehicles.piloting import LARGEST_TO_LAND, Land, offer_control_check
from rules.state.clock import Ends
from rules.state.offers import DISMISS, Option
from rules.state.tokens import Token

Action = Callable[[Play, Token, Cause, int], None]
ACTIONS: dict[str, Action] = {}


def _action(function: Callable[[Play, Vehicle, Cause, int], None]) -> Action:
    """Lets a row name the function, with hyphens, in its `do`."""
    name = function.__name__.replace("_", "-")

    @wraps(function)
    def on_vehicle(play: Play, token: Token, cause: Cause, amount: int) -> None:
        function(play, find.fitting(token, Vehicle, name), cause, amount)

    ACTIONS[name] = on_vehicle
    return on_vehicle


def _zone(cause: Cause) -> Zone:
    return ZONE.of(cause) or ZONES[0]


def _is_temporary(cause: Cause) -> bool:
    return cause.until not in ("healed", "removed")


@_action
def lower_zone(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    note_on_critical(craft, cause, _zone(cause))
    inflict(play, craft, [Effect(lower={_zone(cause): max(1, amount)})], cause)


@_action
def drop_zone(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    """The zone hit loses all that it has, rather than being capped, so more can be moved in."""
    hit = _zone(cause)
    note_on_critical(craft, cause, hit)
    losses = dict.fromkeys(ZONES, amount) | {hit: getattr(craft.stats, hit)}
    effect = Effect(status=cause.status, lower={z: lost for z, lost in losses.items() if lost})
    inflict(play, craft, [effect], cause.model_copy(update={"choices": ZONE_DOWN.given(hit)}))


@_action
def offer_piloting(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    offer_control_check(play, craft)


@_action
def destabilize_instead(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    row = play.rules.chart("critical-hit").row("destabilized")
    for record in craft.criticals:
        if record.id == cause.critical:
            remove_critical(play, craft, record)
    play.log.announce(
        craft, f"In an atmosphere, {cause.label} is {row.name} instead. {row.summary}"
    )
    start_critical(play, craft, row, record_critical(play, craft, row, id=cause.critical), cause)


@_action
def offer_vacuum_after_countdown(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    rounds = craft.stats.silhouette
    where = "its air" if craft.is_small else "the air of the sections that the GM picks"
    told = f"{craft} loses {where} in {counted(rounds, 'round')}."
    play.log.say(craft, told, public=f"{craft} is losing air.")
    then = Effect(status="depressurized", do="offer-vacuum")
    inflict(play, craft, [Effect(until=Span(round_ends=rounds), then=(then,))], cause)


@_action
def offer_vacuum(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    offer_hazard(play, craft, cause, "vacuum")


@_action
def offer_fire(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    offer_hazard(play, craft, cause, "fire")
    prompt = f"{craft} is on fire. The GM says which check starts to put it out."
    fight = Option(id="put-out", label="The check is passed", effects=(Effect(do="fight-fire"),))
    offer(play, craft, prompt, [fight], cause=cause, optional=False)


@_action
def fight_fire(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    """It takes a round for each 2 of silhouette, and then nobody aboard burns any longer."""
    rounds = 0 if play.table.clock.between_encounters else max(1, (craft.stats.silhouette + 1) // 2)
    burning = [
        (token, held)
        for token in (craft, *find.crew_of(play, craft))
        for held in token.conditions
        if held.critical == cause.critical or HAZARD.of(held.cause) == "fire"
    ]
    for token, held in burning:
        end_conditions(token, held.__eq__)
        if rounds:
            ends = Ends(round=play.table.clock.round + rounds)
            add_condition(play, token, held.effect, held.cause, ends)
    end_aboard(play, craft, [held for token, held in burning if token is craft])
    when = f"will be out in {counted(rounds, 'round')}" if rounds else "is out"
    public = f"The fire on {craft} is {'being put ' * bool(rounds)}out."
    play.log.say(craft, f"The fire on {craft} {when}.", public=public)


@_action
def offer_lost_crew(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    for member in find.crew_of(play, craft):
        if not member.is_gone:
            death = Effect(status="dead", until="removed")
            options = [
                Option(id="lost", label="Lost with it", effects=(death,)),
                Option(id=DISMISS, label="Got out"),
            ]
            prompt = f"{craft} has broken up. Did {member} get out in time?"
            offer(play, member, prompt, options, optional=False)


@_action
def hit_support_droid(play: Play, craft: Vehicle, cause: Cause, strain: int) -> None:
    """Only a player's droid feels it. Of several, the attacker picks."""
    droids = [
        member
        for member in find.crew_of(play, craft)
        if isinstance(member, Hero) and member.in_party and member.stats.droid
        if member.id != craft.pilot
    ]
    if len(droids) == 1:
        hurt(play, droids[0], strain=strain)
    elif droids:
        hit = Call(verb="damage", values={"strain": strain})
        options = [
            Option(id=d.id, label=str(d), calls=(hit.model_copy(update={"targets": (d.id,)}),))
            for d in droids
        ]
        offer(play, craft, f"{craft}: which droid is hit?", options, cause=cause)


@_action
def offer_weapon(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    options = [
        Option(
            id=f"weapon-{index + 1}",
            label=weapon.name,
            effects=(Effect(do="disable-weapon", amount=index),),
        )
        for index, weapon in enumerate(craft.weapons)
    ]
    if len(options) == 1:
        inflict(play, craft, options[0].effects, cause)
    elif options:
        prompt = f"{craft}, {cause.label}: which weapon?"
        lapses = _is_temporary(cause)
        offer(play, craft, prompt, options, owner=cause.by, cause=cause, optional=lapses)


@_action
def disable_weapon(play: Play, craft: Vehicle, cause: Cause, index: int) -> None:
    for weapon in craft.weapons[index : index + 1]:
        play.log.announce(craft, f"{craft}: {weapon.name} is offline.")
        note_on_critical(craft, cause, weapon.name)
        named = cause.model_copy(update={"choices": WEAPON.given(weapon.name)})
        inflict(play, craft, [Effect(status="weapon-offline")], named)


@_action
def offer_landing(play: Play, craft: Vehicle, cause: Cause, amount: int) -> None:
    if craft.stats.silhouette <= LARGEST_TO_LAND:
        command = Land(targets=(craft.id,))
        land = Option(id="land", label="It lands", calls=(command.call(),))
        prompt = f"Landing {craft} without its gear costs hull trauma and system strain."
        lapses = _is_temporary(cause)
        offer(
            play,
            craft,
            prompt,
            [land],
            owner=craft.pilot,
            job=command.job(),
            cause=cause,
            optional=lapses,
        )


def age_offers(play: Play) -> None:
    """A component is back when the round after the hit ends, however late it is chosen."""
    for waiting in list(play.table.offers.values()):
        if waiting.cause and waiting.cause.until == "this-round":
            del play.table.offers[waiting.id]
        elif waiting.cause and waiting.cause.until == "next-round":
            cause = waiting.cause.model_copy(update={"until": "this-round"})
            play.table.offers[waiting.id] = waiting.model_copy(update={"cause": cause})
