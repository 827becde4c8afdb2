"""Active qualities, and the spending of an attack's symbols."""

import pytest

from adapters.core.events import skill_rolled
from rules.base.actors import Request
from tests.rules.ffg.cast import Table


def shot(keys, target="Rex"):
    """7 damage, of which Rex takes 4."""
    table = Table("Rex", "Hunter", "Doc", "Troopers", "Truck")
    table(f"attack {target} by=Hunter damage=6 successes=1 {keys}")
    return table


def test_a_quality_that_competes_makes_the_spending_an_offer():
    table = shot("advantage=3 crit=3 knockdown=yes")
    assert table.of("Rex", "wounds criticals statuses") == (4, [], ["wounded"])
    assert table.options() == ["critical", "knockdown"]
    table("choose critical dice=11", actor=table.player("Hunter"))
    assert table["Rex"]["criticals"] == [], "A player's own dice wait for the GM."
    table("choose allow")
    assert (table["Rex"]["criticals"], table.offers()) == (["sudden-jolt"], [])


def test_a_quality_that_cannot_be_paid_for_does_not_compete():
    table = shot("advantage=1 crit=1 linked=1 dice=11")
    assert (table["Rex"]["criticals"], table.offers()) == (["sudden-jolt"], [])


@pytest.mark.parametrize(
    ("symbols", "options"),
    [("advantage=2", ["disorient"]), ("triumph=1 crit=0", ["disorient"]), ("advantage=1", None)],
)
def test_a_quality_costs_two_advantage_or_a_triumph(symbols, options):
    table = shot(f"{symbols} disorient=1")
    assert (table.options() if table.offers() else None) == options


def test_a_quality_needs_a_hit_but_no_damage():
    assert not shot("failures=1 advantage=4 linked=1 stun=2 burn=1").offers()
    assert shot("advantage=2 crit=2 stun=2", "Troopers").options() == ["critical", "stun"]
    table = Table("Rex", "attack Rex damage=0 successes=1 advantage=2 crit=2 stun=2")
    assert table.options() == ["stun"]


def test_a_triumph_pays_for_the_dearest_thing():
    table = shot("advantage=4 triumph=1 crit=5 linked=2 spend=linked,linked,critical dice=11")
    assert table.of("Rex", "wounds criticals") == (12, ["sudden-jolt"])


def test_fewer_triggers_leave_symbols_for_a_quality():
    table = shot("advantage=4 crit=2 knockdown=yes")
    assert table.options() == ["critical", "critical-1", "knockdown"]
    table("choose critical-1 dice=11", "choose knockdown")
    assert table.of("Rex", "wounds criticals") == (4, ["sudden-jolt"])
    assert table.has("Rex", "prone")


@pytest.mark.parametrize("between", [(), ("damage Rex strain=1",)], ids=["amended", "on top"])
def test_linked_hits_are_soaked_one_by_one_up_to_the_rating(between):
    table = shot("advantage=8 linked=2")
    table(*between, "choose linked", "choose linked")
    assert (table["Rex"]["wounds"], table.offers()) == (12, [])
    table("undo")
    assert (table["Rex"]["wounds"], table.options()) == (8, ["linked"])


def test_a_hit_can_still_be_moved_after_its_symbols_are_spent():
    table = shot("advantage=2 linked=1")
    table("choose linked", "amend Doc")
    assert (table["Rex"]["wounds"], table["Doc"]["wounds"]) == (0, 10)


def test_spending_later_does_not_roll_the_attack_again():
    table = Table("Rex", "attack Rex damage=5 pool=2a linked=1 dice=4,8,1,1")
    table("choose linked dice=1,1")
    assert table["Rex"]["wounds"] == 8


def test_each_of_several_attacks_in_one_entry_spends_on_its_own_target():
    table, keys = Table("Rex", "Doc"), "damage=6 successes=1 advantage=2 linked=1"
    table.play(Request(commands=[f"attack Rex {keys}", f"attack Doc {keys}"]))
    table(f"choose linked offer={table.offers()[0].id}")
    assert (table["Rex"]["wounds"], table["Doc"]["wounds"]) == (8, 5)


def test_auto_fire_has_no_limit_and_each_hit_may_be_a_critical():
    table = shot("advantage=10 crit=2 auto-fire=yes")
    table("choose auto-fire", "choose auto-fire-other target=Doc")
    table("choose critical-1 dice=11", "choose critical-1 dice=16", "choose auto-fire")
    assert table.of("Rex", "wounds criticals") == (12, ["distracted"])
    assert table.of("Doc", "wounds criticals") == (5, ["sudden-jolt"])


def test_auto_fire_from_a_sheet_is_used_only_if_declared_before_the_bridge_rolls():
    table = Table("Rex", "Hunter")
    table.give("Hunter", weapons=[{"name": "Rifle", "damage": 9, "qualities": {"auto-fire": 1}}])
    table("attack Rex by=Hunter weapon=rifle pool=2a dice=4,8,1,1")
    assert not table.offers()
    table("attack Rex by=Hunter weapon=rifle successes=1 advantage=2")
    assert "auto-fire" in table.options()


def test_blast_adds_the_successes_and_spares_the_target():
    table = shot("advantage=2 blast=4")
    assert "target" in table.refusal("choose blast")
    table("choose blast target=Doc,Rex")
    assert (table["Rex"]["wounds"], table["Doc"]["wounds"]) == (4, 3)


def test_a_blast_that_missed_costs_three_and_catches_the_target():
    assert not shot("failures=1 advantage=2 blast=5").offers()
    table = shot("failures=2 advantage=3 blast=5 engaged=Doc")
    table("choose blast")
    assert (table["Rex"]["wounds"], table["Doc"]["wounds"]) == (2, 3)


@pytest.mark.parametrize(("each", "wounds", "standing"), [("no", 9, 2), ("yes", 12, 1)])
def test_f7_blast_on_a_minion_group(each, wounds, standing):
    table = Table("Troopers", f"table blast-per-minion={each}")
    table("attack Troopers damage=8 successes=3 advantage=2 blast=5")
    assert table.of("Troopers", "wounds standing") == (6, 2)
    table("choose blast")
    assert table.of("Troopers", "wounds standing") == (wounds, standing)


def test_burn_deals_the_base_damage_less_soak_for_its_rounds():
    table = shot("advantage=2 burn=2 spend=burn")
    wounds = []
    for _ in range(3):
        table("turn Rex", "turn Doc", "turn Rex", "round")
        wounds.append(table["Rex"]["wounds"])
    assert (wounds, table.offers()) == ([7, 10, 10], [])


@pytest.mark.parametrize(
    ("quality", "skill", "difficulty", "status"),
    [("burn", "coordination", 2, "burning"), ("ensnare", "athletics", 3, "immobilized")],
)
def test_the_victim_is_offered_the_escape(quality, skill, difficulty, status):
    table = shot(f"advantage=2 {quality}=3 spend={quality}")
    for successes in (0, 1):
        assert table.has("Rex", status) and len(table.offers()) == 1
        answer = skill_rolled(table.table, table.id("Rex"), skill, {"successes": successes})
        assert table(answer, actor=table.player("Rex"))["difficulty"] == difficulty
    assert not table.has("Rex", status) and not table.offers()


@pytest.mark.parametrize(
    ("quality", "status"),
    [("concussive", "staggered"), ("disorient", "disoriented"), ("ensnare", "immobilized")],
)
def test_a_status_lasts_as_many_rounds_as_the_rating(quality, status):
    table = shot(f"advantage=2 {quality}=2")
    table(f"choose {quality}", "turn Rex", "round", "turn Rex")
    assert table.has("Rex", status)
    table("turn Doc")
    assert not table.has("Rex", status)


@pytest.mark.parametrize(("silhouette", "price"), [(0, 2), (1, 2), (3, 4)])
def test_knockdown_costs_more_for_each_silhouette_above_one(silhouette, price):
    table = Table("Rex", f"set Rex silhouette={silhouette}")
    line = "attack Rex damage=1 successes=1 knockdown=yes spend=knockdown advantage="
    assert "cannot pay" in table.refusal(f"{line}{price - 1}")
    table(f"{line}{price}", "end-encounter")
    assert table.has("Rex", "prone")


def test_f16_stun_is_strain_whatever_the_soak():
    table = shot("advantage=4 stun=3")
    table("choose stun")
    assert (table.of("Rex", "wounds strain"), table.offers()) == ((4, 3), [])


def test_spend_none_keeps_the_qualities_on_offer():
    assert shot("advantage=3 crit=3 linked=1 spend=none").options() == ["linked"]


def test_a_correction_drops_what_can_no_longer_be_bought():
    table = shot("advantage=2 linked=1 spend=linked")
    table("amend advantage=1")
    assert table["Rex"]["wounds"] == 4


@pytest.mark.parametrize(
    ("keys", "words"),
    [("spend=linked", "no active quality `linked`"), ("stun=lots", "yes for stun damage")],
)
def test_a_slip_is_refused(keys, words):
    assert words in Table("Rex").refusal(f"attack Rex damage=5 successes=1 advantage=2 {keys}")


def test_the_offer_lapses_with_the_encounter():
    table = shot("advantage=2 linked=1")
    table("end-encounter")
    assert not table.offers()
