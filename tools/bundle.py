"""Builds each browser surface, as its bundle.toml declares it, into vttbridge/static/NAME/."""

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tools.deno import ROOT, BuildError, deno, npm_folders
from tools.icons import icons_in_data, read_toml, write_icons

STATIC = ROOT / "vttbridge" / "static"


@dataclass(frozen=True)
class Script:
    entry: Path
    output: str
    format: str
    banner: str


@dataclass(frozen=True)
class Copy:
    source: Path
    output: str


@dataclass(frozen=True)
class Surface:
    """The console or an add-on."""

    declaration: Path
    name: str
    scripts: list[Script]
    copies: list[Copy]
    icons: bool
    extra_icons: list[str]

    @classmethod
    def load(cls, declaration: Path) -> Self:
        def checked(table: dict[str, Any], required: set[str], **defaults: object) -> Any:
            if unknown := table.keys() - required - defaults.keys():
                raise BuildError(f"{declaration}: unknown key {min(unknown)!r}")
            if missing := required - table.keys():
                raise BuildError(f"{declaration}: missing key {min(missing)!r}")
            return defaults | table

        def source(path: str) -> Path:
            found = ROOT / path[1:] if path.startswith("/") else declaration.parent / path
            if not found.exists():
                raise BuildError(f"{declaration}: {found} does not exist")
            return found

        optional = {"script": [], "copy": [], "icons": False, "extra-icons": []}
        top = checked(read_toml(declaration), {"name"}, **optional)
        if not re.fullmatch(r"[a-z0-9-]+", top["name"]):
            raise BuildError(f"{declaration}: name must be lower-case letters, digits and hyphens")
        scripts = [
            checked(each, {"entry", "output"}, format="esm", banner="") for each in top["script"]
        ]
        copies = [checked(each, {"from"}, to=".") for each in top["copy"]]
        return cls(
            declaration,
            top["name"],
            [Script(**each | {"entry": source(each["entry"])}) for each in scripts],
            [Copy(source(each["from"]), each["to"]) for each in copies],
            top["icons"],
            top["extra-icons"],
        )

    def build(self, folder: Path) -> None:
        """Make `folder` hold this surface and nothing else. A failed build leaves it as it was."""
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".building-", dir=folder.parent) as temporary:
            staging = Path(temporary)
            for copy in self.copies:
                _copy(copy.source, staging / copy.output)
            for script in self.scripts:
                built = bundle_script(script.entry, staging / script.output, script.format)
                built.write_bytes(script.banner.encode() + built.read_bytes())
            _write_licenses([script.entry for script in self.scripts], staging / "licenses.txt")
            if self.icons:
                extra = dict.fromkeys(self.extra_icons, self.declaration)
                write_icons(icons_in_data() | extra, staging)
            _publish(staging, folder)


def project_version() -> str:
    source = (ROOT / "manifests" / "version.ts").read_text(encoding="utf-8")
    return str(re.findall(r'VERSION = "([^"]+)"', source)[0])


def bundle_script(entry: Path, output: Path, module_format: str = "esm") -> Path:
    """Bundle a TypeScript file with its imports for a browser, as "esm" or "iife"."""
    if module_format not in {"esm", "iife"}:  # Deno would take any other word for "esm".
        raise BuildError(f'{entry}: the format must be "esm" or "iife", not {module_format!r}')
    options = ["--platform=browser", f"--format={module_format}"]
    deno("bundle", *options, "--output", output.resolve(), entry.resolve())
    if 'from "node:' in output.read_text(encoding="utf-8"):
        # Deno takes the Owlbear SDK's `events` package for Node's own, and applies deno.json's
        # mapping of it only outside npm packages. So the bundle is bundled once more.
        first = output.resolve().rename(output.resolve().with_suffix(".first.js"))
        deno("bundle", *options, "--output", output.resolve(), first)
        first.unlink()
    return output


def declarations() -> Mapping[str, Path]:
    """Find each surface's bundle.toml, under the name of its platform or folder."""
    found = {file.parent.name: file for file in ROOT.glob("vttbridge/*/bundle.toml")}
    return found | {file.parts[-3]: file for file in ROOT.glob("adapters/*/addon/bundle.toml")}


def build(name: str) -> Path:
    """Build one surface into the package, and return its folder."""
    known = declarations()
    if name not in known:
        raise BuildError(f"No surface is called {name!r}. There are: {', '.join(sorted(known))}")
    surface = Surface.load(known[name])
    surface.build(STATIC / surface.name)
    return STATIC / surface.name


def _write_licenses(entries: list[Path], target: Path) -> None:
    """The bundler drops the notices that the libraries' terms ask to keep."""
    folders = {name: folder for entry in entries for name, folder in npm_folders(entry).items()}
    notices = []
    for name, folder in sorted(folders.items()):
        terms = next(folder.glob("[Ll][Ii][Cc][Ee][Nn]*"), None)
        if terms is None:
            raise BuildError(f"{name} comes with no license, so it cannot be passed on.")
        notices.append(f"==== {name}\n\n".encode() + terms.read_bytes())
    if notices:
        target.write_bytes(b"\n\n".join(notices))


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        shutil.copytree(source, target, copy_function=_copy_file, dirs_exist_ok=True)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        _copy_file(source, target / source.name if target.is_dir() else target)


def _copy_file(source: str | Path, target: str | Path) -> None:
    content = Path(source).read_bytes()
    if Path(source).suffix == ".json":
        content = content.replace(b"{{version}}", project_version().encode())
    Path(target).write_bytes(content)


def _files(folder: Path) -> set[Path]:
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}


def _publish(staging: Path, folder: Path) -> None:
    # File by file, so that a running bridge never finds one missing or half written.
    built = _files(staging)
    for file in built:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (staging / file).replace(folder / file)
    for stale in _files(folder) - built:
        (folder / stale).unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bundle", description=__doc__)
    parser.add_argument("surfaces", nargs="*", help="console or a platform; by default, all")
    try:
        for name in parser.parse_args().surfaces or sorted(declarations()):
            print(f"Built {build(name).relative_to(ROOT)}")
    except BuildError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
