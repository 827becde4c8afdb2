"""Saying at once which of a token's traits the rulebook does not know."""

from difflib import get_close_matches

from rules.base.words import listed
from rules.engine.play import Play
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.traits import Talent
from rules.state.tokens import Token


def name_unknown_traits(play: Play, before: Token, after: Token) -> None:
    if not isinstance(after, FfgToken):
        return
    had = {held.id for held in before.stats.traits} if isinstance(before, FfgToken) else set()
    new = (held for held in after.stats.traits if held.id not in had)
    unknown = [held for held in new if not play.rules.trait(Talent, held.id)]
    names = [talent.name for talent in play.rules.all_of(Talent)] if unknown else []
    by_guess: dict[str, list[str]] = {}
    for held in unknown:
        near = get_close_matches(held.name.title(), names, n=3, cutoff=0.8)
        guess = f" Did you mean {listed(near, 'or')}?" if near else ""
        by_guess.setdefault(guess, []).append(held.title)
    for guess, titles in by_guess.items():
        kept = f"{listed(titles)} {'are' if titles[1:] else 'is'} kept"
        play.log.say(after, f"{after}: {kept}, but not known or applied.{guess}")
