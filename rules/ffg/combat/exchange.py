"""What an attack ends or starts on either side, whether or not it hits."""

from rules.book.vocabulary import Cause
from rules.engine.effects import end_conditions, inflict
from rules.engine.play import Play
from rules.engine.timeline import note_event
from rules.ffg.combat.strike import Strike
from rules.ffg.tokens.figures import MELEE_SKILLS

_OFF_GUARD = "off-guard"


def note_exchange(play: Play, strike: Strike) -> None:
    hand, target, skill = strike.hand, strike.target, strike.weapon.skill
    is_shot = bool(skill) and skill not in MELEE_SKILLS
    if skill in MELEE_SKILLS:
        note_event(play, target, "melee")
    if hand is None:
        return
    note_event(play, hand, "attack")
    if is_shot and strike.is_engaged and not (strike.attacker and strike.attacker.is_craft):
        status = play.rules.status(_OFF_GUARD)
        end_conditions(hand, lambda held: held.status == status.id)
        inflict(play, hand, status.effects, Cause(label=status.name, status=status.id))
    is_into_a_melee = is_shot and target.has("engaged") and strike.command.range != "engaged"
    if is_into_a_melee and strike.symbols.succeeds and strike.symbols.despair:
        play.log.remind(target, "a Despair can turn this hit on someone that it is engaged with.")
