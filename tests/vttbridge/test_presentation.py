"""The console lays a game out from its catalog alone."""

import pytest

from adapters.core.macros import macros_for
from rules import GAMES, Config, catalog_for
from tests.table import Game
from vttbridge.demo import demo_calls

pytestmark = pytest.mark.parametrize("system", GAMES)


def keys_of(*schemas):
    return {key for schema in schemas for key in schema["properties"]}


def test_it_names_only_verbs_keys_and_kinds_that_the_game_has(system):
    catalog = catalog_for(Config(system=system))
    game, attack = catalog.presentation, catalog.presentation.attack
    verbs = {verb.id: keys_of(verb.keys) for verb in catalog.verbs}
    kinds = {kind.id for kind in catalog.kinds}
    statistics = keys_of(*(kind.statistics for kind in catalog.kinds))
    any_key = statistics.union(*verbs.values())

    in_view = {*attack.with_weapon, *attack.without_weapon}
    assert {*in_view, attack.gunner or "by"} <= verbs["attack"]
    if to_hit := attack.to_hit:
        assert to_hit.skipped_by in in_view
        in_view |= {*to_hit.chips, *to_hit.fields}
        verbs["attack"] |= verbs[to_hit.verb]
    assert {*in_view, *attack.adjusted, *attack.labels} <= verbs["attack"]
    assert {*attack.gm_only, *attack.kept} <= in_view
    assert {*game.roll.asked, *game.roll.tucked} <= verbs["roll"]
    assert game.party_key in {None, *statistics}
    assert {*game.rare_statistics, *(figure.key for figure in game.thresholds)} <= statistics
    assert {*game.unlisted_verbs, *game.verbs_for} <= verbs.keys()
    assert {*game.token_keys} <= any_key
    records = keys_of(*(r for kind in catalog.kinds for r in kind.statistics["$defs"].values()))
    assert {*game.labels, *game.suggested} <= any_key | kinds | records
    assert {*game.verb_labels} <= verbs.keys()
    assert {*game.common_statuses, game.injury_status} <= {each.id for each in catalog.statuses}
    assert {*game.suggested.values()} <= catalog.terms.keys()
    assert {*attack.declared, *attack.omitted, *attack.targets_weapons} <= verbs["attack"]
    assert attack.preview in {None, *verbs}
    if traits := game.traits:
        assert traits.statistic in statistics and traits.verb_key in verbs[traits.verb]
        assert {*traits.marked} <= traits.handlings.keys()
    assert game.group_kind in {None, *kinds}
    assert {skill for group in game.roll.skill_groups.values() for skill in group} <= {
        *catalog.skills
    }
    order = game.initiative
    assert {*order.for_all, *order.for_one, *order.labels} <= verbs.get("initiative", set())
    assert {*game.macros_for} <= {macro.id for macro in macros_for(system, ())}
    if counters := game.counters:
        assert {side.key for side in counters.sides} <= verbs[counters.verb]
        assert all({*each.call.values} <= verbs[each.call.verb] for each in counters.buttons)


def test_it_shows_only_figures_that_tokens_and_weapons_have(system):
    game = catalog_for(Config(system=system)).presentation
    table = Game(f"table system={system}")
    _, cast = demo_calls(system)[0]
    table(*cast)
    views = [table[name] for name in table.views()]
    weapons = [weapon for view in views for weapon in view[game.weapons.key]]

    assert {figure.key for figure in game.figures} <= {key for view in views for key in view}
    shown = {*(fact.key for fact in game.weapons.facts), *game.weapons.damage_prefixes}
    assert shown <= {key for weapon in weapons for key in weapon}
