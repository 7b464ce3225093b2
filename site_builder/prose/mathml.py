"""A page's formulas as MathML. They share its macros, its count of equations and its labels."""

import re
from collections.abc import Mapping
from itertools import accumulate

from math_core import LatexError, LatexToMathML

from site_builder import limits
from site_builder.errors import Problems, UserError, unknown
from site_builder.prose.browsers import suit_browsers
from site_builder.prose.dialect import ALIASES, in_dialect
from site_builder.prose.equations import encoded, resolve_references, restore_tags
from site_builder.prose.macros import TOKEN, expanded, macros_of
from site_builder.prose.parsed import LINE, MATHS
from site_builder.prose.tree import Tree, element, line_of, replace, tree_of

# What a misspelt command is compared with. math-core has no list to ask for.
COMMON = """frac sqrt text mathbf mathbb mathcal mathrm boldsymbol operatorname left right begin end
sum prod int partial nabla infty cdot times ldots quad qquad hat bar tilde vec overline underbrace
leq geq neq approx sim forall exists subset rightarrow leftarrow Rightarrow langle rangle top
alpha beta gamma delta epsilon varepsilon eta theta lambda sigma omega phi Delta Sigma Theta
log exp max min argmax argmin label eqref tag"""
MOST_COMMANDS = 1000


class TexError(UserError):
    lines_in = 0  # How far into its formula it lies.


def set_maths(body: Tree, macros: Mapping[str, str], file: str, problems: Problems) -> None:
    converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
    known, before = macros_of({**ALIASES, **macros}), len(problems.found)
    for node in list(body.iter(MATHS)):
        line, tex = line_of(node), node.text or ""
        try:
            formula = formula_of(expanded(tex, known), "data-display" in node.attrib, converter)
        except UserError as error:
            line += error.lines_in if isinstance(error, TexError) else 0
            problems.add(f"{file}:{line}", f"in the maths `{excerpt(tex)}`, {error}")
            formula = None
        place(formula, node)
    resolve_references(body, file, problems if len(problems.found) == before else Problems())


def formula_of(tex: str, display: bool, converter: LatexToMathML) -> Tree | None:
    """None for one that only defined macros."""
    check_braces(tex)
    if not (ready := in_dialect(encoded(tex), display)).strip(" \n{}"):
        return None
    display = display or "\\begin{equation}" in ready
    math = converted(ready, display, converter)
    if not display:
        suit_browsers(math)
        return math
    restore_tags(math, lambda tag: converted(in_dialect(tag, False), False, converter))
    for scripted in math.xpath(".//*[self::msub or self::msubsup][*[1][self::mpadded]]"):
        scripted.tag = {"msub": "munder", "msubsup": "munderover"}[
            scripted.tag
        ]  # \mathop's limits.
    suit_browsers(math)
    math.set("alttext", " ".join(tex.split()))
    holder = element("span", class_="formula", tabindex="0")  # It may scroll sideways.
    holder.append(math)
    return holder


def converted(tex: str, display: bool, converter: LatexToMathML) -> Tree:
    try:
        return tree_of(converter.convert_with_global_state(tex, displaystyle=display))[0]
    except LatexError as failure:
        offset, _, cause = str(failure).partition(": ")
        error = TexError(explained(cause))
        error.lines_in = tex.count("\n", 0, int(offset))
        raise error from None


def check_braces(tex: str) -> None:
    steps = {"{": 1, "}": -1}
    tokens = TOKEN.findall(tex)
    depths = [0, *accumulate(steps.get(token, 0) for token in tokens)]
    if depths[-1] or min(depths) < 0:
        raise UserError("the braces do not pair up.")
    # math-core recurses on these, and would overflow its stack.
    if sum(token[1:].isalpha() for token in tokens) > MOST_COMMANDS:
        raise UserError(f"there are too many commands. The limit is {MOST_COMMANDS:,}.")
    steps |= {"\\left": 1, "\\right": -1, "\\begin": 1, "\\end": -1}
    if max(accumulate(steps.get(token, 0) for token in tokens), default=0) > limits.NESTING:
        raise UserError(f"groups are nested too deeply. The limit is {limits.NESTING} levels.")


def explained(cause: str) -> str:
    if command := re.fullmatch(r'Unknown command "(.*)"\.', cause):
        advice = unknown("command", command[1], (f"\\{n}" for n in COMMON.split()), offer=False)
        return advice if advice.endswith("?") else f"{advice} Define it with \\newcommand."
    return cause[0].lower() + cause[1:]


def excerpt(tex: str) -> str:
    words = " ".join(tex.split())
    return words if len(words) <= 60 else f"{words[:59]}…"


def place(formula: Tree | None, node: Tree) -> None:
    parent = node.getparent()
    if formula is None:
        node.drop_tree()
        if parent.tag == "p" and not len(parent) and not (parent.text or "").strip():
            parent.drop_tree()
        return
    if [each.tag for each in formula.iter()] == ["math", "mtext", "a"]:
        formula = formula[0][0]  # A reference alone is part of the sentence.
        formula.set("class", "equation")
    formula.attrib.update({n: v for n, v in node.items() if n in ("id", LINE)})
    formula.classes.update(node.classes)
    replace(node, formula)
