"""Slides as a .pptx file."""
