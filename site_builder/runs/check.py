"""Holds a student's table of weights against a run, and against the runs of other conventions."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from site_builder.advice import setting
from site_builder.data.points import Floats
from site_builder.errors import UserError
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run, run_of
from site_builder.learners.task import Task, weights_wanted
from site_builder.options import GENERATORS
from site_builder.runs.steps import Look, corrections, count_of, looks
from site_builder.runs.working import Working, leeway, size_of
from site_builder.tables.weights import WeightTable, named
from site_builder.words.numbers import counted, spelling
from site_builder.words.sentences import say

MOST_RATES = 3
OPENING = 100  # Rows.


class Check(NamedTuple):
    """True if the answer is the run. As text, it says why."""

    is_the_run: bool
    report: str
    convention: dict[str, Any] | None = None  # The options under which it would be.

    def __bool__(self) -> bool:
        return self.is_the_run

    def __repr__(self) -> str:
        return self.report


class Reading(NamedTuple):
    """One way to take an answer's columns."""

    rows: Floats  # Each in the shape of the run's weights, with the bias last.
    bias: str  # Where it stood: "first", "last", or nowhere.


class Match(NamedTuple):
    """One way to lay those rows beside a run."""

    run: Run
    reading: Reading
    by: str  # What gets a row: a "correction", or a "look".
    with_start: bool
    counts: list[int]  # The corrections that the run has made by each row.
    agrees: Any  # For each number of each row.

    @property
    def right_rows(self) -> int:
        """Before the first wrong one."""
        return int(np.append(self.agrees.all(axis=1), False).argmin())

    @property
    def follows(self) -> bool:
        return self.right_rows == len(self.counts)

    @property
    def is_whole(self) -> bool:
        """A table of looks may leave out those that come after the last correction."""
        return self.follows and self.counts[-1] == self.run.corrections

    @property
    def unit(self) -> str:
        return self.run.unit if self.by == "correction" else self.by


def check(run: Run, answer: WeightTable) -> Check:
    if not run.is_linear:
        raise UserError("this learner has no weights, so there are none to check.")
    ways = [*readings(run, answer)]
    match = best_match(run, ways)
    if match.is_whole:
        rows = "the start and then " * match.with_start + f"a row to each {match.unit}"
        bias = ", with the bias first" * (match.reading.bias == "first")
        length = counted(run.corrections, run.unit)
        return Check(True, f"The answer is the run: {length}. It has {rows}{bias}.")
    lines = ["The answer is not this run.", *fault_in(run, match, answer)]
    if isinstance(run, Perceptron) and (other := other_convention(run, ways)):
        return Check(False, "\n".join([*lines, other[1]]), other[0])
    return Check(False, "\n".join(lines))


def readings(run: Run, answer: WeightTable) -> Iterator[Reading]:
    """The likeliest first. Where no heading says so, any columns may be the weights."""
    values, shape = answer.values, run.task.start.shape
    (height, given), sets, inputs = values.shape, run.data.scored.size, shape[-1] - 1
    is_placed = bool(named(answer.names, "b|bias|offset"))
    is_chosen = is_placed or bool(named(answer.names, r"(w|theta|θ).*"))
    widths = [sets * (inputs + has_bias) for has_bias in (run.options.bias, not run.options.bias)]
    if given < min(widths) or (is_chosen and given not in widths):
        count, parts = weights_wanted(run.options, run.data)
        raise UserError(
            f"its rows have {counted(given, 'number')}, but this run needs {count}: {parts}."
        )
    for width in widths:
        for end in range(given, width - 1, -1):
            others = np.delete(values, np.s_[end - width : end], axis=1)
            # Only a column that counts can be spared from a row that has no number too many.
            counts = (others % 1 == 0).all() and (others[1:] > 0).all() and end == given
            if others.size and (is_chosen or (given <= max(widths) and not counts)):
                continue
            rows = values[:, end - width : end].reshape(height, *shape[:-1], -1)
            if width == min(widths):
                yield Reading(np.insert(rows, inputs, 0, axis=-1), "")
                continue
            yield Reading(rows, "last")
            if not is_placed:
                yield Reading(np.roll(rows, -1, axis=-1), "first")


def weights_at(run: Run, counts: list[int]) -> Floats:
    states: Any = run.states
    return np.array([states[count].both for count in counts])


def best_match(run: Run, ways: list[Reading]) -> Match:
    """Past the run's end, its weights stay as they are."""
    height, last = len(ways[0].rows), run.corrections
    moments = {"correction": [*range(1, min(last, height) + 1)]}
    if made := [look.corrections for look in looks(run, range(height))]:
        moments["look"] = made
    matches = []
    for (by, made), with_start in product(moments.items(), (False, True)):
        counts = ([0] * with_start + made + [last] * height)[:height]
        wanted = weights_at(run, counts)
        for way in ways:
            agrees = np.abs(way.rows - wanted) <= leeway(run, wanted)
            matches.append(Match(run, way, by, with_start, counts, agrees.reshape(height, -1)))

    def merit(match: Match) -> tuple[int, ...]:
        rows, right = match.reading.rows, match.right_rows
        repeats = any(map(np.array_equal, rows, rows[1:-1]))
        suits = repeats == (match.by == "look")
        near = int(match.agrees[right : right + 1].sum())
        return right, match.is_whole, suits, not match.with_start, near

    return max(matches, key=merit)


# Where it goes wrong


def fault_in(run: Run, match: Match, answer: WeightTable) -> Iterator[str]:
    row, rows, spelled = match.right_rows, match.reading.rows, spelling([size_of(run)])
    done = match.counts[row - 1] if row else 0
    step = row + 1 - match.with_start
    if match.follows:
        total = counted(run.corrections, run.unit)
        yield f"It stops early: its rows are right, but hold only {done:,} of the run's {total}."
        if isinstance(run, Perceptron):
            yield f"Next comes correction {done + 1:,}:"
            yield from arithmetic(run, next(corrections(run, range(done, done + 1))))
        return

    def as_text(weights: Floats, has_bias: object) -> str:
        each = np.atleast_2d(weights).tolist()
        return "; ".join(
            f"w = ({', '.join(map(spelled, w))})" + f", b = {spelled(b)}" * bool(has_bias)
            for *w, b in each
        )

    place = f"line {answer.lines[row]}" if answer.lines else f"row {row + 1}"
    given = as_text(rows[row], match.reading.bias)
    wanted = as_text(weights_at(run, [match.counts[row]])[0], run.options.bias)
    is_past = step > count_of(run, match.by) or (done == run.corrections and row > 0)
    if is_past:
        yield (
            f"It goes on too long: the run ends after {counted(done, run.unit)}, at {wanted}, "
            f"but {place} has {given}."
        )
    else:
        what = f"{match.unit} {step:,}" if step else "the start"
        yield f"The first wrong step is {what}: {place} has {given}, but the run has {wanted}."
    if not isinstance(run, Perceptron) or not step:
        return
    # The looks that lead up to this row. The answer may have corrected one that was right.
    first = int(run.looks_before[done - 1]) + 1 if done else 0
    span = range(step - 1, step) if match.by == "look" else range(first, run.looks_before[done] + 1)
    change = rows[row] - weights_at(run, [done])[0]
    for look in looks(run, span):
        is_theirs = not run.data.many and np.allclose(change, run.eta * run.examples[look.point])
        if look.corrected or match.by == "look" or is_theirs:
            if is_theirs and not look.corrected:
                yield f"It corrects point {look.point + 1}, which is no mistake:"
            yield from arithmetic(run, look, rows[row], match.agrees[row])
            return


def arithmetic(run: Perceptron, look: Look, given: Any = None, agrees: Any = None) -> Iterator[str]:
    working = Working(run)
    if run.data.many:
        scores = run.states.score(look.before, look.point)
        names, at = run.data.classes, ", ".join(map(working.spelled, working.inputs(look.point)))
        own = names[run.data.class_of[look.point]]
        each = (f"{working.spelled(z)} for {name}" for name, z in zip(names, scores, strict=True))
        yield f"  Point {look.point + 1}, ({at}), is {own}. It scores {', '.join(each)}."
        if look.corrected:
            rival = names[run.rivals[look.before]]
            yield f"  So it is added to the weights of {own}, and taken from those of {rival}."
        return
    yield f"  {working.about(look.point)}, in pass {look.pass_number:,}."
    yield f"  {say('exercise.live.score', sum=working.score(look))} {working.verdict(look)}"
    for k, line in enumerate(working.correction(look) if look.corrected else []):
        is_wrong = given is not None and not agrees[k]
        yield f"  {line}, not {working.spelled(given[k])}" if is_wrong else f"  {line}"


# What another book would have it do


def other_convention(run: Perceptron, ways: list[Reading]) -> tuple[dict[str, Any], str] | None:
    """The fewest changes that make the whole answer right. A free choice of points comes last."""
    others = sorted(variants(run, ways), key=lambda each: len(each[0]))
    for changes, task in others:
        if changes and explains(run_of(task), ways):
            return changes, f"But the whole answer is right {under(run, changes)}."
    for (changes, task), way in product(others, ways):
        if "order" not in changes and (points := own_order(type(run)(task), way.rows)):
            order = ", ".join(str(point + 1) for point in points)
            also = f", {under(run, changes)}" if changes else ""
            told = f"in another order, which corrects the points {order}{also}"
            return changes | {"corrected": points}, f"But the whole answer is right {told}."
    return None


def explains(run: Run, ways: list[Reading]) -> bool:
    """Where it would never end, an answer may break off."""
    height = len(ways[0].rows)
    # The opening rules most out. And each pass but the last has a correction, so few are needed.
    opening = {"passes": 1, "updates": min(OPENING, run.options.updates or OPENING)}
    for rows, stop in (OPENING, opening), (height, {"passes": run.options.passes or height + 1}):
        part = run_of(run.task.relearned(**stop), within_limits=True)
        match = best_match(part, [way._replace(rows=way.rows[:rows]) for way in ways])
        if not match.follows and max([0, *match.counts[: match.right_rows]]) < part.corrections:
            return False
    return match.is_whole or (match.follows and height > run.points and not run.separable)


def variants(run: Perceptron, ways: list[Reading]) -> Iterator[tuple[dict[str, Any], Task]]:
    options, data = run.options, run.task.data
    choices: dict[str, list[Any]] = {
        "ties": ["wrong", "pink", "violet"],
        "bias": [True, False],
        "order": ["file", "restart"],
        "start": ["zero"],
        "classes": [] if data.many or options.points in GENERATORS else [data.classes[::-1]],
    }
    lists = [
        [{}, *({n: v} for v in each if v != getattr(options, n))] for n, each in choices.items()
    ]
    for chosen in product(*lists):
        changes = {name: value for each in chosen for name, value in each.items()}
        swapped = data._replace(labels=-data.labels, classes=data.classes[::-1])
        with suppress(UserError):  # Not every rule has every convention.
            task = Task(options._replace(**changes), swapped if "classes" in changes else data)
            run_of(task)
            yield changes, task
            for eta in sorted({*rates(task, ways)} - {run.eta}):
                yield changes | {"eta": eta}, task.changed(eta=eta)


def rates(task: Task, ways: list[Reading]) -> Iterator[float]:
    """Each η that would make the answer's first change a step by one of the points."""
    sizes = np.abs(task.vectors)
    for way in ways:
        changes = np.abs(way.rows - task.first_weights).reshape(-1, sizes.shape[1])
        for change in changes[changes.max(axis=1) > 1e-12][:1]:
            etas = change.max() / np.where(sizes.any(axis=1), sizes.max(axis=1), np.inf)
            fitting = np.abs(sizes * etas[:, None] - change).max(axis=1) < 0.02 * change.max()
            yield from (float(f"{eta:.3g}") for eta in etas[fitting][:MOST_RATES])


def own_order(run: Perceptron, rows: Floats) -> list[int]:
    """The points that the rows correct, if each is wrong at the time and none is at the end."""
    if run.data.many:
        return []
    learner, steps = run.learner(), run.eta * run.examples
    for row in rows:
        now, wrong = run.eta * np.asarray(learner.weights), learner.wrong_now()
        near = leeway(run, np.vstack([now, steps]))
        fitting = wrong[np.abs(now + steps[wrong] - row).max(axis=1) <= near]
        if len(fitting):
            learner.look_at(fitting[:1])
        elif np.abs(now - row).max() > near:
            return []
    return [] if len(learner.wrong_now()) else [*learner.corrected]


def under(run: Run, changes: dict[str, Any]) -> str:
    """In words, and then as options."""
    names = changes.get("classes", run.data.classes)
    words = {
        ("ties", "wrong"): "a score of zero is always a mistake",
        ("ties", "pink"): f"a score of zero is a guess of +1 ({names[1]})",
        ("ties", "violet"): f"a score of zero is a guess of −1 ({names[0]})",
        ("bias", True): "there is a bias",
        ("bias", False): "there is no bias",
        ("order", "file"): "the points come in the table's order",
        ("order", "restart"): "it goes back to the first point after each mistake",
        ("start", "zero"): "it starts from zero",
        ("classes", names): f"{names[1]} is +1",
        ("eta", changes.get("eta")): f"η is {changes.get('eta', 1):g}",
    }
    return f"if {' and '.join(words[each] for each in changes.items())}: {setting(**changes)}"
