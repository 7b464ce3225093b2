"""Figures as files: GIF, MP4, PDF, PNG, SVG, and data for the page's player."""
