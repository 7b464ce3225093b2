"""From run options to a finished run, and the numbers that it yields."""
