"""Only what a page shows is published: on the site, in a packed page, a deck or a notebook."""

import base64
import io
import json
import random
import re
import zipfile
import zlib
from contextlib import suppress
from itertools import cycle
from urllib.parse import unquote_to_bytes

import pytest
from support import ROOT, block, tree

import only_when_wrong as oww

pytestmark = pytest.mark.slow


def layers(data):
    """The bytes, and whatever lies within them in an address, base64, gzip or a zip file."""
    yield unquote_to_bytes(data)
    inner = [
        base64.b64decode(run + b"==") for run in re.findall(rb"(?:[A-Za-z\d+/]{4}){12,}", data)
    ]
    if data.startswith(b"document.currentScript.saved="):
        plain = {b"n": b"\n", b"r": b"\r"}
        data = re.sub(rb"(?s)\\(.)", lambda found: plain.get(found[1], found[1]), data)
    for start in re.finditer(b"\x1f\x8b\x08", data):
        with suppress(zlib.error):
            inner.append(zlib.decompressobj(31).decompress(data[start.start() :]))
    if data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        inner += map(archive.read, archive.namelist())
    for each in inner:
        yield from layers(each)


class Markers(dict):
    """A number for each place, since that can stand in a table too."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def __missing__(self, place):
        return self.setdefault(place, f"{self.random.randrange(10**9, 4 * 10**9) | 1}")

    def table(self, place):
        """Only its last column, its third class and the digits of one value are marked."""
        rows = f"0.{self[place]},0,no,x\n0,1,no,x\n2,2,yes,x\n3,2,yes,{self['other column']}\n"
        return f"a,b,kind,pupil\n{rows}5,0.{self['other class']},maybe,x\n"

    def found_in(self, files):
        data = b"\0".join(part for name in files for part in (name.encode(), *layers(files[name])))
        return {place for place, marker in self.items() if marker.encode() in data}


def scenario(name, more=""):
    columns = 'columns = ["a", "b"]\nlabel = "kind"\nclasses = ["no", "yes"]'
    return f'[{name}]\npoints = "{name}.csv"\n{columns}\n{more}\n'


def marked_site(mark):
    """Its files, and for each page the places that it shows. Every other place is private."""
    tables = "charted", "quoted", "homework", "played", "opened", "unused", "drafted", "custom"
    chart = mark.random.choice(["mistakes", "accuracy", "weights"])
    parts = {
        "charted": block(chart, "charted"),
        "quoted": "{{ quoted.corrections }}",
        "custom": block("lengths", "custom"),
        "homework": block("points", "homework") + "It takes {{ homework.corrections }}.",
        "played": block("playground", "played"),
        "opened": block("playground", "and") + "[Play](playground.html#scenario=opened)",
        "linked": "[The table](linked.csv) has {{ linked.points }} points.",
        "sheet": block("exercise", "sheet", answers="hidden"),
        "tested": block("accuracy", "tested") + block("trails", "tested"),
        "replayed": block("trails", "replayed") + "{{ replayed.corrections }}",
        "comments": f"<!-- {mark['comment']} -->\n\n$a % see {mark['maths']}$ [@cited]\n\n"
        f"A stray ` mark\nand <!-- `a` {mark['backtick']} -->\n\n[^old]: {mark['footnote']}",
    }
    pages, shows = {}, {}
    names = cycle(["index", "one", "two", "more/three"])
    for page, part in zip(names, mark.random.sample([*parts], len(parts)), strict=False):
        text = re.sub(r"\]\((?=\w)", "](" + "../" * page.count("/"), parts[part])
        pages[page] = pages.get(page, f"---\nremark: {mark['front matter']}\n---\n") + f"{text}\n\n"
        shows.setdefault(page, set()).add(part)
    draft = f"# {mark['draft']}\n\n" + block("trails", "drafted") + block("trails", "generated")
    files = {f"{page}.md": text for page, text in pages.items()} | {
        **{f"{name}.csv": mark.table(name) for name in tables},
        "linked.csv": f"a,b,kind\n0.{mark['linked']},0,no\n2,2,yes\n",
        # The first correction takes this point from the start, which leaves the marker.
        "sheet.csv": f"a,b,kind\n{int(mark['answer']) + 1},0,no\n2,2,yes\n",
        **dict.fromkeys(["tested.csv", "replayed.csv"], "a,b,kind\n0,0,no\n2,2,yes\n"),
        "fresh.csv": mark.table("test table"),
        "weights.csv": f"w1,w2,b,by\n0.{mark['history']},1,0,{mark['student']}\n1,1,-1,x\n",
        "scenarios.toml": "".join(
            scenario(name, f"title = 'Of {name}'") for name in tables if name != "homework"
        )
        + scenario("homework", f"seed = {mark['convention']}")
        + scenario("sheet", "order = 'file'\nstart = [1, 0, 0]\npasses = 1")
        + scenario("tested", "test = 'fresh.csv'")
        + scenario("replayed", "history = 'weights.csv'")
        + scenario("linked", f"title = '{mark['linked title']}'\nseed = {mark['linked seed']}")
        + f"[generated]\npoints = 'gap'\ntitle = '{mark['title']}'\nseed = {mark['seed']}\n"
        + "[and]\npoints = 'and'\n",
        "draft.md": f"---\ndraft: true\n---\n{draft}",
        "key.md": f"---\ndraft: true\nslides: true\n---\n## {mark['draft deck']}\n\n"
        + block("exercise", "sheet")
        + f"Notes: {mark['draft notes']}",
        "late.md": f"<!-- Soon. -->\n---\ndraft: true\n---\n{mark['late front matter']}",
        "_notes.md": mark["underscore"],
        "README.md": mark["readme"],
        "lab.ipynb": mark["notebook"],
        "references.bib": f"@book{{cited, title={{A}}, abstract={{{mark['abstract']}}}}}\n"
        f"@book{{other, title={{{mark['work']}}}}}",
        "slides.md": f"## {mark['slide']}\n\n<!-- {mark['slide comment']} -->\n\n"
        + block(chart, "charted"),
    }
    files = {f"content/{name}": text for name, text in files.items()}
    files["figures/lengths.py"] = (ROOT / "examples/figures/lengths.py").read_text("utf-8")
    return files, shows


@pytest.mark.parametrize("seed", [1, 2])
def test_a_marker_is_found_where_it_is_shown_and_nowhere_else(small, tmp_path, seed):
    files, parts = marked_site(mark := Markers(seed))
    small.build(files)
    assert mark.found_in(tree(small.out)) == {"homework", "played", "opened", "linked", "slide"}
    deck = {"": (small.out / "slides.pptx").read_bytes()}
    assert mark.found_in(deck) == {"slide"}
    twins = {name: data for name, data in tree(small.out).items() if name.endswith(".saved.js")}
    assert mark.found_in(twins) == {"homework", "played"}
    shown = {page: each & {"played", "opened", "linked"} for page, each in parts.items()}
    shown |= {"slides": {"slide"}, "figures": {"homework", "played"}}
    shown["playground"] = {"played", "opened", "linked"}
    shown["key"] = {"draft deck", "draft notes", "answer"}
    assert not [*small.out.glob("key.*")]
    for page, places in shown.items():
        assert mark.found_in({"": oww.pack(page, tmp_path / "a.html").read_bytes()}) == places, page


def test_a_chart_in_a_notebook_or_a_file_holds_no_rows(tmp_path):
    (table := tmp_path / "a.csv").write_text((mark := Markers(1)).table("rows"))
    chart = oww.figure("mistakes", table, columns="a, b", label="kind", classes="no, yes")
    files = {name: chart.save(tmp_path / name).read_bytes() for name in ("a.html", "a.pptx")}
    assert mark.found_in(files | {"notebook": chart._repr_html_().encode()}) == set()


@pytest.mark.parametrize(
    ("fragment", "places"), [("#scenario=second", {"second"}), ("#eta=2", {"first"})]
)
def test_a_playground_in_an_iframe_holds_the_run_that_it_opens(small, tmp_path, fragment, places):
    mark, names = Markers(1), ("first", "second", "third")
    small.write(
        {f"content/{name}.csv": mark.table(name) for name in names}
        | {
            "content/scenarios.toml": "".join(map(scenario, names)),
            "content/index.md": block("playground", "first")
            + "[a](playground.html#scenario=third)",
            "content/frame.md": f'<iframe src="playground.html{fragment}"></iframe>',
        }
    )
    assert mark.found_in({"": oww.pack("frame", tmp_path / "a.html").read_bytes()}) == places


def given(files):
    return json.loads(files["assets/scenarios.js"].decode().partition("=")[2].rstrip(";"))


def test_a_homework_has_no_way_into_the_playground(small):
    files = small.build({"content/index.md": block("points", "and") + "{{ and.corrections }}"})
    assert given(files)["scenarios"] == {}
    assert b"playground.html?" not in files["figures.html"]
    assert "media/and-points.csv" in files


def test_a_quoted_run_opens_if_anyone_can_have_its_points(small):
    text = "{{ and.corrections }} {{ own.corrections }}"
    assert [*given(small.build({"content/index.md": text}))["scenarios"]] == ["and"]
    files = small.build({"content/index.md": text + " [a](own.csv)"})
    assert [*given(files)["scenarios"]] == ["and", "own"]


def test_the_usual_menu_has_a_few_tables_each_once_under_a_title(small):
    mark, names = Markers(1), ("raw", "pocket", "a", "b", "c", "d")
    titled = {"raw": "", "pocket": "title = 'P'\nrule = 'pocket'"}
    scenarios = [scenario(n, titled.get(n, f"title = '{n.upper()}'")) for n in names]
    scenarios.insert(3, scenario("a", "title = 'Again'").replace("[a]", "[again]"))
    files = {f"content/{name}.csv": mark.table(name) for name in names} | {
        "content/scenarios.toml": "".join(scenarios),
        "content/index.md": " ".join(f"[{{{{ {n}.passes }}}}]({n}.csv)" for n in names)
        + "{{ again.passes }}",
    }
    titles = [each["title"] for each in given(small.build(files))["menu"]]
    assert (titles[0], titles[8:]) == ("Two groups", ["A", "B", "C"])


def test_the_authors_menu_publishes_what_it_names(small):
    settings = 'language = "de"\nplayground_menu = ["own", "rings"]'
    found = given(small.build({"content/site.toml": settings, "content/index.md": "Nichts."}))
    assert [tuple(each.values()) for each in found["menu"]] == [("own", "own"), ("rings", "Ringe")]
    assert [*found["scenarios"]] == ["own"]


def test_a_site_for_a_host_has_no_twins_of_its_downloads(small):
    page = {"content/index.md": '<a href="own.csv" download>Table</a>'}
    assert "own.csv.saved.js" in small.build(page)
    small.build({"content/site.toml": 'base_url = "https://example.org"'})
    assert not [name for name in tree(small.out) if "saved" in name]


def test_a_notebook_that_is_neither_linked_nor_private_is_named(small, capsys):
    notebooks = {f"content/{name}.ipynb": "{}" for name in ("my lab", "_old", "linked")}
    small.build(notebooks | {"content/index.md": "[a](linked.ipynb)"})
    [said] = re.findall(".*ipynb.*", capsys.readouterr().err)
    assert said.endswith('jupyter nbconvert --to markdown "content/my lab.ipynb"')


def test_pack_names_what_it_leaves_out(small, tmp_path, capsys):
    text = "[Read on](next.md) ![A](https://example.org/a.png)\n\n"
    film = block("animation", "and", every=9, vary="eta = 1, 2")
    small.write(
        {"content/index.md": text + film, "content/next.md": "", "content/slides.md": "# A"}
    )
    for page, names in {
        "index": ['"Read on"', '"Download GIF"', "base_url", '"https://example.org/a.png"'],
        "slides": ['"PowerPoint"'],
    }.items():
        oww.pack(page, tmp_path / "a.html")
        said = capsys.readouterr().err
        assert [name for name in names if name not in said] == []
    assert "iframe" not in oww.pack("figures", tmp_path / "a.html").read_text("utf-8")
    small.write({"content/site.toml": 'base_url = "https://example.org"'})
    capsys.readouterr()
    html = oww.pack("index", tmp_path / "a.html").read_text("utf-8")
    assert "these links" not in capsys.readouterr().err
    assert "https://example.org/playground.html#scenario=and&amp;eta=2" in html


def test_a_learner_that_the_page_lacks_is_never_offered_to_it(small, monkeypatch):
    monkeypatch.setattr("site_builder.content.scenarios.LIVE_RULES", ("pocket",))
    files = small.build({"content/index.md": block("trails", "and")})
    assert given(files)["scenarios"] == {}
    assert b"playground.html?" not in files["figures.html"]
    assert "only a perceptron" in small.errors({"content/index.md": block("playground", "and")})


def homework(small, rows):
    """A hidden exercise on a page and a slide, with its key."""
    sheet = block("exercise", "set", answers="hidden")
    return small.build(
        {
            "content/scenarios.toml": '[set]\npoints = "set.csv"\norder = "file"\n',
            "content/set.csv": "x,y,label\n" + rows,
            "content/index.md": sheet,
            "content/slides.md": f"## Homework\n\n{sheet}",
            "content/key.md": "---\ndraft: true\n---\nSECRET {{ set.corrections }}\n\n"
            + block("steps", "set")
            + block("exercise", "set"),
        }
    )


def test_a_hidden_exercise_is_published_without_learning_or_a_verdict(small, tmp_path, monkeypatch):
    def forbidden(*_):
        raise AssertionError("the run was asked for")

    with monkeypatch.context() as patch:
        patch.setattr("site_builder.learners.passes.OnlineRun.record", property(forbidden))
        patch.setattr("site_builder.learners.task.Task.geometry", property(forbidden))
        patch.setattr("site_builder.workers.in_parallel", lambda work, jobs, _: map(work, jobs))
        files = homework(small, "0,0,-1\n0,1,-1\n1,0,-1\n1,1,1\n")
        for name in ("a.html", "a.pptx", "a.pdf"):
            oww.figure("exercise", "set", answers="hidden").save(tmp_path / name)
    assert given(files)["scenarios"] == {}
    assert b"playground.html?" not in files["figures.html"]
    assert b"<form" not in files["index.html"] + files["slides.html"] + files["figures.html"]
    assert "slides.pptx" in files


def test_a_key_is_packed_and_stays_off_the_site(small, tmp_path, capsys):
    (mark := Markers(1)).update({"text": "SECRET", "end": "corrections in 9"})
    homework(small, "0,0,-1\n0,1,-1\n1,0,-1\n1,1,1\n")
    packed = oww.pack("content/key.md", tmp_path / "a.html").read_bytes()
    assert '"key" is a draft' in capsys.readouterr().err
    assert mark.found_in({"": packed}) >= {"text", "end"}
    assert mark.found_in(tree(small.out)) == set()
    for page in ("index", "slides", "figures", "playground"):
        assert mark.found_in({"": oww.pack(page, tmp_path / "a.html").read_bytes()}) == set()
    assert "is a draft" not in capsys.readouterr().err
