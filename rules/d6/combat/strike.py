"""From the roll to hit to the wound, as one entry."""

from rules.base.arithmetic import total
from rules.base.errors import LimitReached, Refusal
from rules.base.words import counted, listed
from rules.book.rulebook import titled
from rules.d6.checks import actions
from rules.d6.checks.arms import is_equipped_for, sense_dice
from rules.d6.checks.crews import crew_modifiers
from rules.d6.checks.dice import Pool, roll_for_scale
from rules.d6.checks.points import Points
from rules.d6.checks.skill_checks import ROLL_KEYS, note_roll, own_dice, roll_aloud
from rules.d6.combat import blasts, difficulty
from rules.d6.combat.attack import aimed, asks_for_arc, land_hit
from rules.d6.combat.corrections import add_correction
from rules.d6.combat.cover import strike_cover
from rules.d6.combat.damage import damage_bands
from rules.d6.combat.lightsabers import cut_the_wielder
from rules.d6.combat.reactions import DODGE, Dodge, Reaction, react
from rules.d6.combat.readiness import may_attack
from rules.d6.combat.shots import Shot
from rules.d6.combat.strike_command import FULL_COVER, Strike
from rules.d6.combat.throws import explode
from rules.d6.combat.waiting import damage_job, hit_job
from rules.d6.tokens.characters import LIGHTSABER_COMBAT
from rules.d6.tokens.craft import Craft
from rules.d6.tokens.scales import dice_above
from rules.d6.tokens.skills import PARRIES, book_skill
from rules.engine.offering import offer, withdraw
from rules.engine.play import Play
from rules.state.offers import Option


def strike(play: Play, command: Strike) -> None:
    arms = command.arms(play)
    if not arms.weapon.harmless:
        damage_bands(arms, command.damage)
    if not (may_attack(play, command, arms) and (targets := aimed(play, command))):
        return
    shot = Shot.of(play, command, arms, targets)
    if command.meters or command.bands:
        blasts.bands_of(command, arms, targets)  # Bad ones are refused, however the dice fall.
    shot.remember_answers()
    if command.actions and command.actions != max(1, shot.hand.marks.tally.declared):
        actions.declare_actions(play, shot.hand, command.actions)
    if shot.asks_first() or asks_for_arc(play, command, arms, targets) or _waits_for_its_roll(shot):
        play.attack.is_aimed = False
        return
    withdraw(play, shot.target, hit_job(shot.hand))
    if command.reaction:
        _react_first(shot, command.reaction)
    _resolve(shot)


def _pool(shot: Shot, *, with_scale: bool) -> Pool:
    play, hand, skill = shot.play, shot.hand, shot.skill
    pool = own_dice(play, hand, skill, shot.command.pool)
    pool = pool.plus(*sense_dice(hand, skill)).plus(shot.arms.fire_control, "fire control")
    scale = (_scale_dice(shot) * with_scale, "scale")
    return pool.modified([*crew_modifiers(play, hand, shot.arms.craft, skill), scale])


def _scale_dice(shot: Shot) -> int:
    return 0 if shot.is_blast else dice_above(shot.target.stats.scale, shot.scale)


def _waits_for_its_roll(shot: Shot) -> bool:
    play, command, hand = shot.play, shot.command, shot.hand
    is_known = bool(command.pool or hand.skill_code(shot.skill))
    if command.total is not None or (is_known and not command.ask):
        return False
    dice = f" {_pool(shot, with_scale=False)}" if is_known else ""
    scale = ", without dice for scale" * bool(_scale_dice(shot))
    prompt = f"{hand} rolls{dice} to hit {listed(map(str, shot.targets))}{scale}."
    call = command.call().with_values({"ask": False, "dice-only": True})
    label = "Roll to hit" if is_known else "Enter the roll"
    asks = ("total",) if is_known else ROLL_KEYS
    option = Option(id="roll", label=label, calls=(call,), asks=asks, needs_answer=not is_known)
    skills = tuple(dict.fromkeys(filter(None, (shot.skill, book_skill(shot.skill)))))
    made = offer(
        play, shot.target, prompt, [option], owner=hand.id, job=hit_job(hand), skills=skills
    )
    play.log.say(hand, prompt, secret=made.secret)
    return True


def _react_first(shot: Shot, skill: str) -> None:
    for target in shot.targets:
        if shot.reaction_of(target):
            continue
        reaction = Reaction.of(shot.play, target, skill)
        if not reaction.is_known:
            raise Refusal(f"{target}'s dice for that are not known. Use `dodge` first.")
        command = Dodge(targets=(target.id,), skill=skill, force=shot.command.force)
        react(shot.play, command, reaction)
        if not shot.reaction_of(target):
            raise Refusal(f"{titled(skill)} is no answer to that attack.")


def _roll_to_hit(shot: Shot) -> int:
    play, command, hand = shot.play, shot.command, shot.hand
    if command.total is None:
        pool = _pool(shot, with_scale=True)
        if not (pool.code or command.force):
            raise LimitReached(f"{hand} has no dice left to roll, at {pool}.")
        return roll_aloud(play, hand, pool, "roll-to-hit", "to hit")
    play.log.announce(hand, f"{hand} rolls {command.total} to hit.")
    dice = _scale_dice(shot) if command.dice_only else 0
    return command.total + roll_for_scale(play, hand, dice, "scale-dice-to-hit", "to hit")


def _resolve(shot: Shot) -> None:
    play, command, hand = shot.play, shot.command, shot.hand
    points = Points.to_hit(play, hand, shot.skill)
    rolled_total = points.added_to(_roll_to_hit(shot))
    in_the_open = difficulty.in_the_open(shot)
    terms = [*in_the_open, *difficulty.of_cover(shot)]
    difficulty.tell(play, terms)
    is_hit = rolled_total >= total(terms) and command.cover != FULL_COVER
    play.log.figures |= {"hit": is_hit, "total": rolled_total, "difficulty": total(terms)}
    if rolled_total < total(terms):
        points.leave_open(rolled_total)
    _count_the_action(shot)

    who, whom = shot.arms.attacker, listed(map(str, shot.targets))
    if shot.is_blast:
        _tell(shot, f"{who} {'hits' if is_hit else 'misses'} the spot by {whom}")
        explode(shot, rolled_total, is_on_target=is_hit)
    elif is_hit:
        _tell(shot, f"{who} hits {whom}")
        _offer_reactions(shot)
        _hit(shot)
    elif rolled_total >= total(in_the_open):
        _tell(shot, f"{who} hits the cover of {whom}")
        if not shot.arms.weapon.harmless:
            strike_cover(shot)
    else:
        _tell(shot, f"{who} misses {whom}")
        cut_the_wielder(shot, rolled_total)


def _tell(shot: Shot, outcome: str) -> None:
    shot.play.log.title = outcome
    shot.play.log.announce(shot.arms.attacker, f"{outcome}.")


def _count_the_action(shot: Shot) -> None:
    play, hand = shot.play, shot.hand
    declared = max(1, hand.marks.tally.declared)
    if hand.marks.tally.taken >= declared and shot.command.total is None:
        told = f"this is past its {counted(declared, 'action')} for the round, and cost no die."
        play.log.remind(hand, f"{told} Use `declare` for several.")
    actions.note_action(play, hand)
    note_roll(play, hand, shot.skill, is_action=True)


def _offer_reactions(shot: Shot) -> None:
    """A target may wait to react until it is attacked, and the bridge did not stop to ask."""
    play, target = shot.play, shot.target
    skills: tuple[str, ...] = PARRIES if shot.is_close else (DODGE,)
    if not shot.is_close and target.has(LIGHTSABER_COMBAT) and shot.can_be_deflected:
        skills = (DODGE, "lightsaber")
    if shot.reaction_of(target) or (shot.is_close and isinstance(target, Craft)):
        return
    for skill in skills:
        reaction = Reaction.of(play, target, skill)
        is_possible = reaction.is_known and not (
            reaction.hindrance(play) or reaction.limit(full=False)
        )
        if is_possible and is_equipped_for(target, skill):
            add_correction(
                play, skill, f"{titled(skill)} first", {"reaction": skill}, reaction.doer.id
            )


def _hit(shot: Shot) -> None:
    play, command, arms = shot.play, shot.command, shot.arms
    if arms.weapon.harmless and command.damage is None:
        play.log.remind(shot.hand, f"{arms.label} does no damage. The GM says what it does.")
    elif play.request.from_tabletop and command.damage is None:
        prompt = f"{shot.hand} rolls damage against {shot.target}."
        call = command.as_attack().call()
        option = Option(id="roll", label="Roll damage", calls=(call,), asks=("damage",))
        job = damage_job(play, arms.attacker or shot.hand)
        made = offer(play, shot.target, prompt, [option], owner=shot.hand.id, job=job)
        play.log.say(shot.hand, prompt, secret=made.secret)
    else:
        land_hit(play, command, arms, shot.targets, [1])
