"""D6, as the shared rules see it."""

from collections.abc import Callable

from rules.base.errors import Refusal
from rules.book.vocabulary import Cause, Suffering
from rules.d6.checks import actions, rolls, spending
from rules.d6.combat import aimed_shots, attack, impacts, lightsabers, reactions, strike, waiting
from rules.d6.harm import aboard, craft_damage, wounds
from rules.d6.harm.landing import land
from rules.d6.harm.resistance import IncomingDamage
from rules.d6.healing import medicine, recovery
from rules.d6.round import buttons, initiative
from rules.d6.settings import D6Settings
from rules.d6.tokens.characters import Character
from rules.d6.tokens.common import D6Token
from rules.d6.tokens.craft import MOVES, TOP_SPEEDS, Craft, Starship
from rules.d6.tokens.figures import FIGURES, known_tags
from rules.d6.tokens.skills import SKILLS
from rules.d6.vehicles import emplacements, piloting, repairs, shields, shutting_down
from rules.engine.commands import verbs
from rules.engine.play import Game, Play
from rules.engine.timeline import end_brief_effects
from rules.state.tokens import Token
from rules.verbs import SHARED_VERBS


def _suffer(play: Play, token: Token, suffering: Suffering, cause: Cause) -> None:
    if suffering.wounds or suffering.strain:
        raise Refusal(f"{cause.label}: D6 has no wounds or strain to suffer. Give `damage`.")
    if isinstance(token, D6Token):
        incoming = IncomingDamage(damage=suffering.damage, scale=token.stats.scale, is_aboard=True)
        land(play, token, incoming)


def _of_craft(test: Callable[[Craft], object]) -> Callable[[Play, Token, Cause], bool]:
    return lambda play, token, cause: isinstance(token, Craft) and bool(test(token))


def _after_time(play: Play, minutes: int) -> None:
    """A round is a few seconds, so no stun or ionization outlasts a minute."""
    actions.forget_the_round(play)
    waiting.stop_listening(play)
    end_brief_effects(play)
    wounds.end_stuns_set_by_hand(play)
    wounds.offer_the_dying(play)


D6 = Game(
    id="d6",
    title="Star Wars D6",
    kinds={"character": Character, "vehicle": Craft, "starship": Starship},
    settings=D6Settings,
    verbs=verbs(
        attack.attack,
        attack.resist,
        strike.strike,
        reactions.dodge,
        actions.declare,
        spending.spend_character_point,
        spending.spend_force_point,
        lightsabers.lightsaber_combat,
        initiative.initiative,
        aimed_shots.show_aim,
        rolls.roll,
        rolls.show_pool,
        impacts.fall,
        impacts.collide,
        aboard.hurt_passengers,
        piloting.operate,
        shields.shields,
        shutting_down.shut_down,
        medicine.first_aid,
        medicine.medpac,
        recovery.bacta,
        recovery.rest,
        recovery.downtime,
        repairs.repair,
    )
    | SHARED_VERBS,
    skills=SKILLS,
    suffer=_suffer,
    attack_on_all=attack.attack_on_all,
    figures=FIGURES,
    tags=known_tags,
    actions={
        "stun": wounds.stun,
        "count-stun": wounds.count_stun,
        "kill": wounds.kill,
        "ionize": craft_damage.ionize,
        "freeze": craft_damage.freeze,
        "destroy": craft_damage.destroy,
        "explode": craft_damage.explode,
        "destroy-weapons": emplacements.destroy_weapons,
        "disable-weapons": emplacements.disable_weapons,
        "destroy-weapon-type": emplacements.destroy_weapon_type,
        "disable-weapon-type": emplacements.disable_weapon_type,
        "hit-emplacement": emplacements.hit_emplacement,
        "offer-operation": piloting.offer_operation,
        "offer-crash": piloting.offer_crash,
        "offer-landing": piloting.offer_landing,
    },
    tests={
        "has-shields": _of_craft(lambda craft: craft.before_ionization("shields")),
        "has-maneuver": _of_craft(lambda craft: craft.before_ionization("maneuver")),
        "out-of-moves": _of_craft(lambda craft: craft.lost_moves >= len(TOP_SPEEDS)),
        "out-of-hull": _of_craft(
            lambda craft: (
                craft.has("hull-damaged")
                and not craft.code("body")
                and not craft.has("hull-failing")
            )
        ),
        "is-starship": _of_craft(lambda craft: isinstance(craft, Starship)),
        "is-shut-down": _of_craft(lambda craft: craft.has("shut-down")),
    },
    changeable=(MOVES, "fire-control", "weapon-damage"),
    examples={
        "add": "add Tirog kind=character strength=3D armor-energy=1D",
        "set": "set Tirog level=wounded",
        "edit": "edit Tirog level=wounded",
        "table": "table system=d6 packs=episode-d6",
        "choose": "choose roll total=12",
        "amend": "amend resist=14",
    },
    instead={
        **dict.fromkeys(("damage", "crit"), "attack"),
        **dict.fromkeys(("stimpack", "patch"), "medpac"),
        **dict.fromkeys(("medicine", "treat"), "first-aid"),
        **dict.fromkeys(("recover", "resilience"), "rest"),
        **dict.fromkeys(("damage-control", "emergency-repair", "oil"), "repair"),
        "heal": "set",
    },
    token_actions=buttons.token_actions,
    after_last_slot=[initiative.give_further_turns],
    round_begins=[initiative.roll_for_the_round],
    after_round=[
        actions.forget_the_round,
        waiting.stop_listening,
        wounds.time_stuns_set_by_hand,
        wounds.roll_to_survive,
    ],
    after_encounter=[
        actions.forget_the_round,
        wounds.end_stuns_set_by_hand,
        wounds.offer_the_dying,
    ],
    during_time=[recovery.continue_bacta],
    after_time=[_after_time],
)
