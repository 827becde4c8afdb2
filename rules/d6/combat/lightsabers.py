"""The Force power that guides a lightsaber, and the swing that goes wild."""

from rules.base.errors import Refusal
from rules.base.model import Amount
from rules.book.vocabulary import Cause, Effect
from rules.d6.checks.dice import Pool
from rules.d6.checks.points import Points
from rules.d6.checks.skill_checks import EASY, MODERATE, difficulty_of, own_dice, roll_aloud
from rules.d6.combat.shots import Shot
from rules.d6.harm.landing import land
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.tokens.characters import LIGHTSABER_COMBAT, Character
from rules.d6.tokens.choices import CONTROL
from rules.d6.tokens.codes import Code, DiceChange
from rules.d6.tokens.skills import book_skill
from rules.engine import find
from rules.engine.acting import hindrance, may_act
from rules.engine.commands import OwnTokenCommand
from rules.engine.effects import add_condition, end_conditions
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.state.clock import Ends

_MISS_THAT_CUTS_ITS_WIELDER = 10
_DIFFICULTIES = {"control": MODERATE, "sense": EASY}


class LightsaberCombat(OwnTokenCommand):
    """Calls on lightsaber combat, which adds sense to lightsaber rolls and control to damage."""

    VERB = LIGHTSABER_COMBAT
    EXAMPLE = "lightsaber-combat Tirog adds=-1D"

    control: Amount | None = None
    sense: Amount | None = None
    """With `control`, the totals of rolls that were made elsewhere."""
    adds: DiceChange | None = None
    """What it does to damage, up to control either way. By default it adds all of control."""
    drop: bool = False


def knows_lightsaber_combat(character: Character) -> bool:
    return all(character.skill_code(skill) for skill in _DIFFICULTIES)


def lightsaber_combat(play: Play, command: LightsaberCombat) -> None:
    jedi = find.one(play, command, Character)
    if command.drop:
        if not _drop(jedi):
            raise Refusal(f"{jedi} is not keeping lightsaber combat up.")
        play.log.announce(jedi, f"{jedi} lets lightsaber combat drop.")
        return
    if not knows_lightsaber_combat(jedi):
        raise Refusal(f"{jedi} needs `control` and `sense` among its skills.")
    most = jedi.skill_code("control")
    if command.adds and Code.read(command.adds[1:]).in_pips > most.in_pips:
        raise Refusal(f"{jedi}'s control changes damage by {most} at most.")
    open_encounter(play)
    if _drop(jedi) or _comes(play, command, jedi):
        name = play.rules.status(LIGHTSABER_COMBAT).name
        cause = Cause(label=name, until="encounter", choices=CONTROL.given(command.adds))
        add_condition(play, jedi, Effect(status=LIGHTSABER_COMBAT), cause, Ends(encounter=True))
        told = f"{jedi} has lightsaber combat up"
        play.log.say(jedi, f"{told}, for {command.adds or f'+{most}'} damage.", public=f"{told}.")


def _drop(jedi: Character) -> bool:
    return bool(end_conditions(jedi, lambda held: held.status == LIGHTSABER_COMBAT))


def _comes(play: Play, command: LightsaberCombat, jedi: Character) -> bool:
    encounter = play.table.clock.encounter
    has_failed = jedi.marks.lightsaber_failed_in == encounter
    barred = f"{jedi} has failed at lightsaber combat in this fight." * has_failed
    if not may_act(play, command, [jedi], hindrance(play, jedi), barred):
        return False
    successes = [_succeeds(play, jedi, skill, getattr(command, skill)) for skill in _DIFFICULTIES]
    play.log.figures["success"] = all(successes)
    if not all(successes):
        jedi.marks.lightsaber_failed_in = encounter
        play.log.announce(jedi, f"Lightsaber combat fails {jedi}, for the rest of this fight.")
    return all(successes)


def _succeeds(play: Play, jedi: Character, skill: str, total: int | None) -> bool:
    needed, against = difficulty_of(play, _DIFFICULTIES[skill])
    if total is None:
        modifiers = [*jedi.modifiers(play.rules, skill), (-1, "for two actions")]
        pool = own_dice(play, jedi, skill, None).modified(modifiers)
        total = roll_aloud(play, jedi, pool, skill, f"on {skill}")
    points = Points.on_skill(play, jedi, skill)
    if (total := points.added_to(total)) < needed:
        points.leave_open(total)
    verdict = "succeeds" if total >= needed else "fails"
    play.log.say(jedi, f"{skill.capitalize()}: {total} against {against} {verdict}.")
    return total >= needed


def cut_the_wielder(shot: Shot, rolled_total: int) -> None:
    play, hand, base = shot.play, shot.hand, shot.base_difficulty()
    is_wild = base and base[0] - rolled_total >= _MISS_THAT_CUTS_ITS_WIELDER
    blade = shot.arms.weapon.damage or ""
    if is_wild and book_skill(shot.skill) == "lightsaber" and blade[:1].isdigit():
        play.log.announce(hand, f"The blade cuts {hand}.")
        incoming = IncomingDamage(
            damage=Pool.of(Code.read(blade)),
            scale=hand.stats.scale,
            type=shot.arms.weapon.type,
            player_resists=bool(shot.command.player_resists),
            is_aboard=True,
        )
        land(play, hand, incoming)
