"""What a person changed on a sheet by hand."""

from pydantic import Field

from rules.base import limits
from rules.base.calls import Call
from rules.base.errors import Refusal, suggest
from rules.base.model import Amount, Frozen, Keys, Name, Reference, References, Signed, Slug, slug
from rules.book.charts import Row
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.effects import record_critical, remove_critical, start_critical
from rules.engine.offering import offer
from rules.engine.play import Play
from rules.engine.statistics import put_restated, restated
from rules.state.offers import Option
from rules.state.tokens import Critical, Token


class FoundCritical(Frozen):
    """A critical as a sheet shows it."""

    id: Reference
    name: Name
    severity: Amount = 0
    roll: Amount | None = None
    """The lowest roll of its row, which finds the row of a translated name."""


class HandEdit(Command):
    """Moves damage up or down by a difference, as an edit on a sheet does, and rolls nothing."""

    VERB = "edit"
    EXAMPLE = "edit Kira wounds=-2"

    wounds: Signed = 0
    strain: Signed = 0
    stimpacks: Signed = 0
    character_points: Signed = 0
    force_points: Signed = 0
    level: Slug | None = None
    added: tuple[FoundCritical, ...] = Field(default=(), repr=False)
    removed: References = ()
    on_sheet: bool = False
    """A person made it in the tabletop, so an undo of anything else keeps it."""


def hand_edit(play: Play, command: HandEdit) -> None:
    before = find.one(play, command, Token)
    moved = {"wounds": command.wounds, "strain": command.strain, "stimpacks": command.stimpacks}
    moved |= {"character-points": command.character_points, "force-points": command.force_points}
    held = before.tracks()
    tracks: Keys = {key: max(0, int(held.get(key, 0)) + by) for key, by in moved.items() if by}
    if command.level:
        tracks["level"] = command.level
    put_restated(play, before, token := restated(play.game, before, tracks))

    told = [f"{key.replace('-', ' ')} {held[key]} → {value}" for key, value in tracks.items()]
    for record in token.criticals:
        if record.id in command.removed:
            remove_critical(play, token, record)
            told.append(f"{record.name} removed")
    adopted = [adopt_critical(play, token, found) for found in command.added]
    told += [f"{record.name} added" for record in adopted]
    play.log.say(token, f"{token}: {', '.join(told) or 'no change'}.")

    if command.on_sheet:
        play.log.kind, play.log.title = "hand-edit", f"{token}'s sheet was edited"
        if _offer_to_take_back(play, token, {key: by for key, by in moved.items() if by > 0}):
            return
    for hook in play.game.after_edit:
        hook(play, before, token)


def _row_of(play: Play, token: Token, name: str, roll: int | None = None) -> Row | None:
    table = token.CRITICAL_TABLE
    if table is None:
        return None
    chart = play.rules.chart(table)
    return chart.find(name) or next((row for row in chart.rows if row.rolls[:1] == (roll,)), None)


def adopt_critical(play: Play, token: Token, found: FoundCritical) -> Critical:
    """It counts toward later rolls at once. Its effect waits for the GM: it may be long over."""
    unknown = Row(
        id=slug(found.name)[: limits.NAME_LENGTH] or "unknown",
        name=found.name,
        severity=found.severity,
    )
    row = _row_of(play, token, found.name, found.roll) or unknown
    return record_critical(play, token, row, id=found.id, active=False)


def _offer_to_take_back(play: Play, token: Token, rises: dict[str, int]) -> bool:
    """A rise equal to the last hit is probably that hit, summed by hand as well."""
    if not rises:
        return False
    for entry in play.recent_entries():
        change = next((c for c in entry.changes if c.id == token.id and c.part == "token"), None)
        dealt = change.rises(token.TRACKS) if change else {}
        if not dealt:
            continue
        if entry.hit is None or not rises.items() <= dealt.items():
            return False
        amounts = " and ".join(f"{by} {key}" for key, by in rises.items())
        call = Call(verb="edit", targets=(token.id,), values={k: -by for k, by in rises.items()})
        offer(
            play,
            token,
            f"{token}'s sheet rose by {amounts}, just what the last hit dealt. "
            "Was that hit counted twice?",
            (Option(id="take-back", label="Take it back", calls=(call,)),),
        )
        return True
    return False


def critical_named(token: Token, name: str) -> Critical:
    """By its record's id, or else the oldest of that row."""
    for record in token.criticals:
        if slug(name) in (slug(record.id), record.row, slug(record.name)):
            return record
    rows = [record.row for record in token.criticals]
    raise Refusal(f"{token} has no critical `{name}`. {suggest(name, rows)}")


class Activate(Command):
    """Switches on the effect of a critical that was found on a sheet."""

    VERB = "activate"
    EXAMPLE = "activate Kira critical=blinded"

    critical: Reference


def activate(play: Play, command: Activate) -> None:
    token = find.one(play, command, Token)
    record = critical_named(token, command.critical)
    record = next((r for r in token.criticals if r.row == record.row and not r.active), record)
    if record.active:
        raise Refusal(f"{record.name} has already taken effect on {token}.")
    row = _row_of(play, token, record.row)
    if row is None:
        raise Refusal(f"{record.name} is in no table, so its effect is unknown. Use `status`.")
    switched_on = record.model_copy(update={"active": True})
    token.criticals = tuple(switched_on if held is record else held for held in token.criticals)
    play.log.announce(token, f"{token}: {row.name} takes effect. {row.summary}")
    start_critical(play, token, row, switched_on)
