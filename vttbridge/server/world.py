"""What a campaign stores of the world, room or game that it is paired with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from pydantic import JsonValue
from pydantic_core import from_json, to_json

from adapters.core.platform import Context, Link, Platform, platform_named
from rules.base import Frozen, Refusal
from vttbridge.server.table_state import TableState
from vttbridge.server.updates import Transition
from vttbridge.store.database import Statement
from vttbridge.store.parts import Parts, forget_all, save_part

ABSENT_LINK = "absent-link"


class Binding(Frozen):
    platform: str
    world: str
    world_name: str = ""


def read_binding(body: bytes) -> Binding:
    binding = Binding.model_validate_json(body)
    platform_named(binding.platform)
    return binding


class World:
    def __init__(self, state: TableState, parts: Parts) -> None:
        self._state = state
        self.binding = parts.one("binding", read_binding)
        self.links = parts.all("link", Link.model_validate_json)
        """Those that are present. The others are read when they are needed."""
        self._absent_link = partial(parts.one, ABSENT_LINK, Link.model_validate_json)
        self.notes: dict[str, JsonValue] = parts.all("note", from_json)
        """What a service must remember across restarts. Change it through `save_notes`."""

    @property
    def context(self) -> Context:
        return Context(self._state.table, self.links, self._absent_link)

    @property
    def platform(self) -> Platform:
        if self.binding is None:
            raise Refusal("This campaign is not paired with a tabletop.")
        return platform_named(self.binding.platform)

    def _part(self, part: str, id: str, body: Frozen | str | None) -> Statement:
        return save_part(self._state.id, part, id, body)

    def check_free_for(self, binding: Binding) -> None:
        old = self.binding
        if old and (old.platform, old.world) != (binding.platform, binding.world):
            raise Refusal(
                f"That campaign is paired with another {self.platform.title} game. "
                "Unpair it in the console, or pair a new campaign."
            )

    async def bind(self, binding: Binding, also: Sequence[Statement]) -> None:
        async with self._state.lock:
            self.check_free_for(binding)
            await self._state.commit([self._part("binding", "", binding), *also])
            self.binding = binding

    async def unbind(self, also: Sequence[Statement]) -> None:
        async with self._state.lock:
            gone = [
                forget_all(self._state.id, part)
                for part in ("binding", "link", ABSENT_LINK, "note")
            ]
            await self._state.commit([*gone, *also])
            self.binding, self.links, self.notes = None, {}, {}

    async def save_notes(self, notes: Mapping[str, JsonValue]) -> None:
        """Returns once they are stored. None forgets a note."""
        bodies = {
            id: None if note is None else to_json(note).decode() for id, note in notes.items()
        }
        await self._state.commit([self._part("note", *each) for each in bodies.items()])
        self.notes = {id: note for id, note in {**self.notes, **notes}.items() if note is not None}

    async def store(
        self, transition: Transition, links: dict[str, Link], reported: Iterable[str]
    ) -> None:
        """With the lock held: what a report changed, and the links of the `reported` ids."""
        changed = [id for id in reported if links.get(id) != self.links.get(id)]
        if changed or transition.new is not transition.old:
            saved = [each for id in changed for each in self._save_link(id, links.get(id))]
            await self._state.store(transition, saved)
            self.links = {id: link for id, link in links.items() if link.present}

    def _save_link(self, id: str, link: Link | None) -> Iterator[Statement]:
        yield self._part("link", id, link if link and link.present else None)
        yield self._part(ABSENT_LINK, id, link if link and not link.present else None)
