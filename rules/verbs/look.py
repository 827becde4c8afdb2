"""Questions, which change nothing."""

from rules.base.errors import Refusal
from rules.base.model import slug
from rules.base.wording import worded
from rules.engine import find
from rules.engine.commands import Command, NamingCommand, OpenCommand
from rules.engine.play import Play
from rules.state.tokens import Token
from rules.views.common import TokenAction
from rules.views.offers import offer_views
from rules.views.tokens import TokenView, token_view


class Show(Command):
    """Describes the tokens named, or all of them and the waiting offers."""

    VERB = "show"
    EXAMPLE = "show Kira"
    RECORD = "query"


def show(play: Play, command: Show) -> None:
    actor = play.request.actor
    tokens = (
        find.each(play, command, Token) if command.targets else play.table.where(lambda t: t.on_map)
    )
    if not command.targets:
        play.log.announce(None, f"{play.game.title}, round {play.table.clock.round}.")
    for token in tokens:
        # The view is already the actor's own, and a query is answered to nobody else.
        if view := token_view(play.table.base, play.rules, token, actor):
            play.log.announce(None, _described(view))
    if not command.targets:
        for offer in offer_views(play.table.base, actor):
            options = ", ".join(option.label for option in offer.options)
            play.log.announce(None, f"Offer {offer.id}: {offer.prompt} ({options})")


def _described(view: TokenView) -> str:
    parts = [f"{bar.label} {bar.text}" for bar in view.bars if bar.text] or [view.health]
    on_bars = {bar.text.casefold() for bar in view.bars}
    icons = [icon for icon in view.icons if icon.name.casefold() not in on_bars]
    parts += [f"{icon.name} ({icon.ends})" if icon.ends else icon.name for icon in icons]
    parts += [f"critical: {injury.name}" for injury in view.injuries]
    return f"{view.name}: {'; '.join(parts)}."


class ListActions(Command):
    """Lists what a token could do now in one click, such as its maneuvers."""

    VERB = "actions"
    EXAMPLE = "actions Kira"
    RECORD = "query"


def list_actions(play: Play, command: ListActions) -> None:
    token, actor = find.one(play, command, Token), play.request.actor
    if not find.actor_controls(play, [token.id]):
        raise Refusal(f"{token} is not your token.")
    found = play.game.token_actions(play, token)
    actions = [
        TokenAction(
            id=button.id,
            label=worded(button.label, actor),
            call=button.call,
            asks=button.asks,
            among=button.among,
            owner=None if button.for_gm else token.id,
            icon=button.icon,
            group=button.group,
            summary=button.summary,
            active=button.active,
        )
        for button in found.buttons
        if actor.is_gm or not button.for_gm
    ]
    play.log.figures |= {
        "note": found.note,
        "actions": [action.model_dump(mode="json") for action in actions],
    }
    labels = ", ".join(action.label for action in actions) or "nothing"
    play.log.announce(None, f"{token.name_for(actor)}: {labels}. {found.note}".strip())


class Help(NamingCommand):
    """Lists the commands, or explains one."""

    VERB = "help"
    EXAMPLE = "help attack"
    RECORD = "query"


def show_help(play: Play, command: Help) -> None:
    game = play.game
    if not command.targets:
        for name, verb in game.verbs.items():
            play.log.announce(None, f"{name}: {verb.model.summary()}")
        return
    model = game.verb(slug(command.the_name())).model
    others = model.other_key_names(game) if issubclass(model, OpenCommand) else []
    keys = [key for key in dict.fromkeys((*others, *model.key_names())) if key != "targets"]
    play.log.announce(None, f"{model.VERB}: {model.summary()}")
    play.log.announce(None, f"Keys: {', '.join(keys)}. For example: {game.example(model.VERB)}")
