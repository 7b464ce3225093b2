"""The names of a run's numbers. Each is worked out when it is read."""

# What `trace --json` prints, before the steps.
RECORDED = (
    "points",
    "passes",
    "corrections",
    "converged",
    "separable",
    "mistakes_per_pass",
    "weights",
    "bias",
    "accuracy",
    "radius",
    "margin",
    "bound",
)
# And these, for the rules that have them.
RECORDED_OF_SOME = "times_wrong", "loss_per_pass"
# Of each of many runs, and what they come to. See repeats.py.
MEASURES = "corrections", "accuracy", "fresh_accuracy", "fresh_error"
SUMMARIES = "mean", "median", "min", "max"
REPEATED = "runs", "stopped", *(f"{name}_{measure}" for measure in MEASURES for name in SUMMARIES)
# What prose may quote, and `expect` may check.
FACTS = (
    *RECORDED,
    "pink",
    "violet",
    "counts",
    "left_out",
    "wrong",
    "ever_wrong",
    "never_wrong",
    "fewest_mistakes",
    "most_mistakes",
    "closest",
    "widest",
    "fresh_accuracy",
    "fresh_error",
    "eta",
    *REPEATED,
)
