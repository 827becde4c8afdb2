"""A bridge and a PlanarAlly campaign together, and the people at both."""

import json
import re

from tests.bridge import eventually

KIRA = "kind=pc wt=12 st=11 soak=3"
IDS = re.compile(r'\w{8}(-\w{4}){3}-\w{12}|"(id|location|player|active)": \d+|"\d+": ')


class Game:
    def __init__(self, bridge, group):
        self.bridge, self.group = bridge, group
        self.gm, self.player = group.gm, group.player

    def try_to_connect(self, **changes):
        return self.bridge.gm.ask("connect-planarally", account=self.group.account(**changes))

    def connect(self):
        result = self.try_to_connect()
        assert result["ok"], result["error"]
        eventually(lambda: self.status["connected"])
        return self

    @property
    def status(self):
        """What the console shows of the tabletop."""
        self.bridge.gm.catch_up()
        return [m["tabletop"] for m in self.bridge.gm.received if "tabletop" in m][-1]

    @property
    def clock(self):
        self.bridge.gm.catch_up()
        return [m["table"] for m in self.bridge.gm.received if "table" in m][-1]

    @property
    def notices(self):
        self.bridge.gm.catch_up()
        return [m["text"] for m in self.bridge.gm.received if m["type"] == "notice"]

    def do(self, *lines):
        return self.bridge.gm.do(*lines)

    def token(self, name):
        return self.bridge.gm.tokens[name]

    def place(self, name, statistics, **how):
        """Put a token on the map, and give it a stat block in the console."""
        uuid = self.gm.add_token(name, **how)
        eventually(lambda: self.token(name))
        self.do(f'add "{name}" {statistics}')
        if how.get("layer") != "dm":
            eventually(lambda: bool(self.gm.trackers(uuid)))
            self.settle()
        return uuid

    def settle(self):
        """Wait until the bridge has dealt with all so far: it posts to the chat last of all."""
        replies = len(self._replies())
        self.gm.say("!settle")
        eventually(lambda: len(self._replies()) > replies)

    def _replies(self):
        return [text for text in self.gm.chat() if "settle" in text]

    def told(self):
        """What the bridge has posted for the player to read, without its Markdown escapes."""
        self.player.send("Location.Load")  # Its answer comes after all that was sent before.
        posts = [m for m in self.player.all_heard("Chat.Add") if m["author"] == "vttbridge"]
        return [m["data"][0].replace("\\", "") for m in posts if "settle" not in m["data"][0]]

    def sent_to_player(self):
        """All that the server has sent the player, but for ids, which hold digits by chance."""
        told = self.told()
        # PlanarAlly itself tells players when the GM names a token, even one on the DM layer.
        heard = [each for each in self.player.heard if each[0] != "Shape.Options.Name.Set"]
        return IDS.sub("", json.dumps([heard, told]))

    def shows(self, uuid, tracker, value):
        def agrees():
            assert self.gm.trackers(uuid)[tracker][0] == value

        eventually(agrees)

    def has_left(self, name):
        eventually(lambda: name not in self.bridge.gm.tokens)

    def holds(self, name, **values):
        def agrees():
            token = self.token(name)
            assert {key: token[key] for key in values} == values

        eventually(agrees)

    def answer(self, option_id, **values):
        """Press a button of the newest offer that has it."""

        def buttons():
            options = (option for offer in self.bridge.gm.offers for option in offer["options"])
            return [option for option in options if option["id"] == option_id] or False

        self.bridge.gm.press(eventually(buttons)[-1], **values)
