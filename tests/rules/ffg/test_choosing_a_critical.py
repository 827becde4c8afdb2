"""Which critical is treated, where a token has several."""

from tests.rules.ffg.cast import Table


def test_each_of_two_alike_can_be_chosen():
    table = Table("Kira", "Doc")
    table.crit("Kira", 21)
    table.crit("Kira", 21)
    first, second = (injury["id"] for injury in table["Kira"]["injuries"])
    table("treat Kira by=Doc successes=1")
    assert table.options() == ["off-balance", second]
    table(f"choose {second}")
    assert [injury["id"] for injury in table["Kira"]["injuries"]] == [first]


def test_the_gm_may_allow_a_second_try_in_one_week():
    table = Table("Kira", "Doc", "crit Kira dice=21", "treat Kira by=Doc failures=1")
    table.refusal("treat Kira by=Doc successes=1")
    table("treat Kira by=Doc successes=1 force=yes")
    assert table["Kira"]["criticals"] == []
