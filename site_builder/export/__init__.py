"""Drawings as files: GIF, MP4, PDF, PNG, SVG, PowerPoint, and data for the page's player."""
