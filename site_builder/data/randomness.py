"""Random numbers as a function of (seed, stream, counter), so any of them can be had at once."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from site_builder.data.points import Floats, Indices

# Streams. Pass p is shuffled by stream SHUFFLES + p.
FIRST, SECOND, LAYOUT, START, HOLD_OUT, SHUFFLES = range(6)
WORD = 2**32 - 1
INDEX_BITS = 17  # Enough to number the most points allowed.


def scramble(word: Any) -> Any:
    """A one-to-one mix of 32 bits, with the constants of Chris Wellons's lowbias32.

    It takes an array of them, or an integer, which is far quicker than an array of one."""
    word = (word ^ (word >> 16)) * 0x7FEB352D & WORD
    word = (word ^ (word >> 15)) * 0x846CA68B & WORD
    return word ^ (word >> 16)


def words(seed: int, stream: int | NDArray[np.uint32], size: int) -> NDArray[np.uint32]:
    """So many different words. A column of streams gives a row to each."""
    key = scramble(scramble(seed + 0x9E3779B9 & WORD) + stream & WORD)
    return np.asarray(scramble(scramble(np.arange(size, dtype=np.uint32) + key) ^ key))


def uniform(seed: int, stream: int, size: int) -> Floats:
    """Numbers from −1 up to 1."""
    return np.asarray(words(seed, stream, size) / 2**31 - 1)


def permutations(seed: int, streams: ArrayLike, size: int) -> Indices:
    # Sorting keys that carry their own index is several times faster than argsort.
    column = np.array(streams, np.uint32).reshape(-1, 1)
    keys = words(seed, column, size).astype(np.intp) << INDEX_BITS | np.arange(size)
    return np.asarray(np.sort(keys) & (2**INDEX_BITS - 1))


def shuffles(seed: int, size: int) -> Iterator[Indices]:
    """The order of each pass in turn, made in batches because small passes are so quick."""
    batch = max(1, 4096 // size)
    for first in count(SHUFFLES + 1, batch):
        yield from permutations(seed, np.arange(first, first + batch), size)
