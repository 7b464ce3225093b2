"""The command, as a process: what it prints, what it refuses, and how it stops."""

import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time

import pytest
from support import PENGUINS, ROOT, XOR_80, command, record, run, tree, write

from site_builder import bundled

pytestmark = pytest.mark.slow


def test_trace_json_is_the_whole_run():
    printed = json.loads(
        command("trace", XOR_80, "--order", "file", "--passes", 300, "--json").stdout
    )
    assert printed == record(run(XOR_80, order="file", passes=300))
    assert len(printed["steps"]) == printed["corrections"] > 10_000
    assert (printed["margin"], printed["bound"], printed["separable"]) == (None, None, False)


def test_the_table_elides_a_long_run_and_ends_on_the_verdict():
    lines = command("trace", "penguins-grams").stdout.splitlines()
    assert lines[0].split()[:4] == ["pass", "mistakes", "corrections", "w(bill_depth_mm)"]
    assert "3,135 more passes" in lines[11]
    assert lines[21].split()[:3] == ["3,155", "0", "6,937"]
    assert lines[23] == "Every point is right: 6,937 corrections in 3,155 passes."


def test_flags_override_a_scenario_from_the_working_folder(small):
    def trace(*words):
        return json.loads(command("trace", *words, "--json", cwd=small.folder).stdout)

    assert trace("own")["points"] == 4
    assert trace("and", "--passes", 2)["mistakes_per_pass"] == [2, 3]
    assert trace("rings", "--count", 10)["points"] == 10


def test_an_option_with_no_effect_is_named():
    assert '"room" has no effect' in command("trace", "and", "--room", 1).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("trace gpa", 'Did you mean "gap"'),
        ("trace nothing.csv", "nothing.csv: there is no such file"),
        ("trace gap --eta 0", '--eta: "0" will not do'),
        ("trace gap --eta nan", '--eta: "nan" will not do'),
        ("trace gap --seed 4294967296", "4,294,967,295"),
        ("trace gap --count 100001", "limit of 100,000"),
        ("trace gap --features cubic", "plain or product"),
        ("trace rings --room 1.5", "at most 1"),
        ("trace xor --count 100000 --passes 5000", "--passes 1000"),
        (f"trace {PENGUINS}", "--columns"),
        ("trace penguins --classes Adelie,Gento", 'Did you mean "Gentoo"'),
        (
            "animate penguins --columns bill_depth_mm,year,body_mass_g --passes 1 -o a.gif",
            "two axes",
        ),
        ("animate xor --passes 600 -o a.gif", "limit of 20,000. Keep fewer with --every"),
        ("animate gap -o a.webm", ".gif or .mp4"),
        ("animate gap -o a.png", "%03d"),
        ("animate gap -o a.gif --size 4097x720", "limit of 4096"),
        ("animate gap -o a.gif --size 100x100", "320x240"),
        ("animate gap -o a.gif --size big", "1280x720"),
        ("animate gap -o a.gif --fps 0", "--fps"),
        ("chart trials gap -o a.svg", 'Did you mean "trails"'),
        ("chart points gap xor -o a.svg", "takes one source"),
        ("build nowhere", "no content/ folder"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(tmp_path, words, message):
    done = command(*words.split(), cwd=tmp_path, ok=False)
    assert message in done.stderr
    assert not done.stdout
    assert not any(tmp_path.iterdir())


def imports_of(*words, cwd=None):
    report = command(*words, cwd=cwd, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


def test_slow_libraries_load_only_when_needed(essay):
    assert "numpy" not in imports_of("--help")
    assert "matplotlib" not in imports_of("trace", "penguins")
    assert not {"numpy", "pptx", "markdown"} & imports_of("build", cwd=essay.parent.parent)


NO_DELAY = """
import tqdm
from site_builder import cli
bar = tqdm.tqdm  # It would wait half a second, which a quick machine does not need.
tqdm.tqdm = lambda items, **options: bar(items, **options | {"delay": 0})
cli.main()
"""


def test_progress_shows_on_a_terminal_only():
    words = [sys.executable, "-c", NO_DELAY, "trace", "xor", "--passes", "95"]
    assert subprocess.run(words, capture_output=True, check=True).stderr == b""
    screen, terminal = pty.openpty()
    env = os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    subprocess.run(words, stdout=subprocess.DEVNULL, stderr=terminal, env=env, check=True)
    os.close(terminal)
    assert b"/95" in os.read(screen, 10_000)


def test_init_copies_the_essay_and_never_overwrites(tmp_path):
    command("init", tmp_path / "mine")
    assert tree(tmp_path / "mine" / "content") == tree(bundled.CONTENT)
    (tmp_path / "mine" / "content" / "index.md").write_text("mine")
    assert "already exists" in command("init", tmp_path / "mine", ok=False).stderr
    assert (tmp_path / "mine" / "content" / "index.md").read_text() == "mine"


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a.pdf", "a.pptx", "%d.png"])
def test_a_full_disk_leaves_the_old_file_whole(tmp_path, name):
    old = {name.replace("%d", "0"): b"old"}
    (tmp_path / next(iter(old))).write_bytes(b"old")

    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command("animate", "gap", "-o", tmp_path / name, ok=False, preexec_fn=shrink_disk)
    assert tree(tmp_path) == old


def running_in_group(group):
    listing = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True
    ).stdout
    return sum(
        int(pgid) == group and "Z" not in state
        for pgid, state in map(str.split, listing.splitlines())
    )


def heed_ctrl_c():
    """A test run in the background hands down a SIGINT that is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


ENDLESS = """
import signal
from site_builder import cli, workers
from site_builder.export.gif import GifEncoder
encode, workers.cores = GifEncoder.encode, lambda: 2
def stuck(self, frame):  # So the run cannot end first, however quick the machine.
    while frame > 100:
        signal.pause()
    return encode(self, frame)
GifEncoder.encode = stuck
cli.main()
"""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interruption_leaves_the_old_file_and_no_worker(tmp_path, how):
    (tmp_path / "a.gif").write_bytes(b"old")
    words = [sys.executable, "-c", ENDLESS, "animate", "xor", "-o", "a.gif"]
    with subprocess.Popen(
        words, cwd=tmp_path, start_new_session=True, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c
    ) as process:
        wait_until(lambda: any(path.stat().st_size for path in tmp_path.glob(".*/a.gif")))
        assert running_in_group(process.pid) >= 3
        process.send_signal(how)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    wait_until(lambda: not running_in_group(process.pid))
    assert (tmp_path / "a.gif").read_bytes() == b"old"
    assert how == signal.SIGKILL or tree(tmp_path) == {"a.gif": b"old"}


def test_the_largest_jobs_fit_in_a_gigabyte(tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    many = "xor", "--count", 100_000, "--passes", 15
    command("animate", *many, "--every", 50_000, "-o", tmp_path / "a.gif", preexec_fn=cap)
    command("animate", "and", "--size", "4096x4096", "-o", tmp_path / "b.gif", preexec_fn=cap)
    refusal = command("trace", *many, "--passes", 25, ok=False, preexec_fn=cap).stderr
    assert "limit of 1,000,000 corrections" in refusal


def test_it_draws_under_jupyters_backend(tmp_path):
    env = {"MPLBACKEND": "no-such-backend"}
    command("chart", "points", "and", "-o", tmp_path / "a.png", env=env)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_module_that_a_command_puts_off_is_there_for_an_authors_figure(tmp_path):
    assert "soupsieve.css_parser" not in imports_of("trace", "penguins")
    kind = (ROOT / "examples/figures/lengths.py").read_text("utf-8")
    uses = """
import bs4, matplotlib.widgets
assert bs4.BeautifulSoup("<p>a</p>", "lxml").select("p") and matplotlib.widgets.Slider
"""
    write(tmp_path, {"figures/lengths.py": kind + uses})
    command("chart", "lengths", "and", "-o", "a.svg", cwd=tmp_path)
    assert (tmp_path / "a.svg").is_file()
