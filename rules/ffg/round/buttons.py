"""A token's one-click buttons: those that fit it now, each with what it would cost."""

from collections.abc import Iterator

from rules.base.calls import Call
from rules.base.model import Keys, slug
from rules.base.words import counted
from rules.book.bars import NO_MANEUVER
from rules.book.modifiers import holds
from rules.engine.acting import crew_hindrance, helplessness
from rules.engine.play import Play
from rules.ffg.combat.prices import obstacle
from rules.ffg.combat.using import is_readied, usable_talents
from rules.ffg.combat.weapons import second_weapons
from rules.ffg.harm.effort import (
    EFFORT,
    action_problem,
    allowance,
    cost_to_craft,
    effort_problem,
    hand_on,
)
from rules.ffg.round.dogfight import ADVANTAGE, advantage_problem
from rules.ffg.round.fate import STATUSES, flip_problem, payer
from rules.ffg.round.maneuvers import (
    fits,
    given_by,
    has_the_helm,
    is_piloting,
    is_players_to_take,
    limit_on,
)
from rules.ffg.tokens.common import FfgToken
from rules.ffg.tokens.craft import Vehicle
from rules.ffg.tokens.maneuvers import Maneuver
from rules.state.offers import TokenActions, TokenButton
from rules.state.tokens import Token

_MANEUVERS, _SITUATION, _TALENTS, _DESTINY = "Maneuvers", "Situation", "Talents", "Destiny"
_MOST_POINTS_OFFERED = 5


def token_actions(play: Play, token: Token) -> TokenActions:
    if not isinstance(token, FfgToken) or token.is_gone or helplessness(play, token):
        return TokenActions()
    now = allowance(play, token, hand_on(play, token, piloting=True))
    buttons = [*_maneuvers(play, token), *_dogfight(play, token), *_talents(play, token)]
    buttons += _flips(play, token)
    order = (_MANEUVERS, _TALENTS, _SITUATION, _DESTINY)
    note = f"{counted(now.taken, 'maneuver')} taken this turn." if now and now.taken else ""
    return TokenActions(sorted(buttons, key=lambda button: order.index(button.group)), note)


def _price(play: Play, token: FfgToken, hand: FfgToken | None) -> tuple[list[str], Keys] | None:
    """What the next maneuver costs, and the keys that pay it. None if there can be none."""
    now = allowance(play, token, hand)
    if (now and now.problem) or crew_hindrance(play, token, NO_MANEUVER, hand):
        return None
    if not (now and now.costs):
        return [], {}
    if not effort_problem(play, now.hand, ""):
        return [now.hand.spell(**{"strain" if now.hand.has_strain else "wounds": EFFORT})], {}
    return None if action_problem(play, now.hand) else (["its action"], {"pay": "action"})


def _labelled(name: str, price: list[str]) -> str:
    return f"{name} ({', '.join(price)})" if price else name


def _maneuvers(play: Play, token: FfgToken) -> Iterator[TokenButton]:
    tags = token.tags(play.rules, "actor")
    for each in play.rules.all_of(Maneuver):
        is_shown = fits(token, each) and all(holds(test, tags) for test in each.shown_when)
        if is_shown and not limit_on(play, token, each):
            for id, label, keys in _ways_to_take(play, token, each):
                yield TokenButton(
                    id=id,
                    label=label,
                    call=Call(
                        verb="maneuver", targets=(token.id,), values={"what": each.id, **keys}
                    ),
                    group=_SITUATION if each.takes == "nothing" else _MANEUVERS,
                    icon=each.icon,
                    summary=each.summary,
                    asks=("target",) * (each.needs in ("ally", "foe") and "end" not in keys),
                    among="allies" if each.needs == "ally" else "foes",
                    for_gm=not is_players_to_take(play, token, each),
                    active=each.needs != "ally" and bool(given_by(token, each)),
                )


def _ways_to_take(play: Play, token: FfgToken, each: Maneuver) -> Iterator[tuple[str, str, Keys]]:
    piloting = is_piloting(token, each) or each.takes == "action"
    own = filter(play.request.actor.controls, () if play.request.actor.is_gm else token.crew)
    hand = hand_on(play, token, piloting=piloting, by=next(own, None))
    now = allowance(play, token, hand)
    if each.takes == "nothing" and given_by(token, each):
        yield each.id, each.name, {"end": True}
    elif each.needs == "weapon":
        for name in second_weapons(token):
            yield f"{each.id}-{slug(name)}", f"{each.name}: {name}", {"weapon": name}
    elif each.takes == "nothing":
        yield each.id, each.name, {}
    elif each.takes == "action":
        if now and now.costs and not (now.problem or action_problem(play, now.hand)):
            yield each.id, each.name, {}
    elif priced := _price(play, token, hand):
        price, keys = priced
        strain, problem = cost_to_craft(play, token) if piloting and now and hand else (0, "")
        if not problem:
            price += [token.spell(strain=strain)] * bool(strain)
            yield each.id, _labelled(each.name, price), keys


def _dogfight(play: Play, token: FfgToken) -> Iterator[TokenButton]:
    if isinstance(token, Vehicle) and not advantage_problem(token):
        status = play.rules.status(ADVANTAGE)
        yield TokenButton(
            id="gain-advantage",
            label="Gain the Advantage (action)",
            call=Call(verb="gain-advantage", targets=(token.id,)),
            group=_MANEUVERS,
            icon=status.icon,
            summary=status.summary,
            asks=("target",),
            among="foes-craft",
            active=token.has(ADVANTAGE),
            for_gm=not has_the_helm(play, token),
        )


def _talents(play: Play, token: FfgToken) -> Iterator[TokenButton]:
    for id, usable in usable_talents(play, token).items():
        use = usable.use
        priced = _price(play, token, hand_on(play, token)) if use.maneuver else ([], {})
        if priced is None or is_readied(usable) or obstacle(play, usable):
            continue
        has_points = use.strain == "points"
        statuses = (str(effect["status"]) for effect in use.effects if "status" in effect)
        icon = play.rules.status(next(statuses, "readied")).icon
        for points in range(
            1, min(usable.known.rank, _MOST_POINTS_OFFERED) + 1 if has_points else 2
        ):
            keys: Keys = {"talent": id, **({"points": points} if has_points else {}), **priced[1]}
            used = usable._replace(points=points)
            yield TokenButton(
                id=f"{id}-{points}" if has_points else id,
                label=_labelled(
                    used.talent.name, [*used.price, *(f"+{each}" for each in priced[0])]
                ),
                call=Call(verb="use", targets=(token.id,), values=keys),
                group=_TALENTS,
                icon=icon,
                summary=usable.talent.summary,
                asks=("on",) * bool(use.reaches or use.check),
                among="allies" if use.reaches else "anyone",
            )


def _flips(play: Play, token: FfgToken) -> Iterator[TokenButton]:
    for upgrade, id in STATUSES.items():
        if not flip_problem(play, token, upgrade):
            status, colour = play.rules.status(id), payer(play, token, upgrade)
            yield TokenButton(
                id=f"flip-{upgrade}",
                label=f"Upgrade its {upgrade} ({colour} point)",
                call=Call(verb="flip", targets=(token.id,), values={"upgrade": upgrade}),
                group=_DESTINY,
                icon=status.icon,
                summary=status.summary,
                for_gm=colour == "dark",
            )
