"""A whole site: building it, writing it and serving it."""
