"""A tabletop, its add-on and the real table, with an unreliable line between them."""

from collections import Counter, deque
from copy import deepcopy
from random import Random

from rules.base import Call, Request
from tests.sheets import Campaign
from vttbridge.protocol.tabletop import MissedEvents, TabletopEvent, TokenReport, Write, Writing
from vttbridge.server.connections import Connection
from vttbridge.server.world import Binding

# Far from 0 and from any threshold, so that every change can be summed.
START = 40_000
ROOM = 90_000
COUNTED = ("wounds", "strain")
CAST = {
    "ffg": {
        "kira": (
            {"kind": "pc", "wt": ROOM, "st": ROOM, "durable": 500},
            dict.fromkeys(COUNTED, START),
        ),
        "thug": ({"kind": "rival", "wt": ROOM, "durable": 500}, {"wounds": START}),
        "ship": ({"kind": "vehicle", "ht": ROOM, "sst": ROOM}, dict.fromkeys(COUNTED, START)),
    },
    "d6": {
        "tirog": ({"kind": "character", "strength": "3D"}, {"level": "healthy"}),
        "skiff": ({"kind": "vehicle", "body": "3D"}, {"level": "intact"}),
    },
}
LEVELS = {
    "tirog": ["healthy", "wounded", "wounded-twice", "incapacitated"],
    "skiff": ["intact", "light", "heavy"],
}
GM_LINES = {
    "ffg": [
        "damage kira wounds=3 strain=2",
        "damage ship wounds=2 strain=1",
        "heal kira wounds=6",
        "heal thug wounds=9",
        "heal ship wounds=7 strain=1",
        "crit kira",
        "crit thug",
        "heal kira critical=minor-nick",
        "heal thug critical=minor-nick",
        "stimpack kira",
        "damage-control ship what=strain successes=1",
        "medicine kira successes=2 advantage=1 force=yes",
    ],
    "d6": [
        "attack tirog damage=15 resist=10",
        "attack skiff damage=15 resist=10",
        "medpac tirog total=40",
        "set tirog level=healthy",
        "set skiff level=intact",
        "round",
    ],
}


class Addon:
    """The rule of `adapters/client/reporter.ts` and `outbox.ts`."""

    def __init__(self, sheets, send):
        self.sheets, self.send = sheets, send
        self.serial, self.latest = 0, {}

    def report(self, ids):
        self.serial += 1
        changed = {
            id: deepcopy(self.sheets[id])
            for id in ids
            if id not in self.latest or self.latest[id][1] != self.sheets[id]
        }
        self.latest |= {id: (self.serial, sheet) for id, sheet in changed.items()}
        if changed:
            self.send(TokenReport(serial=self.serial, tokens=changed))

    def receive(self, message):
        if isinstance(message, Writing):
            self.latest = {}
            self.report(self.sheets)
        for push in message.tokens if isinstance(message, Write) else []:
            self.report([push.id])
            if self.latest[push.id][0] == push.basis:
                sheet = self.sheets[push.id]
                tracks = {key: push.payload["tracks"][key] for key in sheet["tracks"]}
                sheet |= deepcopy(push.payload) | {"tracks": tracks}
                self.report([push.id])


class Simulation:
    def __init__(self, folder, system, seed):
        self.random, self.system = Random(seed), system
        self.campaign = Campaign(folder, system)
        self.live = self.campaign.load(seed)
        self.sheets = {
            id: {"name": id.title(), "statistics": stats, "tracks": dict(tracks), "criticals": {}}
            for id, (stats, tracks) in CAST[system].items()
        }
        self.up, self.down = deque(), deque()
        self.addon = self.connection = None
        self.outbox, self.ids = {}, 0
        self.expected = Counter(
            {
                (id, key): START
                for id, sheet in self.sheets.items()
                for key in COUNTED
                if key in sheet["tracks"]
            }
        )
        self.criticals = {id: set() for id in self.sheets}
        self.seen = Counter()

    async def run(self, events):
        await self.live.tabletop.bind(Binding(platform="plain", world="w"))
        await self.come_to_rest()
        steps = [self.deliver_up, self.deliver_down, self.roll, self.gm_acts, self.edit_by_hand]
        steps += [self.garble, self.reconnect, self.disconnect, self.restart]
        for step in self.random.choices(steps, [30, 30, 5, 10, 10, 5, 5, 1, 0.5], k=events):
            await step()
            if len(self.live.table.offers) > 20 or self.seen["edits"] % 200 == 199:
                self.seen["edits"] += 1
                await self.check_at_rest()
        await self.check_at_rest()
        self.campaign.database.close()

    # People

    def new_id(self):
        self.ids += 1
        return f"n{self.ids}"

    async def roll(self):
        target = self.random.choice([*self.sheets])
        damage = self.random.randint(1, 5)
        if self.system == "ffg":
            line = f"attack {target} damage={damage - 1} successes=1"
            self.expected[target, "wounds"] += damage
        else:
            line = f"attack {target} damage={10 + damage} resist=10"
        event = TabletopEvent(id=self.new_id(), payload={"line": line})
        self.outbox[event.id] = event, self.addon is not None
        if self.addon:
            self.up.append(event)

    async def gm_acts(self):
        before = self.live.table.tokens
        line = self.random.choice(GM_LINES[self.system])
        await self.live.referee.play_own(Request(commands=[line]))
        if self.random.random() < 0.2 and self.live.table.tokens is not before:
            await self.live.referee.play_own(Request(commands=["undo"]))
        for id, new in self.live.table.tokens.items():
            for key in COUNTED:
                if (id, key) in self.expected:
                    self.expected[id, key] += getattr(new, key) - getattr(before[id], key)
            had, has = ({record.id for record in token.criticals} for token in (before[id], new))
            self.criticals[id] = (self.criticals[id] | has - had) - (had - has)

    async def edit_by_hand(self):
        self.seen["edits"] += 1
        id = self.random.choice([*self.sheets])
        sheet, choice = self.sheets[id], self.random.random()
        if self.system == "d6":
            sheet["tracks"]["level"] = self.random.choice(LEVELS[id])
        elif choice < 0.2 and sheet["criticals"]:
            self.criticals[id].discard(gone := self.random.choice([*sheet["criticals"]]))
            del sheet["criticals"][gone]
        elif choice < 0.25:
            self.criticals[id].add(found := self.new_id())
            sheet["criticals"][found] = "Sudden Jolt"
        else:
            key, by = self.random.choice([*sheet["tracks"]]), self.random.randint(-4, 4)
            sheet["tracks"][key] += by
            self.expected[id, key] += by
        if self.addon and self.random.random() < 0.8:
            self.addon.report([id])

    # The line

    async def deliver_up(self):
        if not self.up:
            return
        message, intake = self.up.popleft(), self.live.intake
        if isinstance(message, TokenReport):
            await intake.report(self.connection, message)
        elif isinstance(message, MissedEvents):
            ids = [event.id for event in message.events]
            await intake.missed(message, lambda answer: self.down.append(ids))
        else:
            await intake.event(message, lambda answer: self.down.append([message.id]))

    async def deliver_down(self):
        if not self.down:
            return
        if isinstance(message := self.down.popleft(), list):
            self.outbox = {id: kept for id, kept in self.outbox.items() if id not in message}
        else:
            self.addon.receive(message)

    async def garble(self):
        queue = self.random.choice([self.up, self.down])
        if queue:
            message = queue.popleft()
            fate = self.random.choice(["dropped", "repeated", "delayed"])
            self.seen[fate] += 1
            if fate == "repeated":
                queue.appendleft(message)
            if fate != "dropped":
                queue.insert(self.random.randint(0, len(queue)), message)

    async def disconnect(self):
        if self.addon:
            self.live.tabletop.detach(self.connection)
        self.addon = None
        self.up.clear()
        self.down.clear()

    async def restart(self):
        self.seen["restarts"] += 1
        await self.disconnect()
        held, self.live = self.live.table, self.campaign.load(self.random.random())
        assert self.live.table == held

    async def reconnect(self):
        if self.addon:
            return
        self.addon, self.connection = (
            Addon(self.sheets, self.up.append),
            Connection(self.down.append),
        )
        self.live.tabletop.attach(self.connection)
        self.up.extend(event for event, was_sent in self.outbox.values() if was_sent)
        if missed := [event for event, was_sent in self.outbox.values() if not was_sent]:
            self.up.append(MissedEvents(id=self.new_id(), events=missed))

    # The verdict

    async def come_to_rest(self):
        await self.disconnect()
        await self.reconnect()
        for _ in range(10_000):
            await self.deliver_up()
            await self.deliver_down()
            if not (self.up or self.down):
                if not self.live.table.offers:
                    return
                await self.answer_an_offer()
        raise AssertionError("the bridge and the tabletop never stop talking")

    async def answer_an_offer(self):
        """The GM applies whatever was held back for their word, and nothing else."""
        offer = next(iter(self.live.table.offers.values()))
        option = "allow" if offer.options[0].id == "allow" else "dismiss"
        self.seen[option] += 1
        call = Call(verb="choose", targets=(option,), values={"offer": offer.id})
        answer = await self.live.referee.play_own(Request(commands=[call]))
        assert answer.ok, answer.error

    async def check_at_rest(self):
        await self.come_to_rest()
        assert not self.outbox
        for id, sheet in self.sheets.items():
            token = self.live.table.tokens[id]
            assert sheet["tracks"] == {key: getattr(token, key) for key in sheet["tracks"]}
            assert {*sheet["criticals"]} == {record.id for record in token.criticals}
            if self.system == "ffg":
                assert sheet["tracks"] == {key: self.expected[id, key] for key in sheet["tracks"]}
                assert {*sheet["criticals"]} == self.criticals[id]
        if self.system == "d6":
            await self.check_that_an_edit_holds()

    async def check_that_an_edit_holds(self):
        """Levels have no sum to check, so what is asked is that the last word stands."""
        await self.edit_by_hand()
        edited = {id: sheet["tracks"]["level"] for id, sheet in self.sheets.items()}
        await self.come_to_rest()
        assert {id: token.level for id, token in self.live.table.tokens.items()} == edited
