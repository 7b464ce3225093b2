"""A page's formulas as MathML. They share its macros, its count of equations and its labels."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate, count

from math_core import LatexError, LatexToMathML

from site_builder import limits
from site_builder.errors import Problems, UserError, unknown
from site_builder.markup.parsed import LINE, MATHS
from site_builder.markup.tree import Tree, element, line_of, replace, tree_of
from site_builder.maths import equations
from site_builder.maths.dialect import ALIASES, in_dialect
from site_builder.maths.macros import TOKEN, expanded, macros_of
from site_builder.maths.styles import apply_marks, suit_browsers

# What a misspelt command is compared with. math-core has no list to ask for.
COMMON = """frac sqrt text mathbf mathbb mathcal mathrm boldsymbol operatorname left right begin end
sum prod int partial nabla infty cdot times ldots quad qquad hat bar tilde vec overline underbrace
leq geq neq approx sim forall exists subset rightarrow leftarrow Rightarrow langle rangle top
alpha beta gamma delta epsilon varepsilon eta theta lambda sigma omega phi Delta Sigma Theta
log exp max min argmax argmin label eqref tag"""
MOST_COMMANDS = 1000
LIMITS = {"msub": "munder", "msubsup": "munderover"}
CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


class TexError(UserError):
    lines_in = 0  # How far into its formula it lies.


def set_maths(body: Tree, macros: Mapping[str, str], file: str, problems: Problems) -> None:
    numbers = map(str, count(1))
    known, before = macros_of({**ALIASES, **macros}), len(problems.found)
    for node in list(body.iter(MATHS)):
        line, tex = line_of(node), node.text or ""
        try:
            formula = formula_of(expanded(tex, known), "data-display" in node.attrib, numbers)
        except UserError as error:
            line += error.lines_in if isinstance(error, TexError) else 0
            problems.add(f"{file}:{line}", f"in the maths `{excerpt(tex)}`, {error}")
            formula = None
        place(formula, node)
    is_sound = len(problems.found) == before  # Or a label may be missing only with its formula.
    equations.resolve_references(body, file, problems if is_sound else Problems())


def formula_of(tex: str, display: bool, numbers: Iterator[str]) -> Tree | None:
    """None for one that only defined macros."""
    check(tex)
    source, named = equations.encoded(tex), {}
    if group := equations.ungrouped(source):
        (source, label), number = group, next(numbers)
        if not equations.displays_in(source):
            raise UserError("`subequations` may hold only numbered environments, such as `align`.")
        numbers = equations.lettered(number)
        named = {"id": label, equations.NUMBER: number} if label else {}
    holder = element("span", class_="formula", tabindex="0")  # It may scroll sideways.
    lines_before = 0
    for part in (display and equations.displays_in(source)) or [source]:
        if not (ready := in_dialect(part, display)).strip(" \n{}"):
            return None
        if not display and "\\begin{equation}" not in ready:
            suit_browsers(math := converted(ready, False))
            return math
        holder.append(math := displayed("\n" * lines_before + ready, numbers))
        math.set("alttext", " ".join(tex.split()))
        lines_before += part.count("\n")
    holder[0].attrib.update(named)
    return holder


def displayed(tex: str, numbers: Iterator[str]) -> Tree:
    math = converted(tex, True)
    equations.set_tags(math, numbers, lambda tag: converted(in_dialect(tag, False), False))
    for scripted in math.xpath(".//*[self::msub or self::msubsup][*[1][self::mpadded]]"):
        scripted.tag = LIMITS[scripted.tag]  # Those of a \mathop.
    suit_browsers(math)
    return math


def converted(tex: str, display: bool) -> Tree:
    try:
        math = tree_of(CONVERTER.convert_with_local_state(tex, displaystyle=display))[0]
    except LatexError as failure:
        offset, _, cause = str(failure).partition(": ")
        error = TexError(explained(cause))
        error.lines_in = tex.count("\n", 0, int(offset))
        raise error from None
    apply_marks(math)
    return math


def check(tex: str) -> None:
    steps = {"{": 1, "}": -1}
    tokens = TOKEN.findall(tex)
    if "%" in tokens:  # Comments are gone by now. This one would have taken the formula's end.
        raise UserError("`%` would hide the rest of it. Write `\\%` for the sign, or `\\bmod`.")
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
    if cause.startswith("Unknown environment"):
        cause += " Only maths is read as TeX: write a theorem, a list or a table in Markdown."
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
