"""Tables as people save them. Python and the page must read each one alike."""

import datetime
import io
from pathlib import Path

import openpyxl
import xlsxwriter

from site_builder.options import RunOptions
from site_builder.tables.messages import Question
from site_builder.tables.reading import read_table

ROWS = [
    ("1250.5", "-2.25", "Möwe"),
    ("3.75", "1.5", "Ente"),
    ("2100", "0.5", "Möwe"),
    ("-56", "3", "Ente"),
]
VALUES = [[float(x), float(y)] for x, y, _ in ROWS]
LABELS = [1, -1, 1, -1]
NUMBERED = [(str(number), *row) for number, row in enumerate(ROWS, 1)]


def table(delimiter=",", header=("Länge", "Höhe", "Art"), rows=ROWS, end="\n"):
    return "".join(delimiter.join(row) + end for row in [*([header] if header else []), *rows])


def labelled(pink, violet):
    return table(rows=[(x, y, pink if name == "Möwe" else violet) for x, y, name in ROWS])


CLEAN = table()
EUROPEAN = table(";").replace(".", ",")
TEXTS = {
    "clean": CLEAN,
    "crlf": table(end="\r\n"),
    "cr": table(end="\r"),
    "tabs": table("\t"),
    "spaces": table("  "),
    "spaces after commas": table(", "),
    "semicolons and decimal commas": EUROPEAN,
    "the same with no header": EUROPEAN.partition("\n")[2],
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "sep line": "sep=;\n" + EUROPEAN,
    "quoted": table('","', end='"\n"').join(['"', ""]).removesuffix('"'),
    "title": "Birds of the lake, 2026\n\n" + CLEAN,
    "padded title": "Birds of the lake,,\n,,\n" + CLEAN,
    "comment": "# made by hand, in 2026, twice\n" + CLEAN,
    "header in a comment": "# " + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": table(end=",,\n"),
    "no header": table(header=None),
    "no last newline": CLEAN.rstrip(),
    "row numbers": table(
        header=("", "x", "y", "Art"), rows=[(str(i), *r) for i, r in enumerate(ROWS)]
    ),
    "label first": table(header=("Art", "x", "y"), rows=[(t, x, y) for x, y, t in ROWS]),
    "footnote": table(header=("Art", "x", "y"), rows=[(t, x, y) for x, y, t in ROWS])
    + "Source: us\n",
    "minus sign": CLEAN.replace("-", "−"),
    "thousands": CLEAN.replace("1250.5", '"1,250.5"'),
    "european thousands": EUROPEAN.replace("1250,5", "1.250,5"),
    "exponents": CLEAN.replace("2100", "2.1E+03"),
    "mixed case": CLEAN.replace("Möwe", "MÖWE ", 1),
    "missing values": CLEAN + "NA,1,Ente\n2,,Möwe\n3,4,\n",
    "0 and 1": labelled("1", "0"),
    "signs": labelled("+1", "−1").replace("+1", "1.0", 1),
    "by number, not by text": labelled("10", "9"),
    "true and false": labelled("TRUE", "false"),
    "ignoring case": labelled("Zebra", "ant"),
    "colours": labelled("pink", "violet"),
    "plus and minus": labelled("+", "-"),
    "single quotes": labelled("'1'", "'-1'"),
    "bytes from Python": labelled("b'1'", "b'-1'"),
    "numbered label first": table(
        header=None, rows=[(str(t), *r[:2]) for t, r in zip(LABELS, ROWS, strict=True)]
    ),
    "a column of names": table(
        header=("Name", "x", "y", "Art"), rows=[(f"n{i}", *r) for i, r in enumerate(ROWS)]
    ),
    "a column of identifiers": table(header=("BirdId", "x", "y", "Art"), rows=NUMBERED),
    "one name twice": table(header=("x", "x", "Art")),
    "years and a label": table(header=("2019", "2020", "label")),
    "pandas without names": table(header=("", "0", "1", "2"), rows=NUMBERED),
    "pandas without names or index": table(header=("0", "1", "2")),
    "R's row names": table(" ", rows=NUMBERED),
    "R's quoted row names": table(rows=[(f'"bird {i}"', *row) for i, *row in NUMBERED]),
    "scikit-learn's first line": table(header=("4", "2", "Ente", "Möwe")),
    "numpy's header": "# " + table(" "),
    "Octave's comments": "# name: X\n# rows: 4\n# columns: 3\n" + table(" ", None, end=" \n "),
    "spaces, then a tab": "".join(f"{x} {y}\t{name}\n" for x, y, name in ROWS),
    "tabs that line up": table("\t").replace("\t3\t", "\t\t3\t"),
    "whole rows in quotes": "".join(f'"{row}"\n' for row in CLEAN.splitlines()),
    "Markdown": table(" | ", rows=[(":-", "--:", "---"), *ROWS]),
    "Markdown with decimal commas": "x|y|t\n|-|-|-|\n".replace("x|y|t", "|x|y|t|")
    + "".join(f"|{x}|{y}|{t}|\n".replace(".", ",") for x, y, t in ROWS),
    "ARFF": "% Birds, 2026\n" * 60 + "@RELATION b\n@ATTRIBUTE 'a, b' REAL\n@attribute y numeric\n"
    "@attribute t{x,y}\n\n@DATA\n% Don't\n?,1,Ente\n"
    + table(header=None).replace("Möwe", r"'M\'we, grey'"),
    "dollars": CLEAN.replace("2100", '"$2,100"').replace("-56", "-$56"),
    "euros": EUROPEAN.replace("1250,5", "1.250,50 €"),
    "points in brackets": "".join(f"({x}, {y}), {name}\n" for x, y, name in ROWS),
    "tuples from Python": "".join(f"(({x}, {y}), '{name}'),\n" for x, y, name in ROWS),
    "brackets and an arrow": "".join(f"[{x} {y}] -> {name}\n" for x, y, name in ROWS),
    "brackets and decimal commas": "".join(
        f"({x}; {y}): {name}\n".replace(".", ",") for x, y, name in ROWS
    ),
    "full width": CLEAN.replace("3.75", "３．７５").replace("Ente", "Ｅｎｔｅ", 1),
    "per cent": table(rows=[(x, f"{y}%", name) for x, y, name in ROWS]),
}
CELLS = [["Länge", "Höhe", "Art"], *([float(x), float(y), name] for x, y, name in ROWS)]


def workbook(*sheets, hidden=0, merged=()):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Sheet {number + 1}")
        sheet.sheet_state = "hidden" if number < hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.active = hidden
    book.save(data)
    return data.getvalue()


def formatted_workbook():
    """By another writer: away from the corner, with formulas, formats, dates and an error."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        money, day = (book.add_format({"num_format": f}) for f in ('[Red]0.0 "days"', "d mmm yy"))
        sheet.write("Z2", "Birds, 2026")
        sheet.write_row("Z4", ["Seen", "Länge\nin mm", "Höhe", "Art"])
        for row, (x, y, name) in enumerate([*CELLS[1:], [1, "#DIV/0!", "Ente"]], 4):
            sheet.write(row, 25, datetime.date(2026, 1, row), day)
            sheet.write(row, 26, x, money)
            sheet.write_formula(row, 27, "=A1", None, y)
            sheet.write(row, 28, name == "Möwe")
    return data.getvalue()


WORKBOOKS = {
    "a workbook": workbook(CELLS),
    "a cover sheet": workbook([["Week 3"], ["Read", "the", "next", 1]], [], CELLS, CELLS[:3]),
    "a hidden sheet": workbook(CELLS[:3], CELLS, hidden=1),
    "numbers stored as text": workbook([CELLS[0], *ROWS]),
    "a merged title": workbook([["Birds"], *CELLS, ["By us"]], merged=["A1:C1", "A7:C7"]),
    "a tall header": workbook([CELLS[0], [], *CELLS[1:]], merged=["A1:A2", "B1:B2", "C1:C2"]),
    "a formatted workbook": formatted_workbook(),
}
SAME = (
    WORKBOOKS
    | {name: text.encode() for name, text in TEXTS.items()}
    | {encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")}
)

REFUSED = {
    "empty": ("", "no rows"),
    "header only": (table(rows=[]), "no rows"),
    "one class": (labelled("a", "A"), "only one class"),
    "two columns": ("x,y\n1,2\n3,4\n", "only the columns"),
    "no label": ("a,b,c\n1,2,0.5\n4,5,1.5\n6,7,2.5\n", "none of .* looks like a label"),
    "only dates": (
        "day,a,b,c\n" + "".join(f"May {n},{n}.5,2.{n},{n}1\n" for n in range(12)),
        "looks like a label",
    ),
    "one number column": ("a,b,c,t\n1,u,w,x\n2,v,z,y\n", "fewer than two"),
    "one class beside a switch": ("a,b,c\n0,2.5,1\n1,5,1\n1,3,1\n", '"c" holds only one class'),
    "two currencies": ("x,y,t\n$1,2,a\n€3,4,b\n", 'line 3: "€3" in "x" is not in \\$'),
    "per cent or a share": ("x,y,t\n1,0.5,a\n3,40%,b\n", 'line 2: "0.5" in "y" is not in %'),
    "euros or thousands": ("x;y;t\n€1.250;2;a\n3;4;b\n", "two ways"),
    "LIBSVM": ("+1 1:1 2:2\n-1 2:3\n", "LIBSVM format"),
    "JSON": ('[{"x": 1, "y": 2, "t": 0}]', "JSON format"),
    "sparse ARFF": ("@relation r\n@attribute x real\n@data\n{0 1}\n", "sparse ARFF format"),
    "typo": (CLEAN.replace("3.75", "3.7o"), 'line 3: "3.7o" in "Länge"'),
    "infinity": (CLEAN.replace("0.5,M", "inf,M"), 'line 4: "inf" in "Höhe"'),
    "overflow": (CLEAN.replace("2100", "1e999"), "line 4.*limit"),
    "underscores": (CLEAN.replace("2100", "2_100"), "line 4"),
    "thousands or decimals": ('x,y,t\n"1,250",2,a\n3,4,b\n', 'line 2: "1,250".*two ways'),
    "the same, with semicolons": ("x;y;t\n1.250;2;a\n3;4;b\n", 'line 2: "1.250".*two ways'),
    "both decimal marks": ("x;y;t\n1,5;2;a\n3.25;4;b\n", "line 3.*decimal mark"),
    "unquoted decimal commas": ("x,y,t\n1,5,2,5,a\n3,5,4,5,b\n", "line 2 has 5 cells"),
    "open quote": (CLEAN.replace(",Ente", ',"Ente', 1), "line 3 opens a quote"),
    "binary": ("PK\3\4\0\0\1", "not a text file"),
    "an old workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "not a text file.*xlsx"),
    "a workbook cut short": (workbook(CELLS)[:900], "not a text file"),
    "no sheet with a table": (workbook([["a"]], [[1, 2]]), "no sheet"),
    "a typo in a sheet": (workbook([[], *CELLS, ["x", 1, "Ente"]]), 'line 7: "x" in "Länge"'),
}
REFUSED = {
    name: (data if isinstance(data, bytes) else data.encode(), cause)
    for name, (data, cause) in REFUSED.items()
}

HANDED_OUT = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("data/tables/*")}
PENGUINS = Path(__file__).parent.parent.joinpath("content/data/penguins.csv").read_bytes()
BIRD_SIZES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
# Tables that leave doubt, with what the advice must lead to: the columns for numbers, the two for a
# picture, the label and the classes.
DOUBTFUL = {
    "a gate with its target first": (
        HANDED_OUT["label-first-gate.csv"],
        "a b",
        "a b",
        "target",
        "0 1",
    ),
    "a gate with its output first": (
        b"0,0,0\n0,0,1\n0,1,0\n1,1,1\n",
        "column_2 column_3",
        "column_2 column_3",
        "column_1",
        "0 1",
    ),
    "a constant": (b"k,a,b,t\n5,0,0,u\n5,1,2,u\n5,3,1,v\n", "a b", "a b", "t", "u v"),
    "three columns": (HANDED_OUT["three-features-hint.csv"], "a b c", "a c", "y", "0 1"),
    "row numbers": (b"n,a,b,t\n1,0,0,u\n2,1,1,u\n3,0,1,v\n4,1,0,v\n", "a b", "a b", "t", "u v"),
    "an empty column": (b"a,b,c,t\n5,0,,u\n2,1,,u\n3,0,,v\n4,1,7,v\n", "a b", "a b", "t", "u v"),
    "codes among the numbers": (
        b"a,b,ticket,t\n"
        + b"".join(
            b"%d.5,%d.1,%s,%d\n" % (n, -n, b"%d" % n if n % 3 else b"PC %d" % n, n % 2)
            for n in range(30)
        ),
        "a b",
        "a b",
        "t",
        "0 1",
    ),
    "years as names": (
        b"2019,2020,kind\n1,2,a\n5,6,b\n2,2,a\n7,6,b\n",
        *("column_1 column_2", "column_1 column_2", "column_3", "a b"),
    ),
    "a stray class": (
        (CLEAN + "1,2,Gans\n").encode(),
        "Länge Höhe",
        "Länge Höhe",
        "Art",
        "Ente Möwe",
    ),
    "names for a shell": (
        b'"$a,1",b`,"c""",t\n5,0,1,u\n2,1,2,u\n3,0,7,v\n4,3,9,v\n',
        '$a,1 b` c"',
        'b` c"',
        "t",
        "u v",
    ),
    "penguins": (
        PENGUINS,
        " ".join([*BIRD_SIZES, "year"]),
        " ".join(BIRD_SIZES[::2]),
        "species",
        "Adelie Gentoo",
    ),
}


def following_advice(data, drawing, **options):
    try:
        return read_table(data, RunOptions("t", **options))
    except Question as question:
        fix = dict(question.advice[0][1])
        fix |= {"columns": question.pair} if drawing and "columns" in fix else {}
        return read_table(data, RunOptions("t", **options, **fix))


AWKWARD = Path(__file__).parent / "data/awkward"
NAMELESS, BIRDS = "column 1,column 2,column 3", "Länge,Höhe,Art"
XOR_ROWS = "0,0,0,1\n0,1,1,0\n1,0,1,1\n1,1,0,0\n"
FLAGS = "y,y,yes\ny,n,no\nn,y,no\nn,n,no\n"
N_IS_0, ONES = 'in .*, "n" is 0 and "y" is 1.', '"bias" is 1 in every row.*'
# A file's name or a text; its columns and label, once any advice is followed; how many points, and
# rows with gaps; and its notes.
TRICKY = {
    "a worked sheet": ("worked-sheet.csv", "x1,x2,Output", 4, 0, ""),
    "a target and an output": ("a,b,Target,Output\n" + XOR_ROWS, "a,b,Target", 4, 0, ""),
    "a prediction": ("a,b,d,y_pred\n" + XOR_ROWS, "a,b,d", 4, 0, ""),
    "the label twice": (
        "a,b,target,species\n1,2,0,u\n3,1,0,u\n2,5,1,v\n4,4,1,v\n",
        *("a,b,species", 4, 0, ""),
    ),
    "a header from one": ("header-from-one.csv", "3,4,5,2", 40, 0, ""),
    "a short one": ("1,2,3\nu,5,6\nv,7,8\nu,1,1\n", "2,3,1", 3, 0, ""),
    "a gap in the first row": ("first-row.csv", NAMELESS, 4, 1, ""),
    "two gaps in it": ("NA,?,Ente\n" + table(header=None), NAMELESS, 4, 1, ""),
    "a row as a comment": (CLEAN + "# 1,2,Ente\n# The end\n", BIRDS, 4, 0, "skipped line 6.*"),
    "the first row as one": ("# " + table(header=None), NAMELESS, 3, 0, "skipped line 1.*"),
    "a count as a name": ("# of rooms,big,t\n1,y,a\n2,n,b\n", "# of rooms,big,t", 2, 0, N_IS_0),
    "none as a class": ("class-none.csv", "age,hours,disorder", 4, 0, ".*2 rows of other cl.*"),
    "none among numbers": (labelled("1", "0") + "1,2,None\n", BIRDS, 4, 1, ""),
    "yes and no": ("yes-no.csv", "rain,wind,cold,walk", 5, 0, N_IS_0),
    "the same under a title": ("Walks\n\na,b,t\n" + FLAGS, "a,b,t", 4, 0, N_IS_0),
    "the same with no header": (FLAGS, NAMELESS, 4, 0, N_IS_0),
    "a switch among numbers": (
        "a,b,c,on,label\n1,2,3,y,0\n2,1,5,n,1\n4,4,4,y,1\n",
        *("a,b,c,on,label", 3, 0, N_IS_0),
    ),
    "merged labels": ("merged-label.xlsx", "width,height,kind", 6, 0, ""),
    "two rows of names": ("two-row-header.xlsx", "x1,x2,Target", 4, 0, ""),
    "the same, as text": ("Inputs,,Target\nx1,x2,\n0,0,0\n1,2,1\n", "x1,x2,Target", 2, 0, ""),
    "only the label above": (",,Target\nx1,x2,\n0,0,0\n1,2,1\n", "x1,x2,Target", 2, 0, ""),
    "a spreadsheet's error": (CLEAN + "#DIV/0!,1,Ente\n", BIRDS, 4, 1, ""),
    "in a Markdown fence": (f"```csv\n{CLEAN}```\n", BIRDS, 4, 0, ""),
    "a switch before three classes": (
        "a,b,on,t\n1,2,y,u\n2,1,n,v\n4,4,y,u\n3,5,y,v\n5,5,n,w\n",
        *("a,b,on,t", 4, 0, "left out 1 row of another class.*"),
    ),
    "an error as an input": ("label,y,error\n0,4,0\n0,6,1\n1,3,2\n", "y,error,label", 3, 0, ""),
    "a row of units": (CLEAN.replace("Art\n", "Art\nmm,cm,\n"), BIRDS, 4, 1, ""),
    "two sheets": ("two-sheets.xlsx", "x1,x2,d", 2, 0, '.*"Example".*"Homework".*'),
    "a remark in every row": (
        "x1,x2,t,state\n0,0,0,checked\n0,1,0,checked\n1,0,0,checked\n1,1,1,checked\n",
        *("x1,x2,t", 4, 0, ""),
    ),
    "ones first": ("bias,x1,x2,t\n1,0,0,0\n1,0,1,0\n1,1,0,0\n1,1,1,1\n", "x1,x2,t", 4, 0, ONES),
    "ones last": ("x1,x2,t,bias\n0,2,0,1\n3,1,0,1.0\n4,5,1,1\n", "x1,x2,t", 3, 0, ONES),
}
TRICKY = {
    name: (text.encode() if "\n" in text else (AWKWARD / text).read_bytes(), *rest)
    for name, (text, *rest) in TRICKY.items()
}
