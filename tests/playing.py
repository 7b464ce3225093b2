"""Shared by the playground's tests."""

import json
import shlex
import shutil
import tomllib

from gestures import download
from support import PENGUINS, ROOT, block, command, write

READOUTS = ["pink", "violet", "pass", "checked", "corrections", "mistakes", "wrong"]
READOUTS += ["closest", "bound"]
THREE = "data=3;-1,-1,v;1,1,p;1,-1,v"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
ESSAY = (
    block("playground", "gap", controls="play, new, room, corrections")
    + "The first sentence. [Go on](#later), or take [the birds](data/penguins.csv).\n\n"
    + "More.\n\n" * 60
    + "## Later\n\n"
    + block("playground", "and")
)


def build_site(folder):
    """The first release's scenarios under a page that is quick to build."""
    scenarios = (ROOT / "tests/released/1/content/scenarios.toml").read_bytes()
    files = {
        "site.toml": 'title = "Only When Wrong"',
        "scenarios.toml": scenarios,
        "index.md": ESSAY,
        "runs.md": " ".join(
            f"{{{{ {name}.passes }}}}" for name in tomllib.loads(scenarios.decode())
        ),
    }
    shutil.copytree(PENGUINS.parent, folder / "content" / "data", dirs_exist_ok=True)
    write(folder / "content", files)
    command("build", cwd=folder)
    return folder / "build" / "site"


def read(page, *names):
    return [page.locator(f"output[name={name}]").first.text_content() for name in names or READOUTS]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def message(page):
    return page.locator(".message:not(:empty)")


def at(page, x, y):
    """Where a value lies on the screen, in a generated view."""
    box = page.locator(".plane").bounding_box()
    side = box["width"] - 34
    return box["x"] + 32 + side * (x / 4.3 + 0.5), box["y"] + 2 + side * (0.5 - y / 4.3)


def rows(page):
    lines = download(page, "Save CSV").read_text().splitlines()[1:]
    return [
        (round(float(x), 1), round(float(y), 1), t)
        for x, y, t in (line.split(",") for line in lines)
    ]


def saved_run(page):
    return json.loads(download(page, "Download run").read_text())


def bring(page, text, how="paste"):
    """Drops a file, or pastes text, wherever the focus is."""
    send = """([kind, text]) => {
      const data = new DataTransfer();
      if (kind === "drop") data.items.add(new File([text], "a.csv"));
      else data.setData("text", text);
      const Kind = kind === "drop" ? DragEvent : ClipboardEvent;
      const target = kind === "drop" ? document.querySelector(".plane") : document.activeElement;
      const details = { bubbles: true, dataTransfer: data, clipboardData: data };
      target.dispatchEvent(new Kind(kind, details));
    }"""
    page.evaluate(send, [how, text])


def copied(page, button):
    press(page, button)
    page.locator(".saves .message", has_text="copied").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def command_words(page, folder):
    """The copied command's source and flags, with the file that it saves put in `folder`."""
    saved = []
    page.on("download", lambda file: saved.append(file))
    text = copied(page, "Copy command")
    # Outside double quotes cmd.exe and a Unix shell agree on these, and inside on all but those.
    for index, part in enumerate(text.split('"')):
        assert not set(part) & set("$`\\!%" if index % 2 else "'&|<>^();,*?~#$`\\!%"), text
    if ".csv" in text:
        file = saved[0] if saved else page.wait_for_event("download")
        file.save_as(folder / file.suggested_filename)
    return shlex.split(text)[2:-2]
