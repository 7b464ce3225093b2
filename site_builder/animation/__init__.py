"""The film of a run, in the plane or on pictures."""
