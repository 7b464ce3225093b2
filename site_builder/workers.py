"""Spreads jobs over a process per core, and leaves none behind."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any, TypeVar, cast

from site_builder.errors import UserError

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_WORKERS = 8
# Seconds of work below which starting processes costs more than it saves.
WORTH_IT = {"fork": 0.08, "spawn": 2.0}

_work: Callable[[Any], Any]
_busy = _stopped = False


def in_parallel(
    work: Callable[[Job], Result], jobs: Sequence[Job], seconds: float
) -> Iterator[Result]:
    """Like `map`. Each process has its own copy of `work`, and meets its jobs in order.

    `seconds` is a rough guess at the time that one core would need.
    """
    count = min(cores(), len(jobs), MOST_WORKERS)
    method = start_method()
    if count < 2 or seconds < WORTH_IT[method] or multiprocessing.parent_process():
        yield from map(work, jobs)
        return
    crew = Crew(method)
    pool = ProcessPoolExecutor(count, cast(Any, crew), _start, (work,))
    try:
        # Only a few jobs are out at once, so finished results never pile up in memory.
        pending: deque[Future[Result]] = deque()
        for job in jobs:
            with main_hidden():
                pending.append(pool.submit(_do, job))
            if len(pending) > 8 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise UserError("a worker process was killed, perhaps for lack of memory.") from None
    except BaseException:
        for worker in crew.workers:
            with suppress(ProcessLookupError):
                if worker.is_alive():
                    os.kill(worker.pid, signal.SIGINT)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


class Crew:
    """A multiprocessing context that knows its own processes from the caller's."""

    def __init__(self, method: str) -> None:
        self.context: Any = multiprocessing.get_context(method)
        self.workers: list[Any] = []

    def Process(self, **arguments: Any) -> Any:
        self.workers.append(self.context.Process(**arguments))
        return self.workers[-1]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.context, name)


@contextmanager
def main_hidden() -> Iterator[None]:
    """A spawned process would run the caller's script again, which few scripts allow for."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def start_method() -> str:
    # Forking skips half a second of imports, but is safe only on Linux and without threads.
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _stop(*_: object) -> None:
    """Leaves during a job, never while sending a result: the parent would wait for its end."""
    global _stopped
    _stopped = True
    if _busy:
        os._exit(1)


def _do(job: object) -> Any:
    global _busy
    try:
        _busy = True
        if _stopped:
            os._exit(1)
        return _work(job)
    finally:
        _busy = False
