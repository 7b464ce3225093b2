"""Words for a command line that both sh and cmd.exe take, wherever that can be."""

import re
import shlex


def quoted(text: str) -> str:
    """cmd.exe knows only double quotes, but inside those sh would act on a few signs."""
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def command_line(words: list[str]) -> str:
    return " ".join(word if re.fullmatch(r"[\w./=:,+-]+", word) else quoted(word) for word in words)
