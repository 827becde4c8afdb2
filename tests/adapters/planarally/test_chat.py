import html

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from adapters.planarally.chat import markdown
from rules.base import tidy_name

names = st.text(st.sampled_from("ah1 \n\t*_`[]()<>!#&;\\~|=-+.:/\"'é"), min_size=1).filter(
    tidy_name
)


@given(st.lists(names, min_size=1, max_size=3))
@example(["http://example.com is hit"])
@example(["1. Trooper", "===", "    code", "&amp;"])
def test_any_line_is_shown_as_it_is(lines):
    text = markdown(lines)
    shown = MarkdownIt("js-default").render(text).removeprefix("<p>").removesuffix("</p>\n")
    rendered = shown.split("<br>\n")
    assert "<" not in "".join(rendered)
    assert list(map(html.unescape, rendered)) == list(map(tidy_name, lines))
    assert not text.startswith("http")
