import re
from random import Random

import pytest

from tools.bundle import Surface, declarations
from tools.deno import ROOT
from tools.icons import icons_in_data
from vttbridge.script import play_script

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def test_every_shipped_icon_is_credited_to_its_artist():
    extra = {icon for file in declarations().values() for icon in Surface.load(file).extra_icons}
    credited = re.findall(r"`([a-z0-9-]+)`", (ROOT / "docs" / "credits.md").read_text("utf-8"))
    assert {*credited} == {*icons_in_data(), *extra}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(docs/([^)#]*\.md)", (ROOT / "README.md").read_text("utf-8"))
    assert {*linked} == {page.name for page in MANUAL}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    "names", [("commands",), ("ffg", "ffg-round"), ("d6", "d6-round")], ids=lambda names: names[0]
)
def test_the_examples_play_from_top_to_bottom_on_any_dice(names, seed):
    text = "".join((ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in names)
    script = "".join(re.findall(r"(?s)```text\n(.*?)```", text))
    answers = [*play_script(script, Random(seed))]
    assert answers
    assert {answer.line: answer.error for answer in answers if not answer.ok} == {}
