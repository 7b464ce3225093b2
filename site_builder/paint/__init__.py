"""Marks to pixels and vectors, through matplotlib's renderers."""
