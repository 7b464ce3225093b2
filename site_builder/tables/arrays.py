"""A column that holds numbers already, and need not be spelled out and read back."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.learning.points import Floats


class NumberCells(Sequence[str]):
    """To whatever asks for its cells, each number is the shortest decimal that gives it."""

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        return self.array[index].astype(str).tolist()

    def __iter__(self) -> Iterator[str]:
        return map(str, self.array)

    def floats(self) -> Floats:
        if self.array.dtype.kind != "f" or self.array.dtype == float:
            return self.array.astype(float)
        # In single precision 0.1 was typed as 0.1, and not as 0.10000000149.
        distinct, places = np.unique(self.array, return_inverse=True)
        return distinct.astype(str).astype(float)[places]
