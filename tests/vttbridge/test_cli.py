import json
import os
import shlex
import socket
import ssl
import subprocess
import sys
from os import environ
from shutil import which
from zipfile import ZipFile

import pytest

from tests.process import PROGRAM, Process, serving, vttbridge
from tests.samples import sample, samples
from tests.vttbridge.test_access import ADDON, paired_key

SCRIPT = """# A fight
add "Ta’ra Vék" kind=pc wt=12 st=11

damage Nobody wounds=1
damage @all wounds=2
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_run_goes_on_after_a_refusal_and_then_exits_1(tmp_path, encoding, newline):
    (tmp_path / "fight.txt").write_text(SCRIPT, encoding=encoding, newline=newline)
    run = vttbridge(
        "run", tmp_path / "fight.txt", "--json", env=environ | {"PYTHONIOENCODING": "cp1252"}
    )
    answers = [json.loads(line) for line in run.stdout.splitlines()]
    assert (run.returncode, [answer["ok"] for answer in answers]) == (1, [True, False, True])
    assert answers[-1]["tokens"]["Ta’ra Vék"]["wounds"] == 2


def test_run_says_why_it_cannot_read_a_file(tmp_path):
    (tmp_path / "old.txt").write_bytes("add Vék".encode("cp1252"))
    assert "not UTF-8" in vttbridge("run", tmp_path / "old.txt").stderr
    assert vttbridge("run", tmp_path / "none.txt").stderr.endswith("No such file or directory.\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    "scenario",
    [
        *samples("scenarios/*.txt"),
        *samples("scenarios/more/d6-round.txt"),
        *samples("scenarios/more/ffg-traits.txt"),
        *samples("scenarios/more/ffg-round.txt"),
        *samples("scenarios/more/later-play.txt"),
    ],
)
def test_the_acceptance_scenarios_pass(scenario):
    command = [sys.executable, sample("check-scenarios"), scenario]
    program = {"VTTBRIDGE": shlex.join(PROGRAM)}
    run = subprocess.run(
        command, capture_output=True, text=True, env=environ | program, check=False
    )
    assert run.returncode == 0, run.stdout


def test_a_key_is_made_with_or_without_a_bridge_and_do_reaches_it(tmp_path):
    def run(*arguments):
        return vttbridge(*arguments, "--data", tmp_path)

    before = run("key", "--table", "Outer Rim", "--role", "gm").stdout
    assert "not running" in run("do", "show").stderr
    with serving(tmp_path) as bridge:
        gm = bridge.connect(before.removesuffix("\n"))
        assert run("do", "add", "Dax Orrin", "kind=pc", "wt=12", "st=9").returncode == 0
        assert "suffers 3 wounds" in run("do", 'macro Damage n=3 on="Dax Orrin"').stdout
        refused = run("do", "damage Nobody wounds=1", "--table", "outer rim")
        assert (refused.returncode, "No token is named" in refused.stderr) == (1, True)

        during = run("key", "--table", "outer rim", "--role", "player", "--token", "dax orrin")
        assert bridge.connect(during.stdout.strip()).tokens["Dax Orrin"]["wounds"] == 3
        assert [key["role"] for key in gm.ask("list-keys")["reply"]["keys"]] == ["gm", "player"]
        assert bridge.key not in bridge.interrupt()[1]


@pytest.mark.parametrize("system", ["ffg", "d6"])
def test_the_demo_opens_on_a_ready_fight(system):
    with Process("demo", "--system", system, "--no-browser") as demo:
        welcome = demo.connect().welcome
        assert welcome["table"]["system"] == system
        assert any(token["icons"] for token in welcome["tokens"])
        assert demo.interrupt()[0] == 0


@pytest.mark.skipif(not which("openssl"), reason="needs openssl to make a certificate")
@pytest.mark.parametrize(
    ("names", "printed"),
    [
        ("DNS:*.bridge.invalid,DNS:gm.bridge.invalid", "gm.bridge.invalid"),
        ("DNS:gm.bridge.invalid,DNS:localhost", "localhost"),
    ],
)
def test_over_tls_the_link_fits_the_certificate_and_commands_reach_it(tmp_path, names, printed):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = (
        f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName={names}"
    )
    subprocess.run(
        [*request.split(), "-keyout", key, "-out", cert], capture_output=True, check=True
    )
    flags = ["--port", 0, "--data", tmp_path, "--tls-cert", cert, "--tls-key", key]
    with Process("serve", *flags) as bridge:
        assert bridge.link.startswith(f"https://{printed}:")
        context = ssl.create_default_context(cafile=cert)
        line = socket.create_connection(("127.0.0.1", bridge.port))
        with context.wrap_socket(line, server_hostname=printed) as secure:
            secure.sendall(f"GET /health HTTP/1.1\r\nHost: {printed}\r\n\r\n".encode())
            assert b" 200 " in secure.recv(100)
        assert vttbridge("do", "round", "--data", tmp_path).returncode == 0
        assert "running, and answers" in vttbridge("doctor", "--data", tmp_path).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="its arguments are always text")
@pytest.mark.parametrize("command", [["do"], ["key", "--role", "gm", "--table"]])
def test_an_argument_that_is_not_utf8_is_named_as_the_cause(bridge, command):
    run = vttbridge(*command, os.fsdecode(b"V\xe9k"), "--data", bridge.data)
    assert (run.returncode, run.stderr.startswith("An argument is not UTF-8")) == (1, True)


def test_doctor_names_a_folder_that_cannot_be_used(tmp_path):
    vttbridge("key", "--table", "A", "--role", "gm", "--data", tmp_path)
    # File modes would not stop root, but nobody can write to this lock.
    (tmp_path / "bridge.lock").unlink(missing_ok=True)
    (tmp_path / "bridge.lock").mkdir()
    run = vttbridge("doctor", "--data", tmp_path)
    assert (run.returncode, "cannot be used" in run.stdout, run.stderr) == (1, True, "")


def test_schema_describes_both_directions():
    assert {"Hello", "Update", "ClientMessage"} <= json.loads(vttbridge("schema").stdout)[
        "$defs"
    ].keys()


@pytest.mark.parametrize(("platform", "manifest"), [("foundry", "module"), ("roll20", "manifest")])
def test_addon_writes_an_installable_zip(tmp_path, platform, manifest):
    vttbridge("addon", platform, "--out", tmp_path / "addon.zip")
    with ZipFile(tmp_path / "addon.zip") as archive:
        version = json.loads(archive.read(f"{manifest}.json"))["version"]
    assert version == vttbridge("--version").stdout.strip()


def test_doctor_finds_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = vttbridge("doctor", "--data", tmp_path, "--port", port)
    assert (run.returncode, f"FIX  Port {port} is not free" in run.stdout) == (1, True)
    assert vttbridge("doctor", "--data", tmp_path, "--port", 0).returncode == 0


def test_doctor_reports_on_each_paired_tabletop(bridge):
    key = paired_key(bridge)
    run = vttbridge("doctor", "--data", bridge.data)
    assert (run.returncode, "is not connected. Open it as the GM" in run.stdout) == (1, True)
    bridge.connect(key, addon=ADDON).next("writing")
    run = vttbridge("doctor", "--data", bridge.data)
    assert (run.returncode, "is connected." in run.stdout) == (0, True)
