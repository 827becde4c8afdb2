"""What a game gives the shared rules."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from rules.base.calls import Call
from rules.base.errors import Refusal, explain, suggest
from rules.base.forms import CommandForm
from rules.base.model import Keys
from rules.book.config import Settings
from rules.book.modifiers import RANK, Figure
from rules.book.packs import Lexicon
from rules.book.rulebook import Rulebook
from rules.book.traits import Trait
from rules.book.vocabulary import Cause, Suffering
from rules.state.counters import Counters
from rules.state.offers import TokenActions
from rules.state.tokens import BLANK, Stats, Token

P = TypeVar("P")
"""The `Play` that a game's functions take. It holds its game, so it cannot be named here."""


@dataclass(frozen=True, slots=True)
class Verb(Generic[P]):
    model: type[CommandForm]
    play: Callable[[P, Any], None]


@dataclass(frozen=True, kw_only=True, eq=False)
class GameContract(Generic[P]):
    """The package `rules.<id>` keeps its tables in `data/` and its shipped packs in `packs/`."""

    id: str
    title: str
    kinds: Mapping[str, type[Token]]
    settings: type[Settings]
    verbs: Mapping[str, Verb[P]]
    skills: Mapping[str, str]
    """Each skill's usual characteristic."""
    suffer: Callable[[P, Token, Suffering, Cause], None]
    counters: Counters | None = None
    attack_on_all: Callable[[P, Any, Sequence[Token]], tuple[str, CommandForm] | None]
    """Given an attack and its several targets, a label and the attack that reaches them all."""
    figures: Sequence[Figure]
    """What a rule may modify."""
    tags: Callable[[Rulebook], Iterable[str]]
    """What a rule's `when` may name."""
    measures: Collection[str] = ()
    """What a rule may add, besides a number and its rank."""
    traits: Mapping[str, type[Trait]] = field(default_factory=dict)
    """Its sorts of trait besides statuses, by the key under which a pack lists them."""
    actions: Mapping[str, Callable[[P, Token, Cause, int], None]] = field(default_factory=dict)
    """What a row's `do` may name. The number is the effect's `amount`."""
    tests: Mapping[str, Callable[[P, Token, Cause], bool]] = field(default_factory=dict)
    """What a row's `when` and `unless` may name, besides a yes-or-no setting."""
    changeable: Collection[str] = ()
    """What a row's `lower`, `cap` and `halve` may name, besides the kinds' statistics."""
    examples: Mapping[str, str] = field(default_factory=dict)
    """By verb, in place of a shared command's own example."""
    instead: Mapping[str, str] = field(default_factory=dict)
    """For a verb of the other game, the one to use here."""
    read_typed: Callable[[P, Token, Keys, bool], Keys] = lambda play, token, keys, force: keys
    """Reads those keys of `add` and `set` that need the rulebook. `force` lets a slip stand."""
    token_actions: Callable[[P, Token], TokenActions] = lambda play, token: TokenActions()
    """What a token could do now in one click. It changes nothing."""
    after_set: Sequence[Callable[[P, Token, Token], None]] = ()
    """Given the token before and after its statistics or tracks were set. For bookkeeping only."""
    after_edit: Sequence[Callable[[P, Token, Token], None]] = ()
    """Given the token before and after a hand edit. It may offer, but never rolls."""
    after_round: Sequence[Callable[[P], None]] = ()
    round_begins: Sequence[Callable[[P], None]] = ()
    """Once all that ended with the last round has ended."""
    after_last_slot: Sequence[Callable[[P], None]] = ()
    """It may give tokens another turn before the round ends."""
    after_encounter: Sequence[Callable[[P], None]] = ()
    during_time: Sequence[Callable[[P, int], None]] = ()
    """Given the minutes that are about to pass, before anything runs out in them."""
    after_time: Sequence[Callable[[P, int], None]] = ()
    """Given the minutes that have just passed."""

    def lexicon(self, pool_keys: Collection[str]) -> Lexicon:
        statistics = [key for kind in self.kinds.values() for key in kind.stats_type().key_names()]
        names = {
            "figure": [figure.id for figure in self.figures],
            "amount": [RANK, *self.measures],
            "key of a pool": pool_keys,
            "test": [*self.tests],
            "action": [*self.actions],
            "statistic": [*statistics, *self.changeable],
            "skill": [*self.skills],
            "characteristic": [*self.skills.values()],
        }
        return Lexicon(self.id, self.title, self.settings, names, self.traits, self.tags)

    def kind(self, name: str) -> type[Token]:
        if name == BLANK:
            return Token
        if name not in self.kinds:
            raise Refusal(f"{self.title} has no kind `{name}`. {suggest(name, self.kinds)}")
        return self.kinds[name]

    def load_token(self, stored: Keys, stats: Stats | None = None) -> Token:
        """With `stats`, it shares those in place of reading its own."""
        return self.kind(str(stored["kind"])).model_validate(
            {**stored, "stats": stats} if stats else stored
        )

    def verb(self, name: str) -> Verb[P]:
        if name not in self.verbs and (other := self.instead.get(name)):
            raise Refusal(
                f"`{name}` is not a command of {self.title}. "
                f"Use `{other}`. For example: {self.example(other)}"
            )
        if name not in self.verbs:
            raise Refusal(
                f"`{name}` is not a command of {self.title}. {suggest(name, self.verbs)} "
                f"For example: {self.example('attack')}"
            )
        return self.verbs[name]

    def example(self, verb: str) -> str:
        return self.examples.get(verb) or self.verbs[verb].model.EXAMPLE

    def bind(self, call: Call) -> CommandForm:
        model, example = self.verb(call.verb).model, self.example(call.verb)
        if "targets" in call.values:
            raise Refusal(f"Name the targets after the verb. For example: {example}")
        try:
            return model.model_validate({**call.values, "targets": call.targets})
        except ValidationError as error:
            keys = [key for key in model.key_names() if key != "targets"]
            raise Refusal(f"{explain(error, keys)} For example: {example}") from None
