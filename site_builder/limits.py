"""How large a job may be. Past one of these comes a refusal that names it."""

POINTS = 100_000
CORRECTIONS = 1_000_000
FRAMES = 20_000
SIDE = 4096
SMALLEST_SIZE = (320, 240)
COLUMNS = 1024
FILE_BYTES = 100_000_000
FOLDER_BYTES = 500_000_000  # Of pictures.
NESTING = 30  # Lists, quotes and asides within one another; braces in a formula.
REPEATS = 100_000
POINTS_BY_HAND, LOOKS_BY_HAND = 12, 100  # In an exercise.
VARIED_RUNS = 36  # Of one figure.
NUMBERED = 100  # Points that a picture gives their numbers.
PANELS = 12  # Of a strip.

# A page's player keeps no more frames than hold this many, and leaves out the rest evenly.
PAGE_FRAMES = 2_500
PAGE_PLACES = 120_000

# Looks at a point. Bounds a run that makes very many passes with few mistakes in each.
CHECKS = 100_000_000
REPEATED_CHECKS = 1_000_000_000  # In all the runs of a repeat, going by the first.

# Squares of squares of such numbers, summed over a run, still fit in a float.
LARGEST_VALUE = 1e30
SMALLEST_VALUE = 1e-30
