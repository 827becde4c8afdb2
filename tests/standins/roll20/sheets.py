"""The attributes of the two sheets, and the messages that their rolls make."""

import re

_PLAIN_WORDS = {"Failure": "Fail", "Advantage": "Advant"}
_DICE = {
    "y": "proficiency",
    "g": "ability",
    "b": "boost",
    "r": "challenge",
    "p": "difficulty",
    "blk": "setback",
}


def attributes(given):
    """`{"wounds": (0, 12), "soak": 3}`, as Roll20 holds it."""
    pairs = {name: v if isinstance(v, tuple) else (v, "") for name, v in given.items()}
    return {name: [str(current), str(most)] for name, (current, most) in pairs.items()}


def row(section, id, **fields):
    return {f"repeating_{section}_{id}_{name}": value for name, value in fields.items()}


def ffg_sheet(kind, wt, soak, st=0, count=1):
    if kind == "pc":
        return {"wounds": (0, wt), "strain": (0, st), "soak": soak}
    return {
        "pcgm": 5,
        "npc-type": kind,
        "npc-wounds": (0, wt),
        "npc-strain": (0, st),
        "npc-soak": soak,
        "npc-minion-group-size": count,
    }


def d6_sheet(kind, strength, player=False):
    assert kind == "character"
    dice, _, pips = strength.partition("D")
    return {"sheettype": 0 if player else 1, "strength": dice, "strengthpip": int(pips or 0)}


def weapon_label(name="Blaster", damage=7, crit=3, qualities=""):
    return f"Weapon:{name}|Damage:{damage}|Critical:{crit}|Range:Medium|Qualities:{qualities}"


def ffg_check(label, dice, **symbols):
    """A check's part of `!eed`, with the sheet's own pool and the GM's left empty."""
    given = " ".join(f"{count}{title[0].lower()}" for title, count in symbols.items())
    empty = "0g 0y 0p 0r 0b 0blk 0w upgrade(ability|0) upgrade(difficulty|0) (gmdice)"
    return f"label({label}) {given} {dice} {empty}"


def pool_in(reply):
    thrown = re.search(r"\{\{roll=(.*?)\}\}", reply)[1].casefold()
    counts = {letter: thrown.count(f'title="{name} ') for letter, name in _DICE.items()}
    return " ".join(f"{count}{letter}" for letter, count in counts.items() if count)


def ffg_reply(who, label, *, graphics=True, **symbols):
    """The script's answer to `label(LABEL)`. Symbols are by title: `Success=2`."""
    if not graphics:
        words = "".join(f" {_PLAIN_WORDS.get(name, name)}:{n}" for name, n in symbols.items())
        return {"who": "Roll", "text": f"[{words}]"}
    pairs = (part.split(":")[:2] for part in label.partition(")")[0].split("|"))
    fields = "".join(f"{{{{{re.sub('^(Weapon|skill)$', 'title', k)}={v}}}}}" for k, v in pairs)
    image = '<img src="https://example.org/s.png" title="{}" height="30" width="30"/>'.format
    results = "".join(image(name) * count for name, count in symbols.items())
    rest = f"{{{{subtitle={who}}}}}{{{{roll={image('Ability Success')}}}}}{{{{results={results}}}}}"
    return {"who": who, "text": f"/direct &{{template:base}} {fields}{rest}"}


def d6_roll(name, total, ship=None):
    subtitle = f" {{{{subtitle=Ship: {ship} }}}}" if ship else ""
    return f"&{{template:swd6}} {{{{name={name}}}}}{subtitle} {{{{Roll=[[{total}]]}}}}"
