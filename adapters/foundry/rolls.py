"""What every game system's roll has in common: who made it, and at whom."""

from dataclasses import dataclass, replace

from adapters.core.events import skill_rolled
from adapters.core.platform import Context
from adapters.foundry.document import Document
from rules import Token, minds_checks
from rules.base import Actor, Call, Keys, Refusal, Request


def read_author(event: Document, context: Context) -> Actor:
    """Foundry's server vouches for a message's author, and the GM's browser for what they own."""
    tokens = frozenset(map(context.token_id, event.texts("author.tokens")))
    return Actor("gm" if event.flag("author.isGM") else "player", event.text("author.name"), tokens)


@dataclass(frozen=True)
class Roll:
    event: Document
    context: Context

    def token(self, path: str) -> Token | None:
        return self.context.token(self.event.text(path))

    def targets(self) -> tuple[str, ...]:
        ids = []
        for target in self.event.each("targets"):
            if (token := self.context.token(target.text("id"))) is None:
                raise Refusal(
                    f"The attack on {target.name} was not applied: the bridge has no sheet for it. "
                    "Click the bridge's indicator to see whether it could not be read."
                )
            ids.append(token.id)
        return tuple(dict.fromkeys(ids))

    def request(self, call: Call) -> Request:
        author = read_author(self.event, self.context)
        return Request(
            commands=[call],
            actor=author,
            picked=call.targets if call.verb == "attack" and not author.is_gm else (),
            blind=self.event.flag("secret"),
            from_tabletop=True,
        )

    def check(self, skill: str, result: Keys) -> Request | None:
        """None for the many checks that no offer waits for and no condition bears on."""
        if (roller := self.token("roller")) is None:
            return None
        call = skill_rolled(self.context.table, roller.id, skill, result)
        if call.verb == "choose":
            return self.request(call)
        if answer := self._answer_for_anyone(roller, skill, result):
            return answer
        return self.request(call) if minds_checks(self.context.table, roller) else None

    def _answer_for_anyone(self, roller: Token, skill: str, result: Keys) -> Request | None:
        """An offer may wait for a roll without knowing who will make it."""
        table = self.context.table
        unowned = {
            id: offer.model_copy(update={"owner": roller.id})
            for id, offer in table.offers.items()
            if offer.owner is None
        }
        call = skill_rolled(replace(table, offers=unowned), roller.id, skill, result)
        if call.verb != "choose":
            return None
        request = self.request(call)
        if request.actor.is_gm:
            return request
        question = f"Is {roller.name}'s roll the one that is waited for?"
        return replace(request, actor=replace(request.actor, role="gm"), ask_first=question)
