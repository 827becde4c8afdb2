"""Reading a piece into a `Sheet`, and planning the write that brings it into step."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import JsonValue

from adapters.core.platform import Context, Push
from adapters.core.sheets import Sheet, Stamp, Tracks
from adapters.roll20.attributes import Attributes, Changes, Read
from adapters.roll20.bars import Track, is_edited, place_tracks, tracks_of, write_bars
from adapters.roll20.d6 import sheet as d6_sheet
from adapters.roll20.ffg import sheet as ffg_sheet
from adapters.roll20.ffg.amendments import amendments
from adapters.roll20.ffg.groups import size_at_full_strength
from adapters.roll20.marks import marks_are_intact, memory_of, write_markers, write_tooltip
from adapters.roll20.pieces import Graphic, Memory, Piece
from rules import BLANK, Rulebook, Token, game_named, restated, rulebook_for
from rules.base import Keys, Refusal
from rules.ffg import DESTINY
from rules.views import TokenView


@dataclass(frozen=True, slots=True)
class _SheetKind:
    read: Callable[[Piece, Attributes, Token | None, Rulebook], Read]
    write: Callable[[Piece, Attributes, Token, TokenView], Changes]


_SHEETS = {
    "ffg": _SheetKind(ffg_sheet.read_sheet, ffg_sheet.write_sheet),
    "d6": _SheetKind(d6_sheet.read_sheet, d6_sheet.write_sheet),
}


def read_piece(id: str, piece: Piece, context: Context) -> Sheet | None:
    if id == DESTINY:
        return _read_destiny(piece, context) if context.table.config.system == "ffg" else None
    try:
        return _read(id, piece, context)
    except ValueError as error:
        raise Refusal(f"{piece.shown_name}: {error}.") from None


def _read_sheet(piece: Piece, known: Token | None, context: Context) -> Read:
    rules = rulebook_for(context.table.config)
    read = _SHEETS[rules.system].read(piece, Attributes(piece.attributes), known, rules)
    # The sheet's damage is nobody's, where each copy has its own.
    return read if piece.shared else Read(statistics=read.statistics)


def _read(id: str, piece: Piece, context: Context) -> Sheet:
    rules, known = rulebook_for(context.table.config), context.token(id)
    read = _read_sheet(piece, known, context)
    token, statistics = known or Token(id=id, name=piece.shown_name, kind=BLANK), read.statistics
    if statistics is not None:
        if statistics["kind"] == "minion" and known:
            statistics = statistics | {"count": _group_size(piece, read, known, context)}
        statistics = _set_in_the_console(known, statistics) | statistics
        token = restated(game_named(rules.system), token, statistics, whole=True)

    stamp = _newest_stamp(id, piece, context)
    tracks = read.counts | _read_tracks(piece, read, tracks_of(token, rules))
    edited = (
        is_edited(graphic, track, kept.number)
        for graphic in piece.graphics
        for track, kept in (graphic.memory or Memory()).bars.items()
    )
    in_sight = [graphic for graphic in piece.graphics if graphic.in_sight]
    is_a_players = piece.controlled and not all(graphic.gm_layer for graphic in piece.graphics)
    return Sheet(
        name=piece.shown_name,
        statistics=statistics,
        tracks=tracks if stamp else read.on_arrival | tracks,
        criticals=read.criticals,
        stamp=stamp,
        hidden=not (in_sight or is_a_players),
        name_hidden=not (piece.controlled or any(graphic.name_shown for graphic in in_sight)),
        fogged=not piece.controlled and all(graphic.fogged for graphic in in_sight),
        players=dict(zip(piece.players, piece.player_names, strict=True)),
        stale=stamp is not None and (any(edited) or not all(map(marks_are_intact, piece.graphics))),
    )


def _group_size(piece: Piece, read: Read, known: Token, context: Context) -> int:
    tracks = _read_tracks(piece, read, tracks_of(known, rulebook_for(context.table.config)))
    on_sheet = Attributes(piece.attributes).number("npc-minion-group-size", 1)
    return size_at_full_strength(on_sheet, known, context.table, int(tracks.get("wounds", 0)))


def _set_in_the_console(known: Token | None, statistics: Keys) -> Keys:
    """Such as a crew, for which the sheet has no field."""
    return known.stats.keys() if known and known.kind == statistics["kind"] else {}


def _newest_stamp(id: str, piece: Piece, context: Context) -> Stamp | None:
    """A Mod's `state` is saved now and then, so a crash can bring an old stamp back."""
    link, stamp = context.link(id), piece.stamp
    seen = link.stamp if link else None
    if seen and stamp and stamp.revision < seen.revision <= context.table.revision:
        return seen.model_copy(update={"digest": ""})
    return stamp


def _read_tracks(piece: Piece, read: Read, tracks: list[Track]) -> Tracks:
    """Each from a bar that was edited, else from the sheet, else from a bar."""
    sheet = Attributes(piece.attributes)
    places = [(each, place_tracks(each, tracks, read.attributes)) for each in piece.graphics]
    values: Tracks = {}
    for track in tracks:
        bars = [(graphic, placed[track.id]) for graphic, placed in places if track.id in placed]
        edited = [bar for bar in bars if is_edited(bar[0], track.id, bar[1])]
        # A token that has just been dropped shows whatever it was saved with.
        shown = [bar for bar in bars if bar[0].memory] or ([] if piece.stamp else bars)
        if track.id in read.attributes and not edited:
            name = read.attributes[track.id]
            values[track.id] = track.read(sheet.text(name), f"`{name}`")
        elif edited or shown:
            graphic, number = (edited or shown)[0]
            text = graphic.bars[number - 1].value
            if text or piece.stamp or track.id not in read.on_arrival:
                values[track.id] = track.read(text, f"bar {number}")
    return values


def _read_destiny(piece: Piece, context: Context) -> Sheet:
    sheet = Attributes(piece.attributes)
    tracks: Tracks = {
        side: max(0, sheet.number(name)) for side, name in ffg_sheet.DESTINY_POINTS.items()
    }
    stamp = _newest_stamp(DESTINY, piece, context)
    return Sheet(name="The Destiny pool", tracks=tracks, stamp=stamp)


def write_piece(push: Push, context: Context) -> JsonValue:
    piece = Piece.model_validate(push.reading)
    token = context.token(push.id)
    read = _read_sheet(piece, token, context) if token else Read()
    if push.id == DESTINY:
        read = replace(read, attributes=ffg_sheet.DESTINY_POINTS)
    tracks = tracks_of(token, rulebook_for(context.table.config)) if token else []
    return {
        "attributes": {} if push.untouched else {**_write_sheet(push, piece, read, context)},
        "graphics": {
            graphic.id: _write_graphic(push, graphic, tracks, read, context)
            for graphic in piece.graphics
        },
        "amendments": amendments(piece, Attributes(piece.attributes), token, push.view)
        if token and push.view
        else None,
        "stamp": push.stamp.model_dump(mode="json"),
    }


def _write_sheet(push: Push, piece: Piece, read: Read, context: Context) -> Changes:
    sheet, values = Attributes(piece.attributes), push.stamp.values.tracks
    changes: Changes = {
        name: str(values[track])
        for track, name in read.attributes.items()
        if track in values and str(values[track]) != (sheet.text(name) or "0")
    }
    if piece.shared and push.view and (token := context.token(push.id)):
        changes |= _SHEETS[context.table.config.system].write(piece, sheet, token, push.view)
    return changes


def _write_graphic(
    push: Push, graphic: Graphic, tracks: list[Track], read: Read, context: Context
) -> JsonValue:
    rules, system = rulebook_for(context.table.config), context.table.config.system
    before = memory_of(graphic, rules, system)
    placed = place_tracks(graphic, tracks, read.attributes)
    is_party = push.view is not None and push.view.party
    bars, kept = write_bars(graphic, tracks, placed, gently=push.untouched, secret=not is_party)
    markers, our_markers = write_markers(graphic, before, push.view, system)
    tooltip = write_tooltip(graphic, before, push.view, rules)
    wanted: Keys = {**bars, **tooltip.switches}
    if markers != graphic.statusmarkers:
        wanted["statusmarkers"] = markers
    if tooltip.text != graphic.tooltip:
        wanted["tooltip"] = tooltip.text
    memory = Memory(
        bars=kept, markers=our_markers, tooltip=tooltip.ours, switches=tooltip.switches_before
    )
    return {"set": wanted, "memory": memory.model_dump(mode="json")}
