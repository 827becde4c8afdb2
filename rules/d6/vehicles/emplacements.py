"""What a row can do to a craft's weapons."""

from rules.base.words import listed
from rules.book.vocabulary import Cause, Effect
from rules.d6.harm.aboard import hurt_aboard
from rules.d6.tokens.choices import WEAPON
from rules.d6.tokens.craft import Craft
from rules.engine.effects import add_condition, end_conditions, moment
from rules.engine.offering import leave_to_gm
from rules.engine.play import Play
from rules.state.offers import Option
from rules.state.tokens import Token


def _pick(play: Play, craft: Token, count: int, *states: str) -> list[str]:
    """At random, in the order of the sheet. No die is drawn where there is no choice."""
    if not isinstance(craft, Craft):
        return []
    left = [label for label in craft.weapons() if craft.weapon_state(label) in states]
    if not left:
        play.log.say(craft, f"{craft} has no weapon to lose.")
    if count >= len(left):
        return left
    return [left.pop(play.dice.roll(len(left), "weapon-hit") - 1) for _ in range(count)]


def _with_its_type(craft: Token, labels: list[str]) -> list[str]:
    """Those of the same name in the same arc."""
    weapons = craft.weapons() if isinstance(craft, Craft) else {}
    types = {(weapons[label].name, weapons[label].arc) for label in labels}
    return [label for label, weapon in weapons.items() if (weapon.name, weapon.arc) in types]


def _put_out(play: Play, craft: Token, labels: list[str], state: str, cause: Cause) -> None:
    if not isinstance(craft, Craft):
        return
    labels = [label for label in labels if craft.weapon_state(label) not in (state, "destroyed")]
    if not labels:
        return
    end_conditions(craft, lambda held: WEAPON.of(held.cause) in labels)
    for label in labels:
        own = cause.model_copy(update={"choices": WEAPON.given(label)})
        ends = moment(play, craft, cause.until)
        add_condition(play, craft, Effect(status=f"weapon-{state}"), own, ends)
    play.log.say(craft, f"{craft}: {listed(labels)} {state}.")
    if state == "destroyed" and not craft.has("abandoned"):
        for gunner in filter(
            None, map(play.table.get, dict.fromkeys(map(craft.gunner_of, labels)))
        ):
            hurt_aboard(play, gunner, cause.level)


def _standing(play: Play, craft: Token, count: int) -> list[str]:
    return _pick(play, craft, count, "working", "disabled")


def destroy_weapons(play: Play, craft: Token, cause: Cause, count: int) -> None:
    _put_out(play, craft, _standing(play, craft, count), "destroyed", cause)


def disable_weapons(play: Play, craft: Token, cause: Cause, count: int) -> None:
    _put_out(play, craft, _pick(play, craft, count, "working"), "disabled", cause)


def destroy_weapon_type(play: Play, craft: Token, cause: Cause, amount: int) -> None:
    _put_out(play, craft, _with_its_type(craft, _standing(play, craft, 1)), "destroyed", cause)


def disable_weapon_type(play: Play, craft: Token, cause: Cause, amount: int) -> None:
    labels = _with_its_type(craft, _pick(play, craft, 1, "working"))
    _put_out(play, craft, labels, "disabled", cause)


def hit_emplacement(play: Play, craft: Token, cause: Cause, amount: int) -> None:
    """Light damage matches a wound, so the level below it is a stun."""
    labels = _pick(play, craft, 1, "working")
    _put_out(play, craft, labels, "disabled", cause)
    if (
        labels
        and isinstance(craft, Craft)
        and (gunner := play.table.get(craft.gunner_of(labels[0])))
    ):
        prompt = f"{gunner} was at {labels[0]}, and may take a hit one level lower."
        stun = Option(id="stun", label="Stun the gunner", effects=(Effect(do="stun"),))
        leave_to_gm(play, gunner, prompt, stun)
