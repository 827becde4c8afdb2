"""Damage landing on a character, and the slide toward death."""

from rules.base.words import counted
from rules.book.charts import Row
from rules.book.vocabulary import Cause, Effect
from rules.d6.harm.resistance import IncomingDamage, margin_of
from rules.d6.settings import settings
from rules.d6.tokens.characters import ARMOR_DAMAGE, LIGHTSABER_COMBAT, Character
from rules.d6.tokens.codes import Code
from rules.engine.effects import add_condition, end_conditions, inflict_row, rolled
from rules.engine.offering import leave_to_gm
from rules.engine.play import Play
from rules.state.clock import Ends
from rules.state.offers import DISMISS, Option
from rules.state.tokens import Token

WOUND = "wound"
STATES = "character-state"
MORTAL = "mortally-wounded"
HOLDING_ON = "holding-on"
_ACCUMULATION = {
    ("wounded", "wounded"): "wounded-twice",
    ("wounded-twice", "wounded"): "incapacitated",
    ("incapacitated", "wounded"): MORTAL,
    ("incapacitated", "incapacitated"): MORTAL,
    (MORTAL, "incapacitated"): "dead",
    (MORTAL, MORTAL): "dead",
}
"""By the level held and the result of the new hit. Otherwise the worse of them stands."""
_ARMOR_WEAR = dict(zip(("wounded", "incapacitated", MORTAL, "dead"), ARMOR_DAMAGE, strict=True))
_OF_THE_LIVING = ("stunned", "shaken", "unconscious", "dying", "stabilized", HOLDING_ON)


def spoken(level: str) -> str:
    return level.replace("-", " ")


def strike_character(play: Play, character: Character, incoming: IncomingDamage) -> None:
    margin = margin_of(play, character, incoming)
    if margin is None:
        return
    result = play.rules.chart(WOUND).at(margin)
    if character.is_gone:
        play.log.announce(character, f"{character} is already dead.")
    elif not incoming.can_harm(character):
        harm = "Ion" if incoming.ion else "A stun setting"
        play.log.announce(character, f"{harm} does nothing to {character}.")
    elif margin == 0 and not settings(play).tie_stuns:
        play.log.announce(character, f"{character} is unharmed.")
    elif incoming.stun and result.id != "stunned":
        end_conditions(character, lambda held: held.status == LIGHTSABER_COMBAT)
        enter_state(play, character, "knocked-out")
    else:
        suffer_result(play, character, result, incoming.by)
        _wear_armor(play, character, result.id)


def suffer_result(play: Play, character: Character, result: Row, by: str | None = None) -> None:
    """The result plays its own row, unless it adds up to a worse level that has one."""
    before, levels = character.level, character.LEVELS
    reached = _ACCUMULATION.get((before, result.id), result.id)
    row = play.rules.chart(WOUND).find(reached) or result
    if end_conditions(character, lambda held: held.status == LIGHTSABER_COMBAT):
        play.log.announce(character, f"{character} loses hold of lightsaber combat.")
    if reached == "dead":
        kill(play, character)
        return
    # A stun is a level only if its row leaves the character stunned.
    if reached in levels[2:]:
        character.move_to(max(before, reached, key=levels.index))
        stays = character.level == before
        told = f"is hit again, and stays {spoken(before)}" if stays else f"is {spoken(reached)}"
        play.log.announce(character, f"{character} {told}.")
    stuns = len(character.held("stunned"))
    inflict_row(play, character, row, Cause(label=row.name, level=reached, by=by))
    if len(character.held("stunned")) > stuns and character.level == "healthy":
        character.level = "stunned"


def _wear_armor(play: Play, character: Character, result: str) -> None:
    stats, status = character.stats, _ARMOR_WEAR.get(result)
    has_armor = Code.read(stats.armor_physical) or Code.read(stats.armor_energy)
    if not (status and has_armor and settings(play).armor_wears):
        return
    if not character.held(*ARMOR_DAMAGE[ARMOR_DAMAGE.index(status) :]):
        end_conditions(character, lambda held: held.status in ARMOR_DAMAGE)
        worn = play.rules.status(status)
        cause = Cause(label=worn.name, until="removed")
        add_condition(play, character, Effect(status=status), cause, Ends())
        play.log.say(character, f"{character}: {worn.name}. {worn.summary}")


def enter_state(play: Play, character: Character, id: str, level: str = "") -> None:
    row = play.rules.chart(STATES).row(id)
    play.log.announce(character, f"{character} is {row.name.lower()}.")
    inflict_row(play, character, row, Cause(label=row.name, level=level))


def kill(play: Play, token: Token, cause: Cause | None = None, amount: int = 0) -> None:
    if isinstance(token, Character) and token.level != "dead":
        end_conditions(token, lambda held: held.effect.then or held.status in _OF_THE_LIVING)
        token.move_to("dead")
        drop_offers(play, token)
        play.log.announce(token, f"{token} is dead.")


def drop_offers(play: Play, gone: Token) -> None:
    play.table.offers = {
        id: o for id, o in play.table.offers.items() if o.token != gone.id or not o.optional
    }


def stun(play: Play, token: Token, cause: Cause, amount: int) -> None:
    if isinstance(token, Character) and not token.is_gone:
        suffer_result(play, token, play.rules.chart(WOUND).row("stunned"), cause.by)


def count_stun(play: Play, token: Token, cause: Cause, amount: int) -> None:
    """As many stuns as Strength has whole dice knock a character out."""
    if not isinstance(token, Character):
        return
    row = play.rules.chart(STATES).row("shaken")
    inflict_row(play, token, row, Cause(label=row.name))
    stuns, limit = len(token.held("shaken")), token.code("strength").dice
    told = f"{token} is stunned"
    play.log.say(token, f"{told} (stun {stuns}; out cold at {limit}).", public=f"{told}.")
    if stuns >= limit:
        enter_state(play, token, "knocked-out")


# As time passes


def is_dying(play: Play, token: Token) -> bool:
    if not isinstance(token, Character) or token.stats.droid:
        return False
    is_mortal = token.shown_level == MORTAL
    return is_mortal and settings(play).mortal_roll and not token.has("stabilized")


def _dying(play: Play) -> list[Character]:
    found = play.table.where(lambda token: token.on_map and is_dying(play, token))
    return [token for token in found if isinstance(token, Character)]


def roll_to_survive(play: Play) -> None:
    for character in _dying(play):
        end_conditions(character, lambda held: held.status == HOLDING_ON)
        rounds = character.marks.rounds_dying + 1
        character.marks.rounds_dying = rounds
        total = rolled(play, "2D", f"roll-to-survive:{character.id}")
        told = f"{character} rolls {total} on 2D against {counted(rounds, 'round')} of dying"
        play.log.say(character, f"{told}, and {'fails' if total < rounds else 'holds on'}.")
        if total < rounds:
            kill(play, character)


def offer_the_dying(play: Play) -> None:
    """With no more rounds to roll for, the GM says what becomes of them."""
    for character in _dying(play):
        if character.held("dying", HOLDING_ON):
            continue
        cause = Cause(label="The mortal wound", level=MORTAL)
        leave_to_gm(
            play,
            character,
            f"{character} is mortally wounded, and was not stabilized. What becomes of them?",
            Option(id="happens", label="Dies", effects=(Effect(do="kill"),)),
            Option(id="stabilized", label="Is stabilized", row=(STATES, "stabilized")),
            Option(id=DISMISS, label="Holds on", effects=(Effect(status=HOLDING_ON),)),
            settles=add_condition(play, character, Effect(status="dying"), cause, Ends()),
        )


def time_stuns_set_by_hand(play: Play) -> None:
    """`set` and a sheet give the level alone. Like any stun, it lasts that round and the next."""
    for character in _stunned_by_hand(play):
        cause = Cause(label="Stunned", level="stunned", until="next-round")
        ends = Ends(round=play.table.clock.round + 1)
        add_condition(play, character, Effect(status="stunned"), cause, ends)


def end_stuns_set_by_hand(play: Play) -> None:
    for character in _stunned_by_hand(play):
        character.move_to("healthy")


def _stunned_by_hand(play: Play) -> list[Character]:
    found = play.table.where(
        lambda t: getattr(t, "level", "") == "stunned" and not t.has("stunned")
    )
    return [token for token in found if isinstance(token, Character)]
