import json

import pytest

from tools.bundle import Surface, project_version
from tools.deno import BuildError

DECLARATION = """
name = "sample"
icons = true
extra-icons = ["knockout"]
script = [{ entry = "main.tsx", output = "scripts/main.js", format = "iife" }]
copy = [{ from = "module.json" }, { from = "/LICENSE", to = "legal/terms.txt" }]
"""


@pytest.fixture
def build(tmp_path):
    (tmp_path / "module.json").write_text('{"version": "{{version}}"}')
    (tmp_path / "main.tsx").write_text(
        'import { VERSION } from "vttbridge/version"; console.log(VERSION as string);'
    )

    def build(declaration=DECLARATION):
        (tmp_path / "bundle.toml").write_text(declaration)
        Surface.load(tmp_path / "bundle.toml").build(tmp_path / "out")
        return tmp_path / "out"

    return build


def test_a_surface_gets_its_scripts_copies_icons_and_version(build):
    out = build()
    assert f'"{project_version()}"' in (out / "scripts/main.js").read_text()
    assert json.loads((out / "module.json").read_text()) == {"version": project_version()}
    assert (out / "legal/terms.txt").read_text().startswith("MIT")
    path = json.loads((out / "icons.json").read_text())["knockout"]
    assert f'd="{path}"' in (out / "icons/knockout.svg").read_text()


def test_a_surface_carries_the_license_of_each_library_in_it(build, tmp_path):
    (tmp_path / "main.tsx").write_text('export { default } from "@owlbear-rodeo/sdk";')
    notices = (build() / "licenses.txt").read_text("utf-8")
    assert "==== @owlbear-rodeo/sdk@" in notices and "==== immer@" in notices
    assert "Permission is hereby granted" in notices and "msgpack" not in notices


def test_a_rebuild_drops_what_is_no_longer_declared(build):
    build()
    out = build('name = "sample"\ncopy = [{ from = "module.json" }]')
    assert [file.name for file in out.rglob("*") if file.is_file()] == ["module.json"]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("knockout", "knockuot", "no icon 'knockuot'. Nearest: knockout"),
        ("extra-icons", "extra_icons", "unknown key 'extra_icons'"),
        ('output = "scripts/main.js",', "", "missing key 'output'"),
        ("main.tsx", "mian.tsx", "mian.tsx does not exist"),
        ("iife", "umd", "umd"),
    ],
)
def test_a_faulty_declaration_is_named_and_keeps_the_last_build(build, right, wrong, message):
    out = build()
    with pytest.raises(BuildError, match=message):
        build(DECLARATION.replace(right, wrong))
    assert (out / "scripts/main.js").exists()
