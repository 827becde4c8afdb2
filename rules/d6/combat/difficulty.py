"""What a roll to hit must reach."""

from rules.base.arithmetic import Term
from rules.d6.combat.aimed_shots import aim_difficulty
from rules.d6.combat.reactions import total_against
from rules.d6.combat.shots import Shot
from rules.d6.combat.strike_command import FULL_COVER
from rules.d6.tokens import choices
from rules.d6.tokens.common import D6Token
from rules.engine.effects import rolled
from rules.engine.play import Play

_PARRY_AGAINST_BARE_HANDS = 5
_WEAPON_AGAINST_BARE_HANDS = 10


def in_the_open(shot: Shot) -> list[Term]:
    """The difficulty before cover. Nobody dodges for the spot at which a blast is aimed."""
    play, command, base = shot.play, shot.command, shot.base_difficulty()
    terms = [Term(amount=base[0], label=base[1])] if base else []
    if not shot.is_blast:
        terms = after_reaction(shot, shot.target, terms)
    terms += _dice_of(shot, "visibility", command.visibility)
    terms += _dice_of(shot, "called-shot", command.called_shot)
    if command.aim:
        terms.append(Term(amount=aim_difficulty(play, shot.target), label="for the aim"))
    return [*terms, Term(amount=command.modifier, label="modifier")]


def after_reaction(shot: Shot, target: D6Token, terms: list[Term]) -> list[Term]:
    if (held := shot.reaction_of(target)) is None:
        return terms
    skill, is_full = choices.SKILL.of(held.cause), choices.FULL.of(held.cause)
    what = "dodge" if held.status == "dodging" else "parry"
    total = total_against(shot.play, target, held, shot.scale)
    terms = [
        *terms * bool(is_full),
        Term(amount=total, label=f"for the {'full ' * bool(is_full)}{what}"),
    ]
    if skill == "melee-parry" and shot.is_unarmed:
        terms.append(Term(amount=_PARRY_AGAINST_BARE_HANDS, label="against bare hands"))
    if skill == "brawling-parry" and not shot.is_unarmed:
        terms.append(Term(amount=-_WEAPON_AGAINST_BARE_HANDS, label="for parrying with bare hands"))
    return terms


def of_cover(shot: Shot) -> list[Term]:
    cover = shot.command.cover
    return [] if cover == FULL_COVER else _dice_of(shot, "cover", cover)


def tell(play: Play, terms: list[Term]) -> None:
    """To the GM alone."""
    if any(term.amount for term in terms[1:]):
        play.log.show_sum(None, terms, "{}", lead="The difficulty is")
    else:
        play.log.say(None, f"The difficulty is {terms[0].amount} {terms[0].label}.", secret=True)


def _dice_of(shot: Shot, table: str, id: str | None) -> list[Term]:
    dice = shot.play.rules.chart(table).row(id).severity if id else 0
    if not dice:
        return []
    amount = rolled(shot.play, f"{dice}D", table)
    return [Term(amount=amount, label=f"on {dice}D for {table.replace('-', ' ')}")]
