"""A harder shot, at one system of a starship."""

from rules.base.errors import Refusal, suggest
from rules.d6.settings import settings
from rules.d6.tokens.choices import AIM
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import Starship
from rules.d6.tokens.scales import SCALE_DICE
from rules.engine import find
from rules.engine.commands import Command
from rules.engine.play import Play

_AIM_AT_CAPITAL = 20
_AIM_A_SCALE = 10


def aim_difficulty(play: Play, target: D6Token) -> int:
    if not settings(play).aimed_shots:
        raise Refusal(
            "Aimed shots are off. Switch them on under Rulings. By command: table aimed-shots=yes"
        )
    if not isinstance(target, Starship):
        raise Refusal(f"Only a starship's systems can be aimed at, and {target} is not one.")
    scales = [*SCALE_DICE]
    below_capital = max(0, scales.index("capital") - scales.index(target.stats.scale))
    return _AIM_AT_CAPITAL + _AIM_A_SCALE * below_capital


def _systems(play: Play) -> list[str]:
    charts = (chart for chart in play.rules.charts.values() if chart.head.key == AIM.key)
    return list(dict.fromkeys(row.id for chart in charts for row in chart.rows))


def aimed_at(play: Play, target: D6Token, system: str) -> str:
    difficulty, systems = aim_difficulty(play, target), _systems(play)
    if system not in systems:
        raise Refusal(f"A starship has no `{system}` to aim at. {suggest(system, systems)}")
    play.log.figures["aim-difficulty"] = difficulty
    play.log.announce(target, f"Aimed at the {system}, which was {difficulty} harder to hit.")
    return system


class ShowAim(Command):
    """Shows how much harder it is to aim at one system of a starship, and changes nothing."""

    VERB = "aim"
    EXAMPLE = "aim Cutter"
    RECORD = "query"


def show_aim(play: Play, command: ShowAim) -> None:
    target = find.one(play, command, D6Token)
    play.log.figures["aim-difficulty"] = difficulty = aim_difficulty(play, target)
    systems = ", ".join(_systems(play))
    play.log.announce(target, f"Aiming at a system of {target} adds {difficulty}: {systems}.")
