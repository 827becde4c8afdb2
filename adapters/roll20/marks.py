"""Status markers and the tooltip. Both are shared with the GM, whose own part is left as it is."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from adapters.roll20.pieces import Graphic, Memory
from rules import Rulebook
from rules.views import Injury, TokenView

_OURS = re.compile(r" ?⟦[^⟦⟧]*⟧")
_BETWEEN = " · "
_LARGEST_BADGE = 9
_TOOLTIP_LENGTH = 1000


@cache
def _marker_table() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("manifests") / "roll20" / "markers.toml").read_text("utf-8"))


def marker_for(status: str, system: str) -> str:
    table = _marker_table()
    return (table["both"] | table[system]).get(status, table["special"]["other"])


def _tag(marker: str) -> str:
    return marker.partition("@")[0]


def _markers_on(graphic: Graphic) -> list[str]:
    return [marker for marker in graphic.statusmarkers.split(",") if marker]


def memory_of(graphic: Graphic, rules: Rulebook, system: str) -> Memory:
    """A pasted token comes with our marks and no memory, but its tooltip lists them."""
    if graphic.memory or not (found := _OURS.search(graphic.tooltip)):
        return graphic.memory or Memory()
    named = {part.partition(":")[0] for part in found[0].strip(" ⟦⟧").split(_BETWEEN)}
    statuses = (status.id for status in rules.statuses.values() if status.name in named)
    tags = {_marker_table()["special"]["standing"], *(marker_for(id, system) for id in statuses)}
    return Memory(markers=[m for m in _markers_on(graphic) if _tag(m) in tags], tooltip=found[0])


def marks_are_intact(graphic: Graphic) -> bool:
    memory = graphic.memory
    if memory is None:
        return False
    is_exposed = "gm_only_tooltip" in memory.switches and not graphic.gm_only_tooltip
    has_markers = {*memory.markers} <= {*_markers_on(graphic)}
    return has_markers and memory.tooltip in graphic.tooltip and not is_exposed


def write_markers(
    graphic: Graphic, memory: Memory, view: TokenView | None, system: str
) -> tuple[str, list[str]]:
    """The whole new list, and which of it is ours."""
    if "markers" in graphic.lacks:
        return graphic.statusmarkers, []
    wanted = [marker_for(status, system) for status in (view.statuses if view else ())]
    if view and view.standing and view.statuses:
        badge = f"@{view.standing}" if view.standing <= _LARGEST_BADGE else ""
        wanted.append(_marker_table()["special"]["standing"] + badge)
    old = {*map(_tag, memory.markers)}
    theirs = [marker for marker in _markers_on(graphic) if _tag(marker) not in old]
    ours = [marker for marker in dict.fromkeys(wanted) if _tag(marker) not in map(_tag, theirs)]
    return ",".join([*theirs, *ours]), ours


@dataclass(frozen=True, slots=True)
class Tooltip:
    text: str
    ours: str
    switches: dict[str, bool]
    """To set now."""
    switches_before: dict[str, bool]


def write_tooltip(
    graphic: Graphic, memory: Memory, view: TokenView | None, rules: Rulebook
) -> Tooltip:
    if "tooltip" in graphic.lacks:
        return Tooltip(graphic.tooltip, "", {}, {})
    theirs = _OURS.sub("", graphic.tooltip)
    now = {"show_tooltip": graphic.show_tooltip, "gm_only_tooltip": bool(graphic.gm_only_tooltip)}
    before = now | memory.switches
    if view is None or not (view.statuses or view.injuries):
        return Tooltip(theirs, "", memory.switches, {})

    players_read_theirs = bool(theirs) and before["show_tooltip"] and not before["gm_only_tooltip"]
    holds_a_secret = bool(theirs) or not view.party
    wanted = {"show_tooltip": True}
    if holds_a_secret and not players_read_theirs and graphic.gm_only_tooltip is not None:
        wanted["gm_only_tooltip"] = True
    elif theirs and not players_read_theirs:
        wanted = {}
    after = before | wanted
    parts = _tooltip_parts(view, rules, in_full=view.party or after["gm_only_tooltip"])
    words = re.sub("[⟦⟧]", "", _BETWEEN.join(parts))
    words = words if len(words) <= _TOOLTIP_LENGTH else f"{words[:_TOOLTIP_LENGTH]}…"
    ours = f"{' ' if theirs else ''}⟦{words}⟧"
    changed = {key: before[key] for key in after if after[key] != before[key]}
    return Tooltip(theirs + ours, ours, memory.switches | wanted, changed)


def _tooltip_parts(view: TokenView, rules: Rulebook, *, in_full: bool) -> list[str]:
    standing = [f"{view.standing} standing"] if view.standing else []
    if not in_full:
        return [*(icon.name for icon in view.icons), *standing]
    injuries = {injury.name for injury in view.injuries}
    statuses = [
        f"{icon.name}: {icon.summary}" if rules.status(icon.id).pool else icon.name
        for icon in view.icons
        if icon.name not in injuries
    ]
    return [*map(_injury_text, view.injuries), *statuses, *standing]


def _injury_text(injury: Injury) -> str:
    """Healing it is a check with as many difficulty dice as its severity."""
    effect = injury.summary if injury.active and injury.ends else "On record only."
    return f"{injury.name}: {'♦' * injury.severity} {effect}"
