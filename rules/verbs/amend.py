"""Playing a hit again, with something changed."""

from collections.abc import Sequence
from random import Random
from typing import Self

from rules.base.calls import Call
from rules.base.dice import Dice
from rules.base.errors import Refusal, Remedy
from rules.corrections.carrying import backwards, carry_out
from rules.corrections.line import after, building_on, line_of, newest, standing_since, titles
from rules.corrections.review import cannot_follow, report, review, undo_label
from rules.corrections.rewriting import (
    PLAYED_AGAIN,
    Rewrite,
    Unplayable,
    bring_about,
    can_rewrite,
    rewritten,
    tell_as_own,
)
from rules.engine import find
from rules.engine.aiming import waits_for_aim
from rules.engine.commands import AttackCommand, OpenCommand
from rules.engine.play import Game, Play
from rules.engine.running import bind, run
from rules.engine.timeline import expire_overdue
from rules.state.formerly import as_at
from rules.state.history import Amended, Change, Entry, Hit
from rules.state.ids import Issued
from rules.state.tokens import BLANK
from rules.verbs.undo import EntryNumber


class Amend(OpenCommand):
    """Plays a hit again on the same dice, with another target or other keys of `attack`."""

    VERB = "amend"
    EXAMPLE = "amend Rex"
    REREADS_HISTORY = True

    entry: EntryNumber | None = None
    review: bool = False
    """If later entries would change, it says how and waits."""

    @classmethod
    def other_key_names(cls, game: Game) -> list[str]:
        return game.verb(AttackCommand.VERB).model.key_names()

    def open_to_player(self, play: Play) -> bool:
        entry, hit = _hit_to_amend(play, self.entry)
        if self.targets or not self.other_keys or entry.blind:
            return False
        return self._is_theirs_to_say(play, entry, hit) and not _changes_later_entries(play, self)

    def _is_theirs_to_say(self, play: Play, entry: Entry, hit: Hit) -> bool:
        pressed = (Call(verb=self.VERB, values={"entry": hit.origin, **self.other_keys}),)
        theirs = (button for button in entry.buttons if play.request.actor.controls(button.owner))
        if any(button.option.calls == pressed for button in theirs):
            # Or a player could wait to see what a wound costs, and dodge it rounds later.
            now = play.table.clock
            return (hit.clock.encounter, hit.clock.round) == (now.encounter, now.round)
        attack = bind(play, hit.call.with_values(self.other_keys))
        assert isinstance(attack, AttackCommand)
        if attack.attacker_may_amend(play.rules, hit.call, self.other_keys):
            return play.request.actor.controls(attack.by)
        defender = play.table.get(attack.targets[0])
        if defender is None or not play.request.actor.controls(defender.id):
            return False
        return attack.defender_may_amend(play.rules, defender, self.other_keys)

    def pinned(self, play: Play) -> Self:
        keys: dict[str, object] = {"entry": _hit_to_amend(play, self.entry)[1].origin}
        keys |= {} if play.request.actor.is_gm else {"review": True}
        return super().pinned(play).model_copy(update=keys)


def amend(play: Play, command: Amend) -> None:
    if play.attack.hit or play.revised or play.rerun:
        raise Refusal("A hit is amended on its own, not among other commands.")
    entry, hit = _hit_to_amend(play, command.entry)
    if not (command.targets or command.other_keys or command.dice):
        raise Refusal(f"Say what was different. For example: {command.EXAMPLE}")
    call = _amended_call(play, command, hit)
    play.log.blind = play.log.blind or entry.blind
    play.attack.named_now = frozenset(command.other_keys)
    try:
        rewrite = _rewrite(play, entry, hit, call)
    except Unplayable as problem:
        raise cannot_follow(play, problem) from None
    if rewrite is None:
        _amend_in_the_present(play, entry, hit, call)
        return
    if rewrite.later_commands and not play.request.actor.is_gm:
        raise Refusal("That would change later entries. Ask the GM.")
    if command.review:
        review(play, rewrite)
    bring_about(play, rewrite)
    _tell(play, rewrite)


def can_amend(play: Play, origin: int) -> bool:
    """Whether that hit still stands, and nobody has acted on how it turned out."""
    entry = None if play.rerun else _latest_version(play, origin)
    if entry is None or entry.hit is None:
        return False
    return all(later.kind != "command" for later in after(play, entry))


def _latest_version(play: Play, number: int | None) -> Entry | None:
    """Of that hit, or of the last one. It has no `hit` if it now waits as an offer."""
    if number is not None and (named := newest(play, lambda e: e.number == number, number)):
        number = named.hit.origin if named.hit else named.origin

    def is_wanted(entry: Entry) -> bool:
        was_a_hit = entry.script and entry.script.amended
        origin = entry.hit.origin if entry.hit else entry.amends if was_a_hit else None
        return origin is not None and number in (None, origin)

    return newest(play, is_wanted, number)


def _hit_to_amend(play: Play, number: int | None) -> tuple[Entry, Hit]:
    entry = _latest_version(play, number)
    waiting = (offer for offer in play.table.offers.values() if waits_for_aim(offer))
    if number is None and any(offer.entry > (entry.number if entry else 0) for offer in waiting):
        raise Refusal(
            "The last attack has not landed yet. Pick its target first. "
            "By command: choose aim target=NAME"
        )
    if entry is None or entry.hit is None:
        raise Refusal("There is no such hit to amend. It may have been undone.")
    return entry, entry.hit


def _amended_call(play: Play, command: Amend, hit: Hit) -> Call:
    targets = tuple(token.id for token in find.targets(play, command.targets))
    if command.targets and not targets:
        raise Refusal(f"{command.targets[0]} is empty: select or name the new target.")
    call = hit.call.with_values(command.other_keys | ({"force": True} if command.force else {}))
    return call.model_copy(update={"targets": targets or call.targets})


def _changes_later_entries(play: Play, command: Amend) -> bool:
    """Tried on dice of its own, so that asking rolls nothing."""
    entry, hit = _hit_to_amend(play, command.entry)
    if can_amend(play, hit.origin):
        return False
    trial = Play(play.table.base, play.request, Dice(Random(0)), play.history, play.shelf)
    try:
        rewrite = _rewrite(trial, entry, hit, _amended_call(trial, command, hit))
    except Unplayable:
        return True
    return rewrite is not None and bool(rewrite.later_commands)


def _rewrite(play: Play, entry: Entry, hit: Hit, call: Call) -> Rewrite | None:
    """None where the entries from that one on cannot be played again."""
    start = entry.order[0]
    standing = [*standing_since(play, start)]
    old = line_of(standing, start)
    if entry.script is None or not can_rewrite(old, ()):
        return None
    play.table.settle()
    # The offer that led here is spent: its button must not answer the one that follows it.
    spent = {change.id for change in play.table.changes if change.part == "offer"}
    ids = [_retargeted(each, hit.call, call) for each in entry.script.ids if each[1] not in spent]
    script = {"amended": Amended(attack=hit.attack, call=call), "ids": tuple(ids)}
    if any(text.startswith("@") for text in {*call.texts()} - {*hit.call.texts()}):
        script |= {"selected": play.request.selected, "targeted": play.request.targeted}
    own = {change.id for change in entry.changes if change.part == "offer"}
    amendment = entry.model_copy(
        update={
            "number": play.table.revision,
            "amends": entry.origin,
            "place": _place_for(play, call, start, old),
            "blind": play.log.blind,
            "script": entry.script.model_copy(update=script),
            "hit": hit.model_copy(update={"call": call}),
            "answered": tuple(change for change in play.table.changes if change.id not in own),
        }
    )
    new = [each for each in old if each.order != entry.order]
    return rewritten(play, old, [*new, amendment])


def _retargeted(issued: Issued, old: Call, new: Call) -> Issued:
    """What was chosen for a hit goes with it, whomever it lands on."""
    purpose, _, token = issued[0].rpartition("@")
    if purpose.startswith("offer:") and token == old.targets[0] and token not in new.targets:
        return f"{purpose}@{new.targets[0]}", issued[1]
    return issued


def _place_for(play: Play, call: Call, place: int, line: Sequence[Entry]) -> int:
    """Nobody can take part in a hit before the entry that added them."""
    named = {*call.texts()}
    named |= {token.id for name in [*named] for token in play.table.named(name)}
    additions = (
        entry.order[0]
        for entry in line
        for change in entry.changes
        if change.part == "token" and change.id in named and _gives_statistics(change)
    )
    return max([place, *additions])


def _gives_statistics(change: Change) -> bool:
    return change.before is None or change.before.get("kind") == BLANK


def _tell(play: Play, rewrite: Rewrite) -> None:
    entry = tell_as_own(play, rewrite)
    for token in filter(None, map(play.table.get, entry.hit.call.texts() if entry.hit else ())):
        if as_at(token, entry.order[0]).stats != token.stats:
            told = f"{token}'s sheet has changed since. The hit keeps the statistics of its time."
            play.log.say(token, told, secret=True)
    report(play, rewrite)


def _amend_in_the_present(play: Play, entry: Entry, hit: Hit, call: Call) -> None:
    """For a hit that is too deep in the log, or that was stored without its script."""
    changes = entry.changes[slice(*hit.changes)]
    if later := building_on([entry.model_copy(update={"changes": changes})], after(play, entry)):
        undo = Call(verb="undo", values={"entry": later[-1].number})
        raise Refusal(
            f"Later entries build on that hit: {titles(play, later)}. Undo them first.",
            remedy=Remedy("undo", undo_label(later[-1]), undo),
        )
    attack = bind(play, call)
    carry_out(play, backwards(changes))
    play.approved, play.attack.origin = True, hit.origin
    play.log.steps.append(PLAYED_AGAIN)
    # Its effects run from the moment of the hit, not from that of the correction.
    now = play.table.clock
    with play.table.at_time(hit.clock if hit.clock.encounter == now.encounter else now):
        run(play, attack, replaying=hit.dice)
    expire_overdue(play)
    play.own_entry = {"script": None}
