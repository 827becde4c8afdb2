"""Playing any entry again on its own dice, with something added to one of its rolls."""

from collections.abc import Sequence

from rules.base.errors import Refusal
from rules.corrections.line import line_of, standing_since
from rules.corrections.review import cannot_follow, report, review
from rules.corrections.rewriting import Unplayable, bring_about, can_rewrite, rewritten, tell_as_own
from rules.engine.play import Play
from rules.state.history import Entry


def play_again_with(
    play: Play, entry: Entry, extra: str, *, faces: Sequence[int] = (), reviews: bool = False
) -> None:
    """The game finds `extra` in `Rerun.extras`. `faces` are for the dice that it adds."""
    start = entry.order[0]
    old = line_of(standing_since(play, start), start)
    if play.rerun or entry.script is None or not can_rewrite(old, ()):
        raise Refusal("That roll can no longer be played again.")
    script = {
        "extras": (*entry.script.extras, extra),
        "spare_faces": (*faces, *entry.script.spare_faces),
    }
    again = entry.model_copy(
        update={
            "number": play.table.revision,
            "amends": entry.origin,
            "place": start,
            "script": entry.script.model_copy(update=script),
            "answered": (),
        }
    )
    play.dice.supply(())
    try:
        rewrite = rewritten(play, old, [*(e for e in old if e.order != entry.order), again])
    except Unplayable as problem:
        raise cannot_follow(play, problem) from None
    if rewrite.later_commands and not play.request.actor.is_gm:
        raise Refusal("That would change later entries. Ask the GM.")
    if reviews:
        review(play, rewrite)
    bring_about(play, rewrite)
    tell_as_own(play, rewrite)
    report(play, rewrite)
