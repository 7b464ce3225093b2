"""The perceptron and its geometry. Pure: no files, no drawing.

templates/js/learning mirrors these modules name for name. To get the same bits in both
languages they use only + − × ÷ and √, and always add from left to right.
"""
