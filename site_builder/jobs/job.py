"""A job is a call of a pure function. Its result comes from the cache, or else from any core."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Generic, ParamSpec, TypeVar, cast

from site_builder.advice import advising
from site_builder.errors import Problems, UserError
from site_builder.jobs.cache import Cache, digest_of, key_of
from site_builder.terminal import with_progress
from site_builder.words.catalogue import ENGLISH, speaking

Result = TypeVar("Result", covariant=True)
Found = TypeVar("Found")
Arguments = ParamSpec("Arguments")


class Job(Generic[Result]):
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


class Results:
    def __init__(self, cache: Cache) -> None:
        self.cache = cache

    def gather(
        self, jobs: Iterable[tuple[str, Job[object]]], seconds_each: float, problems: Problems
    ) -> set[str]:
        """Runs the jobs that the cache lacks, and returns their keys.

        Each comes with the place to blame if it fails.
        """
        missing: dict[str, tuple[str, Job[object]]] = {}
        for place, job in jobs:
            if job not in self:
                missing.setdefault(job.key, (place, job))
        if not missing:
            return set()
        from site_builder.workers import in_parallel

        # One worker takes all the jobs on a subject, since they share their run and their drawings.
        batches: dict[object, list[Job[object]]] = {}
        for _, job in missing.values():
            batches.setdefault(job.subject, []).append(job)
        done = in_parallel(run_all, [*batches.values()], seconds_each * len(missing))
        for key, result in with_progress(chain.from_iterable(done), "jobs", len(missing)):
            if isinstance(result, UserError):
                problems.add(missing[key][0], str(result))
            else:
                self.cache.put(key, result)
        return {*missing}

    def __contains__(self, job: Job[object]) -> bool:
        return self.get(job) is not None

    def __getitem__(self, job: Job[Found]) -> Found:
        if (found := self.get(job)) is None:
            raise KeyError(job.function.__name__)
        return found

    def get(self, job: Job[Found]) -> Found | None:
        """None for a job that failed, or that was not run because another had."""
        return cast(Found | None, self.cache.get(job.key))
