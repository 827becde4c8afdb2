"""The checks on a macro's lines when it is saved."""

import pytest

COVER = '[[status]]\nid = "dug-in"\nsummary = "Behind something solid."'


def save(bridge, *lines):
    macros = [{"id": f"m{at}", "label": "Mine", "lines": [line]} for at, line in enumerate(lines)]
    return bridge.gm.ask("save-macros", macros=macros)


def test_a_slip_in_a_name_that_the_rules_know_is_refused(bridge):
    for line, meant in {
        "status @selected remove=pron": "prone",
        "attack @targeted by=@selcted damage=5": "@selected",
        "maneuver @selected what=aimm": "aim",
        "roll @selected skill=percepton": "perception",
        "set @selected wonds=3": "wounds",
        "table confirm-atacks=yes": "confirm-attacks",
    }.items():
        answer = save(bridge, line)
        assert not answer["ok"], line
        assert meant in answer["error"].split("line 1:")[1].split("`", 2)[2]


@pytest.mark.parametrize("system", ["ffg", "d6"])
def test_the_stock_lines_and_each_verbs_example_pass(bridge, system):
    bridge.gm.do(f"table system={system}")
    stock = bridge.connect(bridge.gm_key).welcome["macros"]
    lines = [line.replace("{n}", "1") for macro in stock for line in macro["lines"]]
    lines += [verb["example"] for verb in bridge.gm.ask("get-rules")["reply"]["catalog"]["verbs"]]
    own = ["set @selected adversary=2", "roll @all skill=sabacc"] * (system == "ffg")
    assert save(bridge, *lines, *own)["error"] is None


def test_a_macro_whose_pack_is_gone_does_not_stop_others_from_being_saved(bridge):
    pack = {"verb": "pack", "targets": ["ours"], "values": {"toml": COVER}}
    assert bridge.gm.ask("command", calls=[pack])["ok"]
    assert save(bridge, "status @selected add=dug-in")["ok"]
    bridge.gm.do("pack ours remove=yes")
    assert save(bridge, "status @selected add=dug-in", "round")["ok"]
