"""A script's modules are joined into one, or refused with their file and line."""

import re

import pytest
from support import ROOT, write

from site_builder.errors import UserError
from site_builder.jobs.cache import Cache
from site_builder.pages.assets import minified, script
from site_builder.pages.templates import Templates

OTHER = "export const a = 1;\nexport async function b() {}\n"


def joined(folder, text):
    write(folder, {"js/own.js": text, "js/other.js": OTHER})
    return script(Templates(folder, Cache(folder)), "js/own.js")


@pytest.mark.parametrize(
    "form",
    [
        'import { a, b } from "./other.js";',
        "import {a} from './other.js'",
        'import {\r\n  a,\r\n  b,\r\n} from "../js/other.js"; // Why.',
        '  import "./other.js"; import { a } from "./other.js";',
        '/*\nimport x from "y";\n*/\n// export default import.meta\nimport "./other.js";',
    ],
)
def test_what_is_imported_comes_first_and_once(tmp_path, form):
    text = joined(tmp_path, f"{form}\nalert(a);\n")
    assert text.replace(";", "").replace("\n", "") == (
        '(()=>{"use strict"const a=1async function b(){}alert(a)})()'
    )


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ('import other from "./other.js";', "cannot be joined"),
        ('import * as other from "./other.js";', "cannot be joined"),
        ('import { a as c } from "./other.js";', "cannot be joined"),
        ('import { scale } from "d3";', "cannot be joined"),
        ('import "https://example.org/a.js";', "cannot be joined"),
        ('import "./a.json" with { type: "json" };', "cannot be joined"),
        ("export default function c() {}", "cannot be joined"),
        ("const c = 1; export { c };", "cannot be joined"),
        ('export * from "./other.js";', "cannot be joined"),
        ("alert(import.meta.url);", "cannot be joined"),
        ('import "./missing.js";', 'no file "js/missing.js"'),
        ('function b() {}\nimport "./other.js";', r'"b" is also declared at .*other\.js:2'),
    ],
)
def test_what_cannot_be_joined_is_refused(tmp_path, form, cause):
    with pytest.raises(UserError, match=rf"own\.js:3: .*{cause}"):
        joined(tmp_path, f"/* Two\nlines. */\n{form}\n")


def test_styles_keep_their_meaning_inside_a_container_query():
    style = "@container (min-width: 2rem) { .a :is(.b) { top: 0; } }"
    assert minified(style) == "@container (min-width:2rem){.a :is(.b){top:0}}"
    nested = 'main { a :is(b), & ::marker { content: "a :b"; /* private */ } }'
    assert minified(nested) == 'main{a :is(b),& ::marker{content:"a :b"}}'


@pytest.mark.slow
def test_a_script_that_replaces_nothing_is_named(small, capsys):
    own = {"site.js": 'import "./mine.js";', "mine.js": "", "page/copy.js": ""}
    own["site.js"] += (ROOT / "templates/js/site.js").read_text()
    small.build({"content/index.md": "a"} | {f"templates/js/{n}": t for n, t in own.items()})
    assert re.findall(r"js/(\S+) is not used", capsys.readouterr().err) == ["page/copy.js"]
