"""Gets a site's orders filled: from the cache where it can, else by the workshop on every core."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from site_builder.errors import Problems, UserError
from site_builder.jobs.cache import Cache, Files, digest, key_of
from site_builder.jobs.orders import Order, RunOrder, Subject
from site_builder.options import GENERATORS, RunOptions
from site_builder.progress import with_progress


class Supply:
    def __init__(self, store: Cache) -> None:
        self.store = store
        self.drawn: set[Subject] = set()
        self.fingerprint = cache(lambda path: digest(Path(path).read_bytes()))

    def key(self, order: Order) -> str:
        """A CSV file counts by what it holds, so that a project can move and keep its cache."""

        def portable(options: RunOptions) -> RunOptions:
            source = options.points
            if source in GENERATORS:
                return options
            return options._replace(points=f"{Path(source).name} {self.fingerprint(source)}")

        if isinstance(order, RunOrder):
            return key_of(portable(order.options))
        runs = tuple((title, portable(options)) for title, options in order.subject.runs)
        return key_of(order._replace(subject=order.subject._replace(runs=runs)))

    def fill(self, orders: list[tuple[str, Order]], problems: Problems) -> None:
        """Each order comes with the place to blame if it cannot be filled."""
        keyed = {self.key(order): (place, order) for place, order in reversed(orders)}
        missing = {key: each for key, each in reversed(keyed.items()) if not self.store.get(key)}
        if not missing:
            return
        from site_builder.jobs import workshop
        from site_builder.workers import in_parallel

        workshop.forget()
        jobs = [order for _, order in missing.values()]
        seconds = sum(0.01 if isinstance(order, RunOrder) else 0.2 for order in jobs)
        results = with_progress(in_parallel(workshop.fill, jobs, seconds), "jobs", len(jobs))
        for result, (key, (place, order)) in zip(results, missing.items(), strict=True):
            if isinstance(result, UserError):
                problems.add(place, str(result))
            else:
                self.store.put(key, result)
                if not isinstance(order, RunOrder):
                    self.drawn.add(order.subject)

    def get(self, order: Order) -> Files:
        """Empty for an order that could not be filled."""
        return self.store.get(self.key(order)) or {}

    def record(self, options: RunOptions) -> dict[str, Any]:
        """A run's facts, notes and table names."""
        return dict(json.loads(self.get(RunOrder(options)).get("facts.json", b"{}")))
