"""How a page lays out a game. Each game declares its own in `presentation.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import ConfigDict

from rules.base.calls import Call
from rules.views.common import View


class _Declared(View):
    model_config = ConfigDict(extra="forbid")


class Figure(_Declared):
    """A value of a token or a weapon, shown unless it is empty, 0, false or `usual`."""

    key: str
    label: str = ""
    """It comes before the value, or stands alone for a yes."""
    unit: str = ""
    """It follows the value."""
    usual: str = ""
    shown: Literal["if-any", "always", "if-changed"] = "if-any"
    """A token's is shown in any case while something changes it."""


class WeaponLayout(_Declared):
    key: str
    """Where a token's view lists them."""
    damage_prefixes: dict[str, str] = {}
    """By a weapon's yes-or-no key, what then stands before its damage."""
    facts: list[Figure]
    states: str | None = None
    """Where a token's view has each one's `name`, its state as `text`, and any `verbs` for that."""


class TraitLayout(_Declared):
    statistic: str
    """A list, in which each has a `name`, a `rank`, `choices` and a `text`."""
    key: str
    """Where a token's view has them as they are shown."""
    verb: str
    """It uses one, which it takes under `verb_key`."""
    verb_key: str
    handlings: dict[str, str]
    """The words for each way in which the rules treat one, in the order listed on a card."""
    marked: list[str]
    """The handlings that leave the work to a person."""


class Die(_Declared):
    letter: str
    """As a pool spells it."""
    label: str
    shape: Literal["square", "diamond", "hexagon"]
    colour: str


class ToHitLayout(_Declared):
    """A verb that rolls to hit and then does all of `attack`. Each list is of its keys."""

    verb: str
    chips: list[str]
    """Those whose choices are each a click away."""
    fields: list[str]
    skipped_by: str
    """The key which, typed without any of these, says that the hit is known already."""


class AttackLayout(_Declared):
    """Each list is of the keys of `attack`. Any key in none of them waits under Options."""

    symbols: bool = False
    """The form takes the attack's own roll as symbols, and with none the bridge rolls it."""
    to_hit: ToHitLayout | None = None
    """Hitting is a skill roll of its own, before the damage."""
    gunner: str | None = None
    """The key that names who fires a craft's weapon, where the craft is the attacker."""
    with_weapon: list[str]
    without_weapon: list[str]
    gm_only: list[str] = []
    kept: list[str] = []
    """What is typed of an unlisted weapon, and serves for its next attack too."""
    preview: str | None = None
    """The query that gives an attack's `dice`, their `parts`, and `choices` to declare."""
    declared: list[str] = []
    """Those that are set by such choices, and have no field."""
    omitted: list[str] = []
    """Those that only the rules and the tabletops set."""
    targets_weapons: list[str] = []
    """Those that name weapons of the target."""
    adjusted: list[str]
    """Those that a correction usually changes."""
    labels: dict[str, str] = {}


class RollLayout(_Declared):
    pool_example: str
    dice: list[Die] = []
    asked: list[str]
    """The keys of `roll` on a player's page."""
    tucked: list[str] = []
    """The keys of a check that matter only when the bridge rolls it."""
    counted_in: dict[str, str] = {}
    """By symbol, the one among whose number the rules take each of it too."""
    skill_groups: dict[str, list[str]] = {}
    """By name, the skills that are often changed together."""


class LevelTrack(_Declared):
    """A track that is a row of boxes, not a count."""

    key: str
    short_labels: dict[str, str] = {}
    optional: list[str] = []
    """The levels that only some tables' rules have."""


class Side(_Declared):
    key: str
    """One of the table's counters."""
    party: bool = False


class CounterButton(_Declared):
    label: str
    hint: str
    call: Call
    for_players: bool = False


class CountersLayout(_Declared):
    """The points that the whole table shares, which stand beside the round."""

    label: str
    verb: str
    """It sets them, each under its own key."""
    sides: list[Side]
    buttons: list[CounterButton]


class InitiativeLayout(_Declared):
    """Each list is of the keys of `initiative`."""

    for_all: list[str] = []
    """What the GM is asked before everyone rolls. With none, it is one click."""
    for_one: list[str] = []
    """What a player is asked before their own roll."""
    labels: dict[str, str] = {}


class Presentation(_Declared):
    labels: dict[str, str] = {}
    """For the keys and kinds whose ids say too little."""
    verb_labels: dict[str, str]
    """Likewise for verbs."""
    verbs_with_object: list[str]
    """Those done to their target: "Heal Kira". Others are done for it: "Stimpack for Kira"."""
    token_keys: list[str]
    """The keys whose values are tokens, which a schema shows only as text."""
    unlisted_verbs: list[str]
    """Its own verbs that have controls of their own, or only answer a question."""
    figures: list[Figure]
    """Those of a token that matter in mid-fight, in the order shown."""
    thresholds: list[Figure] = []
    """What tells one stat block from another, before its figures."""
    common_statuses: list[str]
    """Those most often given by hand, which are listed first."""
    injury_status: str
    """Its icon stands for each critical that has none of its own."""
    rare_statistics: list[str] = []
    group_kind: str | None = None
    """The kind that is added with a `count`."""
    group_label: str = ""
    party_key: str | None = None
    """The yes-or-no statistic that puts a character in the party, unless its kind does."""
    levels: LevelTrack | None = None
    suggested: dict[str, str] = {}
    """By key, the sort of the catalog's `terms` that it names."""
    traits: TraitLayout | None = None
    weapons: WeaponLayout
    attack: AttackLayout
    roll: RollLayout
    macros_for: dict[str, list[dict[str, bool]]] = {}
    """By a macro's id, the sorts of token that it fits: what each one's view has, or lacks."""
    verbs_for: dict[str, list[dict[str, bool]]] = {}
    """Likewise for the verbs that have a form. One that is not named fits every token."""
    rare_actions: list[str] = []
    """How the ids start of a token's rarer buttons, which stand last."""
    counters: CountersLayout | None = None
    initiative: InitiativeLayout = InitiativeLayout()

    def word_for(self, key: str) -> str:
        """A key in mid-sentence, as a form labels it."""
        return self.labels.get(key, key.replace("-", " ")).lower()

    def label_in(self, verb: str, key: str) -> str:
        """As the form of that verb has it."""
        to_hit = self.attack.to_hit
        is_attack = verb in ("attack", "amend") or (to_hit is not None and verb == to_hit.verb)
        own = self.attack.labels if is_attack else {}
        return own.get(key) or self.labels.get(key) or _spelt_out(key)

    def deed(self, verb: str, whom: str) -> str:
        label = self.verb_labels.get(verb) or _spelt_out(verb)
        if not whom:
            return label
        return f"{label} {whom}" if verb in self.verbs_with_object else f"{label} for {whom}"


def _spelt_out(id: str) -> str:
    return id.replace("-", " ").capitalize()


@cache
def presentation_of(system: str) -> Presentation:
    shared, own = _declared_in("rules.views"), _declared_in(f"rules.{system}")
    words = {key: shared[key] | own.get(key, {}) for key in ("labels", "verb_labels")}
    return Presentation.model_validate(shared | own | words)


def _declared_in(package: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "presentation.toml").read_text(encoding="utf-8"))
