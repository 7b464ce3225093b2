"""What is wrong with a table, and the options that would settle it."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from site_builder.errors import UserError
from site_builder.terminal import quoted
from site_builder.values import as_text
from site_builder.words.catalogue import ENGLISH, speaking
from site_builder.words.sentences import say

PLAIN_QUOTES = str.maketrans("“”", '""')


def for_terminal(key: str, /, **blanks: str | float) -> str:
    """English, and fit to follow the file's name and a colon."""
    with speaking(ENGLISH):
        sentence = say(key, **blanks).translate(PLAIN_QUOTES)
    return sentence[0].lower() + sentence[1:]


def complaint(key: str, advice: str = "", /, **blanks: str | float) -> UserError:
    return UserError(f"{for_terminal(key, **blanks)} {advice}".strip())


Fix = Mapping[str, str | tuple[str, ...]]
Advice = tuple[str, Fix]  # A sentence, with {} where the options go.


class Question(UserError):
    """Unless `advising` says otherwise, it speaks to the author of a scenario with pictures."""

    def __init__(self, cause: str, *advice: Advice, pair: tuple[str, ...] = ()) -> None:
        self.cause, self.advice = cause, advice
        self.pair = pair  # The two columns to suggest where no more can be drawn.
        self.spell(flags=False, drawing=True)

    def __reduce__(self) -> tuple[type[UserError], tuple[str, ...]]:
        return UserError, self.args  # A worker sends only the message.

    def spell(self, flags: bool, drawing: bool) -> None:
        sentences = [self.cause]
        for sentence, fix in self.advice:
            if drawing and "columns" in fix:
                fix = {**fix, "columns": self.pair}
            sentences.append(sentence.replace("{}", as_flags(fix) if flags else as_keys(fix)))
        self.args = (" ".join(sentences),)


@contextmanager
def advising(flags: bool, drawing: bool) -> Iterator[None]:
    """Advice from inside is given as flags or as keys, and for a picture or for numbers."""
    try:
        yield
    except Question as question:
        question.spell(flags, drawing)
        raise


@contextmanager
def about(file: str) -> Iterator[None]:
    """Puts the file's name before any mistake found inside."""
    try:
        yield
    except UserError as error:
        if isinstance(error, Question):
            error.cause = f"{file}: {error.cause}"
        error.args = tuple(f"{file}: {message}" for message in error.args)
        raise


def as_flags(fix: Fix) -> str:
    return " ".join(f"--{name} {for_shell(as_text(value))}" for name, value in fix.items())


def for_shell(text: str) -> str:
    return '"{}"'.format(text.replace('"', '\\"')) if sys.platform == "win32" else quoted(text)


def as_keys(fix: Fix) -> str:
    """Each is right both in TOML and as a keyword in Python."""
    pairs = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fix.items())
    return " and ".join(pairs)
