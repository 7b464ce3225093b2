"""Cuts the ten digits of equal width from each Inter beside this file.

python templates/fonts/cut_digits.py
"""

import string
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

for weight in ("regular", "semibold"):
    font = TTFont(Path(__file__).with_name(f"inter-{weight}.ttf"), recalcTimestamp=False)
    features, lookups = font["GSUB"].table.FeatureList, font["GSUB"].table.LookupList.Lookup
    tnum = next(each.Feature for each in features.FeatureRecord if each.FeatureTag == "tnum")
    [forms] = lookups[tnum.LookupListIndex[0]].SubTable
    for table in font["cmap"].tables:
        table.cmap = {code: forms.mapping.get(name, name) for code, name in table.cmap.items()}
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
    cutter.populate(text=string.digits)
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(Path(__file__).with_name(f"inter-digits-{weight}.woff2"))
