"""Damage landing on a vehicle or a starship."""

from rules.base.calls import Call
from rules.base.model import Keys
from rules.base.words import listed
from rules.book.charts import Row
from rules.book.vocabulary import Cause
from rules.d6.harm.aboard import hurt_aboard, offer_passenger_damage
from rules.d6.harm.resistance import IncomingDamage, margin_of
from rules.d6.harm.wounds import drop_offers, kill
from rules.d6.settings import settings
from rules.d6.tokens.choices import AIM
from rules.d6.tokens.craft import Craft, Starship
from rules.engine import find
from rules.engine.effects import end_conditions, inflict_row
from rules.engine.offering import leave_to_gm
from rules.engine.play import Play
from rules.state.offers import Option
from rules.state.tokens import Token

ION = "ion-damage"
STATES = "craft-state"
AFTERMATH = "craft-aftermath"
_TOLD = {
    "body": "hull strength",
    "shields": "shields",
    "maneuver": "maneuverability",
    "lost-moves": "speed",
    "top-speed": "speed",
    "penalty": "computer power",
}
"""The keys whose change is told, with what onlookers see it lose."""
_DAMAGED = {"light": "lightly", "medium": "moderately", "heavy": "heavily", "severe": "severely"}


def strike_craft(play: Play, craft: Craft, incoming: IncomingDamage) -> None:
    margin = margin_of(play, craft, incoming)
    if margin is None:
        return
    if craft.is_gone:
        play.log.announce(craft, f"{craft} is already destroyed.")
    elif incoming.stun:
        play.log.announce(craft, f"A stun setting does nothing to {craft}.")
    else:
        before = craft.report(play.rules).flat()
        row = play.rules.chart(ION if incoming.ion else craft.CHART).at(margin)
        _suffer_result(play, craft, row, incoming)
        _say_what_changed(play, craft, before)


def _say_what_changed(play: Play, craft: Craft, before: Keys) -> None:
    now = craft.report(play.rules).flat()
    changed = [key for key in _TOLD if before[key] != now[key]]
    if changed and not craft.is_gone:
        told = ", ".join(f"{key.replace('-', ' ')} {before[key]} → {now[key]}" for key in changed)
        seen = listed(dict.fromkeys(_TOLD[key] for key in changed))
        play.log.say(craft, f"{craft}: {told}.", public=f"{craft} loses {seen}.")


def _suffer_result(play: Play, craft: Craft, result: Row, incoming: IncomingDamage) -> None:
    reached = _escalated(play, craft, result.id)
    if reached != result.id:
        play.log.announce(
            craft, f"More damage to a {_DAMAGED[craft.level]} damaged craft makes it worse."
        )
    if reached == "destroyed":
        destroy(play, craft)
        return
    level = reached if reached in _DAMAGED else ""
    if level:
        craft.move_to(max(craft.level, level, key=craft.LEVELS.index))
        verb = "is" if craft.level == level else f"takes {level} damage, and stays"
        play.log.announce(craft, f"{craft} {verb} {_DAMAGED[craft.level]} damaged.")
    row = play.rules.chart(craft.CHART).find(reached) or result
    choices = AIM.given(incoming.aim or None)
    label = f"{row.name} damage" if level else row.name
    cause = Cause(label=label, level=level or "intact", by=incoming.by, choices=choices)
    inflict_row(play, craft, row, cause)
    for check in play.rules.chart(AFTERMATH).rows:
        if not craft.is_gone:
            inflict_row(play, craft, check, Cause(label=check.name, level=cause.level))
    if level and not craft.is_gone:
        offer_passenger_damage(play, craft, level)


def _escalated(play: Play, craft: Craft, result: str) -> str:
    escalates = settings(play).starship_escalation or not isinstance(craft, Starship)
    if not escalates or result not in _DAMAGED:
        return result
    return {"heavy": "severe", "severe": "destroyed"}.get(craft.level, result)


def enter_state(play: Play, craft: Craft, id: str) -> None:
    row = play.rules.chart(STATES).row(id)
    play.log.announce(craft, f"{craft}: {row.name}. {row.summary}")
    inflict_row(play, craft, row, Cause(label=row.name))


def ionize(play: Play, craft: Token, cause: Cause, results: int) -> None:
    _ionize(play, craft, results, always_freezes=False)


def freeze(play: Play, craft: Token, cause: Cause, results: int) -> None:
    _ionize(play, craft, results, always_freezes=True)


def _ionize(play: Play, craft: Token, results: int, *, always_freezes: bool) -> None:
    if not isinstance(craft, Craft):
        return
    row = play.rules.chart(STATES).row("ionized")
    times = f", {results} times" if results > 1 else ""
    play.log.announce(craft, f"{craft}: {row.name}{times}. {row.summary}")
    for _ in range(max(1, results)):
        inflict_row(play, craft, row, Cause(label=row.name))
    limit = max(1, craft.before_ionization("maneuver").dice)
    has_frozen = craft.marks.froze_in_encounter == play.table.clock.encounter
    if always_freezes or has_frozen or len(craft.held("ionized")) >= limit:
        craft.marks.froze_in_encounter = play.table.clock.encounter
        end_conditions(craft, lambda held: held.status == "controls-frozen")
        enter_state(play, craft, "frozen")


def destroy(play: Play, craft: Token, cause: Cause | None = None, amount: int = 0) -> None:
    if not isinstance(craft, Craft) or craft.level == "destroyed":
        return
    end_conditions(craft, lambda held: held.ends.within_encounter or held.effect.then)
    craft.move_to("destroyed")
    drop_offers(play, craft)
    play.log.announce(craft, f"{craft} is destroyed.")
    if craft.has("abandoned"):
        return
    for member in find.crew_of(play, craft):
        if isinstance(craft, Starship) and settings(play).starship_kills:
            kill(play, member)
        else:
            hurt_aboard(play, member, "destroyed")


def explode(play: Play, craft: Token, cause: Cause, amount: int) -> None:
    """The blast has as many dice as the craft has Space. Whom it reaches is the GM's to say."""
    if not isinstance(craft, Craft):
        return
    play.log.announce(craft, f"{craft} explodes.")
    destroy(play, craft)
    if dice := craft.stats.space:
        call = Call(
            verb="attack", values={"damage": f"{dice}D", "scale": craft.stats.scale, "blast": True}
        )
        prompt = f"{craft}'s blast deals {dice}D, at its scale, to whatever is near."
        blast = Option(id="blast", label="Pick targets", calls=(call,), asks=("target",))
        leave_to_gm(play, craft, prompt, blast)
