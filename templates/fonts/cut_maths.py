"""Cuts the maths fonts beside this file from the whole of STIX Two Math.

python templates/fonts/cut_maths.py STIXTwoMath-Regular.ttf
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from site_builder.maths.styles import BASIC

ITALICS = "210E,1D434-1D467"
# Nothing here stretches, so it can wait in a third file until a formula needs it.
RARE = "C0-D6,D8-F6,F8-17F,2300-2307,230C-23AF,2460-27BF,2900-29FF,2A1D-2AAE,2AB1-2BFF,"
RARE += "1D4D0-1D503,1D56C-1D59F,1D5D4-1D66F,1D756-1D7C9"
WIDE = "20-17F,2B0-3F6,2000-2BFF,1D400-1D7FF"


def cut(name: str, characters: set[int]) -> None:
    font = TTFont(sys.argv[1], recalcTimestamp=False)
    enlarge_primes(font)
    join_arrows(font)
    # Browsers apply this to single letters too, which would set y's index lower than x's.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(Path(__file__).with_name(f"stix-two-math{name}.woff2"))


def enlarge_primes(font: TTFont) -> None:
    """A prime is always a superscript, but only Firefox asks for the form that is made for one."""
    for table in font["cmap"].tables:
        for code in {0x2032, 0x2033, 0x2034} & set(table.cmap):
            table.cmap[code] = larger_form(font, font.getBestCmap()[code])


def join_arrows(font: TTFont) -> None:
    """The head of → has no room to overlap its shaft, so Chromium would not stretch it."""
    variants = font["MATH"].table.MathVariants
    for construction in variants.HorizGlyphConstruction:
        parts = construction.GlyphAssembly.PartRecords if construction.GlyphAssembly else []
        for part in parts[1:]:
            part.StartConnectorLength = part.StartConnectorLength or part.EndConnectorLength


def larger_form(font: TTFont, glyph: str) -> str:
    features, lookups = font["GSUB"].table.FeatureList, font["GSUB"].table.LookupList.Lookup
    ssty = next(each.Feature for each in features.FeatureRecord if each.FeatureTag == "ssty")
    [table] = lookups[ssty.LookupListIndex[0]].SubTable
    return getattr(table, "ExtSubTable", table).alternates.get(glyph, [glyph])[0]


def codes(ranges: str) -> set[int]:
    return set(subset.parse_unicodes(ranges))


cut("", set(map(ord, BASIC)) | codes(f"{ITALICS},1D6FC,1D6FE,1D702,1D703"))
cut("-rich", codes(WIDE) - codes(RARE))
cut("-rare", codes(RARE))
