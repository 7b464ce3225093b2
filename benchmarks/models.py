"""Films of scikit-learn's models, against the recipes. As a script, it makes one of them."""

import sys
from collections.abc import Iterator

from commands import XOR, noisy_points
from measure import HERE, Row, faster, once, race

SLOW = {"SVM": 300, "nearest neighbours": 300, "forest": 60, "growing forest": 300}  # Frames.
FIRST = 20  # Points in a slow model's first fit.


def film(who: str, model: str = "network", frames: int = 300) -> list[object]:
    points = noisy_points(FIRST + 300, 0.6) if model in SLOW else XOR
    return [sys.executable, HERE / "models.py", who, model, frames, points]


def models() -> Iterator[Row]:
    ours, blit = race(film("ours"), film("blit"))
    work = "A network's training, GIF of 300 frames"
    yield faster(work, ours.seconds, blit.seconds, "`blit`", 3)
    contourf = once(film("contourf"))
    yield faster("The same", ours.seconds, contourf.seconds, "`contourf`", 15)
    long = once(film("ours", frames=3000))
    memory = f"{ours.megabytes:.0f} MB, and {long.megabytes:.0f} MB at 3,000 frames"
    is_small = long.megabytes < min(300, 1.2 * ours.megabytes)
    yield Row("Memory for it", memory, "under 300 MB, and flat", is_small)
    for model, frames in SLOW.items():
        ours, blit = race(film("ours", model, frames), film("blit", model, frames), rounds=1)
        yield faster(f"GIF of {frames} frames: {model}", ours.seconds, blit.seconds, "`blit`", 2)


def refitted(name, points, labels, frames):
    """A model that is slow to score, fitted to a few more points each time."""
    import numpy as np
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC

    model = {
        "SVM": SVC(probability=True, random_state=0),
        "forest": RandomForestClassifier(random_state=0),
        "nearest neighbours": KNeighborsClassifier(),
    }[name]
    order = np.random.default_rng(0).permutation(len(labels))
    for count in np.linspace(FIRST, len(labels), frames).astype(int):
        yield model.fit(points[order[:count]], labels[order[:count]])


def grown(points, labels, frames):
    """A forest that gains a tree each time."""
    from sklearn.ensemble import RandomForestClassifier

    model = RandomForestClassifier(warm_start=True, random_state=0)
    for trees in range(1, frames + 1):
        yield model.set_params(n_estimators=trees).fit(points, labels)


def main(who: str, model: str, frames: int, file: str) -> None:
    import model_recipes
    import numpy as np

    table = np.loadtxt(file, delimiter=",", skiprows=1)
    points, labels = table[:, :2], table[:, 2].astype(int)
    history = model_recipes.training(points, labels, frames)
    if model == "growing forest":
        history = grown(points, labels, frames)
    elif model in SLOW:
        history = refitted(model, points, labels, frames)
    if who == "ours":
        import only_when_wrong as oww

        oww.replay(history, points, labels).figure("animation", fps=10).save("ours.gif")
    else:
        picture = model_recipes.Picture(points, labels, frames, (1280, 720))
        getattr(model_recipes, who)(picture, history, "theirs.gif")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4])
