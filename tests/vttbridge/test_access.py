"""Keys, roles, pairing and what is served over HTTP."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from pydantic import ValidationError
from websockets.sync.client import connect

from rules import GAMES
from rules.base import Refusal
from tests.rules.random_play import SETUPS
from tests.vttbridge.test_wire import KIRA, closing_of
from vttbridge import limits
from vttbridge.server.live_table import VERSION
from vttbridge.server.pairing import PairingCodes
from vttbridge.settings import Settings

ADDON = {"platform": "foundry", "version": VERSION, "world": "outer-rim", "system": "ffg"}


def pair(bridge, code, **changes):
    client = bridge.connect()
    client.send(type="pair", code=code, addon=ADDON | changes)
    return client


def paired_key(bridge, **changes):
    return pair(bridge, bridge.pairing_code(), **changes).next("paired")["key"]


def hello(bridge, key, **fields):
    client = bridge.connect()
    client.send(type="hello", key=key, **fields)
    return client


def test_a_code_is_also_taken_whole_as_the_console_shows_it(bridge):
    assert pair(bridge, f"{bridge.pairing_code()}@{bridge.url}").next("paired")["key"]


def test_keys_are_stored_hashed(bridge):
    made = bridge.gm.ask("make-key", role="player", label="Ann")["reply"]["secret"]
    stored = b"".join(file.read_bytes() for file in bridge.data.rglob("*.*"))
    assert b"Ann" in stored
    assert made.encode() not in stored
    assert bridge.gm_key.encode() not in stored


def test_a_revoked_key_loses_its_open_socket_and_opens_no_other(bridge):
    reply = bridge.gm.ask("make-key", role="gm", label="Co-GM")["reply"]
    other = bridge.connect(reply["secret"])
    bridge.gm.ask("revoke-key", key=reply["keys"][-1]["id"])
    bridge.gm.do(KIRA)
    assert closing_of(other).code == 1008
    assert "Kira" not in json.dumps(other.received)
    assert closing_of(hello(bridge, reply["secret"])).code == 1008


def test_a_players_tokens_can_be_changed_while_they_are_connected(bridge):
    bridge.gm.do(KIRA)
    reply = bridge.gm.ask("make-key", role="player", label="Ann")["reply"]
    ann = bridge.connect(reply["secret"])
    assert "wounds" not in ann.tokens["Kira"]
    bridge.gm.ask("assign-tokens", key=reply["keys"][-1]["id"], tokens=[ann.tokens["Kira"]["id"]])
    assert ann.tokens["Kira"]["wounds"] == 0


def test_a_token_that_is_hidden_leaves_the_players_view(bridge):
    player = bridge.connect(bridge.key("player"))
    bridge.gm.do("add Thug kind=rival wt=9")
    assert "Thug" in player.tokens
    bridge.gm.do("set Thug hidden=yes name=Assassin", "damage Assassin wounds=1", "remove Assassin")
    assert player.tokens == {}
    assert "Assassin" not in json.dumps(player.received)


@pytest.mark.parametrize("role", ["player", "viewer"])
@pytest.mark.parametrize("system", GAMES)
def test_no_verb_changes_another_token_without_the_gm(bridge, monkeypatch, system, role):
    monkeypatch.setattr(limits, "OTHER_MESSAGES_A_SECOND", 1_000)
    bridge.gm.do(*SETUPS[system], f"copy {'Fighters' if system == 'ffg' else 'Skiff'}")
    if system == "ffg":
        bridge.gm.do("destiny light=0")  # Those would be the players' to spend.
    *others, own = bridge.gm.tokens.values()
    client = bridge.connect(bridge.key(role, tokens=[own["id"]]))
    before = bridge.connect(bridge.gm_key).welcome
    for name in GAMES[system].verbs:
        keys = " ".join(word for word in GAMES[system].example(name).split() if "=" in word)
        for target in ["", *(token["name"] for token in others)]:
            client.attempt(f"{name} {target} {keys}")
    after = bridge.connect(bridge.gm_key).welcome
    table = after["table"] | {"requests": []}
    assert (after["tokens"], table) == (before["tokens"], before["table"])
    assert bool(after["offers"]) == (role == "player")


@pytest.mark.parametrize("role", ["player", "viewer"])
def test_only_a_gm_manages_or_speaks_for_another(bridge, role):
    client = bridge.connect(bridge.key(role))
    for message in ("list-keys", "start-pairing", "list-campaigns", "unpair", "search-library"):
        assert client.ask(message)["error"] == "Only the GM may do that."
    assert "Only a GM's key" in client.attempt("round", relay={"role": "gm"})["error"]


def test_a_gm_opens_their_own_campaigns_and_no_strangers(bridge):
    stranger = bridge.connect(bridge.key("gm", table="Stranger's")).welcome["campaign"]
    reply = bridge.gm.ask("create-campaign", name="Second", system="d6")["reply"]
    assert [campaign["name"] for campaign in reply["campaigns"]] == ["Test", "Second"]
    second = bridge.connect(bridge.gm_key, campaign=reply["created"]["id"])
    assert second.welcome["table"]["system"] == "d6"

    assert closing_of(hello(bridge, bridge.gm_key, campaign=stranger["id"])).code == 1008
    assert not bridge.gm.ask("start-pairing", campaign=stranger["id"])["ok"]
    player = hello(bridge, bridge.key("player"), campaign=reply["created"]["id"])
    assert closing_of(player).code == 1008


def test_a_key_by_name_never_opens_what_another_gm_made(bridge):
    bridge.gm.ask("create-campaign", name="Star Wars")
    newcomer = bridge.connect(bridge.key("gm", table="star wars"))
    assert len(newcomer.ask("list-campaigns")["reply"]["campaigns"]) == 1


class TestPairing:
    def test_a_code_works_once_however_it_is_typed(self, bridge):
        code = bridge.pairing_code()
        key = pair(bridge, f" {code.lower().replace('-', ' ')} ").next("paired")["key"]
        assert bridge.connect(key, addon=ADDON).next("writing")["active"]
        assert "wrong, used or expired" in closing_of(pair(bridge, code)).reason

    def test_guessing_is_stopped_for_a_minute_and_a_code_expires(self):
        now = [0.0]
        codes = PairingCodes(lambda: now[0])
        code = codes.start("campaign", "key")
        for _ in range(limits.WRONG_PAIRINGS_A_MINUTE):
            with pytest.raises(Refusal, match="wrong, used"):
                codes.look_up("AAAA-AAAA")
        with pytest.raises(Refusal, match="Wait a minute"):
            codes.look_up(code)
        assert codes.look_up(code, "https://another.example").campaign == "campaign"
        now[0] = 60
        assert codes.look_up(code).campaign == "campaign"
        now[0] = limits.PAIRING_SECONDS
        with pytest.raises(Refusal, match="expired"):
            codes.look_up(code)

    def test_the_bridge_itself_stops_guessing(self, bridge):
        tries = range(limits.WRONG_PAIRINGS_A_MINUTE + 1)
        reasons = [closing_of(pair(bridge, "AAAA-AAAA")).reason for _ in tries]
        assert "Wait a minute" in reasons[-1]

    def test_a_key_and_a_campaign_belong_to_one_world(self, bridge):
        key = paired_key(bridge)
        assert (
            "another world" in closing_of(hello(bridge, key, addon=ADDON | {"world": "b"})).reason
        )
        assert "Unpair" in closing_of(pair(bridge, bridge.pairing_code(), world="b")).reason

        addon = bridge.connect(key, addon=ADDON)
        assert bridge.gm.ask("unpair")["ok"]
        assert closing_of(addon).code == 1008
        assert paired_key(bridge, world="b")

    def test_an_empty_campaign_takes_the_worlds_game_and_a_used_one_refuses(self, bridge):
        assert bridge.connect(paired_key(bridge, system="d6")).welcome["table"]["system"] == "d6"
        bridge.gm.do("add Tirog kind=character strength=3D")
        assert "plays Star Wars FFG" in closing_of(pair(bridge, bridge.pairing_code())).reason

    @pytest.mark.parametrize(("version", "older"), [("0.0.1", "add-on"), ("10.0.0", "bridge")])
    def test_another_version_is_told_which_side_to_update(self, bridge, version, older):
        closed = closing_of(hello(bridge, paired_key(bridge), addon=ADDON | {"version": version}))
        assert (closed.code, closed.reason.endswith(f"Update the {older}.")) == (4001, True)

    def test_an_addons_key_hands_out_no_access(self, bridge):
        addon = bridge.connect(paired_key(bridge), addon=ADDON)
        assert not addon.ask("make-key", role="gm", label="x")["ok"]
        assert not addon.ask("start-pairing")["ok"]


def get(bridge, path, **headers):
    with closing(HTTPConnection("127.0.0.1", bridge.port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


class TestHttp:
    def test_the_console_health_and_manifests_are_served(self, bridge):
        status, page, headers = get(bridge, "/")
        assert (status, b"<html" in page) == (200, True)
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert get(bridge, "/health")[0] == 200
        manifest = json.loads(get(bridge, "/foundry/module.json")[1])
        assert manifest["download"] == f"http://127.0.0.1:{bridge.port}/foundry/module.zip"
        assert get(bridge, "/foundry/module.zip")[1].startswith(b"PK")
        assert get(bridge, "/owlbear/manifest.json")[2]["Access-Control-Allow-Origin"] == "*"

    @pytest.mark.parametrize(
        "path",
        [
            "/../addons.py",
            "/foundry/../../addons.py",
            "/%2e%2e/addons.py",
            "/..\\addons.py",
            "//etc/passwd",
            "/console/index.html",
            "/foundry",
        ],
    )
    def test_nothing_else_is(self, bridge, path):
        assert get(bridge, path)[0] == 404

    @pytest.mark.parametrize("host", ["rebound.example", "localhost.example:80", "[", ""])
    @pytest.mark.parametrize("path", ["/", "/ws"])
    def test_a_foreign_host_name_is_refused(self, bridge, host, path):
        assert get(bridge, path, Host=host)[0] == 421

    def test_a_foreign_origin_gets_nothing_without_a_key(self, bridge):
        url = f"ws://127.0.0.1:{bridge.port}/ws"
        with connect(url, origin="https://elsewhere.example", proxy=None) as socket:
            socket.send(json.dumps({"type": "get-rules", "id": 1}))
            with pytest.raises(Exception, match="1008"):
                socket.recv()

    def test_another_address_needs_tls_or_a_declared_proxy(self):
        with pytest.raises(ValidationError, match="needs TLS"):
            Settings(host="0.0.0.0")
        with pytest.raises(ValidationError, match="https"):
            Settings(host="0.0.0.0", public_url="http://bridge.example")
        assert Settings(host="0.0.0.0", public_url="https://bridge.example").public_url

    def test_behind_a_proxy_its_name_is_served_and_published(self, bridge):
        bridge.settings = {"public_url": "https://bridge.example"}
        bridge.restart()
        manifest = json.loads(get(bridge, "/foundry/module.json", Host="bridge.example")[1])
        assert manifest["manifest"] == "https://bridge.example/foundry/module.json"
