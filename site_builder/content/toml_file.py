"""A TOML file that can say on which line a key stands."""

import re
import tomllib
from bisect import bisect_left
from pathlib import Path
from typing import Any

from site_builder import limits
from site_builder.errors import UserError
from site_builder.files import read_text, shown


class TomlFile:
    def __init__(self, path: Path) -> None:
        self.name = shown(path)
        text = read_text(path) if path.exists() else ""
        too_deep = f"{self.name}: its lists and tables go past the limit of {limits.NESTING} deep."
        try:
            self.data: dict[str, Any] = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise UserError(self._explain(str(error), text)) from None
        except RecursionError:
            raise UserError(too_deep) from None
        if depth_of(self.data) > limits.NESTING:
            raise UserError(too_deep)
        self._lines: dict[str, list[int]] = {}
        for number, line in enumerate(text.split("\n"), 1):
            for word in re.findall(r"[\w-]+", line.partition("#")[0].rpartition("=")[0] or line):
                self._lines.setdefault(word, []).append(number)
        tables = re.finditer(r"^[ \t]*\[[ \t\"']*([\w-]+)", text, re.MULTILINE)
        self._tables = {m[1]: text.count("\n", 0, m.start()) + 1 for m in reversed([*tables])}

    def place(self, *keys: str) -> str:
        """File and line of a key, given as the path of keys that leads to it."""
        line = self._tables.get(keys[0], 1)
        for key in keys:
            lines = self._lines.get(key, [])
            line = next(iter(lines[bisect_left(lines, line) :]), line)
        return f"{self.name}:{line}"

    def _explain(self, error: str, text: str) -> str:
        lines = text.rstrip("\n").split("\n")
        found = re.search(r" \(at line (\d+), column \d+\)", error)
        number = min(int(found[1]), len(lines)) if found else len(lines)
        cause = error.partition(" (at ")[0]
        line = lines[number - 1].strip()
        if re.search("[“”‘’]", line):
            cause += '. Use straight quotes ("), not curly ones'
        elif "\u00a0" in line:
            cause += ". The line holds a no-break space; type a plain one"
        elif "\\" in line:
            cause += ". Write / in a path, or put the text in single quotes"
        elif cause == "Invalid value":
            cause += '. Text needs "quotes", and true and false are in small letters'
        return f"{self.name}:{number}: cannot read `{line}`. {cause}."


def depth_of(table: dict[str, Any]) -> int:
    depth, level = 0, list(table.values())
    while level := [each for each in level if isinstance(each, dict | list)]:
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return depth
