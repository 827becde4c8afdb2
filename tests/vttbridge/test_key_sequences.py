"""Random sequences of creating, making, pairing and revoking, against a model on paper."""

import os
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from tests.bridge import Client
from tests.vttbridge.test_access import pair
from tests.vttbridge.test_keys import create, host_link, make, opens
from vttbridge import limits

SEEDS = int(os.environ.get("VTTBRIDGE_TEST_SEEDS", "8"))
STEPS = 60


@dataclass(eq=False)
class Holder:
    secret: str
    kind: str
    """host, gm, player, viewer or addon."""
    home: str
    id: str
    made_by: "Holder | None" = None
    created: set = field(default_factory=set)
    revoked: bool = False
    socket: Client | None = None

    @property
    def makers(self):
        """The GMs whose revocation ends it."""
        maker = self.made_by
        return [maker, *maker.makers] if maker and maker.kind != "host" else []

    @property
    def ended(self):
        return self.revoked or any(maker.revoked for maker in self.makers)

    def may_open(self, campaign):
        return not self.ended and (self.kind == "host" or campaign in {self.home, *self.created})


class Story:
    def __init__(self, bridge, random):
        self.bridge, self.random = bridge, random
        self.campaigns, self.holders, self.codes = [], [], {}
        for name in ("Test", "Stranger's"):
            self.arrive(bridge.key("gm", table=name), "gm")
            self.campaigns.append(self.holders[-1].home)
        self.start_again()

    def arrive(self, secret, kind):
        """A key from the command line."""
        client = self.bridge.connect(secret)
        (id,) = (key["id"] for key in client.ask("list-keys")["reply"]["keys"] if key["yours"])
        self.holders.append(
            Holder(secret, kind, client.welcome["campaign"]["id"], id, socket=client)
        )

    def add(self, holder):
        holder.socket = self.bridge.connect(holder.secret)
        self.holders.append(holder)

    def step(self):
        gms = [each for each in self.holders if each.kind in ("gm", "host") and not each.ended]
        if not gms or self.random.random() < 0.05:
            return self.start_again()
        gm = self.random.choice(gms)
        campaign = self.random.choice([id for id in self.campaigns if gm.may_open(id)])
        moves = [self.create, self.make, self.start_pairing, self.use_code, self.revoke]
        (move,) = self.random.choices(moves, [2, 6, 4, 2, 4])
        with closing(self.bridge.connect(gm.secret, campaign=campaign)) as client:
            return move(gm, campaign, client)

    def start_again(self):
        self.arrive(host_link(self.bridge), "host")

    def create(self, gm, _, client):
        self.campaigns.append(id := create(client, f"Campaign {len(self.campaigns)}"))
        gm.created.add(id)

    def make(self, gm, campaign, client):
        role = self.random.choice(["gm", "gm", "gm", "player", "viewer"])
        secret, id = make(client, f"Key {len(self.holders)}", role)
        self.add(Holder(secret, role, campaign, id, gm))

    def start_pairing(self, gm, _, client):
        wanted = self.random.choice(self.campaigns)
        result = client.ask("start-pairing", campaign=wanted)
        assert result["ok"] == gm.may_open(wanted)
        if result["ok"]:
            self.codes[wanted] = result["reply"]["code"], gm

    def use_code(self, *_):
        if not self.codes:
            return
        campaign = self.random.choice([*self.codes])
        code, maker = self.codes.pop(campaign)
        try:
            secret = pair(self.bridge, code).next("paired")["key"]
        except ConnectionClosed:
            secret = None
        assert (secret is None) == (maker.ended and maker.kind != "host")
        if secret:
            with closing(self.bridge.connect(host_link(self.bridge), campaign=campaign)) as host:
                id = host.ask("list-keys")["reply"]["keys"][-1]["id"]
            self.add(Holder(secret, "addon", campaign, id, maker))

    def revoke(self, gm, campaign, client):
        near = [each for each in self.holders if each.may_open(campaign)]
        with_codes = [maker for _, maker in self.codes.values() if maker in near]
        target = self.random.choice(self.random.choice([near, with_codes or near, self.holders]))
        in_reach = gm.kind == "host" or target is gm or gm.may_open(target.home)
        allowed = (
            target.may_open(campaign)
            and (gm.kind == "host" if target.kind == "host" else in_reach)
            and target not in gm.makers
        )
        try:
            assert client.ask("revoke-key", key=target.id)["ok"] == allowed
        except ConnectionClosed:
            assert target is gm
        target.revoked |= allowed
        self.check_sockets()

    def check_sockets(self):
        for holder in (each for each in self.holders if each.socket):
            try:
                holder.socket.catch_up()
            except ConnectionClosed:
                holder.socket = None
            assert (holder.socket is None) == holder.ended

    def check_every_door(self):
        for holder in self.holders:
            opened = [id for id in self.campaigns if opens(self.bridge, holder.secret, id)]
            assert opened == [id for id in self.campaigns if holder.may_open(id)]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_each_key_opens_just_what_it_should(bridge, monkeypatch, seed):
    monkeypatch.setattr(limits, "WRONG_PAIRINGS_A_MINUTE", STEPS * 2)
    story = Story(bridge, Random(seed))
    for _ in range(STEPS):
        story.step()
    while story.codes:
        story.use_code()
    story.check_every_door()
    assert any(holder.ended for holder in story.holders)
