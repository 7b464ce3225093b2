"""Each figure described once, as marks in pixels. Nothing here draws."""
