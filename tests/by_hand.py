"""Every rule once more, in fractions and as plainly as can be, for the learners to be held to."""

from fractions import Fraction

from site_builder.data.randomness import SHUFFLES, permutations, uniform


def typed(value):
    return Fraction(repr(float(value)))


def vector_of(row, options):
    x, y, *_ = row = [*map(typed, row)]
    added = {"product": [x * y], "radius": [x * x + y * y], "quadratic": [x * x, x * y, y * y]}
    return [*row, *added.get(options.features, []), int(options.bias)]


class ByHand:
    """Two classes have one row of weights, and many have a row each."""

    def __init__(self, points, options):
        self.options, self.many = options, len(points.classes) > 2
        self.vectors = [vector_of(row, options) for row in points.values]
        self.labels = [int(label) for label in points.labels]
        width, rows = len(self.vectors[0]), len(points.classes) if self.many else 1
        start = [0] * (width * rows) if options.start == "zero" else options.start
        self.states = [[[*map(typed, start[k * width : (k + 1) * width])] for k in range(rows)]]
        self.corrected, self.rivals, self.looks, self.mistakes_per_pass = [], [], [], []
        while len(self.mistakes_per_pass) < options.passes and 0 not in self.mistakes_per_pass:
            before = len(self.corrected)
            self.go_round(len(self.mistakes_per_pass) + 1)
            self.mistakes_per_pass.append(len(self.corrected) - before)

    def scores(self, weights, point):
        return [
            sum(w * x for w, x in zip(row, self.vectors[point], strict=True)) for row in weights
        ]

    def rival(self, weights, point):
        others = [k for k in range(len(weights)) if k != self.labels[point]]
        return max(others, key=self.scores(weights, point).__getitem__)

    def is_right(self, weights, point, band=0):
        scores, label = self.scores(weights, point), self.labels[point]
        if self.many:
            return scores[label] - scores[self.rival(weights, point)] > band
        if scores[0] == 0 and self.options.ties != "wrong":
            return label == {"pink": 1, "violet": -1}[self.options.ties]
        return label * scores[0] > band

    def is_mistake(self, point):
        return not self.is_right(self.states[-1], point, self.options.rule == "margin")

    def look(self, point):
        weights, label = self.states[-1], self.labels[point]
        scores, wrong = self.scores(weights, point), self.is_mistake(point)
        if wrong:
            signs = {0: label}
            if self.many:
                self.rivals.append(self.rival(weights, point))
                signs = {label: 1, self.rivals[-1]: -1}
            step = [typed(self.options.eta or 1) * x for x in self.vectors[point]]
            weights = [
                [w + signs.get(k, 0) * x for w, x in zip(row, step, strict=True)]
                for k, row in enumerate(weights)
            ]
            self.states.append(weights)
            self.corrected.append(point)
        self.looks.append((point, scores, wrong, weights))
        return wrong

    def go_round(self, number):
        size, order, seed = len(self.labels), self.options.order, self.options.seed
        if order in ("restart", "mistakes") and any(map(self.is_mistake, range(size))):
            for share in (uniform(seed, SHUFFLES + number, size) + 1) / 2:
                if not (wrong := [*filter(self.is_mistake, range(size))]):
                    break
                for point in range(wrong[0] + 1) if order == "restart" else []:
                    self.look(point)
                if order == "mistakes":
                    self.look(wrong[int(share * len(wrong))])
            return
        shuffled = permutations(seed, SHUFFLES + (1 if order == "cycle" else number), size)[
            0
        ].tolist()
        for point in shuffled if order in ("shuffled", "cycle") else range(size):
            self.look(point)

    def right(self, weights):
        return sum(self.is_right(weights, point) for point in range(len(self.labels)))

    @property
    def answer(self):
        if self.options.rule == "pocket":
            from_zero = not any(map(any, self.states[0]))
            return max(self.states[from_zero:] or self.states, key=self.right)
        if self.options.rule == "averaged":
            rows = zip(*(weights for *_, weights in self.looks), strict=True)
            return [[sum(w) / len(self.looks) for w in zip(*row, strict=True)] for row in rows]
        return self.states[-1]
