"""A line of Markdown, from which each enclosing block takes its marker or its indent."""

import re

TAB = 4


class Line:
    def __init__(self, text: str, number: int) -> None:
        self.rest, self.number, self.column = text, number, 0

    @property
    def words(self) -> str:
        return self.rest.lstrip(" \t")

    @property
    def indent(self) -> int:
        """In columns. A tab's width depends on where it stands."""
        space = self.rest[: len(self.rest) - len(self.words)]
        return len((" " * self.column + space).expandtabs(TAB)) - self.column

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.words)

    def unindent(self, columns: int) -> None:
        """Takes up to so many columns of space. Tabs beyond them stay tabs."""
        goal = self.column + min(columns, self.indent)
        while self.column < goal:
            width = TAB - self.column % TAB if self.rest[0] == "\t" else 1
            self.rest = " " * (width - 1) + self.rest[1:]
            self.column += 1

    def take(self, characters: int) -> None:
        """Takes the indent, and a marker of that length."""
        self.column += self.indent + characters
        self.rest = self.words[characters:]
