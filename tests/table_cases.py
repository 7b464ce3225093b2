"""Tables as people save them. Python and the page must read each one alike."""

ROWS = [
    ("1250.5", "-2.25", "Möwe"),
    ("3.75", "1.5", "Ente"),
    ("2100", "0.5", "Möwe"),
    ("-56", "3", "Ente"),
]
VALUES = [[float(x), float(y)] for x, y, _ in ROWS]
LABELS = [1, -1, 1, -1]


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
}
SAME = {name: text.encode() for name, text in TEXTS.items()} | {
    encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")
}

REFUSED = {
    "empty": ("", "no rows"),
    "header only": (table(rows=[]), "no rows"),
    "one class": (labelled("a", "A"), "only one class"),
    "three classes": (CLEAN + "1,2,Gans\n", '3 classes: "Möwe", "Ente", "Gans".*--classes'),
    "two columns": ("x,y\n1,2\n3,4\n", "only the columns"),
    "four columns": (
        "a,b,c,d\n1,2,3,0\n4,5,6,1\n",
        '"a", "b", "c", "d".*--columns "a,b" --label "d"',
    ),
    "a label that is not last": ("label,x,y\n0,1.5,1\n1,2.5,0\n", 'not clear.*--label "label"'),
    "years as names": ("2019,2020,kind\n1,2,a\n5,6,b\n", 'pass --label "kind"'),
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
}
