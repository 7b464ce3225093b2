"""The deck, and PowerPoint files."""
