import json
import re

import pytest

from rules.base import Call, Refusal
from tests.adapters.roll20.desk import THE_GM, player
from tests.standins.roll20.sheets import ffg_sheet

PAT = player("Kira")


def typed(content, author=THE_GM, slot="", **said):
    return {"type": "command", "said": {"content": content, **said}, "author": author, "slot": slot}


def pressed(message, label, answers=""):
    buttons = (button for block in message["blocks"] for button in block["buttons"])
    button = next(button for button in buttons if button["label"] == label)
    code = re.sub(r"[^A-Za-z\d]", lambda char: f"_{ord(char[0]):02x}", json.dumps(button["call"]))
    return f"!vb-press {code} {answers}"


def to(desk, whom, event=None):
    (message,) = [message for message in desk.cards(event) if message["to"] == whom]
    return message


def text(message):
    return " ".join(block["text"] for block in message["blocks"])


class TestCommands:
    def test_a_line_acts_on_the_selection_and_takes_inline_rolls(self, ffg):
        ffg.hear(typed("!vb damage @selected wounds=$[[0]]", selected=["Brute"], totals=[4]))
        assert ffg["Brute"]["wounds"] == 4

    def test_a_players_heal_becomes_a_request(self, ffg):
        ffg.do("damage Kira wounds=5")
        ffg.hear(typed("!vb heal Kira wounds=5", PAT))
        assert ffg["Kira"]["wounds"] == 5
        assert "Pat asks: Heal Kira (Wounds 5)" in text(to(ffg, "gm"))

    def test_a_token_that_is_not_tracked_is_explained(self, ffg):
        with pytest.raises(Refusal, match="needs a name or a character"):
            ffg.read(typed("!vb show -Nabcdefghij12345678"))

    @pytest.mark.parametrize("code", ["", "xyz", "_7B_7D", "_5B1_5D"])
    def test_a_made_up_button_is_refused(self, ffg, code):
        with pytest.raises(Refusal, match="not one of vttbridge's buttons"):
            ffg.read(typed(f"!vb-press {code}"))

    @pytest.mark.parametrize(
        ("slot", "token", "turn"),
        [("PC", "Kira", "Kira"), ("NPC", "Kira", None), ("PC", "Brute", None)],
    )
    def test_a_player_may_take_a_pc_slot_for_their_own_token(self, ffg, slot, token, turn):
        ffg.hear(typed("!vb turn @selected", PAT, slot, selected=[token]))
        assert ffg.table.clock.turn == turn


class TestCards:
    def test_only_the_gm_gets_a_foes_numbers_and_the_corrections(self, ffg):
        ffg("attack Brute by=Kira damage=7 successes=2")
        assert "4 soak" in text(to(ffg, "gm"))
        assert not re.search(r"\d", text(to(ffg, "all")))
        ffg.hear(typed(pressed(to(ffg, "gm"), "Adjust", "damage=9")))
        assert ffg["Brute"]["wounds"] == 7
        ffg.hear(typed(pressed(to(ffg, "gm"), "Other target", "Kira")))
        assert (ffg["Brute"]["wounds"], ffg["Kira"]["wounds"]) == (0, 8)

    def test_a_talent_is_a_button_for_its_owner_alone(self, ffg):
        sheet = {"traits": ["Martial Grace"], "skills": {"coordination": 2}}
        ffg(Call(verb="set", targets=["Kira"], values=sheet))
        ffg("attack Brute by=Kira damage=7 skill=brawl successes=2")
        assert "Martial Grace" not in text(to(ffg, "all"))
        ffg.hear(typed(pressed(to(ffg, {"piece": "Kira"}), "Martial Grace (2 strain)"), PAT))
        assert (ffg["Brute"]["wounds"], ffg["Kira"]["strain"]) == (7 + 2 + 2 - 4, 2)

    def test_the_attackers_player_gets_the_spending(self, ffg):
        ffg("attack Brute by=Kira damage=7 successes=2 advantage=3 crit=3 linked=1")
        ffg.hear(typed(pressed(to(ffg, {"piece": "Kira"}), "Critical"), PAT))
        assert len(ffg["Brute"]["criticals"]) == 1

    def test_a_hidden_token_has_no_public_card(self, ffg):
        ffg.place("Spy", ffg_sheet("rival", wt=9, soak=0), graphic={"in_sight": False})
        ffg("attack Spy by=Kira damage=7 successes=1 advantage=3 crit=3 linked=1")
        assert [message["to"] for message in ffg.cards()] == ["gm"]

    def test_an_unanswered_question_has_the_bridge_roll(self, d6):
        d6("attack Kira damage=40 player-resists=yes")
        d6.hear(typed(pressed(to(d6, {"piece": "Kira"}), "Roll to resist", "total="), PAT))
        assert d6["Kira"]["level"] != "healthy"

    @pytest.mark.parametrize("line", ["turn Kira", "round", "set Kira wounds=2"])
    def test_routine_gets_no_card_unless_it_was_typed_in_the_chat(self, ffg, line):
        ffg(line)
        assert ffg.cards() == []
        assert to(ffg, "gm", "command:1")

    def test_a_turn_in_which_something_happens_gets_one(self, ffg):
        ffg("crit Kira dice=35 bonus=100", "turn Kira")
        assert "Kira suffers 1 wound" in text(to(ffg, "gm", "turn:1"))


class TestLeftovers:
    ROLL = "attack Brute by={} damage=7 crit=5 successes=2 advantage=2 threat=0 despair=1"

    def labels(self, message):
        return {button["label"] for button in message["blocks"][-1]["buttons"]}

    def test_the_roller_gets_the_advantage_and_the_gm_the_despair(self, ffg):
        ffg(self.ROLL.format("Kira"))
        hers, the_gms = to(ffg, {"piece": "Kira"}), to(ffg, "gm")
        assert "Rolled 2 successes, 2 Advantage, 1 Despair. Left: 2 Advantage and" in text(hers)
        assert text(the_gms).count("2 Advantage and 1 Despair left to spend.") == 1
        assert "Setback for the target (2 Advantage)" in self.labels(hers)
        assert "Fall prone (3 Threat)" in self.labels(the_gms)
        assert self.labels(hers) & self.labels(the_gms) == {"More…"}
        assert not any(block["buttons"] for block in to(ffg, "all")["blocks"])

    def test_the_gm_gets_the_advantage_of_a_token_that_nobody_plays(self, ffg):
        ffg.place("Thug", ffg_sheet("rival", wt=9, soak=0))
        ffg(self.ROLL.format("Thug"))
        assert "Setback for the target (2 Advantage)" in self.labels(to(ffg, "gm"))
        assert [message["to"] for message in ffg.cards()] == ["all", "gm"]

    def test_a_purchase_says_what_is_left(self, ffg):
        ffg(self.ROLL.format("Kira"))
        ffg.hear(typed(pressed(to(ffg, "gm"), "Fall prone (3 Threat)")))
        assert text(to(ffg, "all")).endswith(" 2 Advantage left to spend.")

    @pytest.mark.parametrize("note", ["", 'The "blast door" jams, target=Kira'])
    def test_a_story_result_takes_any_note(self, ffg, note):
        ffg(self.ROLL.format("Kira"))
        ffg.hear(typed(pressed(to(ffg, {"piece": "Kira"}), "Story result", f"note={note}"), PAT))
        assert f"2 Advantage: {note or 'Story result'}." in ffg.text()


class TestTracker:
    def turn(self, desk, piece, **more):
        desk.hear({"type": "turn", "piece": piece, **more})
        return desk.table.clock.round, desk.table.clock.turn

    def test_a_round_begun_by_hand_is_not_begun_again(self, ffg):
        ffg("turn Kira", "round")
        assert self.turn(ffg, "Brute", new_round=True) == (2, "Brute")

    def test_slots_that_nobody_claimed_still_make_a_round(self, ffg):
        assert self.turn(ffg, None, new_round=True, has_slots=True) == (2, None)
