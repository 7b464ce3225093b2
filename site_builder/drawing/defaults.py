"""Neither a matplotlibrc nor the caller's settings may change a picture, nor we theirs."""

from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib


@contextmanager
def default_settings() -> Iterator[None]:
    now, usual = matplotlib.rcParams, matplotlib.rcParamsDefault
    with matplotlib.rc_context(
        {k: usual[k] for k in usual if k != "backend" and now[k] != usual[k]}
    ):
        yield
