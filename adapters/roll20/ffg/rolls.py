"""The commands that a roll of the dice roller script stands for."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.core.events import skill_rolled
from adapters.roll20.chat import Roller
from adapters.roll20.ffg.script import Check, Critical
from adapters.roll20.ffg.sections import BEAST, CHARACTER, COMPANION, NPC, SECTIONS, Section
from adapters.roll20.ffg.weapons import qualities_of
from rules import FoundCritical, Token, folded, rulebook_for
from rules.base import Call, Keys, Refusal, Request, limits
from rules.ffg import Character, Minions, Vehicle
from rules.ffg.notation import crit_of, damage_of, skill_id

_BEAST = "Riding Beast-"
_SPENDABLE = ("advantage", "threat", "triumph", "despair")
_ADDED_SYMBOLS = {"superior": "a", "inferior": "t"}


def _tokens_of(roller: Roller, sections: Sequence[Section]) -> list[Token]:
    """One sheet may hold a character, their companion and their ship, each with a token."""
    linked = {roller.context.token_id(member.piece): member.section for member in roller.cast}

    def fits(token: Token, section: Section) -> bool:
        if linked.get(token.id) is not None:
            return linked[token.id] == section.damage
        is_its_kind = isinstance(token, Vehicle if section.is_vehicle else Character)
        return is_its_kind and (section is CHARACTER or not token.in_party)

    return [token for token in roller.tokens() if any(fits(token, each) for each in sections)]


def _sections_of(label: dict[str, str]) -> Sequence[Section]:
    if "companion name" in label or label.get("title", "").startswith("Companion"):
        return [COMPANION]
    is_beast = any(label.get(key, "").startswith(_BEAST) for key in ("skill", "title"))
    return [BEAST] if is_beast else [CHARACTER, NPC]


def read_check(check: Check, roller: Roller) -> Request | None:
    tokens = _tokens_of(roller, _sections_of(check.label))
    people = [token for token in tokens if isinstance(token, Character)]
    person = roller.one_of([*people])
    if "damage" in check.label:
        return _attack(check, roller, person, people)
    title = check.label.get("skill name") or check.label.get("title", "")
    if person is None or not title:
        return None
    if "Initiative" in title:
        return _initiative(check, roller, person, skill_id(title.rpartition("Initiative")[2]))
    skill = skill_id(title.removeprefix(_BEAST))
    return roller.check(person, skill_rolled(roller.context.table, person.id, skill, check.symbols))


def _initiative(check: Check, roller: Roller, person: Token, skill: str) -> Request | None:
    """It uses up a next check's dice. Its Advantage breaks ties, and cannot be spent."""
    values = {"skill": skill, "successes": check.symbols["successes"]}
    plain = Call(verb="roll", targets=(person.id,), values=values)
    return roller.check(person, roller.answering("initiative", person, check.symbols) or plain)


def _attack(
    check: Check, roller: Roller, person: Token | None, copies: list[Character]
) -> Request | None:
    label, name = check.label, check.label.get("title", "")[: limits.NAME_LENGTH]
    try:
        damage, adds_brawn = damage_of(label["damage"])
        if adds_brawn and not copies:
            raise ValueError("its Damage adds to Brawn, and no token has that character's sheet")
        crit = crit_of(label.get("critical", ""))
    except ValueError as error:
        raise Refusal(f"{name or 'The weapon'}: {error}.") from None
    wielder = person if isinstance(person, Character) else next(iter(copies), None)
    qualities = qualities_of(label.get("qualities", ""), rulebook_for(roller.context.table.config))

    # Only a Blast can do anything with a miss, so no other is worth asking for its target.
    if not check.symbols["successes"] and "blast" not in qualities:
        return _miss(check, roller, wielder) if wielder and wielder is person else None
    values: Keys = {
        **check.symbols,
        "weapon": name,
        "damage": max(0, damage + (wielder.statistic("brawn") if adds_brawn and wielder else 0)),
        "crit": crit,
        "qualities": qualities,
        "scale": "planetary" if "vehicle" in label else "personal",
        **({"by": person.id} if person else {}),
    }
    if any(id in qualities and symbol in check.added for id, symbol in _ADDED_SYMBOLS.items()):
        values["dice-only"] = False
    if label.get("vehicle"):
        values |= _aboard(roller, label["vehicle"], person)
    return roller.request(Call(verb="attack", values=values))


def _aboard(roller: Roller, name: str, gunner: Token | None) -> Keys:
    """A gunner who is neither in the crew nor in control of the vehicle attacks as themselves."""
    vehicle = roller.one_of([token for token in roller.tokens(name) if isinstance(token, Vehicle)])
    if vehicle is None or (
        gunner and roller.actor.role == "player" and not roller.may_act_for(vehicle)
    ):
        return {"skill": "gunnery"}
    return {"by": vehicle.id, **({"gunner": gunner.id} if gunner else {})}


def _miss(check: Check, roller: Roller, attacker: Character) -> Request | None:
    name = folded(check.label.get("title", ""))
    skill = next((weapon.skill for weapon in attacker.weapons if folded(weapon.name) == name), "")
    values = {"skill": "gunnery" if "vehicle" in check.label else skill, **check.symbols}
    call = Call(verb="roll", targets=(attacker.id,), values=values)
    has_leftovers = any(check.symbols[symbol] for symbol in _SPENDABLE)
    if has_leftovers and roller.may_act_for(attacker):
        return roller.request(call)
    return roller.check(attacker, call)


def read_critical(critical: Critical, roller: Roller) -> Request:
    """Gives the row that the script rolled its effect, with no second roll."""
    candidates = _tokens_of(roller, [each for each in SECTIONS if each.criticals == critical.kind])
    token = roller.one_of(candidates)
    if token is None:
        remedy = "Select the one that was hit, and" if candidates else "Put it on the map, and"
        raise Refusal(
            f"That critical is for {'one of several tokens' if candidates else 'no token'} of "
            f"{roller.who}. {remedy} add the total of {critical.total} again on the sheet."
        )
    if isinstance(token, Minions):
        return roller.request(Call(verb="crit", targets=(token.id,)))

    rules = rulebook_for(roller.context.table.config)
    chart = rules.chart(token.CRITICAL_TABLE or "")
    row = chart.find(critical.name) or chart.at(critical.total)
    on_sheet = {
        id
        for link in roller.context.links.values()
        if link.token == token.id
        for id in link.reported.criticals
    }
    activate = Call(verb="activate", targets=(token.id,), values={"critical": row.id})
    if any(r.id in on_sheet and r.row == row.id and not r.active for r in token.criticals):
        return replace(roller.request(activate), title=f"{token.name}'s critical")
    # The script wrote it on the sheet that all the copies share, or there is no Mod to read it.
    found = FoundCritical(id=f"rolled-{roller.context.table.revision}", name=row.name)
    adopt = Call(verb="edit", targets=(token.id,), values={"added": [found.keys()]})
    return replace(roller.request(adopt, activate), title=f"{token.name}'s critical")
