"""The live playground. On paper and without scripts, the lines that its run tried stand for it."""

from site_builder.drawing.kind import Kind
from site_builder.figures.trails import trails

playground = Kind(trails.info._replace(controls="playground", drawn_as="trails"), trails.draw)
