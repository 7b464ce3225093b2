"""TeX's macros. We expand them, so that what they hold is mended like any other TeX."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from site_builder.errors import UserError

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|#\d|.", re.DOTALL)
GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"  # An argument in braces, with any others one deep.
COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)")
DEFINERS = {"newcommand", "renewcommand", "providecommand", "DeclareMathOperator"}
DEFINERS |= {"def", "gdef", "let"}
MOST_TOKENS = 100_000


class Macro(NamedTuple):
    body: list[str]
    arguments: int
    default: list[str] | None = None  # Of the first argument, which is then optional.


class Tokens:
    """What is still to be read of a formula."""

    def __init__(self, tex: str) -> None:
        self.stack: list[str] = TOKEN.findall(tex)[::-1]

    def __bool__(self) -> bool:
        return bool(self.stack)

    def next(self) -> str:
        return self.stack.pop()

    def put_back(self, tokens: list[str]) -> None:
        self.stack += reversed(tokens)

    def peek(self) -> str:
        return next((token for token in reversed(self.stack) if not token.isspace()), "")

    def upcoming(self, count: int) -> str:
        return "".join(self.stack[: -count - 1 : -1])

    def skip(self, token: str) -> bool:
        if is_there := self.peek() == token:
            while self.next() != token:
                pass
        return is_there

    def argument(self, command: str) -> list[str]:
        if self.skip("{"):
            return self.until("}")
        if (token := self.peek()) in ("", "}"):
            raise UserError(f"`{command}` lacks an argument.")
        self.skip(token)
        return [token]

    def group(self, command: str) -> str:
        return joined(self.argument(command))

    def optional(self) -> list[str] | None:
        return self.until("]") if self.skip("[") else None

    def until(self, end: str) -> list[str]:
        found: list[str] = []
        depth = 0
        while self:
            if (token := self.next()) == end and not depth:
                return found
            depth += {"{": 1, "}": -1}.get(token, 0)
            found.append(token)
        raise UserError(f"a `{end}` is missing.")


def joined(tokens: list[str]) -> str:
    """With a space wherever a letter would run into a command's name."""
    pairs = pairwise([*filter(None, tokens), ""])
    return "".join(a + " " * (a[1:].isalpha() and b[:1].isalpha()) for a, b in pairs)


def macros_of(bodies: Mapping[str, str]) -> dict[str, Macro]:
    """From names and bodies, such as "norm" and `\\lVert #1 \\rVert`."""
    return {
        f"\\{name}": Macro(TOKEN.findall(body), max(map(int, re.findall(r"#(\d)", f"{body}#0"))))
        for name, body in bodies.items()
    }


def expanded(tex: str, macros: dict[str, Macro]) -> str:
    """Adds the formula's own definitions to `macros`. Its line ends stay, for messages."""
    tokens, done, work = Tokens(tex), [], 0
    while tokens:
        token = tokens.next()
        if token[1:] in DEFINERS:
            before = tokens.stack.count("\n")
            define(token, tokens, macros)
            done += ["\n"] * (before - tokens.stack.count("\n"))
        elif macro := macros.get(token):
            tokens.put_back(body := applied(token, macro, tokens))
            if (work := work + len(body) + 1) > MOST_TOKENS:
                raise UserError(f"the macro `{token}` never ends. Does it use itself?")
        elif token != "\\global":
            done.append(token.removesuffix("\0"))
    return joined(done)


def applied(name: str, macro: Macro, tokens: Tokens) -> list[str]:
    given = []
    if macro.default is not None:
        given = [macro.default if (first := tokens.optional()) is None else first]
    given += [tokens.argument(name) for _ in range(macro.arguments - len(given))]
    values = {f"#{place}": value for place, value in enumerate(given, 1)}
    return [part for token in macro.body for part in values.get(token, [token])]


def define(definer: str, tokens: Tokens, macros: dict[str, Macro]) -> None:
    star = "*" * tokens.skip("*")
    name = "".join(tokens.argument(definer)).strip()
    if not COMMAND.fullmatch(name):
        raise UserError(f"`{definer}` needs a command's name, such as `\\w`, and not `{name}`.")
    count, default = 0, None
    if definer == "\\let":
        tokens.skip("=")
        [other, *_] = tokens.argument(definer) or [""]
        # The mark keeps the meaning that the other has now, should it be redefined.
        macros[name] = macros.get(other) or Macro([f"{other}\0"], 0)
        return
    if definer.endswith("def"):
        while tokens.skip(f"#{count + 1}"):
            count += 1
    elif (digits := tokens.optional()) is not None:
        if not re.fullmatch(r"\s*\d\s*", "".join(digits)):
            raise UserError(f"`{name}` may have up to 9 arguments, not `{''.join(digits)}`.")
        count, default = int("".join(digits)), tokens.optional()
    body = [" " if token == "\n" else token for token in tokens.argument(definer)]
    if definer == "\\DeclareMathOperator":
        body = ["\\operatorname", *star, "{", *body, "}"]
    if definer != "\\providecommand" or name not in macros:
        macros[name] = Macro(body, count, default)
