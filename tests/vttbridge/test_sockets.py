"""What one socket can cost the bridge, and the others."""

import json
import socket
import struct
import time

from websockets.sync.client import connect

from tests.bridge import PATIENCE, eventually
from tests.vttbridge.test_keys import on_loop
from tests.vttbridge.test_wire import KIRA, closing_of
from vttbridge import limits
from vttbridge.server import session


def start_of_a_message(size, sent):
    """A text frame that says that it has `size` bytes."""
    return struct.pack("!BBQI", 0x81, 0xFF, size, 0) + b" " * sent


def test_a_first_message_that_is_too_long_is_refused_before_it_has_all_come(bridge):
    stranger = bridge.connect()
    stranger.socket.socket.sendall(start_of_a_message(15 * 2**20, sent=100_000))
    closing = closing_of(stranger)
    assert (closing.code, "must be `hello`" in closing.reason) == (1008, True)


def test_a_gms_large_message_may_follow_hello_at_once(bridge):
    gm = bridge.connect()
    gm.send(type="hello", key=bridge.gm_key)
    gm.send(type="import", id=1, files=[{"name": "big", "data": " " * 2**21}])
    assert gm.next("result")["reply"]["problems"]


def test_a_players_huge_message_is_not_read(bridge):
    player = bridge.connect(bridge.key("player"))
    player.catch_up()
    player.socket.socket.sendall(start_of_a_message(15 * 2**20, sent=10))
    assert closing_of(player).code == 1009


def test_past_its_limit_a_key_loses_its_oldest_socket(bridge, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_A_KEY", 3, raising=False)
    key = bridge.key("player")
    oldest, *others = (bridge.connect(key) for _ in range(4))
    assert closing_of(oldest).code == 1013
    assert [client.tokens for client in (*others, bridge.gm)] == [{}] * 4


def test_a_welcome_past_the_limit_of_unread_data_still_arrives(bridge, monkeypatch):
    bridge.gm.do(KIRA, *["copy Kira times=50"] * 4)
    bridge.gm.catch_up()
    monkeypatch.setattr(limits, "UNREAD_BYTES", 50_000)
    (listener,) = [each.socket.connection.server.sockets[0] for each in clients_of(bridge)]
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with socket.socket() as slow:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        slow.connect(("127.0.0.1", bridge.port))
        with connect("ws://127.0.0.1/ws", sock=slow, max_size=None) as client:
            # In one piece, so that the `pong` is due while the `welcome` is still on its way.
            client.protocol.send_text(json.dumps({"type": "hello", "key": bridge.gm_key}).encode())
            client.protocol.send_text(b'{"type": "ping"}')
            slow.sendall(b"".join(client.protocol.data_to_send()))
            assert len(client.recv(PATIENCE)) > 3 * limits.UNREAD_BYTES
            assert "pong" in client.recv(PATIENCE)


def live_table(bridge):
    return bridge.bridge._tables[bridge.gm.welcome["campaign"]["id"]]


def clients_of(bridge):
    return live_table(bridge).clients


def test_a_player_is_charged_for_their_own_work_and_no_others(bridge, monkeypatch):
    charged = []

    async def charge(_, work):
        charged.append(work)

    player = bridge.connect(bridge.key("player"))
    monkeypatch.setattr(session.Throttle, "wait", charge)
    lock = live_table(bridge).state.lock
    on_loop(bridge, lock.acquire())
    player.send(type="command", id=1, line="roll pool=2a")
    eventually(lambda: bridge.bridge._at_work == 1)

    async def work_for_another_table():
        monkeypatch.setattr(time, "thread_time", lambda real=time.thread_time: real() + 100)
        lock.release()

    on_loop(bridge, work_for_another_table())
    player.next("result")
    assert 0 < eventually(lambda: bool(charged) and charged[0]) < 100
