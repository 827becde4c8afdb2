from adapters.foundry.document import Document
from adapters.notation import d6
from adapters.statblocks.entries import Omissions
from adapters.statblocks.foundry.od6s import read_actor
from tests.standins.foundry.actors import d6_character, document


def test_pips_become_dice_codes_and_scales():
    assert [*map(d6.code_of_pips, (-1, 2, 9, 13))] == ["0D", "0D+2", "3D", "4D+1"]
    scales = ["character", "speeder", "starfighter", "capital"]
    assert [*map(d6.scale_of_pips, (0, 6, 20, 36))] == scales


def test_a_foundry_export_names_skills_and_ion_weapons_as_the_books_do():
    medicine = {"base": 6, "attribute": "tec", "isAdvancedSkill": True}
    items = [
        document(name="(A) Medicine", type="skill", system=medicine),
        document(name="Ionization blaster", type="weapon", system={"damage": {"score": 9}}),
    ]
    keys = read_actor(Document(d6_character("Doc", items=items)), Omissions())
    assert keys["skills"] == {"medicine": "2D"}
    assert keys["weapons"][0]["ion"]
