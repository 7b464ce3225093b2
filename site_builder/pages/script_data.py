"""What the page's scripts are told, so that they need not repeat it: words and constants."""

import json
from typing import Any

from site_builder import limits
from site_builder.content.scenarios import LIVE_GENERATORS, LIVE_OPTIONS, live_part
from site_builder.jobs.cache import Cache
from site_builder.options import INSEPARABLE_PASSES, RunOptions
from site_builder.pages.downloads import SAVED_ANYWAY
from site_builder.words.catalogue import spoken

# The catalogue's sections that scripts may use.
SCRIPT_SECTIONS = ("common", "page", "playground", "tables", "live", "deck")


def page_data(store: Cache) -> dict[str, Any]:
    """templates/js/types.d.ts gives its shape."""
    words = {key: text for name in SCRIPT_SECTIONS for key, text in spoken().section(name).items()}
    return {**json.loads(store.remember(constants)), "words": words}


def constants() -> str:
    """As JSON, for the cache: each lives beside the code that uses it, which imports numpy."""
    from site_builder.data import generators, points, randomness
    from site_builder.data.points import Points
    from site_builder.geometry import boundary
    from site_builder.plot.marks import SHAPE_OUTLINES, STYLES
    from site_builder.plot.view import GENERATED_VIEW
    from site_builder.tables import shared_with_page

    names = Points._field_defaults
    return json.dumps(
        {
            "options": {
                name: each._replace(help=each.expects) for name, each in LIVE_OPTIONS.items()
            },
            "defaults": live_part(RunOptions("gap", eta=1)._asdict()),
            "generators": {name: each._asdict() for name, each in LIVE_GENERATORS.items()},
            "limits": capitals(limits),
            "inseparablePasses": INSEPARABLE_PASSES,
            "features": {name: [*added.values()] for name, added in points.FEATURES.items()},
            "classes": [
                {"label": label, "name": name, "shape": shape}
                for label, (name, shape) in zip((-1, 1), STYLES, strict=False)
            ],
            "shapes": SHAPE_OUTLINES,
            "names": {
                "columns": names["columns"],
                "classes": names["classes"],
                "labelColumn": names["label_column"],
            },
            "generatedView": GENERATED_VIEW,
            "savedAnyway": SAVED_ANYWAY,
            "grid": generators.GRID,
            "reading": shared_with_page(),
            "randomness": capitals(randomness),
            "boundary": {"REACH": boundary.REACH, "EASED": boundary.EASED},
        }
    )


def capitals(module: object) -> dict[str, Any]:
    return {name: value for name, value in vars(module).items() if name.isupper()}
