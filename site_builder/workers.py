"""Spreads jobs over a process per core, and leaves none behind."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from types import ModuleType
from typing import Any, TypeVar

from site_builder.errors import UserError

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_WORKERS = 8
# Seconds of work below which starting processes costs more than it saves.
WORTH_IT = {"fork": 0.08, "spawn": 2.0}

_work: Callable[[Any], Any]
_busy = _stopped = False
_changing = threading.Lock()


def in_parallel(
    work: Callable[[Job], Result], jobs: Sequence[Job], seconds: float
) -> Iterator[Result]:
    """Like `map`. Each process has its own copy of `work`, and meets its jobs in order.

    `seconds` is a rough guess at the time that one core would need.
    """
    count = min(most_workers(), len(jobs))
    method = start_method()
    if count < 2 or seconds < WORTH_IT[method] or multiprocessing.parent_process():
        yield from map(work, jobs)
        return
    # Workers are stopped through a pipe, since on Windows a signal could only kill them outright.
    stop_seen, stop = multiprocessing.Pipe(duplex=False)
    context = multiprocessing.get_context(method)
    pool = ProcessPoolExecutor(count, context, _start, (work, stop_seen))
    try:
        # Only a few jobs are out at once, so finished results never pile up in memory.
        pending: deque[Future[Result]] = deque()
        for job in jobs:
            with main_hidden(), interrupts_held():
                pending.append(pool.submit(_do, job))
            if len(pending) > 8 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise UserError("a worker process was killed, perhaps for lack of memory.") from None
    except BaseException:
        stop.send_bytes(b"stop")
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A process made meanwhile holds Ctrl-C back too, and so shows no traceback while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def main_hidden() -> Iterator[None]:
    """A spawned process would run the caller's script again, which few scripts allow for."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


def most_workers() -> int:
    return min(cores(), MOST_WORKERS)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def start_method() -> str:
    # Forking skips half a second of imports, but is safe only on Linux and without threads.
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _start(work: Callable[[Any], Any], stop: Any) -> None:
    global _work
    _work = work
    gc.freeze()  # A sweep through all that it inherits would copy it, page by page.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it too, and says when to stop.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_watch, args=[stop], daemon=True).start()


def _watch(stop: Any) -> None:
    """Leaves during a job, never while sending a result: the parent would wait for its end."""
    global _stopped
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel, stop])
        with _changing:
            _stopped = True
            if _busy:
                os._exit(1)
        parent.join()
        os._exit(1)


def _do(job: object) -> Any:
    _set_busy(True)
    try:
        return _work(job)
    finally:
        _set_busy(False)


def _set_busy(busy: bool) -> None:
    global _busy
    with _changing:
        if _stopped:
            os._exit(1)
        _busy = busy
