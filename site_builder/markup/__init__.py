"""An author's Markdown and maths, as HTML."""
