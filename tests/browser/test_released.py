"""What users stored with a release still opens. tests/released has a folder to a format."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from support import ROOT, command

RELEASED = ROOT / "tests" / "released"
# Links as that release wrote them, and where they stood: corrections, looks and points wrong.
LINKS = {}
LINKS[1] = {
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
LINKS[2] = {
    "scenario=by-hand&step=2": ("2", "2", "3"),
    "scenario=overlap-pocket&rule=averaged&step=40": ("40", "2,143", "6"),
    "scenario=penguins-grams&order=shuffled&step=30": ("30", "57", "151"),
    "scenario=gap&rule=margin&eta=0.25&step=7": ("7", "8", "10"),
    "scenario=gap&ties=pink&bias=false&step=7": ("6", "160", "0"),
    "scenario=xor&order=mistakes&features=quadratic&start=1,0,0,0,0,-1&step=4": ("3", "83", "0"),
    "order=restart&rule=pocket&step=3&data=4;1,1,v;2,3,p;3,1,v;0,2,p": ("3", "4", "2"),
}

# The tables of figures that show no points are published no longer.
UNSHOWN = re.compile(r".*-(accuracy|gate|layers|mistakes|proof|room|sketch|steps)\b.*\.csv")


@pytest.fixture(scope="module")
def sites(tmp_path_factory, released_essay):
    folder = tmp_path_factory.mktemp("released")
    shutil.copytree(RELEASED / "1" / "content", folder / "content")
    command("build", folder)
    return {1: folder / "build" / "site", 2: released_essay}


@pytest.mark.parametrize("form", LINKS)
def test_its_content_builds_with_every_file_under_its_name(sites, form):
    names = (RELEASED / str(form) / "files.txt").read_text().split()
    gone = [name for name in names if not (sites[form] / name).is_file()]
    assert gone == [*filter(UNSHOWN.fullmatch, names)]
    assert "26 corrections" in (sites[form] / "index.html").read_text("utf-8")


def test_the_links_in_its_essay_open(sites, visit):
    essay = (RELEASED / "1" / "content" / "index.md").read_text("utf-8")
    links = set(re.findall(r"\((playground\.html#[^)]+)\)", essay))
    assert len(links) > 10
    for link in links:
        page = visit(f"{sites[1].as_uri()}/{link}")
        expect(page.locator("output[name=pink]")).to_have_text(re.compile(r"\d"))
        expect(page.locator(".message:not(:empty)")).to_have_count(0)
        page.close()


@pytest.mark.parametrize(("form", "link"), [(form, link) for form in LINKS for link in LINKS[form]])
def test_a_readers_link_opens_where_it_stood(sites, visit, form, link):
    page = visit(f"{sites[form].as_uri()}/playground.html#{link}")
    for name, value in zip(("corrections", "checked", "wrong"), LINKS[form][link], strict=True):
        expect(page.locator(f"output[name={name}]")).to_have_text(value)
