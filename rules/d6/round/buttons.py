"""What a token could do now, in one click."""

from collections.abc import Iterator
from dataclasses import replace

from rules.base.calls import Call
from rules.base.model import Keys
from rules.base.words import counted
from rules.book.rulebook import titled
from rules.d6.checks.actions import has_action_to_spare, may_declare
from rules.d6.checks.arms import is_equipped_for
from rules.d6.checks.crews import craft_worked_by, pilot_or_self
from rules.d6.checks.spending import force_point_problem
from rules.d6.combat.lightsabers import knows_lightsaber_combat
from rules.d6.combat.reactions import DODGE, Reaction
from rules.d6.tokens.characters import FORCE_POINT, LIGHTSABER_COMBAT, Character
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import ARCS, Craft
from rules.d6.tokens.skills import PARRIES
from rules.engine import find
from rules.engine.acting import hindrance
from rules.engine.play import Play
from rules.state.offers import TokenActions, TokenButton
from rules.state.tokens import Token

_MOST_DECLARED = 4
_DECLARE = "Declare"
_SUMMARIES = {
    "": "The roll replaces the difficulty of such attacks this round.",
    "full": "The roll adds to the difficulty, and is all that it does this round.",
    "declared": "It uses up a declared action, and so costs no further die.",
}


def token_actions(play: Play, token: Token) -> TokenActions:
    if not isinstance(token, D6Token) or token.is_gone:
        return TokenActions()
    buttons = _buttons(play, token)
    craft = craft_worked_by(play, token)
    if craft and craft is not token and not play.request.actor.controls(craft.id):
        # Its player has no page for the craft itself.
        buttons += [
            replace(button, id=f"craft-{button.id}", label=f"{craft}: {button.label}")
            for button in _buttons(play, craft)
            if button.group != _DECLARE
        ]
    return TokenActions(buttons, _note(pilot_or_self(play, token)))


def _buttons(play: Play, token: D6Token) -> list[TokenButton]:
    doer = pilot_or_self(play, token)
    buttons: list[TokenButton] = []
    if find.actor_controls(play, [doer.id]):
        buttons += [*_reactions(play, token), *_declarations(play, doer)]
        buttons += [_piloting(token)] if isinstance(token, Craft) else []
    if isinstance(token, Craft):
        buttons += _shields(play, token, doer)
    if isinstance(token, Character):
        buttons += _of_the_force(play, token)
    return buttons


def _call(verb: str, token: Token, **values: str | int | bool) -> Call:
    keys: Keys = {**values}
    return Call(verb=verb, targets=(token.id,), values=keys)


def _reactions(play: Play, token: D6Token) -> Iterator[TokenButton]:
    parries = () if isinstance(token, Craft) else PARRIES
    for skill in (DODGE, *(each for each in parries if is_equipped_for(token, each))):
        reaction = Reaction.of(play, token, skill)
        if reaction.hindrance(play) or reaction.limit(full=False):
            continue
        name = "Lightsaber parry" if skill == "lightsaber" else titled(skill).capitalize()
        ways = {"": name, "full": f"Full {name.lower()}", "declared": f"{name}, as declared"}
        is_open = {
            "full": not reaction.limit(full=True),
            "declared": has_action_to_spare(reaction.doer),
        }
        for way, label in ways.items():
            if is_open.get(way, True):
                yield TokenButton(
                    id=f"{way}-{skill}".lstrip("-"),
                    label=label,
                    call=_call(DODGE, token, skill=skill, **({way: True} if way else {})),
                    group="Parry" if skill in PARRIES else "Dodge",
                    icon=play.rules.status(reaction.status).icon,
                    summary=_SUMMARIES[way],
                )


def _declarations(play: Play, doer: D6Token) -> Iterator[TokenButton]:
    declared = max(1, doer.marks.tally.declared)
    for actions in () if hindrance(play, doer) else range(1 + (declared == 1), _MOST_DECLARED + 1):
        yield TokenButton(
            id=f"actions-{actions}",
            label=counted(actions, "action"),
            call=_call("declare", doer, actions=actions),
            group=_DECLARE,
            icon="juggler",
            summary=f"Every skill roll this round loses {actions - 1}D.",
            active=actions == declared,
            for_gm=not may_declare(play, doer, actions),
        )


def _piloting(craft: Craft) -> TokenButton:
    return TokenButton(
        id="operate",
        label="Piloting roll",
        call=_call("operate", craft),
        group="Craft",
        icon="steering-wheel",
        summary="Against Moderate. A miss goes to the table of movement failures.",
    )


def _shields(play: Play, craft: Craft, pilot: D6Token) -> Iterator[TokenButton]:
    """They are the pilot's to place, or else the asking player's."""
    own = (id for id in (pilot.id, *craft.crew) if play.request.actor.controls(id))
    operator = {"by": by} if (by := next(own, pilot.id)) != pilot.id else {}
    for arc in ARCS if (dice := craft.code("shields")) else ():
        yield TokenButton(
            id=f"shields-{arc}",
            label=f"Shields {arc}",
            call=_call("shields", craft, **{arc: str(dice)}, **operator),
            group="Craft",
            icon="bubble-field",
            summary=f"An Easy roll puts all {dice} on that arc, and none on the others.",
            active=bool(craft.shields_in(arc)),
        )


def _of_the_force(play: Play, character: Character) -> Iterator[TokenButton]:
    if not (character.has(FORCE_POINT) or force_point_problem(character)):
        status = play.rules.status(FORCE_POINT)
        yield TokenButton(
            id=FORCE_POINT,
            label=f"Force Point ({character.force_points} left)",
            call=_call(FORCE_POINT, character),
            group="The Force",
            icon=status.icon,
            summary=status.summary,
        )
    if knows_lightsaber_combat(character) and is_equipped_for(character, "lightsaber"):
        status, is_up = play.rules.status(LIGHTSABER_COMBAT), character.has(LIGHTSABER_COMBAT)
        yield TokenButton(
            id=LIGHTSABER_COMBAT,
            label="Lightsaber combat",
            call=_call(LIGHTSABER_COMBAT, character, drop=is_up),
            group="The Force",
            icon=status.icon,
            summary=status.summary,
            active=is_up,
        )


def _note(doer: D6Token) -> str:
    tally = doer.marks.tally
    told = [f"{tally.taken} of {counted(max(1, tally.declared), 'action')} taken"]
    told += [counted(tally.reactions, "extra reaction")] * bool(tally.reactions)
    return ", ".join(told) if tally.taken or tally.declared or tally.reactions else ""
