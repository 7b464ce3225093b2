"""Drawings as files, through matplotlib's renderers: GIF, MP4, PDF, PNG, SVG and PowerPoint."""
