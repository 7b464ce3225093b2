"""What users stored with a release still opens. tests/released has a folder to a format."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from support import ROOT, command

RELEASED = ROOT / "tests" / "released" / "1"
# Links as that release wrote them, and where they stood: corrections, looks and points wrong.
LINKS = {
    "scenario=gap&seed=8386&step=12": ("12", "77", "6"),
    "scenario=xor&seed=3&eta=0.5&step=12": ("12", "25", "44"),
    "scenario=penguins&seed=1&step=9&checked=700": ("9", "1,097", "123"),
    "points=rings&count=30&room=0.2&features=radius&seed=7&start=random&standardize=true&step=3": (
        "3",
        "5",
        "12",
    ),
    "seed=1&order=file&step=2&data=3;-1,-1,v;1,1,p;1,-0.5,v": ("1", "6", "0"),
    "seed=4&step=3&columns=a,b&classes=no,yes&label=k&view=5,5,6,6&data=3;1,1,v;9,8,p;4,2,v": (
        "3",
        "4",
        "2",
    ),
}

# The tables of figures that show no points are published no longer.
UNSHOWN = re.compile(r".*-(accuracy|gate|layers|mistakes|proof|room|sketch|steps)\b.*\.csv")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    shutil.copytree(RELEASED / "content", folder / "content")
    command("build", folder)
    return folder / "build" / "site"


def test_its_content_builds_with_every_file_under_its_name(released):
    names = (RELEASED / "files.txt").read_text().split()
    gone = [name for name in names if not (released / name).is_file()]
    assert gone == [*filter(UNSHOWN.fullmatch, names)]
    assert "After 26 corrections, pass 5" in (released / "index.html").read_text("utf-8")


def test_the_links_in_its_essay_open(released, visit):
    essay = (RELEASED / "content" / "index.md").read_text("utf-8")
    links = set(re.findall(r"\((playground\.html#[^)]+)\)", essay))
    assert len(links) > 10
    for link in links:
        page = visit(f"{released.as_uri()}/{link}")
        expect(page.locator("output[name=pink]")).to_have_text(re.compile(r"\d"))
        expect(page.locator(".message:not(:empty)")).to_have_count(0)
        page.close()


@pytest.mark.parametrize("link", LINKS)
def test_a_readers_link_opens_where_it_stood(released, visit, link):
    page = visit(f"{released.as_uri()}/playground.html#{link}")
    for name, value in zip(("corrections", "checked", "wrong"), LINKS[link], strict=True):
        expect(page.locator(f"output[name={name}]")).to_have_text(value)
