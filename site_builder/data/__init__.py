"""Labelled points, and ways to make them up."""
