"""What is wrong with a table, and the options that would settle it."""

from collections.abc import Mapping

from site_builder.advice import audience, setting
from site_builder.errors import UserError
from site_builder.words.catalogue import ENGLISH, speaking
from site_builder.words.sentences import say

PLAIN_QUOTES = str.maketrans("“”", '""')


def for_terminal(key: str, /, **blanks: str | float) -> str:
    """English, and fit to follow the file's name and a colon."""
    with speaking(ENGLISH):
        sentence = say(key, **blanks).translate(PLAIN_QUOTES)
    return sentence[0].lower() + sentence[1:]


def complaint(key: str, /, **blanks: str | float) -> UserError:
    return UserError(for_terminal(key, **blanks))


Fix = Mapping[str, str | tuple[str, ...]]
Advice = tuple[str, Fix]  # A sentence, with {} where the options go.


class Question(UserError):
    """A cause, and options that would settle it."""

    def __init__(self, cause: str, *advice: Advice, pair: tuple[str, ...] = ()) -> None:
        """`pair` is the two columns to suggest where no more can be drawn."""
        self.advice, self.pair = advice, pair
        sentences = [cause]
        for sentence, fix in advice:
            if audience.get().drawing and "columns" in fix:
                fix = {**fix, "columns": pair}
            sentences.append(sentence.replace("{}", setting(**fix)))
        super().__init__(" ".join(sentences))
