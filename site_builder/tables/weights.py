"""A table of weights, with a row to each state: as a program writes it, or as a student does."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from typing import Any, NamedTuple

import numpy as np

from site_builder.data.points import Floats
from site_builder.errors import UserError
from site_builder.tables.cells import is_filled, loose, read_numbers, unquoted
from site_builder.tables.grid import plain_table, read_grid, split
from site_builder.tables.reading import text_of

BIAS = r"b|bias|offset|\(?intercept\)?|(w|theta|θ) ?0"
WEIGHT = r"(w|weights?|gewichte?|theta|θ|coef)( ?(\d+|[xy]|\(.*\)))?|\(.*\bw\d?\b.*\)"
COUNTER = r"#|[iknt]|(step|epoch|pass|iter|iteration|correction|update|look|point)s?"
DRESS = r"\b(new|updated|after( .*)?|neue?s?)\b|\\?(mathbf|vec|boldsymbol)|[$*\\{}']|\s*=.*"
DITTO = r"""[-–—"〃]*|same|no change|unchanged|gleich|unverändert"""

LONGEST_TYPED = 50_000  # Characters.
NUMERAL = r"[-+]?[\d.,]*\d\.?(?:[eE][-+]?\d+)?"
OWED = r"\(\d*\.?\d+\)"  # No vector: a spreadsheet may write a negative so.
VECTOR = re.compile(rf"(?<![\w^])(?!{OWED})[(\[⟨]([-+]?[ .]*\d[-+\d.,;/eE ]*)[)\]⟩](?:\^?[T⊤ᵀ]\b)?")
JOINT, COMMA = "‖", "٫"  # Between a vector's parts, and in a decimal, while the cells are found.
Row = tuple[int, list[str]]  # Its line, and its cells.


class WeightTable(NamedTuple):
    values: Floats
    lines: Sequence[int] = ()
    names: Sequence[str] = ()  # Of the columns that were chosen by their headings.
    notes: tuple[str, ...] = ()  # How it was read.


def read_weights(data: bytes) -> WeightTable:
    text, notes = text_of(data)
    if len(text) > LONGEST_TYPED:
        with suppress(UserError):
            return as_written_by_a_program(text, notes)
    text, delimiter = plain_table(tidied(text))
    cells, lines, _ = split(text, delimiter)
    rows = [(n, [unquoted(c.strip()) for c in row]) for n, row in zip(lines, cells, strict=True)]
    first = next((k for k, (_, row) in enumerate(rows) if is_state(row)), None)
    if first is None:
        raise UserError("it has no row of weights. Write a row of numbers to each step.")
    headers = [k for k in range(first) if not any(map(count_in, rows[k][1]))]
    names = max((rows[k][1] for k in reversed(headers)), key=len, default=[])
    places = weight_columns(names)
    # Of other headings, only a full row can be told from a title.
    is_full = len(names) == len(rows[first][1]) and all(count_in(rows[first][1][k]) for k in places)
    if is_named := bool(named(names, WEIGHT) or (places[1:] and is_full)):
        found = [*under(places, len(names), rows[first:], delimiter)]
    else:
        found = without_headings(rows[first:])
    kept, width = {line for line, _ in found}, len(found[0][1])
    if skipped := [line for line, _ in rows[first:] if line not in kept]:
        notes += (f"line {skipped[0]} is not read, as it is no row of weights.",)
    for line, row in found:
        for cell in filterfalse(is_numeral, row):
            raise UserError(f'line {line}: a weight must be a number, and "{cell}" is none.')
        if len(row) != width:
            raise UserError(
                f"line {line} has {len(row)} numbers, but line {min(kept)} has {width}."
            )
    columns = [[*map(as_decimal, each)] for each in zip(*(r for _, r in found), strict=True)]
    chosen, lines = [names[k] for k in places] * is_named, sorted(line for line, _ in found)
    called = chosen if len(chosen) == width else [str(k + 1) for k in range(width)]
    return WeightTable(read_numbers(called, columns, lines, delimiter), lines, chosen, notes)


def as_written_by_a_program(text: str, notes: tuple[str, ...]) -> WeightTable:
    """A number to a cell, which is far quicker to read."""
    grid = read_grid(text)
    places = weight_columns(grid.names)
    names, columns = [grid.names[k] for k in places], [[*grid.columns[k]] for k in places]
    values = read_numbers(names, columns, grid.lines, grid.delimiter)
    return WeightTable(values, grid.lines, names, notes + grid.notes)


def table_of(history: Any) -> WeightTable:
    """From a data frame, or from states that are numbers or pairs (w, b)."""
    if hasattr(history, "columns"):
        places = weight_columns(names := [*map(str, history.columns)])
        return table_of(np.asarray(history)[:, places])._replace(names=[names[k] for k in places])

    def flat(state: Any) -> Floats:
        state = getattr(state, "both", state)
        if len(state) == 2 and np.ndim(state[0]) == np.ndim(state[1]) + 1:
            state = np.append(state[0], np.expand_dims(state[1], -1), axis=-1)
        return np.array(state, float).ravel()

    with suppress(TypeError, ValueError):
        if len(values := np.array([*map(flat, history)])) and np.isfinite(values).all():
            return WeightTable(values)
    raise UserError("history: give a row of numbers to each step, all of one length.")


def tidied(text: str) -> str:
    """With each vector in one cell, and no comma in a number that might seem to end it."""
    text = re.sub(r"(\d*)([¼-¾⅐-⅞])", lambda m: mixed(int(m[1] or 0), m[2]), text)
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−–⁄", "--/"))
    text = re.sub(r"\\[dt]?frac\{(.*?)\}\{(.*?)\}", r"\1/\2", text).replace("$", "")
    text = re.sub(r"(?<=\d) ?/ ?(?=\d)", "/", re.sub(r"(?<=[(\[=,;])( *-) (?=\d)", r"\1", text))
    text = re.sub(r"(?m)^ *(?:[-*•]|\d+[.):]) +(?=[(\[a-zθ])", "", text)  # A list's marks.
    text = re.sub(r"=[^=a-zθ\n|]*(?==)", "", text)  # Of a sum, only its result.
    text = re.sub(r"[][]", " ", VECTOR.sub(in_one_cell, text))
    text = re.sub(r"(?i)\b(?:step|pass|point|update|iteration|look|schritt) #?\d+", "at", text)
    text = re.sub(r"(?m)^.*[a-z]\.$", lambda line: line[0] * is_state([line[0]]), text)  # Prose.
    words = [re.split(r'[\s;|"=]+|, ', line.strip(" ,")) for line in text.split("\n")]
    decimal = (
        re.fullmatch(r"[-+]?\d+,\d+(e[-+]?\d+)?", word, re.I) and sum(map(count_in, line)) > 1
        for line in words
        for word in line
        if re.search(r"\d,\d", word)
    )
    return re.sub(r"(?<=\d),(?=\d)", COMMA, text) if all(decimal) else text


def mixed(whole: int, part: str) -> str:
    above, below = map(int, unicodedata.normalize("NFKC", part).split("⁄"))
    return f"{whole * below + above}/{below}"


def in_one_cell(vector: re.Match[str]) -> str:
    parts = re.split(r"[,;]? +|;", vector[1].strip())
    if len(parts) == 1 or any(re.search(r",.*[-,.]|\..*,", part) for part in parts):
        parts = re.split("[,; ]+", vector[1].strip())
    return JOINT.join(parts).replace(",", COMMA)


def parts_of(cell: str) -> list[str]:
    return [part for part in re.split(rf"[\s=:;{JOINT}]+|->|→|,(?!\d)", cell) if part]


def is_numeral(word: str) -> bool:
    return bool(re.fullmatch(rf"{NUMERAL}(/{NUMERAL})?", word.replace(COMMA, ",")))


def count_in(cell: str) -> int:
    return sum(map(is_numeral, parts_of(cell)))


def is_state(row: list[str]) -> bool:
    """And not a title or a remark, which has more words than numbers."""
    parts = parts_of(" ".join(row))
    words = sum(len(part) > 2 and part.isalpha() for part in parts)
    return sum(map(is_numeral, parts)) > max(1, words * (JOINT not in "".join(row)))


def under(places: list[int], width: int, rows: list[Row], delimiter: str) -> Iterator[Row]:
    """The numbers under these headings. Where a cell has none, its weights stay as they were."""
    before = [""] * len(places)
    for line, row in rows:
        if delimiter == " ":  # An empty cell leaves no trace, and the weights come last.
            row = ([""] * width + row)[-width:] if is_state(row) else []
        elif any(row[width:]):
            raise UserError(f"line {line} has {len(row)} cells, but there are {width} headings.")
        cells = [row[k] if k < len(row) else "" for k in places]
        if is_state(row) or any(map(count_in, cells)) or sum(map(is_filled, row)) > 1:
            pairs = zip(cells, before, strict=True)
            before = [old if re.fullmatch(DITTO, new, re.I) else new for new, old in pairs]
            yield line, [part for cell in before for part in parts_of(cell) or [cell]]


def without_headings(rows: list[Row]) -> list[Row]:
    """Each row's numbers. The start's may lack those that count the steps."""
    if len(rows) == 1 and len(vectors := re.findall(rf"\S*{JOINT}\S*", " ".join(rows[0][1]))) > 1:
        rows = [(rows[0][0], [vector]) for vector in vectors]  # A list of them, on one line.
    found = [
        (line, [part for part in parts_of(" ".join(row)) if re.match(r"[-+.]*\d", part)])
        for line, row in rows
        if is_state(row) or all(map(is_numeral, filter(None, row)))
    ]
    width = len(found[0][1])
    spare = {tuple(map(str.isdigit, row[:-width])) for _, row in found[1:]}
    if len(spare) == 1 and all(*spare):
        return [(line, row[-width:]) for line, row in found]
    return found


def as_decimal(cell: str) -> str:
    """A fraction gets no decimal mark, since that might not be the table's."""
    cell = cell.replace(COMMA, ",")
    if "/" in cell and (parts := re.fullmatch(r"([-+]?\d{1,15})/([-+]?0*[1-9]\d{0,15})", cell)):
        return f"{int(parts[1]) * 10**20 // int(parts[2])}e-20"
    return cell


def named(names: Sequence[str], pattern: str) -> list[int]:
    bare = (
        re.sub(DRESS, "", unicodedata.normalize("NFKC", n).lower().replace("_", " ")) for n in names
    )
    return [k for k, name in enumerate(bare) if re.fullmatch(pattern, name.strip())]


def weight_columns(names: Sequence[str]) -> list[int]:
    """The weights and then the bias, wherever their headings put them; or else all but counters."""
    weights = named(names, WEIGHT)
    if len(numbered := named(names, r"(w|theta|θ) ?\d+")) == len(weights):
        weights = sorted(numbered, key=lambda k: int(re.findall(r"\d+", loose(names[k]))[0]))
    # Beside a bias, or beside only w1, w0 is the first weight.
    bias = sorted(named(names, BIAS), key=lambda k: k in weights)[:1]
    if len(weights) == 2 and {*bias} <= {*weights} and named(names, r"\S+ ?1"):
        return weights
    weights = weights or [k for k in range(len(names)) if k not in named(names, f"{COUNTER}|")]
    return [k for k in weights if k not in bias] + bias
