"""A stand-in Foundry world, and the browser tabs in which its users sit."""

import time
from contextlib import ExitStack
from dataclasses import dataclass

from tests.browser_fixtures import watched
from tests.standins.foundry.actors import document
from tests.standins.foundry.server import WorldServer

PATIENCE_SECONDS = 45
USERS = {"Gamemaster": 4, "Assistant": 3, "Ana": 1, "Ben": 1}
SCENE = "Scene.hangar0000000000"


def user_id(name):
    return name.ljust(16, "0")


@dataclass(frozen=True)
class Placed:
    """A token on a scene, and the uuid of the actor that it stands for."""

    token: str
    actor: str


class World:
    """Closing it fails the test if any page threw, or logged an error."""

    def __init__(self, browser, edition):
        self.edition = edition
        self.system = edition.system
        self._logged, self._forgiven = [], []
        self.compendium = []
        """Its items, as a page finds them when it loads."""
        documents = {
            "packs": [self.compendium],
            "users": [{"_id": user_id(n), "name": n, "role": role} for n, role in USERS.items()],
            "scenes": [{"_id": SCENE.removeprefix("Scene."), "name": "Hangar", "active": True}],
        }
        self.server = WorldServer(edition, documents)
        self._browser = browser
        self._contexts = {}
        self._cleanup = ExitStack()
        self._cleanup.callback(self.server.close)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._cleanup.__exit__(*error)
        errors = [e for e in self._logged if not any(words in e for words in self._forgiven)]
        assert not errors, "\n".join(errors)

    def join(self, user="Gamemaster"):
        """Open a tab. One user's tabs share a browser, and so its local storage."""
        if user not in self._contexts:
            context = self._cleanup.enter_context(watched(self._browser.new_context()))
            context.on("console", self._note)
            self._contexts[user] = context
        page = self._contexts[user].new_page()
        page.goto(f"{self.server.url}/index.html?user={user_id(user)}")
        return Tab(page)

    def forgive(self, words):
        """Forget the logged errors that hold these words, as they are not the module's."""
        self._forgiven.append(words)

    def _note(self, message):
        # The browser itself logs each failed attempt to reach a bridge that is off.
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self._logged.append(f"{message.text} at {message.location['url']}")


class Tab:
    def __init__(self, page):
        self.page = page
        self.page.wait_for_function("globalThis.standin")

    def reload(self):
        self.page.reload()
        self.page.wait_for_function("globalThis.standin")

    def run(self, script, argument=None):
        """Run statements in the page, with `argument` as `$`."""
        return self.page.evaluate(f"async ($) => {{ {script} }}", argument)

    def act(self, action, **details):
        """Do what the game system lets a person do; see `actions` in page/systems."""
        return self.run(f"return standin.{action}($)", details)

    def until(self, condition):
        """Wait for `condition()` to be true, and return its value."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline, f"Still waiting. The page says: {self.text()}"
            self.page.wait_for_timeout(40)
        return value

    def text(self):
        return self.page.inner_text("body")[-3000:]

    def create(self, actor, owner=None):
        if owner:
            actor = actor | {"ownership": {"default": 0, user_id(owner): 3}}
        return self.run("return (await Actor.create($, { keepId: true })).uuid", actor)

    def place(self, actor, owner=None, *, linked=True, scene=SCENE, **fields):
        """Put a token on a scene. `actor` is a new actor's data, or the uuid of an existing one."""
        uuid = actor if isinstance(actor, str) else self.create(actor, owner)
        placed = self.run(
            """const { id, name } = fromUuidSync($.uuid);
            const [token] = await fromUuidSync($.scene).createEmbeddedDocuments(
              "Token", [{ name, actorId: id, ...$.fields }]);
            return { token: token.uuid, actor: token.actor.uuid }""",
            {"uuid": uuid, "scene": scene, "fields": {"actorLink": linked, **fields}},
        )
        return Placed(**placed)

    def create_scene(self, name):
        script = "return (await CONFIG.Scene.documentClass.create($)).uuid"
        return self.run(script, {"name": name})

    def get(self, uuid, path):
        """A live value of a document."""
        script = "return foundry.utils.getProperty(fromUuidSync($[0]) ?? {}, $[1])"
        return self.run(script, [uuid, path])

    def update(self, uuid, changes):
        self.run("await fromUuidSync($[0]).update($[1])", [uuid, changes])

    def delete(self, uuid):
        self.run("await fromUuidSync($).delete()", uuid)

    def embed(self, uuid, kind, data):
        script = "return (await fromUuidSync($[0]).createEmbeddedDocuments($[1], [$[2]]))[0].uuid"
        return self.run(script, [uuid, kind, data])

    def setting(self, scope, name):
        return self.run("return game.settings.get(...$)", [scope, name])

    def configure(self, scope, name, value):
        self.run("await game.settings.set(...$)", [scope, name, value])

    def criticals(self, actor):
        """The critical items on a sheet, as uuid by name."""
        script = """return Object.fromEntries(fromUuidSync($).items
            .filter((item) => item.type.startsWith("critical")).map((i) => [i.name, i.uuid]))"""
        return self.run(script, actor)

    def icons(self, actor):
        """The names of the effects whose icons the actor's token shows."""
        script = "return fromUuidSync($).effects.filter((e) => e.drawn).map((e) => e.name)"
        return self.run(script, actor)

    def statuses(self, actor):
        """Their ids, which are the same in the real system and its imitation."""
        script = "return fromUuidSync($).temporaryEffects.flatMap((e) => [...e.statuses])"
        return self.run(script, actor)

    def toggle_status(self, actor, status):
        self.run("await fromUuidSync($[0]).toggleStatusEffect($[1])", [actor, status])

    def target(self, *placed):
        self.run(f"game.user.targets = new Set({self._on_canvas(placed)})")

    def select(self, *placed):
        self.run(f"canvas.tokens.controlled = {self._on_canvas(placed)}")

    def _on_canvas(self, placed):
        uuids = [each.token for each in placed]
        self.page.wait_for_function("(uuids) => uuids.every(fromUuidSync)", arg=uuids)
        return f"{uuids}.map((uuid) => fromUuidSync(uuid).object)"

    def start_combat(self, *placed, started=True):
        combatants = [
            document(sceneId=each.token.split(".")[1], tokenId=each.token.split(".")[3])
            for each in placed
        ]
        self.run(
            """const combat = await CONFIG.Combat.documentClass.create({ combatants: $[0] });
            if ($[1]) await combat.update({ round: 1, turn: 0 })""",
            [combatants, started],
        )

    def claim_slot(self, placed):
        self.select(placed)
        self.act("claimSlot")

    def next_turn(self):
        self.run("await game.combat.nextTurn()")

    def say(self, text):
        self.page.fill("#chat-message", text)
        self.page.press("#chat-message", "Enter")

    def notifications(self):
        return self.page.inner_text("#notifications")
