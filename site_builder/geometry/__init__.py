"""Margins, hulls and boundaries. Pure: no files, no drawing.

templates/js/learning is their twin for two classes in the plane. To get the same bits in both
languages they use only + − × ÷ and √, and always add from left to right.
"""
