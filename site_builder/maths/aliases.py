"""Commands of LaTeX, MathJax and KaTeX that math-core lacks, as macros that every page has."""

from site_builder.maths.equations import BARE_NUMBER

SIZES = "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"
GROUPS = "ensuremath mathnormal vcenter clap llap rlap mathclap mathllap mathrlap"
COLOURS = "red orange green blue purple pink gray"
# An author may give any of these names another meaning.
ALIASES = {
    **dict.fromkeys(["mbox", "hbox", "textnormal", "textup", "textmd"], r"\text"),
    **dict.fromkeys(["mathds", "mathbbm"], r"\mathbb"),
    **dict.fromkeys(["dotsc", "dotso", "hdots", "mathellipsis"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsi", "dotsm"], r"\cdots"),
    **dict.fromkeys(["sdot", "centerdot"], r"\cdot"),
    **dict.fromkeys(["hfill", "nobreak", "allowbreak", "strut", "centering", "/", "-"], ""),
    **dict.fromkeys(SIZES.split(), ""),
    **dict.fromkeys(GROUPS.split(), "{#1}"),
    **{name: rf"\operatorname{{{name}}}" for name in ("sgn", "sign", "tr", "Tr", "rank", "diag")},
    **{name: rf"\textcolor{{{name}}}{{#1}}" for name in COLOURS.split()},
    **{name: rf"\text{{{name}}}" for name in ("TeX", "LaTeX", "KaTeX")},
    **{name: rf"\begin{{{name}}}#1\end{{{name}}}" for name in ("matrix", "pmatrix")},
    "*": "*",
    "pmb": r"\boldsymbol",
    "cr": r"\\",
    "enskip": r"\enspace",
    "qed": r"\square",
    "thicksim": r"\sim",
    "thickapprox": r"\approx",
    "varpropto": r"\propto",
    "smallsetminus": r"\setminus",
    "varliminf": r"\mathop{\underline{\lim}}",
    "varlimsup": r"\mathop{\overline{\lim}}",
    "C": r"\mathbb{C}",
    "Q": r"\mathbb{Q}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "cancelto": r"\cancel{#2}^{#1}",
    "ref": rf"\eqref{{{BARE_NUMBER}#1}}",
}
