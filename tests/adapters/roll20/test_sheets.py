import pytest

from adapters.roll20.ffg.weapons import qualities_of
from rules.base import Refusal
from tests.adapters.roll20.desk import Desk, bar
from tests.adapters.statblocks.reading import RULES
from tests.standins.roll20.sheets import ffg_sheet, row

HERO = ffg_sheet("pc", wt=14, st=11, soak=3)
SHIP = {
    "space-hull_trauma": (3, 22),
    "space-system_strain": (1, 15),
    "space-ship_armor": 3,
    "space-silhouette": 4,
    "space-speed": 3,
    "space-speed_current": 2,
    "space-handling": -1,
    "space-deffore": 1,
    "space-defaft": 2,
}


def placed(sheet, system="ffg", **piece):
    desk = Desk(system)
    desk.place("It", sheet, **piece)
    return desk["It"]


def has(report, expected):
    assert {key: report[key] for key in expected} == expected


class TestFfg:
    def test_a_player_character(self):
        sheet = HERO | {"wounds": (5, 14), "Brawn": 3, "rankMedicine": 2, "rankLight": 1}
        sheet |= {"species": "Droid", "charLightsaber": "@{willpower}", "meleedefense": 1}
        sheet |= row("skills", "-a", talentname="Durable", talentrank=1)
        sheet |= row("skills", "-b", talentname="durable 2")
        sheet |= row("skills", "-c", talentname="Improved Parry", talentrank=1)
        sheet |= row("weapons", "-a", weaponmake="Vibro-ax", damage="+3", critical=2)
        sheet |= row("weapons", "-a", weaponskill="skill(@{rankMelee}|@{brawn})")
        sheet |= row("weapons", "-b", weaponmake="Net", damage="special")
        hero = placed(sheet, shared=True, controlled=True)
        has(hero, {"kind": "pc", "wt": 14, "wounds": 5, "brawn": 3, "agility": 1, "droid": True})
        has(hero, {"durable": 3, "parry": 1, "melee-defense": 1})
        assert hero["skills"] == {"medicine": 2, "ranged-light": 1}
        assert hero["skill-characteristics"] == {"lightsaber": "willpower"}
        (weapon,) = hero["weapons"]
        has(weapon, {"skill": "melee", "damage": 3, "adds-brawn": True, "crit": 2})

    def test_every_trait_is_kept_with_its_text(self):
        sheet = HERO | row("skills", "-a", talentname="Keen Nose", talentsummary="Smells fear.")
        sheet |= row("skills", "-b", talentname="Point Blank", talentrank=2)
        sheet |= row("powers", "-a", forcepowername="Move")
        sheet |= row("armors", "-a", armorspecial="Cortosis weave")
        hero = placed(sheet, shared=True, controlled=True)
        assert [(held["title"], held["text"], held["handling"]) for held in hero["held"]] == [
            ("Keen Nose", "Smells fear.", "unknown"),
            ("Point Blank 2", "", "applied"),
            ("Force Power: Move", "", "unknown"),
            ("Cortosis", "Cortosis weave", "applied"),
        ]

    def test_cortosis_on_one_suit_of_two_is_named_and_not_applied(self):
        suits = row("armors", "-a", armorspecial="Cortosis") | row("armors", "-b", armorspecial="")
        hero = placed(HERO | suits, shared=True, controlled=True)
        has(hero, {"cortosis": False, "unapplied": ["cortosis-on-one-of-its-suits-of-armor"]})

    def test_a_minion_group(self):
        sheet = ffg_sheet("minion", wt=5, soak=4, count=3) | {"npc-minionskillHeavy": 1}
        group = placed(sheet | {"npc-talents": "Adversary 1, Lethal Blows (2)"})
        has(group, {"kind": "minion", "wt": 5, "standing": 3, "adversary": 1, "lethal-blows": 2})
        assert group["skills"] == {"ranged-heavy": 1}

    @pytest.mark.parametrize("prefix", ["space-", "planetary-"])
    def test_a_vehicle(self, prefix):
        sheet = {name.replace("space-", prefix): value for name, value in SHIP.items()}
        stem = f"{prefix[:-1]}Weapon"
        sheet |= row(f"{stem}s", "-a", **{f"{stem}Name": "Turret", f"{stem}Dmg": 6})
        ship = placed(sheet, shared=True)
        has(ship, {"kind": "vehicle", "ht": 22, "wounds": 3, "strain": 1, "armor": 3, "aft": 2})
        has(ship, {"handling": -1, "current-speed": 2})
        has(ship["weapons"][0], {"name": "Turret", "damage": 6, "skill": "gunnery"})

    @pytest.mark.parametrize("prefix", ["companion-", "transport-beast-"])
    def test_a_companion_or_a_beast(self, prefix):
        report = placed({f"{prefix}wounds": (0, 9), f"{prefix}soak": 2})
        has(report, {"kind": "rival", "wt": 9, "soak": 2})

    def test_a_linked_bar_says_which_part_of_the_sheet_a_token_is(self):
        piece = {"shared": True, "controlled": True}
        assert placed(HERO | SHIP, section="space-", **piece)["kind"] == "vehicle"
        assert placed(HERO | SHIP | {"pcgm": 2}, **piece)["kind"] == "pc"

    def test_opening_another_tab_changes_no_token(self):
        desk = Desk()
        desk.place("It", ffg_sheet("rival", wt=9, soak=2) | SHIP)
        desk.pieces["It"]["attributes"]["pcgm"] = ["2", ""]
        desk.sync()
        assert desk["It"]["kind"] == "rival"

    def test_an_empty_sheet_leaves_the_token_blank(self):
        assert placed({})["kind"] == "blank"

    def test_what_the_sheet_lacks_can_be_set_in_the_console(self, ffg):
        ffg.place("Ship", SHIP)
        ffg.do("set Ship pilot=Kira massive=1", "set Kira cortosis=yes")
        has(ffg["Ship"], {"pilot": "Kira", "massive": 1})
        assert ffg["Kira"]["cortosis"]

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            ({"soak": "abc"}, "It: `soak` is “abc”, which is not a whole number"),
            ({"wounds": ("lots", 14)}, "`wounds` is “lots”"),
            ({"wounds": (0, "12+2")}, "the maximum of `wounds` is “12\\+2”"),
            ({"wounds": (0, "")}, "`wounds` has no threshold"),
        ],
    )
    def test_a_bad_field_is_named(self, change, cause):
        with pytest.raises(Refusal, match=cause):
            placed(HERO | change, shared=True, section="")


@pytest.mark.parametrize(
    ("text", "qualities"),
    [
        ("Stun setting, Pierce 1", {"stun-setting": 1, "pierce": 1}),
        ("pierce2; Vicious (3). AutoFire", {"pierce": 2, "vicious": 3, "auto-fire": 1}),
        ("Breach 1 Sunder", {"breach": 1, "sunder": 1}),
        ("Stun Damage (Droid only), Disorient 5", {"stun-damage-droid": 1, "disorient": 5}),
        ("Perforant 2", {"perforant": 2}),
        ("-", {}),
    ],
)
def test_qualities_as_people_write_them(text, qualities):
    assert qualities_of(text, RULES) == qualities


class TestD6:
    def test_a_character_has_the_sheets_defaults_where_nothing_is_stored(self):
        sheet = {"strengthpip": 2, "dexterity": 4, "curr_armor_dex_pen": 1}
        sheet |= {"curr_armor_dex_pen_switch": "Yes"}
        sheet |= row("armors", "-a", armorPhDice=2) | row("armors", "-b", armorPhDice=5)
        sheet |= row("perckills", "-a", perckillname="Sneak", perckilldice=5, perckillpip=1)
        sheet |= row("techskills", "-a", techskillname="(A) Medicine", techskilldice=1)
        sheet |= row("weapons", "-a", weapon="Stun baton", damagedice=5)
        hero = placed(sheet, "d6", shared=True, controlled=True)
        has(hero, {"strength": "3D+2", "knowledge": "3D", "player": True, "armor-penalty": "1D"})
        has(hero, {"armor-physical": "2D", "armor-energy": "1D"})
        assert hero["skills"] == {"sneak": "5D+1", "medicine": "1D"}
        has(hero["armament"][0], {"damage": "5D", "stun": True})

    def test_a_starship(self):
        sheet = {"sheettype": 2, "hull": 4, "hullpip": 1, "shield": 2, "ship_space": 6}
        sheet |= {"ship_scale": "Capital Ship", "maneuverability": 1}
        sheet |= row("shipweapon", "-a", weapon_name="Ion cannon", weapon_scale="starfighter")
        ship = placed(sheet, "d6")
        has(ship, {"kind": "starship", "body": "4D+1", "shields": "2D", "scale": "capital"})
        has(ship["armament"][0], {"damage": "3D", "ion": True, "scale": "starfighter"})

    def test_a_vehicle_and_a_container(self):
        walker = placed({"sheettype": 4, "hull": 6, "vehicle_scale": "Walker"}, "d6")
        has(walker, {"kind": "vehicle", "body": "6D", "scale": "walker"})
        assert placed({"sheettype": 3}, "d6")["kind"] == "blank"

    def test_an_unknown_scale_is_named(self):
        with pytest.raises(Refusal, match="It: its scale is “Huge”"):
            placed({"sheettype": 2, "ship_scale": "Huge"}, "d6")

    def test_a_wounded_sheet_arrives_wounded(self):
        assert placed({"WoundLevel": 2}, "d6", shared=True)["level"] == "wounded-twice"

    def test_a_copy_takes_its_level_from_its_own_bar(self):
        assert placed({"WoundLevel": 2}, "d6")["level"] == "healthy"
        assert placed({"strength": 2}, "d6", bars=[bar(2, 6)])["level"] == "wounded"
