import re
import tomllib
from fnmatch import fnmatch

from bs4 import BeautifulSoup

from app.games.house_game.studio.reference import PAGES, reference
from engines.house_game.script.linker import CALLS
from tests.support.manual import ROOT


def test_the_manual_names_only_arguments_that_the_calls_have_and_in_their_order():
    calls = reference().calls
    assert [call.name for call in calls] == list(CALLS)
    for call in calls:
        written = re.findall(r"(?:\(|, )(\w+)", call.signature)
        if call.name != "form":
            assert written == call.keywords[: len(written)], call.name
    assert {call.name for call in calls if not call.does} <= {"piece"}


def test_every_link_leads_somewhere_in_the_pane():
    pane = BeautifulSoup(reference().html, "html.parser")
    targets = {link["href"] for link in pane.select("a")}
    assert targets
    assert targets - {f"#{each['id']}" for each in pane.select("[id]")} == set()
    assert pane.select("img") == []


def test_a_wheel_and_an_image_have_its_pages():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    let_in = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text("utf-8"), re.M)
    for path in (f"docs/hosts/{name}.md" for name in PAGES):
        assert wheel["force-include"][path] == f"app/_data/{path}"
        assert any(fnmatch(path, pattern) for pattern in let_in)
