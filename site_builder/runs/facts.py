"""The names of a run's numbers. Each is an attribute of `Run`, worked out when it is read."""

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
    "eta",
)
