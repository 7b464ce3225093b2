"""A job is a call of a pure function. Its result comes from the cache, or else from any core."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Generic, ParamSpec, TypeVar

from site_builder.advice import advising
from site_builder.errors import Problems, UserError
from site_builder.jobs.cache import Cache, digest_of, key_of
from site_builder.terminal import with_progress
from site_builder.words.catalogue import ENGLISH, speaking

Result = TypeVar("Result", covariant=True)
Arguments = ParamSpec("Arguments")


class Job(Generic[Result]):
    is_done = False
    result: Result  # Once it is done.

    def __init__(
        self,
        function: Callable[Arguments, Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> None:
        self.function, self.arguments, self.named = function, arguments, named
        self.subject, *rest = arguments  # A figure or a source, on which there may be many jobs.
        self.key = key_of(function.__name__, digest_of(self.subject), rest, named)

    def run(self) -> Result | UserError:
        """Returns a user's mistake, so that the other jobs can still report theirs."""
        try:
            # A worker may or may not inherit the site's words, and who gets advice.
            with speaking(ENGLISH), advising(spelling="keys"):
                return self.function(*self.arguments, **self.named)
        except UserError as error:
            return error


def run_all(jobs: list[Job[object]]) -> list[tuple[str, object]]:
    return [(job.key, job.run()) for job in jobs]


def do_jobs(
    jobs: Sequence[tuple[str, Job[object]]], store: Cache, seconds_each: float, problems: Problems
) -> set[str]:
    """Each comes with the place to blame if it fails. Returns the places of those that it ran."""
    missing = [(place, job) for place, job in jobs if store.get(job.key) is None]
    places = {job.key: place for place, job in reversed(missing)}
    # One worker takes all the jobs on a subject, since they share their run and their drawings.
    batches: dict[object, list[Job[object]]] = {}
    for job in {job.key: job for _, job in missing}.values():
        batches.setdefault(job.subject, []).append(job)
    if batches:
        from site_builder.workers import in_parallel

        done = in_parallel(run_all, [*batches.values()], seconds_each * len(places))
        for key, result in with_progress(chain.from_iterable(done), "jobs", len(places)):
            if isinstance(result, UserError):
                problems.add(places[key], str(result))
            else:
                store.put(key, result)
    for _, job in jobs:
        if (found := store.get(job.key)) is not None:
            job.is_done, job.result = True, found
    return {place for place, _ in missing}
