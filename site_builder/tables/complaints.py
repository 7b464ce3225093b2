"""What is wrong with a table, in the same sentences as the page uses."""

from site_builder.errors import UserError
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
