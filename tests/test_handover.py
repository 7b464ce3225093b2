"""What other programs make of our output: shells, PowerPoint, LaTeX and notebooks."""

import io
import re
import zipfile

import pytest
from support import command, write

import only_when_wrong as oww

GREEK = "α,größe ≥ 1,label\n1,2,a\n2,3,a\n5,1,b\n6,0,b\n"


@pytest.mark.slow
def test_output_sent_to_a_file_is_utf8_as_on_windows(tmp_path):
    write(tmp_path, {"greek.csv": GREEK})
    windows = {"PYTHONIOENCODING": "cp1252"}
    done = command("trace", "greek.csv", "--format", "csv", cwd=tmp_path, env=windows)
    assert "w(α),w(größe ≥ 1)" in done.stdout
    assert "größe ≥ 1" in done.stderr


def xml_in(pptx):
    with zipfile.ZipFile(io.BytesIO(pptx)) as archive:
        return "".join(archive.read(n).decode() for n in archive.namelist() if n.endswith(".xml"))


def assert_language_and_no_date(pptx, tag):
    xml = xml_in(pptx)
    assert {*re.findall(r'<a:\w+ [^>]*\blang="(.*?)"', xml)} == {tag}
    assert f"<dc:language>{tag}<" in xml
    runs = re.findall(r"<a:r>(<[^>]*>)", xml)
    assert runs
    assert all(f'lang="{tag}"' in run for run in runs)
    assert not re.findall(r"dcterms:(?:created|modified)|\d+/\d+/\d+<", xml)


@pytest.mark.slow
@pytest.mark.parametrize(("language", "tag"), [("en", "en-US"), ("de", "de-DE"), ("de-CH",) * 2])
def test_a_figures_pptx_declares_its_language_and_no_date(tmp_path, language, tag):
    figure = oww.figure("points", "and", title="Titel", language=language)
    assert_language_and_no_date(figure.save(tmp_path / "a.pptx").read_bytes(), tag)


@pytest.mark.slow
def test_a_decks_pptx_follows_the_sites_language(small):
    small.build({"content/slides.md": "## Eins\n\n| a |\n| - |\n| b |\n\nNotes: Zwei\n"})
    files = small.build({"content/site.toml": 'title = "Small"\nlanguage = "de"\n'})
    assert_language_and_no_date(files["slides.pptx"], "de-DE")
