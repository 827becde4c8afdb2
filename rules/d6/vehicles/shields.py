"""Placing a craft's shield dice on its arcs."""

from collections.abc import Mapping

from rules.base.errors import Refusal
from rules.base.words import listed
from rules.book.vocabulary import Cause, Effect
from rules.d6.checks.actions import note_reaction, reaction_cost
from rules.d6.checks.crews import pilot_or_self
from rules.d6.checks.skill_checks import EASY, Check, CheckCommand, make_check
from rules.d6.tokens.choices import shields_on
from rules.d6.tokens.codes import Code, DiceCode
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import ANGLED, ARCS, Arc, Craft
from rules.d6.tokens.scales import is_capital
from rules.engine import find
from rules.engine.acting import hindrance, may_act
from rules.engine.effects import add_condition, end_conditions
from rules.engine.play import Play
from rules.engine.timeline import open_encounter
from rules.state.clock import Ends


class Shields(CheckCommand):
    """Divides a craft's shield dice among its arcs. Each further arc is a level harder."""

    VERB = "shields"
    EXAMPLE = "shields Cutter front=1D back=1D"

    front: DiceCode | None = None
    back: DiceCode | None = None
    left: DiceCode | None = None
    right: DiceCode | None = None
    declared: bool = False
    """It is one of the actions that were declared, and not an extra reaction."""

    def operator(self, play: Play, craft: Craft) -> D6Token:
        return self.roller(play) or pilot_or_self(play, craft)

    def open_to_player(self, play: Play) -> bool:
        craft = find.one(play, self, Craft)
        own = (craft.id, self.operator(play, craft).id)
        return self.difficulty is None and find.actor_controls(play, own)


def shields(play: Play, command: Shields) -> None:
    craft = find.one(play, command, Craft)
    placed = {arc: code for arc in ARCS if (code := Code.read(getattr(command, arc) or "0D"))}
    if not placed:
        raise Refusal(f"Say how many dice go on which arcs. For example: {command.EXAMPLE}")
    if sum(code.in_pips for code in placed.values()) > craft.code("shields").in_pips:
        raise Refusal(f"{craft} has {craft.code('shields')} of shields to place.")
    open_encounter(play)
    operator = command.operator(play, craft)
    causes = craft.status_names(play.rules, "destroyed", "controls-frozen", "shut-down")
    problem = causes and f"{craft}'s shields do not answer: {causes}."
    if not may_act(play, command, [], hindrance(play, operator), problem):
        return
    modifiers = [] if operator is craft else craft.modifiers(play.rules)
    check = Check(
        purpose=f"Placing {craft}'s shields",
        subject=craft,
        roller=operator,
        skills=("capital-ship-shields" if is_capital(craft.stats.scale) else "starship-shields",),
        level=EASY + len(placed) - 1,
        is_asked=True,  # As a reaction, it takes nobody's turn.
        modifiers=(*modifiers, reaction_cost(operator, as_declared=command.declared)),
    )
    if (margin := make_check(play, command, check)) is None:
        return
    note_reaction(play, operator, as_declared=command.declared)
    _place(play, craft, placed if margin >= 0 else {})
    where = listed(f"{code} {arc}" for arc, code in placed.items())
    told = f"{craft}'s shields are {f'placed: {where}' if margin >= 0 else 'on no arc'}."
    play.log.say(operator, told, public=f"{craft} angles its shields.")


def _place(play: Play, craft: Craft, placed: Mapping[Arc, Code]) -> None:
    end_conditions(craft, lambda held: held.status == ANGLED)
    arcs = {shields_on(arc).key: str(code) for arc, code in placed.items()}
    cause = Cause(label=play.rules.status(ANGLED).name, until="encounter", choices=arcs)
    add_condition(play, craft, Effect(status=ANGLED), cause, Ends(encounter=True))
