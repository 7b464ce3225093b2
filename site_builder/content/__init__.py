"""Reads and checks the settings in a content folder."""
