"""FFG, as the shared rules see it."""

from rules.book.vocabulary import Cause
from rules.engine.commands import verbs
from rules.engine.play import Game, Play
from rules.ffg import destiny
from rules.ffg.checks import leftovers, rolls
from rules.ffg.combat import attack, escape, preview, repeating, spending, using, weapon_state
from rules.ffg.combat.targets import attack_on_all
from rules.ffg.harm import craft_state, direct, hazards, wounds
from rules.ffg.healing import care, disease, doses, downtime, resilience
from rules.ffg.notation.typed import name_slips_in_weapons, read_typed
from rules.ffg.round import buttons, buying, deeds, dogfight, fate, initiative, maneuvers
from rules.ffg.settings import FfgSettings
from rules.ffg.tokens.characters import Character, Hero, Minions
from rules.ffg.tokens.craft import ENGINE_SPEED, Vehicle
from rules.ffg.tokens.figures import FIGURES, MEASURES, known_tags
from rules.ffg.tokens.maneuvers import Maneuver
from rules.ffg.tokens.results import Result
from rules.ffg.tokens.skills import SKILLS
from rules.ffg.tokens.slips import name_unknown_traits
from rules.ffg.tokens.traits import Quality, Talent
from rules.ffg.vehicles import damage, dock, piloting, repairs
from rules.state.tokens import Token
from rules.verbs import SHARED_VERBS


def _is_in_encounter(play: Play, token: Token, cause: Cause) -> bool:
    return not play.table.clock.between_encounters


FFG = Game(
    id="ffg",
    title="Star Wars FFG",
    kinds={"pc": Hero, "nemesis": Hero, "rival": Character, "minion": Minions, "vehicle": Vehicle},
    settings=FfgSettings,
    verbs=verbs(
        *(attack.attack, spending.spend, escape.escape, using.use_talent),
        *(weapon_state.reload, weapon_state.prepare, weapon_state.damage_weapon),
        *(direct.damage, direct.heal, direct.crit, hazards.fall, hazards.hazard),
        *(rolls.roll, preview.show_pool, destiny.set_destiny, fate.roll_destiny, fate.flip),
        *(initiative.initiative, maneuvers.maneuver, dogfight.gain_advantage, buying.buy),
        *(doses.stimpack, doses.patch, care.medicine, care.treat, care.recover),
        *(downtime.rest, downtime.bacta, downtime.oil, downtime.downtime),
        *(resilience.resilience, disease.expose, disease.worsen),
        *(repairs.damage_control, repairs.emergency_repair, dock.repair),
        *(piloting.angle, piloting.regain_control, piloting.land, piloting.collide),
    )
    | SHARED_VERBS,
    skills=SKILLS,
    suffer=wounds.suffer,
    counters=destiny.POOL,
    attack_on_all=attack_on_all,
    figures=FIGURES,
    tags=known_tags,
    measures=MEASURES,
    traits={"talent": Talent, "quality": Quality, "maneuver": Maneuver, "result": Result},
    actions={
        "flip-destiny": destiny.flip_against,
        "recover-strain": using.recover_strain,
        "offer-another-attack": repeating.offer_another_attack,
        "scorch": hazards.scorch,
        "decompress": hazards.decompress,
        "suffocate": hazards.suffocate,
        "hold-breath": hazards.hold_breath,
        "run-out-of-air": hazards.run_out_of_air,
        "side-effects": disease.side_effects,
        "make-susceptible": disease.make_susceptible,
        **damage.ACTIONS,
        **deeds.DEEDS,
    },
    tests={
        "in-encounter": _is_in_encounter,
        "piloted": lambda play, token, cause: token.pilot is not None,
        "small-craft": lambda play, token, cause: isinstance(token, Vehicle) and token.is_small,
        "defended": lambda play, token, cause: isinstance(token, Vehicle) and token.has_defense,
    },
    changeable=[ENGINE_SPEED],
    instead={"medpac": "stimpack", "first-aid": "medicine"},
    read_typed=read_typed,
    token_actions=buttons.token_actions,
    after_set=[
        wounds.note_change,
        craft_state.note_change,
        doses.note_change,
        name_unknown_traits,
        name_slips_in_weapons,
    ],
    after_edit=[wounds.offer_threshold_critical],
    after_round=[craft_state.stall, damage.age_offers],
    after_encounter=[
        craft_state.stall,
        care.offer_recovery,
        weapon_state.ready_weapons,
        leftovers.let_all_lapse,
    ],
    during_time=[downtime.continue_all_stays],
    after_time=[doses.wear_off, craft_state.shed_strain, resilience.offer_party_due_checks],
)
