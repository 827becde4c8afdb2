"""The verbs that both games share."""

from rules.engine.commands import verbs
from rules.verbs import (
    amend,
    choose,
    configure,
    downtime,
    edit,
    look,
    roster,
    statuses,
    tabletop,
    time,
    undo,
)

SHARED_VERBS = verbs(
    configure.configure_table,
    configure.save_pack,
    roster.add,
    roster.copy,
    roster.remove,
    roster.set_values,
    statuses.set_status,
    roster.move,
    tabletop.reveal,
    tabletop.assign,
    edit.hand_edit,
    edit.activate,
    time.turn,
    time.next_slot,
    time.next_round,
    time.finish_encounter,
    time.wait,
    choose.choose,
    undo.undo,
    undo.redo,
    amend.amend,
    look.show,
    downtime.list_ways,
    look.list_actions,
    look.show_help,
)
