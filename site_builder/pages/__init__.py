"""Markdown and Jinja templates to HTML."""
