"""What the dice roller script says, and the `!eed` command that made it say so.

Its reply names no author and no character, cuts the label at a `)`, and with graphics off leaves
the weapon out. The command has all of that.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from adapters.roll20.chat import Said
from adapters.roll20.templates import Template
from rules.base import Keys, Refusal, slug

_SYMBOLS = {
    "successes": ("Success", "Success"),
    "failures": ("Failure", "Fail"),
    "advantage": ("Advantage", "Advant"),
    "threat": ("Threat", "Threat"),
    "triumph": ("Triumph", "Triumph"),
    "despair": ("Despair", "Despair"),
}
"""An image's title, and the word for it with graphics off."""
_PLAIN_RESULT = re.compile(r"\[(?: \w+:\d{1,3})*\]")
_ROLLS_NOTHING = re.compile(
    r"crit(ship)?\(|unusableWeapon|reset(gm)?dice|destiny (?!doRoll)|suggestionDisplay "
    r"|(log|debug|graphics|fear) (on|off|multi|single|[sml]\b)"
)
_TITLES = ("weapon", "skill", "dice")


@dataclass(frozen=True, slots=True)
class Check:
    symbols: Keys
    """Net, with each Triumph's success counted."""
    label: dict[str, str]
    """By keys in lower case. `title` is the weapon or the skill."""
    added: frozenset[str] = frozenset()
    """The letters of the symbols that the command adds to the dice: `1a` is an Advantage."""


@dataclass(frozen=True, slots=True)
class Critical:
    name: str
    total: int
    kind: str
    """The script's word for the part of the sheet, such as `npc` or `starship`."""


def _is_plain(reply: Template) -> bool:
    return bool(_PLAIN_RESULT.fullmatch(reply.text))


def _is_critical(reply: Template) -> bool:
    return reply["title"].endswith(" Critical") and "total" in reply.fields


def is_reply(message: Template) -> bool:
    return _is_plain(message) or _is_critical(message) or "results" in message.fields


def _answers(said: Said, command: str) -> bool:
    reply = said.template
    if said.who == "Alert":
        return "rollPlayer(" in command
    if _is_critical(reply):
        return bool(re.search(r"crit(ship)?\((?!heal)", command))
    if not is_reply(reply) or _ROLLS_NOTHING.search(command):
        return False
    if "test" in command:
        return said.who in ("TEST", "Roll")
    return _is_plain(reply) or "label(" not in command or slug(reply["title"]) in slug(command)


def command_behind(reply: Said, trail: Sequence[Said]) -> Said | None:
    """The script answers in order, so each earlier reply uses up the oldest command that fits."""
    waiting: list[Said] = []
    answered = None
    for said in (*trail, reply):
        if said.content.startswith("!eed"):
            waiting.append(said)
        elif said.author is None:
            answered = next((each for each in waiting if _answers(said, each.text)), None)
            if answered:
                waiting.remove(answered)
    return answered


def character_in(command: str) -> str:
    found = re.search(r"characterID\(([^()]*)\)", command)
    return found[1] if found else ""


def crew_member_in(command: str) -> str:
    found = re.search(r"rollPlayer\(character:([^|()]*)", command)
    return found[1] if found else ""


def _label_in(command: str) -> dict[str, str] | None:
    """None if there is none, or its brackets do not pair up."""
    text, depth = command.partition("label(")[2], 0
    for end, char in enumerate(text):
        depth += {"(": 1, ")": -1}.get(char, 0)
        if depth < 0:
            pairs = (part.partition(":") for part in text[:end].split("|"))
            label = {key.strip().casefold(): value.strip() for key, _, value in pairs}
            return label | {"title": next((label[key] for key in _TITLES if key in label), "")}
    return None


def read_reply(reply: Template, who: str, command: str = "") -> Check | Critical | None:
    if _is_critical(reply):
        return _critical(reply)
    if not is_reply(reply):
        return None
    if who == "TEST" or "test" in command:
        raise Refusal(
            "The dice roller showed its test dice instead of rolling, as it does whenever a "
            "command has the letters “test” in it. Rename the weapon or the skill."
        )
    label = _label_in(command)
    added = frozenset(re.findall(r"(?<!\S)[1-9]\d?([at])(?!\S)", command))
    if not _is_plain(reply):
        counts = {key: reply["results"].count(f"<{word}>") for key, (word, _) in _SYMBOLS.items()}
        return Check({**counts}, label or _whole_label(reply), added)
    if not command:
        raise Refusal(
            "With the dice roller's graphics off, its result names no weapon and no character. "
            "Install the vttbridge Mod, or type `!eed graphics on`."
        )
    given = dict(re.findall(r"(\w+):(\d+)", reply.text))
    counts = {key: int(given.get(word, 0)) for key, (_, word) in _SYMBOLS.items()}
    return Check({**counts}, label or {}, added)


def _whole_label(reply: Template) -> dict[str, str]:
    for key, text in reply.fields.items():
        if key not in ("roll", "results") and text.count("(") > text.count(")"):
            raise Refusal(
                f"The dice roller cut this roll's label short at the “)” after “{text[:60]}”. "
                "Take the brackets out of the weapon's fields."
            )
    return reply.fields


def _critical(reply: Template) -> Critical:
    if not re.fullmatch(r"\d{1,4}", reply["total"]):
        raise Refusal(f"The critical's Total is “{reply['total'][:40]}”, which is not a number.")
    name = re.match(r"<b>([^<>]*)</b>", reply["wide"])
    kind = reply["title"].removesuffix(" Critical").casefold()
    return Critical(name[1] if name else "", int(reply["total"]), kind)
