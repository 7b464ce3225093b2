"""A user's mistakes: each has a place, a cause and, where we know one, a way forward."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class UserError(Exception):
    """Shown as a message, never as a traceback. Holds one problem to an argument."""

    def __str__(self) -> str:
        return "\n".join(self.args)


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Puts a file's or an option's name before any mistake found inside."""
    try:
        yield
    except UserError as error:
        error.args = tuple(f"{subject}: {message}" for message in error.args)
        raise


class Problems:
    """Gathers mistakes, so that one build reports them all."""

    def __init__(self) -> None:
        self.found: list[str] = []

    def add(self, place: str, message: str) -> None:
        self.found.append(f"{place}: {message}" if place else message)

    @contextmanager
    def at(self, place: str = "") -> Iterator[None]:
        """Records a mistake made inside the block, and carries on after it."""
        try:
            yield
        except UserError as error:
            for message in error.args:
                self.add(place, message)

    def raise_any(self) -> None:
        if self.found:
            raise UserError(*dict.fromkeys(self.found))


def unknown(what: str, name: str, known: Iterable[str], offer: bool = True) -> str:
    """Says that `name` is not among `known`, and what may have been meant, or is on offer."""
    choices = {choice.lower(): choice for choice in known}
    problem = f'unknown {what} "{name}".'
    if close := get_close_matches(name.lower(), choices, n=1):
        return f'{problem} Did you mean "{choices[close[0]]}"?'
    return f"{problem} Choose from {listing(choices.values())}." if choices and offer else problem


def listing(names: Iterable[str], most: int = 24) -> str:
    quoted = [f'"{name}"' for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more
