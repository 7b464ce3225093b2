"""Drawings as files: GIF, MP4, PDF, PNG, SVG and PowerPoint."""
